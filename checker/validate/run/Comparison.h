//===- Comparison.h - Running both kernels on one input -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_RUN_COMPARISON_H
#define BUFX_CHECKER_VALIDATE_RUN_COMPARISON_H

#include "checker/validate/run/Interpreter.h"

namespace bufx::validate {

struct KernelPair {
  Statement &before, &after;
};

struct Comparison {
  enum Result : uint8_t {
    Same,
    /// The old kernel faults, so the new one may do anything.
    Excused,
    /// On symbols this is only a suspicion.
    Different,
    /// A run did not end, or an output could not be computed.
    Inconclusive,
  };

  Result result = Same;
  /// If different; its witness has only the results of calls.
  Discrepancy discrepancy;
  /// The statement at which a run got stuck, and the symbol that it stuck on.
  const Statement *stuckAt = nullptr;
  Term undecided = nullptr;
  /// Whether the old kernel faults only after a call, which may not return, and
  /// the new one may not make the same calls up to there.
  bool mayDifferBeforeFault = false;
  /// The cell outside its buffer at which the old kernel faults.
  std::optional<CellName> missingCell;
  /// Whether an output of the old kernel comes from fresh memory.
  bool hasUndefinedOutput = false;
  /// An allocation that the new kernel leaks, or null.
  mlir::Operation *newLeak = nullptr;
  std::set<InputCell> cellsRead;
  uint64_t steps = 0;
};

/// `maxSteps` bounds each run.
Comparison compareRuns(const KernelPair &kernels, Interpreter &interpreter,
                       const Universe &universe, uint64_t maxSteps);

/// Whether two numbers of this type differ in a way that a program may see.
bool areDistinct(Integer a, Integer b, mlir::Type type,
                 const Universe &universe);

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_RUN_COMPARISON_H
