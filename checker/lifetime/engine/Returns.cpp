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

/// Adds the buffers that can be reached through the cells of `buffer`.
static void addHeldBuffers(const Store &store, Handle buffer,
                           llvm::SmallVectorImpl<Handle> &held) {
  for (auto [position, slot] : store.getCells(buffer))
    if (const Content &cell = store.get(slot); cell.kind == Kind::Buffer) {
      held.push_back(cell.handle);
      addHeldBuffers(store, cell.handle, held);
    }
}

/// The caller need not look into cells, so this is never certain.
static void checkHeldBuffers(Run &run, Reporter &reporter, Handle buffer,
                             bool isReturned, Value subject) {
  llvm::SmallVector<Handle> buffers;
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

/// A harness takes the buffers in globals to be alive, distinct and fit for
/// `memref.dealloc`. This notes if the next call would find others.
static void checkLeftInGlobals(Run &run) {
  const Store &store = run.store;
  llvm::SmallVector<Handle> buffers;
  for (Handle root : run.roots)
    if (!store.get(root, Fact::Global).isFalse())
      addHeldBuffers(store, root, buffers);
  for (auto [index, buffer] : llvm::enumerate(buffers)) {
    Bdd isOdd =
        store.get(buffer, Fact::Freed) | store.get(buffer, Fact::Global) |
        (store.getAny(buffer, Fact::Heap) & ~store.get(buffer, Fact::Heap));
    run.session.budget.spend(index);
    for (Handle other : ArrayRef(buffers).take_front(index))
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

void engine::checkReturn(Run &run, Reporter &reporter,
                         const Instruction &instruction) {
  const Store &store = run.store;
  if (!run.frame->isEntry)
    return;
  Register result = instruction.operands[0];
  if (!result) {
    for (Handle root : run.roots)
      checkHeldBuffers(run, reporter, root, /*isReturned=*/false, {});
    if (run.strategy.mode == Strategy::Prove)
      checkLeftInGlobals(run);
    return;
  }
  Handle buffer = run.readHandle(result);
  auto check = [&](Hazard hazard, Bdd fact) {
    reporter.report(hazard, run.getGuard() & fact, buffer, instruction.subject);
  };
  // A tensor may be a copy of its buffer.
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
