target_sources(BufxLint PRIVATE
  Commands.cpp
  Emitter.cpp
  Harness.cpp
  Instrumentation.cpp
  Observer.cpp
  Program.cpp
  Reproducer.cpp
  Values.cpp)
set_source_files_properties(Commands.cpp TARGET_DIRECTORY BufxLint PROPERTIES
  COMPILE_DEFINITIONS BUFX_LLVM_TOOLS="${LLVM_TOOLS_BINARY_DIR}")

bufx_embed(BufxLint Reproducer.cpp RuntimeFiles.inc
  runtime/Base.mlir
  runtime/Compare.mlir
  runtime/Fibers.mlir
  runtime/Stack.mlir
  runtime/Task.mlir
  runtime/Transfer.mlir)
