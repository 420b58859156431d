//===- Flows.h - Where a memref comes from and goes -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Everything is worked out on demand, so that a question about one buffer costs
// nothing for the rest of the module.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_REPAIR_FLOWS_H
#define BUFX_CHECKER_REPAIR_FLOWS_H

#include "checker/model/OpModel.h"

#include "mlir/IR/Dominance.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace bufx::repair {

/// What an op does with a memref that it is given.
struct Use {
  enum Kind : uint8_t {
    /// It reads, writes or looks at the buffer, and is then done with it.
    Borrow,
    /// Its results are views of the memref, or choose it.
    Rename,
    /// It hands the memref to a block, a region or a region's parent.
    Forward,
    /// It may free the buffer, and does nothing else.
    Free,
    /// It passes the memref to a function that may do more than borrow it.
    Call,
    Return,
    /// It stores the memref, frees it along the way, or is unknown.
    Hide,
  };

  Kind kind = Borrow;
  /// The values that then hold the buffer.
  llvm::SmallVector<mlir::Value, 2> receivers;
};

/// Where a memref comes from.
struct Definition {
  enum Kind : uint8_t {
    Made,
    Parameter,
    View,
    Select,
    Merge,
    Returned,
    Hidden
  };

  Kind kind = Hidden;
  llvm::SmallVector<mlir::Value, 2> sources;
  /// These describe a buffer that is `Made`.
  Storage storage = Storage::Unknown;
  llvm::StringRef allocator;

  /// Whether it is a new buffer, which the program is to free.
  bool isOwned() const {
    return kind == Made &&
           (storage == Storage::Heap || storage == Storage::Lent);
  }
};

/// The function or module whose code has the op or the value.
mlir::Operation *getFunction(mlir::Operation *op);
mlir::Operation *getFunction(mlir::Value value);

/// The transfer and the tasks in which a use goes on in the background.
llvm::SmallVector<mlir::Operation *, 1>
findBackgroundWork(mlir::OpOperand &use);

/// The edges between the values of a module, in both directions.
class Flows {
public:
  explicit Flows(mlir::Operation *root) : root(root) {}

  Use getUse(mlir::OpOperand &operand);
  Definition getDefinition(mlir::Value memref);
  /// The memref behind any views.
  mlir::Value getViewed(mlir::Value memref);
  /// Those of the memref, and of what views or selects it.
  llvm::SmallVector<mlir::OpOperand *> getUsesOfAllNames(mlir::Value memref);

  /// The block arguments and results that control hands an operand to, and the
  /// reverse. These serve values of any type.
  llvm::SmallVector<mlir::Value, 2> getReceivers(mlir::OpOperand &operand);
  llvm::SmallVector<mlir::OpOperand *, 2> getSenders(mlir::Value value);

  /// As `bufx::describe`, but a call to a function without a body is `Effects`.
  OpModel describe(mlir::Operation *op);
  /// The buffer that the op frees, if that is all it does.
  std::optional<ops::Effects::Free> getPlainFree(mlir::Operation *op);
  /// The function with a body that the op calls, or null.
  mlir::FunctionOpInterface getCallee(mlir::Operation *op);

  mlir::Operation *getRoot() const { return root; }
  /// Whether the op may use the value.
  bool isVisible(mlir::Value value, mlir::Operation *op) {
    return dominance.properlyDominates(value, op);
  }
  /// Whether `earlier` is in scope wherever `later` is defined.
  bool precedes(mlir::Value earlier, mlir::Value later);
  bool isReachable(mlir::Block *block) {
    return dominance.isReachableFromEntry(block);
  }

private:
  /// Small maps, as a module may have one of these for every few lines.
  struct RegionEdges {
    llvm::SmallDenseMap<mlir::OpOperand *, llvm::SmallVector<mlir::Value, 1>>
        receivers;
    llvm::SmallDenseMap<mlir::Value, llvm::SmallVector<mlir::OpOperand *, 2>, 2>
        senders;
  };

  const RegionEdges *getRegionEdges(mlir::Operation *op);
  llvm::SmallVector<mlir::Operation *> getCallers(mlir::Operation *function);
  bool onlyBorrows(mlir::BlockArgument parameter);
  Use getCallUse(mlir::OpOperand &operand, mlir::FunctionOpInterface callee);
  Use getTerminatorUse(mlir::OpOperand &operand);
  Definition getArgumentDefinition(mlir::BlockArgument argument);

  mlir::Operation *root;
  mlir::DominanceInfo dominance;
  mlir::SymbolTableCollection symbols;
  llvm::DenseMap<mlir::Operation *, RegionEdges> regionEdges;
  llvm::DenseMap<mlir::Value, bool> borrowed;
  std::optional<
      llvm::DenseMap<mlir::StringAttr, llvm::SmallVector<mlir::Operation *>>>
      callsByName;
};

} // namespace bufx::repair

#endif // BUFX_CHECKER_REPAIR_FLOWS_H
