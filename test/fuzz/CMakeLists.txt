# Has its own copy of the readers, built for coverage, so that any build with clang can fuzz.
set(readers
  rules/Suppressions.cpp
  tools/Baseline.cpp
  tools/Config.cpp
  tools/ConfigSyntax.cpp
  tools/Inputs.cpp
  tools/pipeline/Dumps.cpp)
list(TRANSFORM readers PREPEND ${PROJECT_SOURCE_DIR}/)
add_executable(bufx-fuzz EXCLUDE_FROM_ALL bufx-fuzz.cpp ${readers})
target_link_libraries(bufx-fuzz PRIVATE BufxOptions BufxLint MLIR LLVM)
set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
target_compile_options(bufx-fuzz PRIVATE ${sanitizers} -O1 -gline-tables-only)
target_link_options(bufx-fuzz PRIVATE ${sanitizers})
