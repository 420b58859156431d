//===- Hoisting.h - When a statement may move up --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The conditions are local and sufficient. They serve both to check a move
// that a pass made and to answer whether it may make one.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_MOTION_HOISTING_H
#define BUFX_CHECKER_VALIDATE_MOTION_HOISTING_H

#include "checker/validate/Outcome.h"
#include "checker/validate/kernel/Universe.h"
#include "solver/Prover.h"

namespace bufx::validate {

/// A condition that could not be proved.
struct Objection {
  MoveCondition condition;
  /// The moved statement, or the one in it that is at fault.
  const Statement *subject;
  /// The access that it crosses, the loop or guard that it leaves, or the
  /// definition that it needs.
  const Statement *other;
  /// When the condition fails. Null if that is not known.
  Term when;
};

/// Why `moved` may not stand just before `target`, which is an earlier sibling
/// of it or of one of its ancestors, or is such an ancestor. The kernel is
/// assumed to have no fault.
llvm::SmallVector<Objection, 1> findObjections(Statement &moved,
                                               Statement &target,
                                               Universe &universe,
                                               Prover &prover);

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_MOTION_HOISTING_H
