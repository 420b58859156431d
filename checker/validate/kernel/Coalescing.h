//===- Coalescing.h - Splitting a loop over a product ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_KERNEL_COALESCING_H
#define BUFX_CHECKER_VALIDATE_KERNEL_COALESCING_H

#include "checker/validate/kernel/Universe.h"

namespace bufx::validate {

/// Turns each loop over `n * m` that divides its counter by `m`, or that walks
/// rows of `m` cells, into two loops. False if there is no such loop. The
/// kernel must be pruned.
bool splitCoalescedLoops(Statement &kernel, Universe &universe);

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_KERNEL_COALESCING_H
