//===- Program.h - The part of a module that a run needs ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_REPRODUCER_PROGRAM_H
#define BUFX_TOOLS_REPRODUCER_PROGRAM_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/Support/JSON.h"

#include <map>

namespace bufx::reproducer {

/// A copy of an entry function and of all that it names. The copies' names
/// start with `prefix`, so that they clash neither with `main`, nor with the C
/// library, nor with those of another program.
struct Program {
  llvm::StringRef prefix;
  mlir::func::FuncOp entry;
  /// The functions without a body, and the names that they had.
  llvm::SmallVector<std::pair<mlir::func::FuncOp, llvm::StringRef>> externals;
  /// The globals that can change, by the names that they had.
  std::map<std::string, mlir::memref::GlobalOp> globals;
  /// From each op to its copy.
  mlir::IRMapping copies;
};

/// The function under `root` that a witness calls, or null.
mlir::Operation *findEntry(mlir::Operation *root,
                           const llvm::json::Object &witness);

/// Copies into `target`, which has no nested modules. If `takesAllGlobals`,
/// that includes those which can change though nothing names them. Throws
/// `Unsupported` if something cannot run on a CPU.
Program copyProgram(mlir::Operation *root, mlir::Operation *entry,
                    llvm::StringRef prefix, bool takesAllGlobals,
                    mlir::ModuleOp target);

} // namespace bufx::reproducer

#endif // BUFX_TOOLS_REPRODUCER_PROGRAM_H
