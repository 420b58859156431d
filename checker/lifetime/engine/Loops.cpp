//===- Loops.cpp - Whether a loop is skipped, run or solved ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/engine/Loops.h"

#include "checker/lifetime/engine/LoopSolver.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace bufx;
using namespace bufx::engine;
using namespace bufx::graph;
using llvm::ArrayRef;

Loops::Loops(Executor &executor)
    : executor(executor), run(executor.run), store(run.store),
      reporter(executor.reporter) {}

Loops::~Loops() = default;

void Loops::runIteration(const Loop &loop, Name context, unsigned peeled,
                         Term count, unsigned epoch) {
  llvm::SaveAndRestore inside(run.frame->context, context);
  Terms &terms = run.session.terms;
  size_t firstLoss = reporter.getNumLosses();
  Term iteration = terms.constant(peeled);
  run.loops.push_back({run.frame->function->blocks[loop.header].op, context,
                       count ? terms.add(count, iteration) : iteration, count,
                       epoch});
  executor.runBlocks(loop.header, loop.latch);
  Bdd again = run.getArrivals(loop.header);
  checkRepetition(run, run.loops.back(), again);
  run.loops.pop_back();
  reporter.settleLosses(firstLoss, again);
}

/// How many iterations are left, if the header's test is on known numbers.
std::optional<Integer> Loops::getTripCount(const Loop &loop) const {
  if (!loop.test)
    return std::nullopt;
  std::optional<Integer> counter =
      run.read(loop.test->counter).number.getConstant();
  std::optional<Integer> bound =
      run.read(loop.test->bound).number.getConstant();
  std::optional<Integer> step = run.read(loop.test->step).number.getConstant();
  if (!counter || !bound || step <= 0)
    return std::nullopt;
  return *counter >= *bound ? 0 : (*bound - *counter + *step - 1) / *step;
}

/// Whether the loop only uses buffers that are sure to be usable.
bool Loops::isHarmless(const Loop &loop, Bdd guard) const {
  if (!loop.onlyUses || executor.transfers.hasAny() || run.frame->callerTask ||
      run.frame->function->blocks[loop.header].task)
    return false;
  return llvm::all_of(*loop.onlyUses, [&](Register reg) {
    Handle buffer = run.readHandle(reg);
    Bdd isDead =
        store.get(buffer, Fact::Freed) | store.get(buffer, Fact::Expired);
    return guard.implies(store.get(buffer, Fact::Exists) & ~isDead);
  });
}

/// Whether the loop is best run as it is, since it goes through a small table.
bool Loops::isBookkeeping(const Loop &loop) const {
  if (!loop.keepsBooks || dataLoops.contains(&loop))
    return false;
  std::optional<Integer> left = getTripCount(loop);
  return left && *left <= Integer(Cells::maxBookCells);
}

/// Whether to run one more iteration as it is, after `forks` of them have gone
/// on only on some of their paths.
bool Loops::mayPeel(const Loop &loop, uint64_t iteration,
                    unsigned forks) const {
  if (run.isExact())
    return forks <= run.strategy.maxForks;
  if (std::optional<Integer> left = getTripCount(loop))
    return *left == 0 || *left + iteration <= run.strategy.maxPeeled ||
           isBookkeeping(loop);
  return forks == 0 && iteration < run.strategy.maxPeeled;
}

llvm::SmallVector<Bdd, 2> Loops::getExitGuards(const Loop &loop) const {
  return llvm::map_to_vector<2>(
      loop.exits, [&](BlockId exit) { return run.getArrivals(exit); });
}

