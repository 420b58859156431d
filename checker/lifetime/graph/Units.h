//===- Units.h - Parts of a module that can be checked apart --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A unit becomes one `Program`. Small units keep the work in the cache and the
// memory low, and let threads share it. They do not depend on how many do.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_LIFETIME_GRAPH_UNITS_H
#define BUFX_CHECKER_LIFETIME_GRAPH_UNITS_H

#include "mlir/IR/SymbolTable.h"

namespace bufx::graph {

/// Bodies that name no function or global which those of another unit name.
struct Unit {
  /// Functions, and modules with ops of their own, in order.
  llvm::SmallVector<mlir::Operation *, 0> bodies;
  /// The ops that give a function as a value, with its name.
  llvm::SmallVector<std::pair<mlir::Operation *, mlir::SymbolRefAttr>, 0>
      functionValues;
  /// Those, and other ops that name symbols for no known purpose.
  llvm::DenseSet<mlir::Operation *> referrers;
  llvm::DenseSet<mlir::Type> loadedTypes;
  size_t numOps = 0;
  bool hasTransfers = false, hasAddresses = false, hasGlobals = false,
       hasTensorViews = false, hasBarriers = false;
};

struct Partition {
  std::vector<Unit> units;
  /// Numbers all bodies in order.
  llvm::DenseMap<mlir::Operation *, unsigned> positions;
};

Partition partition(mlir::Operation *root, mlir::SymbolTableCollection &tables);

} // namespace bufx::graph

#endif // BUFX_CHECKER_LIFETIME_GRAPH_UNITS_H
