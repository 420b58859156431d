//===- Buffers.cpp - Allocating, using, freeing and losing buffers --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/engine/Executor.h"

using namespace bufx;
using namespace bufx::engine;
using llvm::ArrayRef;
using mlir::Value;

void Executor::noteUnheld(Handle handle) {
  Bdd lent = store.get(handle, Fact::Lent);
  Bdd lost = (store.getAny(handle, Fact::Heap) | lent) &
             ~store.get(handle, Fact::Freed) &
             ~store.get(handle, Fact::Escaped);
  if (!lost.isFalse())
    lost = store.getUnheld(handle, lost & watchedPaths);
  if (lost.isFalse())
    return;
  auto describeLoss = [&](Hazard hazard) {
    std::shared_ptr<Incident> incident = describe(hazard, handle, {});
    // Where paths have merged, the origin may be that of another path's buffer.
    if (incident->storage !=
        (hazard == Hazard::Leak ? Storage::Heap : Storage::Lent))
      incident->origin = {};
    return incident;
  };
  for (auto [hazard, condition] : {std::pair(Hazard::Leak, lost & ~lent),
                                   std::pair(Hazard::LentBuffer, lost & lent)})
    if (session.enabled.contains(hazard) &&
        constraints.seemsPossible(condition))
      losses.push_back({describeLoss(hazard), condition,
                        store.getProvenance(handle).time, trace.getTime(),
                        store.getName(handle)});
}

static std::optional<Fact> getFact(Storage storage) {
  switch (storage) {
  case Storage::Heap:
    return Fact::Heap;
  case Storage::Stack:
    return Fact::Stack;
  case Storage::Global:
    return Fact::Global;
  case Storage::Argument:
    return Fact::Argument;
  case Storage::Lent:
    return Fact::Lent;
  case Storage::Foreign:
  case Storage::Unknown:
    return Fact::Foreign;
  case Storage::Held:
    return std::nullopt;
  }
  llvm_unreachable("unknown storage");
}

Handle Executor::createBuffer(Storage storage, Value origin, Bdd guard,
                              uint32_t allocator) {
  bool mayBeOld = session.program.argumentsMayAlias &&
                  (storage == Storage::Argument || storage == Storage::Global);
  Provenance provenance = {origin, storage, nullptr, trace.getTime()};
  Handle buffer = mayBeOld ? store.create(makeName(), provenance)
                           : store.createOriginal(makeName(), provenance);
  store.set({buffer, Fact::Exists}, guard);
  if (std::optional<Fact> fact = getFact(storage))
    store.set({buffer, *fact, allocator}, guard);
  if (storage == Storage::Unknown)
    store.set({buffer, Fact::Escaped}, guard);
  if (frame->iteration)
    store.set({buffer, Fact::Within, frame->iteration}, guard);
  return buffer;
}

/// Completes a buffer that a summarized call returns, which is one of `passed`
/// or was made by the callee.
void Executor::adoptResult(Handle buffer, ArrayRef<Handle> passed) {
  Bdd isNew = store.get(buffer, Fact::Exists);
  for (Handle other : passed)
    isNew &= ~store.getSame(buffer, other);
  if (frame->iteration)
    store.add({buffer, Fact::Within, frame->iteration}, isNew);
  // Its cells start as unknown, and all later stores to any alias reach them.
  if (session.program.tracksCells)
    setSource(buffer, session.makeNumber(session.names.getChild(
                          store.getName(buffer), TagSource)));
}

void Executor::allocate(const Instruction &instruction) {
  auto storage = Storage(instruction.detail);
  Handle buffer = createBuffer(storage, instruction.subject, frame->guard,
                               instruction.index);
  if (instruction.tracksCells && storage == Storage::Argument)
    addSource(buffer,
              {llvm::cast<mlir::BlockArgument>(instruction.subject), {}});
  else if (instruction.tracksCells)
    setSource(buffer, session.makeNumber(makeName(TagSource)));
  if (storage == Storage::Held && !instruction.subject)
    doubtIfLeftBehind(buffer);
  if (storage == Storage::Stack) {
    store.add({buffer, Fact::Within, readHandle(instruction.operands[0])},
              frame->guard);
    checkStackGrowth(instruction, buffer);
  }
  define(instruction, Content::ofBuffer(buffer));
}

/// Each pair is the same or not regardless of the others, which covers more
/// than can happen.
void Executor::overlap(ArrayRef<Register> buffers) {
  // A witness has no way to say that arguments overlap.
  if (strategy.mode != Strategy::Prove)
    return;
  Handle buffer = readHandle(buffers.front());
  for (Register reg : buffers.drop_front()) {
    Bdd isSame = makeDoubt();
    store.set({buffer, Fact::Same, readHandle(reg)}, isSame);
    for (Handle handle : {buffer, readHandle(reg)})
      store.set({handle, Fact::Overlaps}, Bdd::constant(true));
  }
}

Bdd Executor::compareBuffers(Handle a, Handle b) {
  Bdd same = store.getSame(a, b);
  Bdd aIsForeign = store.get(a, Fact::Foreign),
      bIsForeign = store.get(b, Fact::Foreign);
  if (aIsForeign.isFalse() && bIsForeign.isFalse())
    return same;
  auto isKnownElsewhere = [&](Handle handle) {
    return ~isOurs(handle) | store.get(handle, Fact::Escaped);
  };
  return same | (makeDoubt() & ((aIsForeign & isKnownElsewhere(b)) |
                                (bIsForeign & isKnownElsewhere(a))));
}

