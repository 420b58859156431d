//===- ParseAdvice.cpp - The way out of a parse error ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/ParseAdvice.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/Support/ToolUtilities.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Config/llvm-config.h"

using llvm::StringRef;

static constexpr llvm::StringLiteral ownProducer = "MLIR" LLVM_VERSION_STRING;

/// Ops that producers still write, with their spelling in MLIR 22.
static constexpr std::pair<llvm::StringLiteral, llvm::StringLiteral> renamed[] =
    {{"bufferization.to_memref", "bufferization.to_buffer"},
     {"memref.buffer_cast", "bufferization.to_buffer"},
     {"memref.tensor_load", "bufferization.to_tensor"},
     {"memref.tensor_store", "bufferization.materialize_in_destination"},
     {"memref.clone", "bufferization.clone"},
     {"linalg.init_tensor", "tensor.empty"},
     {"scf.foreach_thread", "scf.forall"},
     {"vector.splat", "vector.broadcast"},
     {"vector.extractelement", "vector.extract"},
     {"vector.insertelement", "vector.insert"},
     {"arith.maxf", "arith.maximumf"},
     {"arith.minf", "arith.minimumf"},
     {"func", "func.func"}};

static std::string adviseOnBytecode(StringRef bytes) {
  // Four bytes of magic and one of version come before the producer's name.
  StringRef producer = bytes.substr(5, 64).split('\0').first;
  if (producer == ownProducer)
    return "if this bytecode is whole and has a dialect of your own, use "
           "--load-dialect-plugin, or have your compiler write text with "
           "--mlir-print-op-generic";
  return ("this bytecode is from " + producer + ", and bufx-lint is built on " +
          ownProducer +
          "; have the compiler that wrote it write text, without "
          "--emit-bytecode")
      .str();
}

std::string bufx::adviseOnError(StringRef error, llvm::MemoryBufferRef file) {
  if (mlir::isBytecode(file))
    return adviseOnBytecode(file.getBuffer());
  // A part that is read alone no longer has the marker.
  if (error.contains("redefinition of") &&
      file.getBuffer().contains(mlir::kDefaultSplitMarker))
    return "to check each part between '// -----' lines alone, use "
           "--split-input-file";
  for (auto [old, current] : renamed)
    if (error.contains(("op '" + old + "'").str()) ||
        error.contains(("operation '" + old + "'").str()))
      return ("this is syntax of an older MLIR; in MLIR 22 the op is " +
              current)
          .str();
  if (error.starts_with("Dialect `") && !error.starts_with("Dialect `'") &&
      !error.starts_with("Dialect `std'"))
    return "the custom syntax of an unknown dialect cannot be read; have your "
           "compiler print the file with --mlir-print-op-generic, or use "
           "--load-dialect-plugin";
  static constexpr llvm::StringLiteral syntaxErrors[] = {
      "expected",           "custom op '",
      "Dialect `",          "unregistered operation",
      "invalid properties", "unknown "};
  if (llvm::any_of(syntaxErrors,
                   [&](StringRef start) { return error.starts_with(start); }))
    return "bufx-lint reads the syntax of MLIR 22; if an older MLIR wrote "
           "this, update it, or have that one print it with "
           "--mlir-print-op-generic";
  return {};
}
