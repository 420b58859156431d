//===- LiveRange.h - Where a value is still needed ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_REPAIR_LIVERANGE_H
#define BUFX_CHECKER_REPAIR_LIVERANGE_H

#include "checker/repair/Edits.h"

#include "llvm/ADT/MapVector.h"

namespace bufx::repair {

/// The part of a value's own region from which one of some users can be
/// reached. A user in a nested region counts as the op around it.
class LiveRange {
public:
  /// Where the range ends.
  struct End {
    bool operator==(const End &) const = default;

    Point point;
    /// If set, it ends as this op hands its operands on, and `point` is just
    /// before that or on the way.
    mlir::Operation *sender = nullptr;
    /// For a branch, the edge that is taken.
    mlir::BlockOperand *edge = nullptr;
  };

  /// Users that the value does not dominate are ignored.
  LiveRange(mlir::Value value, llvm::ArrayRef<mlir::Operation *> users,
            Flows &flows);

  llvm::SmallVector<End, 1> getEnds() const;
  /// Whether the value is defined and still needed at the end of another range,
  /// which may lie in a nested region.
  bool outlasts(const End &end) const;

private:
  bool isLiveIn(mlir::Block *block) const;
  bool isLiveOut(mlir::Block *block) const;
  bool isLiveAt(Point point) const;

  mlir::Block *home;
  /// Null for an argument of `home`.
  mlir::Operation *definition;
  /// Each block in which the value is defined or live, with its last user
  /// there, if any.
  llvm::MapVector<mlir::Block *, mlir::Operation *> blocks;
};

/// The ops that still need the buffer because of this use, without naming it:
/// the waits for work that it starts, and the users of a tensor, a handle or an
/// address that it makes. Empty only if the use is over when its op is.
llvm::SmallVector<mlir::Operation *, 0> findLaterUsers(mlir::OpOperand &use,
                                                       Flows &flows);

} // namespace bufx::repair

#endif // BUFX_CHECKER_REPAIR_LIVERANGE_H