void Executor::markFreed(Handle buffer, Bdd condition, Value subject) {
  if (condition.isFalse())
    return;
  checkNotInFlight(buffer, condition, subject);
  if (frame->iteration)
    report(Hazard::SharedFree,
           condition & ~store.get(buffer, Fact::Within, frame->iteration),
           buffer, subject);
  store.mark({buffer, Fact::Freed}, condition, frame->op);
  dropHeldBuffers(buffer, condition);
}

void Executor::free(Handle buffer, Bdd condition, uint32_t allocator,
                    Value subject) {
  auto check = [&](Hazard hazard, Bdd fact) {
    report(hazard, condition & fact, buffer, subject);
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

void Executor::freeUnlessRetained(const Instruction &instruction) {
  size_t count = instruction.index;
  ArrayRef<Register> listed = instruction.operands.take_front(count);
  ArrayRef<Register> flags = instruction.operands.slice(count, count);
  ArrayRef<Register> retained = instruction.operands.drop_front(2 * count);
  llvm::SmallVector<Bdd> spared(retained.size());
  llvm::SmallVector<std::pair<Handle, Bdd>> freed;
  for (size_t i = 0; i < count; ++i) {
    Handle buffer = readHandle(listed[i]);
    Bdd wanted = readFlag(flags[i]).simplifyUnder(frame->guard);
    if (wanted.isFalse())
      continue;
    session.budget.spend((retained.size() + freed.size()) / 2);
    Bdd condition = frame->guard & wanted;
    for (auto [reg, result] : llvm::zip_equal(retained, spared)) {
      Bdd same = compareBuffers(buffer, readHandle(reg));
      result |= wanted & same;
      condition &= ~same;
    }
    for (auto [earlier, wasFreed] : freed)
      condition &= ~(wasFreed & compareBuffers(buffer, earlier));
    freed.emplace_back(buffer, condition);
    free(buffer, condition, /*allocator=*/0, instruction.op->getOperand(i));
  }
  for (auto [reg, result] : llvm::zip_equal(instruction.results, spared))
    define(reg, Content::of(result.simplifyUnder(frame->guard)), frame->guard);
}

void Executor::checkAlive(Handle buffer, Bdd condition, Value subject) {
  report(Hazard::UseAfterFree, condition & store.get(buffer, Fact::Freed),
         buffer, subject);
  report(Hazard::StackEscape, condition & store.get(buffer, Fact::Expired),
         buffer, subject);
}

void Executor::use(const Instruction &instruction) {
  ArrayRef<Register> operands = instruction.operands;
  Handle buffer = readHandle(operands[0]);
  Bdd condition = frame->guard;
  if (frame->function->getKind(operands[0]) == Kind::Buffer)
    report(Hazard::UnsetBuffer, condition & ~store.get(buffer, Fact::Exists),
           buffer, instruction.subject);
  else if (buffer)
    condition &= makeDoubt(); // Who gets a raw pointer need not follow it.
  if (!buffer)
    return;
  if (frame->function->getKind(operands[0]) != Kind::Buffer)
    clobber(buffer, frame->guard);
  checkAlive(buffer, condition, instruction.subject);
  noteTaskUse(buffer, condition);
  if (records.empty())
    return;
  auto kind = AccessKind(instruction.detail);
  condition &= operands[2] ? readFlag(operands[2]) : makeDoubt();
  checkTransfers(buffer, condition, kind, read(operands[1]).number,
                 instruction.index, instruction.subject);
  Bdd isMoved = kind == AccessKind::Read
                    ? store.get(buffer, Fact::Moved, /*argument=*/1)
                    : store.getAny(buffer, Fact::Moved);
  doubtAgainstTasks(buffer, condition & isMoved, instruction.subject);
}

void Executor::escape(Handle buffer, Bdd condition) {
  if (!buffer)
    return;
  store.mark({buffer, Fact::Escaped}, condition);
  for (auto [position, slot] : store.getCells(buffer))
    if (store.get(slot).kind == Kind::Buffer)
      escape(store.get(slot).handle, condition);
  clobber(buffer, condition);
}

void Executor::escapePointer(Handle buffer, Hazard obstacle) {
  report(obstacle, frame->guard & store.get(buffer, Fact::Exists), buffer, {});
  escape(buffer, frame->guard);
  // The buffer may have lost its last memref since the address was taken.
  for (Loss &loss : losses)
    loss.condition &=
        ~(frame->guard & store.getSame(buffer, store.find(loss.handle)));
}

/// An address loses its handle where it passes through cells that are not
/// followed.
void Executor::checkPointer(const Content &address) {
  if (!address.number.getConstant())
    report(Hazard::RawPointer,
           frame->guard & ~store.get(address.handle, Fact::Exists), 0, {});
}

void Executor::enterScope(const Instruction &instruction) {
  Content scope = Content::ofToken(store.create(makeName(), {}));
  store.set({scope.handle, Fact::Exists}, frame->guard);
  scope.number = formulas.constant(loops.size());
  scope.flag = Bdd::constant(instruction.detail == 0);
  define(instruction, scope);
}

void Executor::exitScope(const Content &scope) {
  if (scope.flag.isFalse())
    return;
  checkNotInFlight(scope.handle, frame->guard,
                   store.getProvenance(scope.handle).origin);
  for (const Store::Entry &member :
       store.getAll(scope.handle, Fact::Contains)) {
    Handle buffer = member.argument;
    Bdd ends = frame->guard & member.condition;
    checkNotInFlight(buffer, ends, store.getProvenance(buffer).origin);
    store.add({buffer, Fact::Expired}, ends);
    store.getProvenance(buffer).cause = frame->op;
    dropHeldBuffers(buffer, ends);
  }
}
