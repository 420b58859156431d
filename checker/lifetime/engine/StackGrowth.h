//===- StackGrowth.h - Bounding the allocas that a loop piles up ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_LIFETIME_ENGINE_STACKGROWTH_H
#define BUFX_CHECKER_LIFETIME_ENGINE_STACKGROWTH_H

#include "checker/lifetime/engine/Reporter.h"

namespace bufx::engine {

/// Called when an iteration has run, and goes on where `again` holds. Unless
/// that follows the count, the growth found in the loop is only an estimate.
void checkRepetition(Run &run, const ActiveLoop &loop, Bdd again);

class StackGrowth {
public:
  StackGrowth(Run &run, Reporter &reporter) : run(run), reporter(reporter) {}

  /// For the `Allocate` that has just made the stack buffer.
  void check(const Instruction &instruction, Handle buffer);

private:
  /// The most stack that some allocas take, and a condition on which they do
  /// take that much or pass the limit. It is false for an estimate.
  struct Growth {
    Integer bytes = 0;
    Bdd attained = Bdd::constant(true);
  };

  Growth measure(llvm::ArrayRef<ActiveLoop> loops, const Number &size);

  Run &run;
  Reporter &reporter;
  /// By the name of a scope, and by that of one run of an alloca.
  llvm::DenseMap<Name, Growth> totals;
  llvm::DenseMap<Name, Integer> shares;
};

} // namespace bufx::engine

#endif // BUFX_CHECKER_LIFETIME_ENGINE_STACKGROWTH_H
