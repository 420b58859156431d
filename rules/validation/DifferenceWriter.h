//===- DifferenceWriter.h - Wording a confirmed difference ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_RULES_VALIDATION_DIFFERENCEWRITER_H
#define BUFX_RULES_VALIDATION_DIFFERENCEWRITER_H

#include "rules/validation/ValidationRules.h"

namespace bufx {

/// Builds the finding for one refuted function.
class DifferenceWriter {
public:
  DifferenceWriter(const FunctionOutcome &function, const SourcePair &sources,
                   Finding &finding);

  /// Such as `%A[2, 3]` or `result 0`.
  std::string getCell() const;
  /// What the two runs did differently, as a clause.
  std::string getEffect() const;

  /// The message, at an op of the new program or else at its function.
  void say(mlir::Operation *op, const llvm::Twine &message);
  /// At an op of either program. Does nothing for a null `op`.
  void note(mlir::Operation *op, const llvm::Twine &message);
  /// The ops at which the runs differ.
  void noteRuns();
  /// Says what is wrong with the moved op, then notes its old place, the other
  /// op of the move and the effect.
  void sayMoved(const llvm::Twine &problem, const llvm::Twine &aboutOther);
  void attachWitness();

  const Discrepancy &discrepancy;
  const std::optional<BadMove> &move;

private:
  const FunctionOutcome &function;
  const SourcePair &sources;
  Finding &finding;
};

void wordInvariance(DifferenceWriter &writer);
void wordSpeculation(DifferenceWriter &writer);
void wordClobber(DifferenceWriter &writer);
void wordRace(DifferenceWriter &writer);
void wordBounds(DifferenceWriter &writer);
void wordContents(DifferenceWriter &writer);

Finding describeDominance(mlir::OpOperand &use, const SourceMap &source);
Finding describeInvalidIr(mlir::Diagnostic &diagnostic,
                          const SourceMap &source);

} // namespace bufx

#endif // BUFX_RULES_VALIDATION_DIFFERENCEWRITER_H
