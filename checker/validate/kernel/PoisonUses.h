//===- PoisonUses.h - Where poison is a fault -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_KERNEL_POISONUSES_H
#define BUFX_CHECKER_VALIDATE_KERNEL_POISONUSES_H

#include "checker/validate/kernel/Universe.h"

namespace bufx::validate {

/// Only a finished kernel shows which loads may give poison. Narrows each
/// required `Poison::getTest` to those and to the sources, or drops it.
void narrowPoisonTests(Statement &kernel, Universe &universe);

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_KERNEL_POISONUSES_H
