//===- Steps.h - Loops whose steps are parameters -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_FLOW_STEPS_H
#define BUFX_CHECKER_VALIDATE_FLOW_STEPS_H

#include "checker/validate/kernel/Universe.h"

namespace bufx::validate {

/// Whether the loop's step is fixed but unknown. It is positive in the body,
/// since a requirement before the loop says so.
bool hasSymbolicStep(const Statement &loop, Expressions &terms);

/// In a loop with step `s`, `s * i <= n` becomes `i <= n / s`, whose right side
/// is a parameter. If all subscripts of a dimension are `b + s * i` for one `b`
/// and one `s`, each becomes its `i`. False if there is no such loop. The
/// kernels must be pruned, and then serve for a proof by value flow only.
bool divideBySteps(Statement &old, Statement &next, Universe &universe);

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_FLOW_STEPS_H
