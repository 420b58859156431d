//===- Returns.cpp - What an entry function leaves to its caller ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/engine/Executor.h"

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
void Executor::checkHeldBuffers(Handle buffer, bool isReturned, Value subject) {
  llvm::SmallVector<Handle> buffers;
  addHeldBuffers(store, buffer, buffers);
  for (Handle held : buffers) {
    auto doubt = [&](Hazard hazard, Fact fact) {
      report(hazard, frame->guard & store.get(held, fact) & makeDoubt(), held,
             subject);
    };
    doubt(Hazard::StackEscape, Fact::Stack);
    if (isReturned)
      doubt(Hazard::UseAfterFree, Fact::Freed);
  }
}

/// A harness takes the buffers in globals to be alive, distinct and fit for
/// `memref.dealloc`. This notes if the next call would find others.
void Executor::checkLeftInGlobals() {
  llvm::SmallVector<Handle> buffers;
  for (Handle root : roots)
    if (!store.get(root, Fact::Global).isFalse())
      addHeldBuffers(store, root, buffers);
  for (auto [index, buffer] : llvm::enumerate(buffers)) {
    Bdd isOdd =
        store.get(buffer, Fact::Freed) | store.get(buffer, Fact::Global) |
        (store.getAny(buffer, Fact::Heap) & ~store.get(buffer, Fact::Heap));
    session.budget.spend(index);
    for (Handle other : ArrayRef(buffers).take_front(index))
      isOdd |= store.getSame(buffer, other);
    session.leavesOddBuffer |= isPossible(frame->guard & isOdd);
  }
}

/// Any use of a buffer that an earlier call may have left is then a suspect.
void Executor::doubtIfLeftBehind(Handle buffer) {
  if (session.program.globalsHoldOddBuffers && strategy.mode == Strategy::Prove)
    store.set({buffer, Fact::Freed}, frame->guard & makeDoubt());
}

void Executor::checkReturn(const Instruction &instruction) {
  if (!frame->isEntry)
    return;
  Register result = instruction.operands[0];
  if (!result) {
    for (Handle root : roots)
      checkHeldBuffers(root, /*isReturned=*/false, {});
    if (strategy.mode == Strategy::Prove)
      checkLeftInGlobals();
    return;
  }
  Handle buffer = readHandle(result);
  auto check = [&](Hazard hazard, Bdd fact) {
    report(hazard, frame->guard & fact, buffer, instruction.subject);
  };
  // A tensor may be a copy of its buffer.
  if (frame->function->getKind(result) != Kind::Buffer)
    return check(Hazard::StackEscape,
                 store.get(buffer, Fact::Stack) & makeDoubt());
  checkHeldBuffers(buffer, /*isReturned=*/true, instruction.subject);
  check(Hazard::UseAfterFree, store.get(buffer, Fact::Freed));
  check(Hazard::StackEscape, store.get(buffer, Fact::Stack));
  Bdd isBorrowed =
      store.get(buffer, Fact::Argument) | store.get(buffer, Fact::Global);
  // The other results of this return are the instructions just before.
  ArrayRef<Instruction> earlier =
      frame->function->blocks[frame->block].instructions.take_front(
          frame->position - 1);
  for (; !earlier.empty() && earlier.back().opcode == graph::Opcode::Return;
       earlier = earlier.drop_back())
    isBorrowed |= store.getSame(buffer, readHandle(earlier.back().operands[0]));
  check(Hazard::ReturnsBorrowed, isBorrowed);
}
