//===- Buffers.cpp - Allocating, using and freeing buffers ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/engine/Buffers.h"

#include "checker/lifetime/engine/Returns.h"
#include "checker/lifetime/engine/Scalars.h"

using namespace bufx;
using namespace bufx::engine;
using llvm::ArrayRef;
using mlir::Value;

void Buffers::allocate(const Instruction &instruction) {
  Storage storage = instruction.storage;
  Handle buffer = run.createBuffer(storage, instruction.subject, run.getGuard(),
                                   instruction.index);
  if (instruction.tracksCells && storage == Storage::Argument)
    cells.addSource(buffer,
                    {llvm::cast<mlir::BlockArgument>(instruction.subject), {}});
  else if (instruction.tracksCells)
    cells.setSource(buffer, run.session.makeNumber(run.makeName(TagSource)));
  if (storage == Storage::Held && !instruction.subject)
    doubtIfLeftBehind(run, buffer);
  if (storage == Storage::Stack) {
    store.add({buffer, Fact::Within, run.readHandle(instruction.operands[0])},
              run.getGuard());
    stackGrowth.check(instruction, buffer);
  }
  run.define(instruction, Content::ofBuffer(buffer));
}

void Buffers::readGlobal(const Instruction &instruction) {
  Content global = run.globals.lookup(instruction.index);
  if (Provenance &made = store.getProvenance(global.handle); !made.origin)
    made.origin = instruction.subject;
  run.define(instruction, global);
}

/// Completes a buffer that a summarized call returns, which is one of `passed`
/// or was made by the callee.
void Buffers::adoptResult(Handle buffer, ArrayRef<Handle> passed) {
  Bdd isNew = store.get(buffer, Fact::Exists);
  for (Handle other : passed)
    isNew &= ~store.getSame(buffer, other);
  if (run.frame->iteration)
    store.add({buffer, Fact::Within, run.frame->iteration}, isNew);
  // Its cells start as unknown, and all later stores to any alias reach them.
  if (run.session.program.tracksCells)
    cells.setSource(buffer, run.session.makeNumber(run.session.names.getChild(
                                store.getName(buffer), TagSource)));
}

/// Each pair is the same or not regardless of the others, which covers more
/// than can happen.
void Buffers::overlap(ArrayRef<Register> buffers) {
  // A witness has no way to say that arguments overlap.
  if (run.strategy.mode != Strategy::Prove)
    return;
  Handle buffer = run.readHandle(buffers.front());
  for (Register reg : buffers.drop_front()) {
    Bdd isSame = run.makeDoubt();
    store.set({buffer, Fact::Same, run.readHandle(reg)}, isSame);
    for (Handle handle : {buffer, run.readHandle(reg)})
      store.set({handle, Fact::Overlaps}, Bdd::constant(true));
  }
}

void Buffers::checkAlive(Handle buffer, Bdd condition, Value subject) {
  Bdd isFreed = store.get(buffer, Fact::Freed);
  if (!store.get(buffer, Fact::Unordered).isFalse())
    isFreed &= run.makeDoubt();
  reporter.report(Hazard::UseAfterFree, condition & isFreed, buffer, subject);
  reporter.report(Hazard::StackEscape,
                  condition & store.get(buffer, Fact::Expired), buffer,
                  subject);
}

void Buffers::use(const Instruction &instruction) {
  ArrayRef<Register> operands = instruction.operands;
  Handle buffer = run.readHandle(operands[0]);
  Bdd condition = run.getGuard();
  if (run.getKind(operands[0]) == Kind::Buffer)
    reporter.report(Hazard::UnsetBuffer,
                    condition & ~store.get(buffer, Fact::Exists), buffer,
                    instruction.subject);
  else if (buffer)
    condition &= run.makeDoubt(); // Who gets a raw pointer need not follow it.
  if (!buffer)
    return;
  if (run.getKind(operands[0]) != Kind::Buffer)
    cells.clobber(buffer, run.getGuard());
  checkAlive(buffer, condition, instruction.subject);
  tasks.noteUse(buffer, condition);
  if (!transfers.hasAny())
    return;
  AccessKind kind = instruction.access;
  condition &= operands[2] ? run.readFlag(operands[2]) : run.makeDoubt();
  transfers.checkAccess(buffer, condition, kind, run.read(operands[1]).number,
                        instruction.index, instruction.subject);
  Bdd isMoved = kind == AccessKind::Read
                    ? store.get(buffer, Fact::Moved, /*argument=*/1)
                    : store.getAny(buffer, Fact::Moved);
  tasks.doubtAccess(buffer, condition & isMoved, instruction.subject);
}

void Buffers::escapePointer(Handle buffer, Hazard obstacle) {
  reporter.report(obstacle, run.getGuard() & store.get(buffer, Fact::Exists),
                  buffer, {});
  cells.escape(buffer, run.getGuard());
  // The buffer may have lost its last memref since the address was taken.
  reporter.forgetLosses(buffer, run.getGuard());
}

