//===- Motion.h - Proof by replaying moves --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The old kernel is rearranged, one checked hoist at a time, until it is the
// new one. Nothing needs to be affine or even understood but what moves and
// what it crosses.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_MOTION_MOTION_H
#define BUFX_CHECKER_VALIDATE_MOTION_MOTION_H

#include "checker/validate/motion/Hoisting.h"

namespace bufx::validate {

struct SuspectMove {
  BadMove move;
  /// When it goes wrong. Null if that is not known.
  Term when;
};

struct MotionResult {
  bool isProved = false;
  /// Empty unless the kernels seem to differ by moves alone.
  llvm::SmallVector<SuspectMove, 1> suspects;
};

/// Both kernels must be pruned, and `before` is left rearranged.
MotionResult proveByMotion(Statement &before, Statement &after,
                           Universe &universe, Prover &prover);

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_MOTION_MOTION_H
