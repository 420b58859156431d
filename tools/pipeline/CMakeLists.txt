target_sources(BufxLint PRIVATE
  Digest.cpp
  Dumps.cpp
  LintPass.cpp
  NestedPasses.cpp
  PassRunner.cpp
  PassTracker.cpp
  PipelineChecker.cpp
  Rerun.cpp
  SaveFailure.cpp
  Worker.cpp)
