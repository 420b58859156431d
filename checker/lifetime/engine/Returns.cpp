//===- Returns.cpp - What an entry function leaves to its caller ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/engine/Returns.h"

using namespace bufx;
using namespace bufx::engine;
using llvm::ArrayRef;
using mlir::Value;

using Handles = llvm::SmallSetVector<Handle, 4>;

/// Adds the buffers that can be reached through the cells of `buffer`. Returns
/// where one is reached twice.
static Bdd addHeldBuffers(const Store &store, Handle buffer, Handles &held) {
  Bdd repeats;
  for (auto [position, slot] : store.getCells(buffer))
    if (const Content &cell = store.get(slot); cell.kind == Kind::Buffer)
      repeats |= held.insert(cell.handle)
                     ? addHeldBuffers(store, cell.handle, held)
                     : store.get(cell.handle, Fact::Exists);
  return repeats;
}

/// The caller need not look into cells, so this is never certain.
static void checkHeldBuffers(Run &run, Reporter &reporter, Handle buffer,
                             bool isReturned, Value subject) {
  Handles buffers;
  addHeldBuffers(run.store, buffer, buffers);
  for (Handle held : buffers) {
    auto doubt = [&](Hazard hazard, Fact fact) {
      reporter.report(
          hazard, run.getGuard() & run.store.get(held, fact) & run.makeDoubt(),
          held, subject);
    };
    doubt(Hazard::StackEscape, Fact::Stack);
    if (isReturned)
      doubt(Hazard::UseAfterFree, Fact::Freed);
  }
}

/// A harness takes the buffers in globals to be alive, distinct, at rest and
/// fit for `memref.dealloc`. This notes if the next call would find others.
static void checkLeftInGlobals(Run &run, Tasks &tasks, Transfers &transfers) {
  Store &store = run.store;
  Handles buffers;
  Bdd repeats;
  for (Handle root : run.roots) {
    if (store.get(root, Fact::Global).isFalse())
      continue;
    repeats |= addHeldBuffers(store, root, buffers);
    if (transfers.hasAny())
      transfers.checkAccess(root, run.getGuard(), AccessKind::Unspecified, {},
                            1, store.getProvenance(root).origin);
  }
  for (auto [index, buffer] : llvm::enumerate(buffers)) {
    Bdd isOdd =
        repeats | store.get(buffer, Fact::Freed) |
        store.get(buffer, Fact::Global) | store.get(buffer, Fact::Foreign) |
        tasks.getConcurrentUse(buffer) | transfers.getUse(buffer) |
        (store.getAny(buffer, Fact::Heap) & ~store.get(buffer, Fact::Heap));
    run.session.budget.spend(index);
    for (Handle other : buffers.getArrayRef().take_front(index))
      isOdd |= store.getSame(buffer, other);
    run.session.leavesOddBuffer |= run.isPossible(run.getGuard() & isOdd);
  }
}

/// Any use of a buffer that an earlier call may have left is then a suspect.
void engine::doubtIfLeftBehind(Run &run, Handle buffer) {
  if (run.session.program.globalsHoldOddBuffers &&
      run.strategy.mode == Strategy::Prove)
    run.store.set({buffer, Fact::Freed}, run.getGuard() & run.makeDoubt());
}

void engine::checkReturn(Run &run, Reporter &reporter, Tasks &tasks,
                         Transfers &transfers, const Instruction &instruction) {
  const Store &store = run.store;
  Register result = instruction.operands[0];
  // What a tensor, a handle or an address leads to may go to the caller with
  // it.
  if (result && run.getKind(result) != Kind::Buffer && run.readHandle(result))
    reporter.forgetLosses(run.readHandle(result),
                          instruction.isExact && run.frame->isEntry
                              ? run.getGuard()
                              : run.getGuard() & run.makeDoubt());
  if (!run.frame->isEntry)
    return;
  if (!result) {
    for (Handle root : run.roots)
      checkHeldBuffers(run, reporter, root, /*isReturned=*/false, {});
    if (run.strategy.mode == Strategy::Prove)
      checkLeftInGlobals(run, tasks, transfers);
    return;
  }
  Handle buffer = run.readHandle(result);
  auto check = [&](Hazard hazard, Bdd fact) {
    reporter.report(hazard, run.getGuard() & fact, buffer, instruction.subject);
  };
  // A tensor may be a copy of its buffer, and an address need not be followed.
  if (run.getKind(result) != Kind::Buffer)
    return check(Hazard::StackEscape,
                 store.get(buffer, Fact::Stack) & run.makeDoubt());
  checkHeldBuffers(run, reporter, buffer, /*isReturned=*/true,
                   instruction.subject);
  check(Hazard::UseAfterFree, store.get(buffer, Fact::Freed));
  check(Hazard::StackEscape, store.get(buffer, Fact::Stack));
  Bdd isBorrowed =
      store.get(buffer, Fact::Argument) | store.get(buffer, Fact::Global);
  // The other results of this return are the instructions just before.
  ArrayRef<Instruction> earlier =
      run.frame->function->blocks[run.frame->block].instructions.take_front(
          run.frame->position - 1);
  for (; !earlier.empty() && earlier.back().opcode == graph::Opcode::Return;
       earlier = earlier.drop_back())
    isBorrowed |=
        store.getSame(buffer, run.readHandle(earlier.back().operands[0]));
  check(Hazard::ReturnsBorrowed, isBorrowed);
}
