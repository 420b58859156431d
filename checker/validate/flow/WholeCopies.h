//===- WholeCopies.h - Loops that copy one buffer to another --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_FLOW_WHOLECOPIES_H
#define BUFX_CHECKER_VALIDATE_FLOW_WHOLECOPIES_H

#include "checker/validate/kernel/Universe.h"

namespace bufx::validate {

struct WholeCopy {
  const Buffer *source, *target;
};

/// The buffers, if the loop does nothing but give each cell of one the value of
/// the same cell of another, whose shape is the same.
std::optional<WholeCopy> matchWholeCopy(const Statement &loop,
                                        const Universe &universe);

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_FLOW_WHOLECOPIES_H
