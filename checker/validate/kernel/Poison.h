//===- Poison.h - Values that may be poison -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A shift by the width or more gives poison, as does an overflow under `nsw`.
// Such an op is an uninterpreted call, which stands for some fixed number. That
// is right as long as no algebra cancels it: `s - s` is poison, not zero.
// Whether it is poison is a second uninterpreted call, the test of the first.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_KERNEL_POISON_H
#define BUFX_CHECKER_VALIDATE_KERNEL_POISON_H

#include "solver/Expressions.h"

#include "mlir/IR/Operation.h"
#include "llvm/ADT/MapVector.h"

namespace bufx::validate {

class Poison {
public:
  Poison(Expressions &terms, Term undefined);

  /// Learns of a call of `op`'s `ScalarFunction`. `isTotal` says that the model
  /// knows its value for all operands, flags aside.
  void noteCall(Term call, mlir::Operation *op, bool isTotal);
  /// Learns that a program uses the undefined value.
  void noteUndefined(bool isPoison) {
    hasUndefined = true;
    hasPoison |= isPoison;
  }
  bool isUndefinedUsed() const { return hasUndefined; }
  /// Whether anything so far may give poison.
  bool isPossible() const { return hasUndefined || !sources.empty(); }
  /// Whether it may be worse than an arbitrary number.
  bool isProper() const { return hasPoison || !sources.empty(); }
  /// For each function that may give poison, the first op that was noted.
  auto getFirstSources() const { return llvm::make_second_range(sources); }

  /// Whether a part of the term may be poison. Any loaded value may be.
  bool mayReach(Term term);
  /// Whether `result` lacks such a part of the operands.
  bool isLost(llvm::ArrayRef<Term> operands, Term result);

  /// Holds unless `term` is poison, in a way that nothing looks into.
  Term getTest(Term term) { return terms.call(test, term); }
  bool isTest(Term term) const { return term->function == &test; }
  /// The same condition, from tests of the term's sources. Other unknowns than
  /// the keys of `known` are no poison. Results are remembered there.
  Term getDefinedness(Term term, TermMap &known);
  Term getDefinedness(Term term) { return getDefinedness(term, definedness); }

private:
  bool isSource(Term term) const;

  Expressions &terms;
  Term undefined;
  bool hasUndefined = false, hasPoison = false;
  TermFunction test;
  llvm::MapVector<const TermFunction *, mlir::Operation *> sources;
  llvm::DenseMap<Term, bool> reached;
  TermMap definedness;
};

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_KERNEL_POISON_H
