//===- Subscripts.h - Reading subscripts out of positions -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_KERNEL_SUBSCRIPTS_H
#define BUFX_CHECKER_VALIDATE_KERNEL_SUBSCRIPTS_H

#include "checker/validate/kernel/Universe.h"

namespace bufx::validate {

/// Gives subscripts to the cells that have only a position, such as `i * n + j`
/// under a dynamic stride `n`. False if this changes nothing. Each subscript
/// must then lie in its own dimension, so the kernel may gain faults: it serves
/// to prove a new program, and for nothing else.
bool guessSubscripts(Statement &kernel, Universe &universe);

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_KERNEL_SUBSCRIPTS_H
