# It shares MLIR, as mlir-opt does, so that the two differ only in the checks.
add_executable(bufx-bench EXCLUDE_FROM_ALL bufx-bench.cpp)
target_link_libraries(bufx-bench PRIVATE BufxOptions BufxLint MLIR LLVM)
