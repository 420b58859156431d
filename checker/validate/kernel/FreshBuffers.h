//===- FreshBuffers.h - Buffers that one iteration hands to the next ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_KERNEL_FRESHBUFFERS_H
#define BUFX_CHECKER_VALIDATE_KERNEL_FRESHBUFFERS_H

#include "checker/validate/kernel/Universe.h"

namespace bufx::validate {

/// Splits each access to a carried buffer into one to the initial buffer and
/// one to the yielded one. If each iteration allocates that, these buffers
/// become the rows of one, and the carried one is the row before. Does nothing,
/// and returns false, unless every access then names its buffer. The kernel
/// must be pruned, and no longer shows lifetimes.
bool stackFreshBuffers(Statement &kernel, Universe &universe);

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_KERNEL_FRESHBUFFERS_H
