//===- Pruning.h - Dropping statements that nothing can see ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_KERNEL_PRUNING_H
#define BUFX_CHECKER_VALIDATE_KERNEL_PRUNING_H

#include "checker/validate/kernel/Universe.h"

namespace bufx::validate {

/// A copy of the kernel with only what its outputs, calls, faults and races
/// depend on. Frees and scopes go too: lifetimes are checked elsewhere.
Statement &prune(Statement &kernel, Universe &universe);

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_KERNEL_PRUNING_H
