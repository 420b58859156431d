//===- Loops.cpp - Whether a loop is skipped, run or solved ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/engine/LoopSolver.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace bufx;
using namespace bufx::engine;
using namespace bufx::graph;
using llvm::ArrayRef;

void Executor::runIteration(const Loop &loop, Name context, Term iteration,
                            unsigned epoch) {
  llvm::SaveAndRestore inside(frame->context, context);
  size_t firstLoss = losses.size();
  loops.push_back({frame->function->blocks[loop.header].op, iteration, epoch});
  runBlocks(loop.header, loop.latch);
  loops.pop_back();
  settleLosses(firstLoss, store.get(getGuardSlot(loop.header)).flag);
}

/// How many iterations are left, if the header's test is on known numbers.
std::optional<Integer> Executor::getTripCount(const Loop &loop) const {
  if (!loop.test)
    return std::nullopt;
  std::optional<Integer> counter =
      read(loop.test->counter).number.getConstant();
  std::optional<Integer> bound = read(loop.test->bound).number.getConstant();
  std::optional<Integer> step = read(loop.test->step).number.getConstant();
  if (!counter || !bound || step <= 0)
    return std::nullopt;
  return *counter >= *bound ? 0 : (*bound - *counter + *step - 1) / *step;
}

/// Whether the loop only uses buffers that are sure to be usable.
bool Executor::isHarmless(const Loop &loop, Bdd guard) const {
  if (!loop.onlyUses || !records.empty() || frame->callerTask ||
      frame->function->blocks[loop.header].task)
    return false;
  return llvm::all_of(*loop.onlyUses, [&](Register reg) {
    Handle buffer = readHandle(reg);
    Bdd isDead =
        store.get(buffer, Fact::Freed) | store.get(buffer, Fact::Expired);
    return guard.implies(store.get(buffer, Fact::Exists) & ~isDead);
  });
}

/// Whether the loop is best run as it is, since it goes through a small table.
bool Executor::isBookkeeping(const Loop &loop) const {
  if (!loop.keepsBooks || dataLoops.contains(&loop))
    return false;
  std::optional<Integer> left = getTripCount(loop);
  return left && *left <= Integer(maxBookCells);
}

/// Whether to run one more iteration as it is, after `forks` of them have gone
/// on only on some of their paths.
bool Executor::mayPeel(const Loop &loop, uint64_t iteration,
                       unsigned forks) const {
  if (isExact())
    return forks <= strategy.maxForks;
  if (std::optional<Integer> left = getTripCount(loop))
    return *left == 0 || *left + iteration <= strategy.maxPeeled ||
           isBookkeeping(loop);
  return forks == 0 && iteration < strategy.maxPeeled;
}

llvm::SmallVector<Bdd, 2> Executor::getExitGuards(const Loop &loop) const {
  return llvm::map_to_vector<2>(loop.exits, [&](BlockId exit) {
    return store.get(getGuardSlot(exit)).flag;
  });
}

/// Rules out the paths that wait at the header. `exitGuards` are from before
/// the loop.
void Executor::closeLoop(const Loop &loop, ArrayRef<Bdd> exitGuards) {
  Bdd again = store.get(getGuardSlot(loop.header)).flag;
  if (!loop.isCounted) {
    llvm::SaveAndRestore atLoop(frame->op,
                                frame->function->blocks[loop.header].op);
    noteStop(again);
    numVisibleEvents += !again.isFalse();
  }
  assume(~again);
  store.set(getGuardSlot(loop.header), {});
  // Letting one exit stand for them restores the loop's own condition where the
  // exits meet, so that conditions do not grow from loop to loop.
  for (auto [exit, before] :
       llvm::reverse(llvm::zip_equal(loop.exits, exitGuards)))
    if (Bdd taken = store.get(getGuardSlot(exit)).flag; taken != before)
      return store.set(getGuardSlot(exit), Content::of(taken | again));
}

void Executor::runLoop(const Loop &loop) {
  Bdd guard = store.get(getGuardSlot(loop.header)).flag;
  bool isSkipped = guard.isFalse();
  // A proof assumes that a wide counter does not wrap, so a witness must not.
  auto wrapsPastBound = [&](const Loop::Counter &counter) {
    std::optional<Integer> left = getTripCount(loop);
    return left && counter.width != 0 &&
           counter.parameter == loop.test->counter &&
           !Interval::signedBits(counter.width)
                .contains(*read(counter.parameter).number.getConstant() +
                          *left * *read(counter.step).number.getConstant());
  };
  bool isSureToEnd =
      loop.isCounted && (strategy.mode != Strategy::Replay ||
                         llvm::none_of(loop.counters, wrapsPastBound));
  if (isSkipped) {
    runBlocks(loop.header, loop.latch);
  } else if (isSureToEnd && isHarmless(loop, guard)) {
    store.set(getGuardSlot(loop.header), {});
    jump(loop.exits.front(), std::exchange(guard, {}), {});
  }
  Name name = guard.isFalse() ? 0
                              : session.names.getChild(frame->context,
                                                       loop.header, noIndex);

  unsigned epoch = loops.empty() ? 0 : loops.back().epoch;
  llvm::SmallVector<Bdd, 2> exitGuards = getExitGuards(loop);
  auto canStepOver = [&] {
    return isExact() && isSureToEnd && !busyLoops.contains(&loop);
  };
  bool mayStepOver = canStepOver();
  for (unsigned iteration = 0, forks = 0; !guard.isFalse() && !stopIfOver();
       ++iteration) {
    if (mayStepOver && !isBookkeeping(loop) &&
        getTripCount(loop).value_or(2) > 1) {
      if (LoopSolver(*this, loop, name, iteration).tryToStepOver())
        break;
      mayStepOver = false;
    }
    if (mayPeel(loop, iteration, forks)) {
      unsigned numAccesses = numDataAccesses;
      size_t numSuspects = suspects.size();
      runIteration(loop, session.names.getChild(name, TagIteration, iteration),
                   session.terms.constant(iteration), epoch);
      // What kept it from being stepped over may be on record now.
      if (suspects.size() != numSuspects)
        mayStepOver = canStepOver();
      if (numDataAccesses != numAccesses)
        dataLoops.insert(&loop);
      Bdd next = store.get(getGuardSlot(loop.header)).flag;
      forks += next != std::exchange(guard, next);
    } else if (strategy.mode == Strategy::Search && isExact()) {
      cutPaths = true;
      closeLoop(loop, exitGuards);
      break;
    } else {
      LoopSolver(*this, loop, name, iteration).solve();
      break;
    }
  }

  // The last edge back may have set parameters that nothing reads any more.
  const Block &header = frame->function->blocks[loop.header];
  llvm::SaveAndRestore skipping(isSkipping, isSkipped);
  frame->op = header.op ? header.op : frame->op;
  for (Register reg : header.parameters)
    if (!frame->function->registers[reg].escapesLoop)
      store.set(getSlot(reg), {});
  for (Register reg : loop.drops)
    store.set(getSlot(reg), {});
}
