//===- ValueFlow.h - Proof by value flow ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The new kernel is right if it has no fault or race that the old one lacks,
// and each output is computed from the same inputs by the same functions. The
// cost follows the kernels' text, not their trip counts.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_FLOW_VALUEFLOW_H
#define BUFX_CHECKER_VALIDATE_FLOW_VALUEFLOW_H

#include "checker/validate/flow/Matching.h"
#include "solver/Prover.h"

namespace bufx::validate {

/// Something that may be wrong with the new kernel.
struct Suspicion {
  enum Kind : uint8_t { Fault, Race, Value };

  Kind kind;
  /// The parameters for which it may, although the old kernel has no fault.
  Term when;
  mlir::Operation *op;
  /// For a fault, the check and the iterations that fail it.
  const Check *check = nullptr;
  /// For a race or a value, the cells that it may concern. These can be null.
  const Array *array = nullptr;
  Relation where;
  /// For a race between exact accesses, the other one's op.
  mlir::Operation *other = nullptr;
  /// For a value, the old write that has no match in these iterations, or null.
  const Access *write = nullptr;
  Relation iterations = {};
};

class ValueFlow {
public:
  /// Both kernels must be pruned, and are changed. Throws `Unsupported`.
  ValueFlow(Statement &oldKernel, Statement &newKernel, Universe &universe,
            Prover &prover, Ordering ordering = Ordering::Kept);

  /// Leaves the parameters for which it is not proved in `getDoubt`.
  void prove();
  /// After that, matches sums as bags, recurrences with more patience, and
  /// cycles of copies step by step.
  void tryHarder();
  bool canTryHarder() const;
  Term getDoubt() const { return doubt; }
  llvm::ArrayRef<Suspicion> getSuspicions() const { return suspicions; }

  /// Holds whenever the old kernel has no fault.
  Term getHypothesis();
  /// The part of it that holds once so many calls have returned.
  Term getHypothesisAfter(unsigned numCalls);
  /// Whether, lifetimes aside, it holds only then.
  bool isHypothesisExact() const;

  /// The relations of all other members live in this.
  Polyhedra polyhedra;
  Arrays arrays;
  FlowGraph before, after;
  /// For each output, the final reads of the old and of the new kernel.
  llvm::SmallVector<std::pair<const Access *, const Access *>> outputs;

private:
  /// A first attempt on the outputs, and the parameters that it leaves open.
  struct Match {
    MatchOptions options;
    Term failing = nullptr;
    bool hasGeneralized = false;
  };

  void findOutputs();
  void checkFaults();
  void checkRaces();
  /// The parameters for which the outputs may differ.
  Term checkValues(const MatchOptions &options, bool &hasGeneralized);
  Term matchAgain(const Match &match);
  bool hasSkippedCycles() const {
    return before.hasSkippedCycles() || after.hasSkippedCycles();
  }
  Relation getFailures(const Check &check);
  /// Records it, if the old kernel can be without fault where `relation` has a
  /// pair. Returns for which parameters.
  Term suspect(Suspicion suspicion, const Relation &relation);

  Universe &universe;
  Expressions &terms;
  Prover &prover;
  Term hypothesis = nullptr;
  /// The conditions under which the old kernel fails each of its checks, and
  /// how many calls may come first.
  llvm::MapVector<Term, unsigned> oldFaults;
  /// How many calls come before a statement: at most in the old kernel, and at
  /// least in the new one.
  llvm::DenseMap<const Statement *, unsigned> callsBefore;
  Term doubt;
  /// The part of it that comes from faults and races.
  Term faults;
  llvm::SmallVector<Match, 2> matches;
  llvm::SmallVector<Suspicion, 0> suspicions;
};

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_FLOW_VALUEFLOW_H