/// Rules out the paths that wait at the header. `exitGuards` are from before
/// the loop.
void Loops::closeLoop(const Loop &loop, ArrayRef<Bdd> exitGuards) {
  Bdd again = run.getArrivals(loop.header);
  if (!loop.isCounted) {
    llvm::SaveAndRestore atLoop(run.frame->op,
                                run.frame->function->blocks[loop.header].op);
    reporter.noteStop(again);
    run.numVisibleEvents += !again.isFalse();
  }
  run.assume(~again);
  store.set(run.getGuardSlot(loop.header), {});
  // Letting one exit stand for them restores the loop's own condition where the
  // exits meet, so that conditions do not grow from loop to loop.
  for (auto [exit, before] :
       llvm::reverse(llvm::zip_equal(loop.exits, exitGuards)))
    if (Bdd taken = run.getArrivals(exit); taken != before)
      return store.set(run.getGuardSlot(exit), Content::of(taken | again));
}

void Loops::runLoop(const Loop &loop) {
  Bdd guard = run.getArrivals(loop.header);
  bool isSkipped = guard.isFalse();
  // A proof assumes that a wide counter does not wrap, so a witness must not.
  auto wrapsPastBound = [&](const Loop::Counter &counter) {
    std::optional<Integer> left = getTripCount(loop);
    return left && counter.width != 0 &&
           counter.parameter == loop.test->counter &&
           !Interval::signedBits(counter.width)
                .contains(*run.read(counter.parameter).number.getConstant() +
                          *left * *run.read(counter.step).number.getConstant());
  };
  bool isSureToEnd =
      loop.isCounted && (run.strategy.mode != Strategy::Replay ||
                         llvm::none_of(loop.counters, wrapsPastBound));
  if (isSkipped) {
    executor.runBlocks(loop.header, loop.latch);
  } else if (isSureToEnd && isHarmless(loop, guard)) {
    store.set(run.getGuardSlot(loop.header), {});
    run.jump(loop.exits.front(), std::exchange(guard, {}), {});
  }
  Name name = guard.isFalse() ? 0
                              : run.session.names.getChild(
                                    run.frame->context, loop.header, noIndex);

  unsigned epoch = run.loops.empty() ? 0 : run.loops.back().epoch;
  llvm::SmallVector<Bdd, 2> exitGuards = getExitGuards(loop);
  auto canStepOver = [&] {
    return run.isExact() && isSureToEnd && !busyLoops.contains(&loop);
  };
  bool mayStepOver = canStepOver();
  for (unsigned iteration = 0, forks = 0;
       !guard.isFalse() && !reporter.stopIfOver(); ++iteration) {
    if (mayStepOver && !isBookkeeping(loop) &&
        getTripCount(loop).value_or(2) > 1) {
      LoopSolver::Skip outcome =
          LoopSolver(executor, loop, name, iteration).tryToStepOver();
      if (outcome == LoopSolver::Skip::Done)
        break;
      if (outcome == LoopSolver::Skip::Never)
        busyLoops.insert(&loop);
      mayStepOver = false;
    }
    if (mayPeel(loop, iteration, forks)) {
      unsigned numAccesses = executor.cells.getNumDataAccesses();
      size_t numSuspects = reporter.getSuspects().size();
      runIteration(loop,
                   run.session.names.getChild(name, TagIteration, iteration),
                   iteration, /*count=*/nullptr, epoch);
      // What kept it from being stepped over may be on record now.
      if (reporter.getSuspects().size() != numSuspects)
        mayStepOver = canStepOver();
      if (executor.cells.getNumDataAccesses() != numAccesses)
        dataLoops.insert(&loop);
      Bdd next = run.getArrivals(loop.header);
      forks += next != std::exchange(guard, next);
    } else if (run.strategy.mode == Strategy::Search && run.isExact()) {
      run.cutPaths = true;
      closeLoop(loop, exitGuards);
      break;
    } else {
      LoopSolver(executor, loop, name, iteration).solve();
      break;
    }
  }

  // The last edge back may have set parameters that nothing reads any more.
  const Block &header = run.frame->function->blocks[loop.header];
  llvm::SaveAndRestore skipping(reporter.isSkipping, isSkipped);
  run.frame->op = header.op ? header.op : run.frame->op;
  for (Register reg : header.parameters)
    if (!run.frame->function->registers[reg].escapesLoop)
      store.set(run.getSlot(reg), {});
  for (Register reg : loop.drops)
    store.set(run.getSlot(reg), {});
}
