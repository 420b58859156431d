//===- InFlight.cpp - Tasks and transfers ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A task's body is run where it is started, and the task then counts as using
// its buffers until something waits for it. A transfer is a record of its
// operands, kept in slots that belong to the op that started it.
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/engine/Executor.h"

using namespace bufx;
using namespace bufx::engine;
using namespace bufx::graph;
using mlir::Operation;

void Executor::orderAfter(Handle later, Handle token, Bdd condition) {
  for (const Store::Entries &ready :
       {store.getAliases(token, condition), store.getAll(token, Fact::After)})
    for (const Store::Entry &task : ready)
      store.add({later, Fact::After, task.argument},
                condition & task.condition);
}

void Executor::beginTask(const Instruction &instruction) {
  Bdd guard = frame->guard;
  Handle task = store.create(makeName(), {{}, {}, frame->op, 0});
  store.set({task, Fact::Exists}, guard);
  if (frame->task || instruction.detail != 0)
    store.set({task, Fact::Unordered}, guard);
  if (frame->task && instruction.detail == 0) {
    for (const Store::Entry &done : store.getAll(frame->task, Fact::After))
      store.add({task, Fact::After, done.argument}, guard & done.condition);
  }
  for (Register dependency : instruction.operands)
    orderAfter(task, readHandle(dependency), guard);
  define(instruction, Content::ofToken(task));
}

void Executor::await(Handle token, Bdd condition) {
  if (frame->task) {
    store.add({frame->task, Fact::Unordered},
              condition & store.get(token, Fact::Unordered));
    return orderAfter(frame->task, token, condition);
  }
  for (const Store::Entries &ready :
       {store.getAliases(token, condition), store.getAll(token, Fact::After)})
    for (const Store::Entry &task : ready)
      for (const Store::Entry &use : store.getAll(task.argument, Fact::Uses))
        store.set({task.argument, Fact::Uses, use.argument},
                  use.condition & ~(condition & task.condition));
}

bool Executor::retire(Handle handle) {
  retireStackBuffer(handle);
  return retireTask(handle);
}

/// A stack buffer outlives its last name, so its scope takes over its users.
void Executor::retireStackBuffer(Handle buffer) {
  Bdd isStack = store.get(buffer, Fact::Stack);
  if (isStack.isFalse())
    return;
  Store::Entries users = store.getAll(buffer, Fact::UsedBy);
  users.push_back({Fact::Stranded, 0, store.get(buffer, Fact::Stranded)});
  for (const Store::Entry &scope : store.getAll(buffer, Fact::Within))
    for (const Store::Entry &user : users)
      if (Bdd pending = isStack & scope.condition & user.condition;
          !pending.isFalse()) {
        store.add({scope.argument, user.fact, user.argument}, pending);
        store.getProvenance(scope.argument) = store.getProvenance(buffer);
      }
}

/// Hands the uses of a task whose token is gone to a task that waits for it.
bool Executor::retireTask(Handle task) {
  Store::Entries uses = store.getAll(task, Fact::Uses);
  if (uses.empty())
    return true;
  Bdd orphaned = ~store.getAny(task, Fact::Same);
  Store::Entries heirs = store.getAll(task, Fact::Before);
  // An heir that waits for another heir adds nothing.
  for (Store::Entry &heir : heirs)
    for (const Store::Entry &other : store.getAll(task, Fact::Before))
      heir.condition &=
          ~(other.condition &
            store.get(heir.argument, Fact::After, other.argument));

  // Waiting for any one heir is enough, which only the task itself can express.
  Bdd covered, isAmbiguous;
  for (auto [index, heir] : llvm::enumerate(heirs)) {
    for (const Store::Entry &other : llvm::ArrayRef(heirs).take_front(index))
      isAmbiguous |= heir.condition & other.condition &
                     ~store.getSame(heir.argument, other.argument);
    covered |= heir.condition;
  }
  isAmbiguous &= orphaned;
  if (!isAmbiguous.isFalse()) {
    if (!store.isRecording())
      return false;
    isAmbiguous &=
        session.makeFlag(session.names.getChild(store.getName(task), TagDoubt));
  }
  for (const Store::Entry &use : uses) {
    Bdd pending = use.condition & orphaned;
    for (const Store::Entry &heir : heirs)
      store.add({heir.argument, Fact::Uses, use.argument},
                pending & heir.condition & ~isAmbiguous);
    store.add({use.argument, Fact::Stranded}, pending & ~covered);
  }
  return true;
}

