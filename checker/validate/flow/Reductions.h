//===- Reductions.h - Matching sums in any order --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A value that an associative and commutative function builds is a bag of
// addends. Two such values are equal if the addends pair up one to one. The
// bags and the pairing are guessed, and then checked exactly.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_FLOW_REDUCTIONS_H
#define BUFX_CHECKER_VALIDATE_FLOW_REDUCTIONS_H

#include "checker/validate/flow/Matching.h"

namespace bufx::validate {

/// Claims about addends that together imply `claim`, if such are found.
std::optional<llvm::SmallVector<Claim>>
pairAddends(const Claim &claim, const ScalarFunction &function,
            FlowGraph &before, FlowGraph &after, Universe &universe,
            Polyhedra &polyhedra);

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_FLOW_REDUCTIONS_H
