//===- Backward.h - Evaluating one cell along its flow --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A kernel that is too long to run can still be evaluated where it matters: a
// cell of a matrix product depends on one row and one column.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_FLOW_BACKWARD_H
#define BUFX_CHECKER_VALIDATE_FLOW_BACKWARD_H

#include "checker/validate/flow/ValueFlow.h"
#include "checker/validate/run/Input.h"

namespace bufx::validate {

/// Confirms a suspicion on an input for which the old kernel is known to have
/// no lifetime fault.
std::optional<Discrepancy> confirmBackward(ValueFlow &flow,
                                           const Suspicion &suspicion,
                                           const Input &input,
                                           Universe &universe);

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_FLOW_BACKWARD_H
