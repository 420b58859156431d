bufx_library(BufxDriver
  Comparing.cpp
  Config.cpp
  Driver.cpp
  Inputs.cpp
  JsonReport.cpp
  Options.cpp
  Source.cpp
  SuggestionReport.cpp
  TextReport.cpp
  LINK BufxRules)
set_source_files_properties(Options.cpp PROPERTIES
  COMPILE_DEFINITIONS BUFX_VERSION="${PROJECT_VERSION}")

bufx_program(bufx-lint bufx-lint.cpp LINK BufxDriver)
