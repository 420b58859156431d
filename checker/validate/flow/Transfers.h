//===- Transfers.h - Proving that transfers are waited for in time --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// With affine tags and subscripts this is a question about sets, whose cost
// does not grow with the number of slots or of iterations.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_FLOW_TRANSFERS_H
#define BUFX_CHECKER_VALIDATE_FLOW_TRANSFERS_H

#include "checker/validate/kernel/Universe.h"

namespace bufx::validate {

/// Whether each transfer meets a wait on its tag before its cells are touched
/// in conflict with it, its buffers are released, or the kernel ends. Throws
/// `Unsupported`.
bool areTransfersAwaited(const Statement &kernel, Universe &universe);

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_FLOW_TRANSFERS_H
