//===- Symbols.h - The functions and globals of a module ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_LIFETIME_GRAPH_SYMBOLS_H
#define BUFX_CHECKER_LIFETIME_GRAPH_SYMBOLS_H

#include "checker/lifetime/graph/Program.h"
#include "checker/lifetime/graph/Units.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringMap.h"

namespace bufx::graph {

/// What holds of all ops of one name, and is slow to ask of each.
struct OpTraits {
  bool isTerminator, isUnreachable, isDefinition, releasesStack, forwardsValues;
};

/// Numbers what a unit defines, and learns how its functions are reached.
class Symbols {
public:
  /// Adds an empty `Function` for each body.
  Symbols(const Unit &unit, mlir::SymbolTableCollection &tables,
          Program &program);

  mlir::Operation *find(mlir::Operation *user, mlir::SymbolRefAttr symbol) {
    return findDefinition(user, symbol, tables);
  }
  /// The function with a body that `symbol` names at `user`.
  std::optional<FunctionId> findFunction(mlir::Operation *user,
                                         mlir::SymbolRefAttr symbol);
  uint32_t getGlobal(mlir::Operation *user, mlir::SymbolRefAttr symbol);
  uint32_t getExternal(llvm::StringRef name, llvm::ArrayRef<mlir::Type> types);

  OpTraits getTraits(mlir::Operation *op);

  /// The functions with bodies that can be the value of a function pointer.
  llvm::ArrayRef<FunctionId> getIndirectTargets() const {
    return indirectTargets.getArrayRef();
  }
  /// Whether a function value of this type may be one that has a user's model.
  bool hasModelledTarget(mlir::Type type) const {
    return modelledTargets.contains(type);
  }
  /// Whether a function of this name is a value, and so may be called unseen.
  bool isValue(llvm::StringRef name) const { return valueNames.contains(name); }
  bool hasTransfers() const { return unit.hasTransfers; }
  bool isLoaded(mlir::Type cell) const {
    return unit.loadedTypes.contains(cell);
  }
  bool hasGlobals() const { return unit.hasGlobals; }
  bool hasAddresses() const { return unit.hasAddresses; }
  bool hasTensorViews() const { return unit.hasTensorViews; }

  /// Whether `op` names a symbol, other than to call it or to get a global.
  bool mayHandOut(mlir::Operation *op) const {
    return unit.referrers.contains(op);
  }
  /// Records that `op`, which is no call, may hand out the functions and
  /// globals that it names. Returns whether it names any.
  bool noteReferences(mlir::Operation *op);
  /// Records a call that is left out of the graph.
  void noteHiddenCall(FunctionId callee) { hiddenCallees.set(callee); }

  /// The functions to check for all inputs, once every body is reduced.
  llvm::SmallVector<FunctionId> findEntries() const;

private:
  const Unit &unit;
  mlir::SymbolTableCollection &tables;
  Program &program;
  llvm::DenseMap<mlir::Operation *, FunctionId> functions;
  llvm::DenseMap<mlir::Operation *, uint32_t> globals;
  /// Nested modules may use one name for functions of several types.
  llvm::StringMap<llvm::SmallVector<uint32_t, 1>> externals;
  llvm::SetVector<FunctionId> indirectTargets;
  llvm::DenseSet<mlir::Type> modelledTargets;
  llvm::DenseSet<llvm::StringRef> valueNames;
  llvm::SmallDenseMap<mlir::OperationName, OpTraits, 32> traits;
  llvm::BitVector referenced, hiddenCallees;
};

} // namespace bufx::graph

#endif // BUFX_CHECKER_LIFETIME_GRAPH_SYMBOLS_H
