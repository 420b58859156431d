//===- Retries.h - Proofs on rewritten kernels ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A rewritten kernel may have faults or values that its program has not, so it
// is good for a proof and gives no counterexample.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_RETRIES_H
#define BUFX_CHECKER_VALIDATE_RETRIES_H

#include "checker/validate/Outcome.h"
#include "checker/validate/kernel/Universe.h"
#include "solver/Prover.h"

namespace bufx::validate {

/// Takes two pruned kernels, and changes them. Gives up at once if no rewrite
/// applies. Throws `Unsupported`.
using Retry = std::optional<outcomes::Proved>(Statement &old, Statement &next,
                                              Universe &, Prover &);

/// Gives cells plain buffers and subscripts, forwards loads, and fixes the
/// order of old reductions.
Retry proveSimplified;
/// Makes loops affine, and drops the orders that do not matter.
Retry proveRemodelled;

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_RETRIES_H
