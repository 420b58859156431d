target_sources(BufxLint PRIVATE
  Dumps.cpp
  LintPass.cpp
  NestedPasses.cpp
  PassRunner.cpp
  PassTracker.cpp
  PipelineChecker.cpp
  SaveFailure.cpp)
