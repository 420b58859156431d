find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_program(BUFX_LIT NAMES lit llvm-lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)

file(GENERATE OUTPUT lit.site.cfg.py CONTENT "\
config.bufx_tools = r'${CMAKE_RUNTIME_OUTPUT_DIRECTORY}'
config.llvm_tools = r'${LLVM_TOOLS_BINARY_DIR}'
config.llvm_includes = r'${LLVM_INCLUDE_DIRS}'
config.bufx_build = r'${PROJECT_BINARY_DIR}'
config.plugin = r'$<TARGET_FILE:BufxLintPlugin>'
config.cmake = r'${CMAKE_COMMAND}'
config.compiler = r'${CMAKE_CXX_COMPILER}'
config.lit = r'${BUFX_LIT}'
config.is_sanitized = '-fsanitize' in r'${CMAKE_CXX_FLAGS_DEBUG}'
config.python = r'${Python3_EXECUTABLE}'
config.test_exec_root = r'${CMAKE_CURRENT_BINARY_DIR}'
lit_config.load_config(config, r'${CMAKE_CURRENT_SOURCE_DIR}/lit.cfg.py')
")

bufx_program(bufx-op-coverage model/bufx-op-coverage.cpp LINK BufxModel)
bufx_program(bufx-essentials fix/bufx-essentials.cpp LINK BufxRepair)
bufx_program(bufx-query query/bufx-query.cpp LINK BufxQuery)
add_library(CrashingPass MODULE pipeline/Inputs/CrashingPass.cpp)
target_link_libraries(CrashingPass PRIVATE BufxOptions)
add_library(CrashingDialect MODULE ci/Inputs/CrashingDialect.cpp)
target_link_libraries(CrashingDialect PRIVATE BufxOptions)
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  add_subdirectory(fuzz)
endif()

add_custom_target(check
  COMMAND ${BUFX_LIT} -sv ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS bufx-lint BufxLintPlugin CrashingDialect CrashingPass
    bufx-essentials bufx-op-coverage bufx-query
  USES_TERMINAL)