void Executor::noteTaskUse(Handle buffer, Bdd condition) {
  if (frame->task)
    store.mark({buffer, Fact::UsedBy, frame->task}, condition,
               store.getProvenance(frame->task).cause);
}

void Executor::forEachTransfer(
    llvm::function_ref<void(Slot, Bdd, Operation *)> visit) {
  for (auto [start, first] : transfers)
    for (unsigned age = 0; age < strategy.maxTransfers; ++age) {
      session.budget.spend();
      Slot record = first + age * NumTransferOperands;
      if (Bdd active = isActive(record); !active.isFalse())
        visit(record, active, start->op);
    }
}

void Executor::reportInFlight(bool isRelease, Bdd condition, Handle buffer,
                              mlir::Value subject, Operation *start) {
  if (condition.isFalse() || !session.enabled.contains(Hazard::InFlight))
    return;
  std::shared_ptr<Incident> incident =
      describe(Hazard::InFlight, buffer, subject);
  incident->cause = start;
  incident->isRelease = isRelease;
  report(incident, condition, store.getProvenance(buffer).time,
         trace.getTime());
}

/// Where a task uses the buffer that need not have ended by now.
Bdd Executor::getConcurrentUse(Handle buffer) const {
  Bdd used = store.get(buffer, Fact::Stranded);
  for (const Store::Entry &user : store.getAll(buffer, Fact::UsedBy))
    used |= user.condition & ~store.getSame(frame->task, user.argument) &
            ~store.get(frame->task, Fact::After, user.argument);
  return used;
}

/// For a transfer and an access of which one is such a task's. Which cells a
/// task touches, and when, is not known.
void Executor::doubtAgainstTasks(Handle buffer, Bdd condition,
                                 mlir::Value subject) {
  if (Bdd conflict = condition & getConcurrentUse(buffer); !conflict.isFalse())
    reportInFlight(/*isRelease=*/false, conflict & makeDoubt(), buffer, subject,
                   store.getProvenance(buffer).cause);
}

void Executor::checkNotInFlight(Handle buffer, Bdd condition,
                                mlir::Value subject) {
  Bdd used = getConcurrentUse(buffer);
  if (!used.isFalse() && !store.get(frame->task, Fact::Unordered).isFalse())
    used &= makeDoubt();
  reportInFlight(/*isRelease=*/true, condition & used, buffer, subject,
                 store.getProvenance(buffer).cause);

  forEachTransfer([&](Slot record, Bdd active, Operation *start) {
    Bdd involved;
    for (Slot operand : {TagBuffer, SourceBuffer, TargetBuffer})
      involved |= store.getSame(buffer, store.get(record + operand).handle);
    reportInFlight(/*isRelease=*/true, condition & active & involved, buffer,
                   subject, start);
  });
}

/// Without an `address`, any cell may be meant.
void Executor::checkTransfers(Handle buffer, Bdd condition, AccessKind kind,
                              const Number &address, unsigned bytes,
                              mlir::Value subject) {
  if (kind == AccessKind::Unspecified)
    condition &= makeDoubt();
  forEachTransfer([&](Slot record, Bdd active, Operation *start) {
    for (Slot side : {SourceBuffer, TargetBuffer}) {
      auto get = [&](TransferOperand operand) {
        return store.get(record + side + (operand - SourceBuffer));
      };
      Bdd conflict =
          condition & active & store.getSame(buffer, get(SourceBuffer).handle);
      if (conflict.isFalse() ||
          (side == SourceBuffer && kind == AccessKind::Read))
        continue;
      auto isBelow = [&](const Content &a, const Content &b) {
        return ~calculate(Primitive::LessEqual, b, a).flag;
      };
      if (address && store.get(buffer, Fact::Overlaps).isFalse()) {
        // A transfer of smaller cells may hold any one of the bytes, so its
        // runs are stretched to take in the last.
        auto stretch = [&](const Content &number) {
          return calculate(Primitive::Add, number,
                           makeConstant(bytes - 1, Kind::Number));
        };
        Content distance = stretch(calculate(
            Primitive::Subtract, Content::of(address), get(SourceStart)));
        conflict &= ~isBelow(distance, makeConstant(0, Kind::Number));
        conflict &= isBelow(distance, stretch(get(SourceLength)));
        conflict &= isBelow(
            calculate(Primitive::Remainder, distance, get(SourceStride)),
            stretch(get(SourceRun)));
      }
      reportInFlight(/*isRelease=*/false, conflict, buffer, subject, start);
    }
  });
}

