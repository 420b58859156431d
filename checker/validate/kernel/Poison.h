//===- Poison.h - Values that may be poison -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A shift by the width or more gives poison, as does an overflow under `nsw`.
// Such an op is an uninterpreted call, which stands for some fixed number. That
// is right as long as no algebra cancels it: `s - s` is poison, not zero.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_KERNEL_POISON_H
#define BUFX_CHECKER_VALIDATE_KERNEL_POISON_H

#include "checker/model/ScalarFunctions.h"
#include "solver/Expressions.h"

#include "llvm/ADT/MapVector.h"

namespace bufx::validate {

class Poison {
public:
  /// Learns whether `call`, which `op` computes, may give poison.
  void noteCall(Term call, const ScalarFunction &function, mlir::Operation *op);
  /// Learns that `op` steers control by `term`, which it must not do by poison.
  void noteBranch(Term term, mlir::Operation *op);

  /// For each function that may give poison, the first op that was noted.
  auto getFirstSources() const { return llvm::make_second_range(sources); }
  /// The first op that was noted to branch on what may be poison, or null.
  mlir::Operation *getFirstBranch() const { return firstBranch; }

  /// Whether `result` lacks a part of the operands that may be poison. Any
  /// loaded value may be, once there is a source.
  bool isLost(llvm::ArrayRef<Term> operands, Term result);

private:
  bool hasSource(Term term);

  llvm::MapVector<const TermFunction *, mlir::Operation *> sources;
  /// The functions, and their last operands if constant, that were tried.
  llvm::DenseSet<std::pair<const TermFunction *, Term>> tried;
  llvm::DenseMap<Term, bool> haveSources;
  mlir::Operation *firstBranch = nullptr;
};

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_KERNEL_POISON_H
