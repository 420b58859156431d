//===- Forwarding.h - Dropping loads whose values are at hand -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_KERNEL_FORWARDING_H
#define BUFX_CHECKER_VALIDATE_KERNEL_FORWARDING_H

#include "checker/validate/kernel/Universe.h"

namespace bufx::validate {

/// Replaces each load by the value that an earlier load or store of its cell
/// had, if nothing in between may change that. False if this changes nothing.
/// The kernel must be pruned, and then serves only for a proof.
bool forwardLoads(Statement &kernel, Universe &universe);

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_KERNEL_FORWARDING_H
