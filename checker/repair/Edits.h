//===- Edits.h - The steps of a repair ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A repair never changes the IR. It lists edits, which are then made to the
// text.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_REPAIR_EDITS_H
#define BUFX_CHECKER_REPAIR_EDITS_H

#include "checker/repair/Flows.h"

#include "llvm/ADT/SetVector.h"

namespace bufx::repair {

/// A place where ops can be added.
struct Point {
  static Point after(mlir::Operation *op) { return {op->getBlock(), op}; }
  static Point before(mlir::Operation *op) {
    return {op->getBlock(), op->getPrevNode()};
  }
  static Point atStart(mlir::Block *block) { return {block}; }
  /// Before the terminator, if there is one.
  static Point atEnd(mlir::Block *block);
  static Point afterDefinition(mlir::Value value) {
    return {value.getParentBlock(), value.getDefiningOp()};
  }
  /// In one of the edge's blocks, unless other edges would then pass it too.
  static Point on(mlir::BlockOperand &edge);

  /// The op that follows in `block`, or null.
  mlir::Operation *getNext() const;
  bool operator==(const Point &) const = default;

  mlir::Block *block = nullptr;
  /// Null at the start of the block.
  mlir::Operation *previous = nullptr;
  /// If set, the place is a new block on this edge out of `block`.
  mlir::BlockOperand *edge = nullptr;
};

/// A flag of the program, or its opposite. Without one it always holds.
struct Condition {
  mlir::Value flag;
  bool isNegated = false;
};

/// Whether a memref holds a heap buffer: a constant, or the flag that
/// `LoadOwnership` or `SelectOwnership` has given this memref.
using Ownership = std::variant<bool, mlir::Value>;

namespace edits {

struct Insert {
  bool isConditional() const {
    return condition.flag || asksOwnership || !spared.empty() ||
           !sparedGlobals.empty();
  }

  Point point;
  mlir::Value buffer;
  llvm::StringRef allocator = defaultAllocator;
  Condition condition = {};
  bool asksOwnership = false;
  /// The buffer is not freed if one of these holds it too.
  llvm::SmallVector<mlir::Value, 0> spared = {};
  /// References to globals, which have to be made again at `point`.
  llvm::SmallVector<mlir::Value, 0> sparedGlobals = {};
  /// Whether any of these may view only a part of its buffer.
  bool isPartial = false;
};

struct Remove {
  mlir::Operation *op;
  /// Whether it only served a free that goes too.
  bool isLeftover = false;
};

struct Move {
  mlir::Operation *op;
  Point point;
};

struct Guard {
  mlir::Operation *op;
  Condition condition;
};

struct ReplaceFlag {
  mlir::OpOperand *operand;
  mlir::Value flag;
};

/// Gives an `ops::FreeUnlessRetained` other operands. It may retain more
/// values, after those that it did.
struct Relist {
  mlir::Operation *op;
  llvm::SmallVector<mlir::Value, 2> buffers, conditions, retained;
};

/// These keep the ownership of a block argument or of a region op's result in a
/// stack cell, so that no op needs another signature.
struct DeclareOwnership {
  Point point;
  mlir::Value memref;
};
struct StoreOwnership {
  Point point;
  mlir::Value memref;
  Ownership ownership;
};
struct LoadOwnership {
  mlir::Value memref;
};
struct SelectOwnership {
  mlir::Value memref, condition;
  Ownership onTrue, onFalse;
};

} // namespace edits

using Edit = std::variant<edits::Insert, edits::Remove, edits::Move,
                          edits::Guard, edits::ReplaceFlag, edits::Relist,
                          edits::DeclareOwnership, edits::StoreOwnership,
                          edits::LoadOwnership, edits::SelectOwnership>;

/// What is added at one point stands in the order of the edits.
using Repair = std::vector<Edit>;

/// About how many lines the repair changes, leftovers aside.
unsigned getSize(const Repair &repair);

/// Adds the region ops that hold nothing else to the ops that are to go and, if
/// `takesOperands`, the pure ops that serve nothing else.
void addLeftovers(llvm::SetVector<mlir::Operation *> &gone, bool takesOperands);

} // namespace bufx::repair

#endif // BUFX_CHECKER_REPAIR_EDITS_H
