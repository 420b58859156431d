//===- Validator.h - Proving that a pass kept a program's meaning ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The way into validation.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_VALIDATOR_H
#define BUFX_CHECKER_VALIDATE_VALIDATOR_H

#include "checker/lifetime/Lifetimes.h"
#include "checker/validate/Outcome.h"
#include "solver/Prover.h"

namespace bufx {

struct ValidationOptions {
  /// Its budget and time limit also apply to each comparison of two functions.
  LifetimeOptions lifetimes;
  /// Looks only for new lifetime faults.
  bool lifetimesOnly = false;
  /// If not, parallel loops count as sequential.
  bool checksRaces = true;
  QuestionLog log;
};

struct FunctionOutcome {
  /// Either is null if its program lacks the function.
  mlir::Operation *before, *after;
  Outcome outcome;
};

/// The new program is right if each outcome is `Proved` and so are the entries
/// of `lifetimes`.
struct ValidationResult {
  std::vector<FunctionOutcome> functions;
  /// For the changed entry functions, what the old ones did not have. Its
  /// assumptions and counts are those of the whole result.
  LifetimeResult lifetimes;
};

/// Compares two modules of one context. Both must verify, and neither is
/// changed. A function that is the same in both costs one walk over it. Give
/// this `engineStackSize` of stack.
ValidationResult validatePass(mlir::Operation *before, mlir::Operation *after,
                              const ValidationOptions &options);

/// The first operand whose definition does not dominate it, or null. The IR
/// need not verify.
mlir::OpOperand *findUndefinedUse(mlir::Operation *root);

} // namespace bufx

#endif // BUFX_CHECKER_VALIDATE_VALIDATOR_H
