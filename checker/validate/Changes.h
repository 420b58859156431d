//===- Changes.h - Which functions a pass changed -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_CHANGES_H
#define BUFX_CHECKER_VALIDATE_CHANGES_H

#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/MapVector.h"

namespace bufx::validate {

/// Whether all who could use the old function or module from outside can use
/// the new one in the same way.
bool isLinkedAlike(mlir::Operation *old, mlir::Operation *next);

/// Pairs up the symbols of two programs by name. A symbol has changed if its
/// text has, locations aside, or if one that it names has.
class Changes {
public:
  Changes(mlir::Operation *before, mlir::Operation *after,
          mlir::SymbolTableCollection &symbols);

  struct Entry {
    /// Null if the other program has no function of this name with a body.
    mlir::FunctionOpInterface before, after;
    bool isChanged;
  };
  /// The old program's entry functions, and the new one's public additions.
  llvm::SmallVector<Entry> entries;
  /// An op outside all functions that differs, in either program; or null.
  mlir::Operation *otherChange = nullptr;

  /// How many functions of the old program have a body.
  unsigned getNumFunctions() const;
  /// Whether it has a symbol that is no function.
  bool hasGlobals() const;
  /// For an op of the old program.
  bool usesChangedSymbol(mlir::Operation *user) const;

private:
  void pairUp(mlir::Operation *before, mlir::Operation *after);
  void followUses();
  void visitSymbols(mlir::Operation *user,
                    llvm::function_ref<void(mlir::Operation *)> visit) const;

  mlir::SymbolTableCollection &symbols;
  /// From each old symbol to the new one, or to null.
  llvm::MapVector<mlir::Operation *, mlir::Operation *> twins;
  llvm::SetVector<mlir::Operation *> changed;
  llvm::DenseSet<mlir::Operation *> called, addressTaken;
};

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_CHANGES_H
