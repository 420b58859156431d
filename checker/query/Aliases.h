//===- Aliases.h - The values that may name one buffer --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_QUERY_ALIASES_H
#define BUFX_CHECKER_QUERY_ALIASES_H

#include "mlir/IR/SymbolTable.h"
#include "llvm/ADT/SetVector.h"

namespace bufx::query {

/// Which memrefs flow into which, through views, selects, branches and calls.
/// It does not tell paths or callers apart.
class AliasGraph {
public:
  AliasGraph(mlir::Operation *root, mlir::SymbolTableCollection &symbols);

  using Values = llvm::SetVector<mlir::Value>;
  /// The values that `memref` may come from, and that come from no other.
  Values findOrigins(mlir::Value memref) const;
  /// The values that may come from these, themselves included.
  Values findAliases(const Values &origins) const;
  /// Whether the op only gives its operand another name.
  bool isForwarding(mlir::OpOperand &use) const {
    return forwarded.contains(&use);
  }

private:
  void visit(mlir::Operation *op);
  void visitRegionBranch(mlir::Operation *op);
  void visitCall(mlir::Operation *call, mlir::SymbolRefAttr symbol,
                 mlir::ValueRange arguments);
  void link(mlir::Operation *user, mlir::ValueRange from, mlir::ValueRange to);

  mlir::SymbolTableCollection &symbols;
  llvm::DenseMap<mlir::Value, llvm::SmallVector<mlir::Value, 1>> successors,
      predecessors;
  llvm::DenseSet<mlir::OpOperand *> forwarded;
};

/// Whether the op frees, or may free, this operand.
bool isFreeing(mlir::OpOperand &use);

} // namespace bufx::query

#endif // BUFX_CHECKER_QUERY_ALIASES_H
