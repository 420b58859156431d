//===- Choices.h - Stores of values from chosen buffers -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_KERNEL_CHOICES_H
#define BUFX_CHECKER_VALIDATE_KERNEL_CHOICES_H

#include "checker/validate/kernel/Universe.h"

namespace bufx::validate {

/// A load from one of two buffers is two guarded loads and a choice. Makes each
/// store that uses such a value two guarded stores, so that a copy is plainly
/// one again. False if there is no such store. The kernel must be pruned.
bool splitChosenStores(Statement &kernel, Universe &universe);

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_KERNEL_CHOICES_H
