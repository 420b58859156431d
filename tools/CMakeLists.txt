bufx_library(BufxLint
  Baseline.cpp
  Checking.cpp
  Comparing.cpp
  Config.cpp
  ConfigSyntax.cpp
  Describing.cpp
  Driver.cpp
  Expectations.cpp
  FileChecker.cpp
  Heap.cpp
  Inputs.cpp
  Jobs.cpp
  Nesting.cpp
  Options.cpp
  Outputs.cpp
  ParseAdvice.cpp
  Paths.cpp
  Protection.cpp
  Source.cpp
  report/Escaping.cpp
  report/GithubReport.cpp
  report/JsonReport.cpp
  report/Progress.cpp
  report/SarifReport.cpp
  report/Spans.cpp
  report/SuggestionReport.cpp
  report/Summary.cpp
  report/TextReport.cpp
  LINK BufxRules)
add_subdirectory(fix)
add_subdirectory(html)
add_subdirectory(pipeline)
add_subdirectory(reproducer)
add_library(BufxLint::BufxLint ALIAS BufxLint)
set_source_files_properties(Options.cpp Plugin.cpp report/SarifReport.cpp PROPERTIES
  COMPILE_DEFINITIONS BUFX_VERSION="${PROJECT_VERSION}")

bufx_program(bufx-lint bufx-lint.cpp LINK BufxLint)
if(BUFX_STATIC)
  target_link_libraries(bufx-lint PRIVATE
    MLIRBytecodeWriter MLIRRegisterAllPasses MLIRPluginsLib)
endif()
# A shared MLIR is seldom on the loader's own path.
set_target_properties(bufx-lint PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
# Plugins find MLIR in the program.
target_link_options(bufx-lint PRIVATE -rdynamic)

# It takes MLIR from its host, and so links none.
add_library(BufxLintPlugin MODULE Plugin.cpp)
target_link_libraries(BufxLintPlugin PRIVATE BufxOptions BufxLint)
set_target_properties(BufxLintPlugin PROPERTIES PREFIX "")

install(TARGETS bufx-lint BufxLintPlugin
  LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
