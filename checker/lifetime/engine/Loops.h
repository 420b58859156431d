//===- Loops.h - Whether a loop is skipped, run or solved -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_LIFETIME_ENGINE_LOOPS_H
#define BUFX_CHECKER_LIFETIME_ENGINE_LOOPS_H

#include "checker/lifetime/engine/Cells.h"
#include "checker/lifetime/engine/Transfers.h"

namespace bufx::engine {

class Executor;
struct LoopMemo;

class Loops {
public:
  /// What the solvers of one run's loops share.
  struct Solving {
    llvm::DenseMap<Name, std::unique_ptr<LoopMemo>> memos;
    unsigned numEpochs = 0;
    /// The most loops that were being solved at once in the current nest.
    unsigned nestDepth = 0;
    /// Whether the invariant of an inner loop has grown since its last run.
    bool hasUnsettledLoop = false;
  };

  explicit Loops(Executor &executor);
  ~Loops();

  void runLoop(const graph::Loop &loop);
  /// `count` is null, or how many more came before it than were `peeled`.
  void runIteration(const graph::Loop &loop, Name context, unsigned peeled,
                    Term count, unsigned epoch);
  llvm::SmallVector<Bdd, 2> getExitGuards(const graph::Loop &loop) const;
  void closeLoop(const graph::Loop &loop, llvm::ArrayRef<Bdd> exitGuards);

  Solving solving;

private:
  std::optional<Integer> getTripCount(const graph::Loop &loop) const;
  bool isHarmless(const graph::Loop &loop, Bdd guard) const;
  bool isBookkeeping(const graph::Loop &loop) const;
  bool mayPeel(const graph::Loop &loop, uint64_t iteration,
               unsigned forks) const;

  Executor &executor;
  Run &run;
  Store &store;
  Reporter &reporter;
  /// Loops that cannot be stepped over, and loops whose cells proved to be
  /// data.
  llvm::DenseSet<const graph::Loop *> busyLoops, dataLoops;
};

} // namespace bufx::engine

#endif // BUFX_CHECKER_LIFETIME_ENGINE_LOOPS_H