/// An address loses its handle where it passes through cells that are not
/// followed.
void Buffers::checkPointer(const Content &address) {
  if (!address.number.getConstant())
    reporter.report(Hazard::RawPointer,
                    run.getGuard() & ~store.get(address.handle, Fact::Exists),
                    0, {});
}

void Buffers::markFreed(Handle buffer, Bdd condition, Value subject) {
  if (condition.isFalse())
    return;
  checkNotInFlight(buffer, condition, subject);
  reporter.report(Hazard::SharedFree, condition & run.isShared(buffer), buffer,
                  subject);
  // A witness runs threads and tasks in one order, which barriers and groups
  // may rule out.
  if (run.strategy.mode != Strategy::Prove &&
      (run.isInterleaved(buffer) ||
       !store.get(run.frame->task, Fact::Unordered).isFalse()))
    store.mark({buffer, Fact::Unordered}, condition);
  store.mark({buffer, Fact::Freed}, condition, run.frame->op);
  cells.dropHeldBuffers(buffer, condition);
}

void Buffers::free(Handle buffer, Bdd condition, uint32_t allocator,
                   Value subject) {
  auto check = [&](Hazard hazard, Bdd fact) {
    reporter.report(hazard, condition & fact, buffer, subject);
  };
  Bdd isFreed = store.get(buffer, Fact::Freed);
  Bdd isFixed =
      store.get(buffer, Fact::Stack) | store.get(buffer, Fact::Global);
  check(Hazard::UnsetBuffer, ~store.get(buffer, Fact::Exists));
  check(Hazard::DoubleFree, isFreed);
  check(Hazard::InvalidFree, isFixed);
  check(Hazard::MismatchedFree, store.getAny(buffer, Fact::Heap) &
                                    ~store.get(buffer, Fact::Heap, allocator) &
                                    ~isFreed);
  check(Hazard::ForeignFree,
        store.get(buffer, Fact::Argument, graph::LentByLaunch));
  check(Hazard::FreesArgument, store.get(buffer, Fact::Argument) & ~isFreed);
  check(Hazard::ForeignFree,
        store.get(buffer, Fact::Foreign) & ~store.get(buffer, Fact::Escaped));
  markFreed(buffer, condition & ~isFixed, subject);
}

void Buffers::freeUnlessRetained(const Instruction &instruction) {
  size_t count = instruction.index;
  ArrayRef<Register> listed = instruction.operands.take_front(count);
  ArrayRef<Register> flags = instruction.operands.slice(count, count);
  ArrayRef<Register> retained = instruction.operands.drop_front(2 * count);
  llvm::SmallVector<Bdd> spared(retained.size());
  llvm::SmallVector<std::pair<Handle, Bdd>> freed;
  for (size_t i = 0; i < count; ++i) {
    Handle buffer = run.readHandle(listed[i]);
    Bdd wanted = run.readFlag(flags[i]).simplifyUnder(run.getGuard());
    if (wanted.isFalse())
      continue;
    run.session.budget.spend((retained.size() + freed.size()) / 2);
    Bdd condition = run.getGuard() & wanted;
    for (auto [reg, result] : llvm::zip_equal(retained, spared)) {
      Bdd same = compareBuffers(run, buffer, run.readHandle(reg));
      result |= wanted & same;
      condition &= ~same;
    }
    for (auto [earlier, wasFreed] : freed)
      condition &= ~(wasFreed & compareBuffers(run, buffer, earlier));
    freed.emplace_back(buffer, condition);
    free(buffer, condition, /*allocator=*/0, instruction.op->getOperand(i));
  }
  for (auto [reg, result] : llvm::zip_equal(instruction.results, spared))
    run.define(reg, Content::of(result.simplifyUnder(run.getGuard())),
               run.getGuard());
}

void Buffers::enterScope(const Instruction &instruction) {
  Content scope = Content::ofToken(store.create(run.makeName(), {}));
  store.set({scope.handle, Fact::Exists}, run.getGuard());
  scope.number = run.formulas.constant(run.loops.size());
  scope.flag = Bdd::constant(!instruction.isIteration);
  run.define(instruction, scope);
}

void Buffers::exitScope(const Content &scope) {
  if (scope.flag.isFalse())
    return;
  checkNotInFlight(scope.handle, run.getGuard(),
                   store.getProvenance(scope.handle).origin);
  // Emptying a table makes and destroys handles, so all expire before that.
  llvm::SmallVector<std::pair<Content, Bdd>> tables;
  for (auto [fact, buffer, isMember] :
       store.getAll(scope.handle, Fact::Contains)) {
    Bdd ends = run.getGuard() & isMember;
    checkNotInFlight(buffer, ends, store.getProvenance(buffer).origin);
    store.add({buffer, Fact::Expired}, ends);
    store.getProvenance(buffer).cause = run.frame->op;
    if (store.isHeld(buffer) && !store.getCells(buffer).empty())
      store.retain(tables.emplace_back(Content::ofBuffer(buffer), ends).first);
  }
  for (auto &[table, ends] : tables)
    cells.dropHeldBuffers(table.handle, ends);
  for (auto &[table, ends] : tables)
    store.release(table);
}
