//===- Executor.h - Running the event graph on all paths at once ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Blocks run once, in order, each under the condition that reaches it, and all
// update one store. The same code proves, searches and replays; a `Strategy`
// says what inputs are, and what happens at loops and calls.
//
// The executor follows edges and calls, and hands each instruction to the part
// whose subject it is. Calls that are not run in place go to `Summaries`.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_LIFETIME_ENGINE_EXECUTOR_H
#define BUFX_CHECKER_LIFETIME_ENGINE_EXECUTOR_H

#include "checker/lifetime/engine/Buffers.h"
#include "checker/lifetime/engine/Loops.h"

namespace bufx::engine {

class Summaries;

class Executor final : Store::Observer {
public:
  Executor(Session &session, Summaries &summaries, const Strategy &strategy)
      : run(session, strategy, *this), summaries(summaries) {}

  /// What it found so far is valid after `BudgetExceeded` too.
  void runHarness(graph::FunctionId harness);
  /// The results come with a reference each, which the caller must release.
  Contents callInPlace(const graph::Function &function,
                       llvm::ArrayRef<Content> arguments, Bdd guard,
                       Name context);
  void runBlocks(BlockId first, BlockId last);

  // Each part builds on those before it.
  Run run;
  Reporter reporter{run};
  Tasks tasks{run, reporter};
  Transfers transfers{run, reporter, tasks};
  Cells cells{run, reporter, tasks};
  Buffers buffers{run, reporter, tasks, transfers, cells};
  Loops loops{*this};

private:
  void runBlock(BlockId id);
  void runInstruction(const Instruction &instruction);
  void runCall(const Instruction &call);
  void runEdges(const graph::Block &block, llvm::ArrayRef<graph::Drop> drops);
  void drop(const graph::Block &block, llvm::ArrayRef<graph::Drop> drops);

  void noteUnheld(Handle handle) override { reporter.noteUnheld(handle); }
  bool retire(Handle handle) override { return tasks.retire(handle); }
  Content getInitialCell(const Number &source, Term position,
                         Kind kind) override {
    return cells.getInitial(source, position, kind);
  }

  Store &store = run.store;
  Summaries &summaries;
  /// Slots of frames that have returned, by function.
  llvm::SmallDenseMap<const graph::Function *, llvm::SmallVector<Slot, 1>, 4>
      spareFrames;
};

} // namespace bufx::engine

#endif // BUFX_CHECKER_LIFETIME_ENGINE_EXECUTOR_H