void Executor::startTransfer(const Instruction &instruction) {
  for (TransferOperand side : {SourceBuffer, TargetBuffer}) {
    Handle buffer = readHandle(instruction.operands[side]);
    doubtAgainstTasks(buffer, frame->guard, store.getProvenance(buffer).origin);
  }
  auto [entry, isNew] = records.try_emplace(&instruction);
  for (unsigned age = 0; isNew && age < strategy.maxTransfers; ++age) {
    Slot tag = store.addSlots(1, {});
    store.addSlots(NumTransferOperands - 1, {0, 0, false, tag});
    if (age == 0)
      entry->second = tag;
  }
  transfers.insert(*entry);

  // The new record takes the first place, and pushes older ones along.
  Contents incoming;
  for (Register reg : instruction.operands) {
    Content &operand = incoming.emplace_back(read(reg));
    if (frame->function->getKind(reg) == Kind::Buffer)
      operand = Content::ofToken(operand.handle);
    else
      operand = Content::of(readNumber(reg));
    store.retain(operand);
  }
  Bdd arrives = frame->guard;
  for (unsigned age = 0; age < strategy.maxTransfers && !arrives.isFalse();
       ++age) {
    Slot record = entry->second + age * NumTransferOperands;
    Bdd wasActive = isActive(record);
    for (auto [operand, content] : llvm::enumerate(incoming)) {
      Content displaced = store.get(record + operand);
      store.retain(displaced);
      // The numbers of a finished transfer mean nothing.
      Content kept = wasActive.isFalse() ? Content() : displaced;
      store.set(record + operand,
                store.merge(arrives, content, kept,
                            makeName(TagPlace, record + operand)));
      store.release(std::exchange(content, displaced));
    }
    arrives &= wasActive;
    if (!isPossible(arrives))
      arrives = {};
  }
  for (const Content &content : incoming)
    store.release(content);
  report(Hazard::TooManyTransfers, arrives, 0, {});
}

void Executor::waitTransfer(const Instruction &instruction) {
  Handle tag = readHandle(instruction.operands[0]);
  Content position = Content::of(readNumber(instruction.operands[1]));
  llvm::SmallVector<std::pair<Slot, Bdd>> matches;
  Bdd any, several;
  Content total = Content::of(formulas.constant(0));
  forEachTransfer([&](Slot record, Bdd, Operation *) {
    Bdd isMatch =
        frame->guard & store.getSame(tag, store.get(record + TagBuffer).handle);
    if (!isMatch.isFalse())
      isMatch &=
          calculate(Primitive::Equal, position, store.get(record + TagPosition))
              .flag;
    if (!isPossible(isMatch))
      return;
    matches.emplace_back(record, isMatch);
    several |= any & isMatch;
    any |= isMatch;
    total.number = formulas.select(
        isMatch,
        calculate(Primitive::Add, total, store.get(record + NumCells)).number,
        total.number);
  });
  // Of several on one tag, a wait for fewer cells than all does not say which
  // are done.
  Bdd isUnclear = several;
  if (isPossible(several))
    isUnclear &=
        ~formulas.lessEqual(total.number, readNumber(instruction.operands[2]));
  else
    isUnclear = {};

  for (auto [record, isMatch] : matches) {
    // Other threads learn of the wait only by waiting for this task.
    for (Slot side : {SourceBuffer, TargetBuffer}) {
      Handle buffer = store.get(record + side).handle;
      noteTaskUse(buffer, isMatch);
      if (frame->task)
        store.mark({buffer, Fact::Moved, side == TargetBuffer}, isMatch);
    }
    // Nor does a wait for part of one.
    Bdd isPartial =
        ~calculate(Primitive::LessEqual, store.get(record + NumCells),
                   Content::of(readNumber(instruction.operands[2])))
             .flag;
    Bdd ends = isMatch & ~((isUnclear | isPartial) & makeDoubt());
    store.set(record + TagBuffer, store.merge(ends, Content::ofToken(0),
                                              store.get(record + TagBuffer),
                                              makeName(TagPlace, record)));
  }
  // Within a loop that is being solved, the wait may yet be undone.
  if (!store.isRecording())
    transfers.remove_if([&](const auto &transfer) {
      return llvm::all_of(llvm::seq(strategy.maxTransfers), [&](unsigned age) {
        return isActive(transfer.second + age * NumTransferOperands).isFalse();
      });
    });
}
