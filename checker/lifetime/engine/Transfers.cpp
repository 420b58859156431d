//===- Transfers.cpp - DMAs in flight -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/engine/Transfers.h"

#include "checker/lifetime/engine/Scalars.h"

using namespace bufx;
using namespace bufx::engine;
using namespace bufx::graph;
using mlir::Operation;

void Transfers::forEachActive(
    llvm::function_ref<void(Slot, Bdd, Operation *)> visit) {
  for (auto [start, first] : pending)
    for (unsigned age = 0; age < run.strategy.maxTransfers; ++age) {
      run.session.budget.spend();
      Slot record = first + age * NumTransferOperands;
      if (Bdd active = isActive(record); !active.isFalse())
        visit(record, active, start->op);
    }
}

Bdd Transfers::involves(Slot record, Handle buffer) const {
  Bdd involved;
  for (Slot operand : {TagBuffer, SourceBuffer, TargetBuffer})
    involved |= store.getSame(buffer, store.get(record + operand).handle);
  return involved;
}

Bdd Transfers::getUse(Handle buffer) {
  Bdd used;
  forEachActive([&](Slot record, Bdd active, Operation *) {
    used |= active & involves(record, buffer);
  });
  return used;
}

void Transfers::checkRelease(Handle buffer, Bdd condition,
                             mlir::Value subject) {
  forEachActive([&](Slot record, Bdd active, Operation *start) {
    reporter.reportInFlight(/*isRelease=*/true,
                            condition & active & involves(record, buffer),
                            buffer, subject, start);
  });
}

/// Without an `address`, any cell may be meant.
void Transfers::checkAccess(Handle buffer, Bdd condition, AccessKind kind,
                            const Number &address, unsigned bytes,
                            mlir::Value subject) {
  if (kind == AccessKind::Unspecified)
    condition &= run.makeDoubt();
  forEachActive([&](Slot record, Bdd active, Operation *start) {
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
        return ~calculate(run, Primitive::LessEqual, b, a).flag;
      };
      if (address && store.get(buffer, Fact::Overlaps).isFalse()) {
        // A transfer of smaller cells may hold any one of the bytes, so its
        // runs are stretched to take in the last.
        auto stretch = [&](const Content &number) {
          return calculate(run, Primitive::Add, number,
                           run.makeConstant(bytes - 1, Kind::Number));
        };
        Content distance = stretch(calculate(
            run, Primitive::Subtract, Content::of(address), get(SourceStart)));
        conflict &= ~isBelow(distance, run.makeConstant(0, Kind::Number));
        conflict &= isBelow(distance, stretch(get(SourceLength)));
        conflict &= isBelow(
            calculate(run, Primitive::Remainder, distance, get(SourceStride)),
            stretch(get(SourceRun)));
      }
      reporter.reportInFlight(/*isRelease=*/false, conflict, buffer, subject,
                              start);
    }
  });
}

void Transfers::start(const Instruction &instruction) {
  for (TransferOperand side : {SourceBuffer, TargetBuffer}) {
    Handle buffer = run.readHandle(instruction.operands[side]);
    tasks.doubtAccess(buffer, run.getGuard(),
                      store.getProvenance(buffer).origin);
  }
  // Another iteration's transfer may be writing the same cells.
  Handle target = run.readHandle(instruction.operands[TargetBuffer]);
  if (Bdd clash = run.getGuard() & run.isShared(target);
      instruction.isUniform && !clash.isFalse())
    reporter.reportInFlight(/*isRelease=*/false, clash & run.makeDoubt(),
                            target, instruction.subject, instruction.op);
  auto [entry, isNew] = records.try_emplace(&instruction);
  for (unsigned age = 0; isNew && age < run.strategy.maxTransfers; ++age) {
    Slot tag = store.addSlots(1, {});
    store.addSlots(NumTransferOperands - 1, {0, 0, false, tag});
    if (age == 0)
      entry->second = tag;
  }
  pending.insert(*entry);
  startedIn[instruction.op] = getIteration();

  // The new record takes the first place, and pushes older ones along.
  Contents incoming;
  for (Register reg : instruction.operands) {
    Content &operand = incoming.emplace_back(run.read(reg));
    if (run.getKind(reg) == Kind::Buffer)
      operand = Content::ofToken(operand.handle);
    else
      operand = Content::of(run.readNumber(reg));
    store.retain(operand);
  }
  Bdd arrives = run.getGuard();
  // Another thread may wait for it before this one passes the next barrier.
  if (run.strategy.mode != Strategy::Prove &&
      run.isInterleaved(run.readHandle(instruction.operands[TagBuffer])))
    arrives &= run.makeDoubt();
  for (unsigned age = 0; age < run.strategy.maxTransfers && !arrives.isFalse();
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
                            run.makeName(TagPlace, record + operand)));
      store.release(std::exchange(content, displaced));
    }
    arrives &= wasActive;
    if (!run.isPossible(arrives))
      arrives = {};
  }
  for (const Content &content : incoming)
    store.release(content);
  reporter.report(Hazard::TooManyTransfers, arrives, 0, {});
}

void Transfers::end(Slot record, Bdd condition) {
  store.set(record + TagBuffer, store.merge(condition, Content::ofToken(0),
                                            store.get(record + TagBuffer),
                                            run.makeName(TagPlace, record)));
}

void Transfers::doubtWait(Handle tag, Bdd condition) {
  forEachActive([&](Slot record, Bdd, Operation *) {
    if (Bdd isMatch = condition &
                      store.getSame(tag, store.get(record + TagBuffer).handle);
        !isMatch.isFalse())
      end(record, isMatch & run.makeDoubt());
  });
}

void Transfers::wait(const Instruction &instruction) {
  Handle tag = run.readHandle(instruction.operands[0]);
  Content position = Content::of(run.readNumber(instruction.operands[1]));
  llvm::SmallVector<std::pair<Slot, Bdd>> matches;
  Bdd any, several, isOthers;
  Content total = Content::of(run.formulas.constant(0));
  forEachActive([&](Slot record, Bdd, Operation *start) {
    Bdd isMatch = run.getGuard() &
                  store.getSame(tag, store.get(record + TagBuffer).handle);
    if (!isMatch.isFalse())
      isMatch &= calculate(run, Primitive::Equal, position,
                           store.get(record + TagPosition))
                     .flag;
    if (!run.isPossible(isMatch))
      return;
    matches.emplace_back(record, isMatch);
    // One iteration's wait does nothing for those that run beside it.
    if (run.frame->iteration && startedIn.lookup(start) != getIteration())
      isOthers |= isMatch;
    several |= any & isMatch;
    any |= isMatch;
    total.number = run.formulas.select(
        isMatch,
        calculate(run, Primitive::Add, total, store.get(record + NumCells))
            .number,
        total.number);
  });
  // Of several on one tag, a wait for fewer cells than all does not say which
  // are done.
  Bdd isUnclear = several;
  if (run.isPossible(several))
    isUnclear &= ~run.formulas.lessEqual(
        total.number, run.readNumber(instruction.operands[2]));
  else
    isUnclear = {};

  for (auto [record, isMatch] : matches) {
    // Other threads learn of the wait only by waiting for this task.
    for (Slot side : {SourceBuffer, TargetBuffer}) {
      Handle buffer = store.get(record + side).handle;
      tasks.noteUse(buffer, isMatch);
      if (run.frame->task)
        store.mark({buffer, Fact::Moved, side == TargetBuffer}, isMatch);
    }
    // Nor does a wait for part of one.
    Bdd isPartial =
        ~calculate(run, Primitive::LessEqual, store.get(record + NumCells),
                   Content::of(run.readNumber(instruction.operands[2])))
             .flag;
    end(record,
        isMatch & ~((isUnclear | isPartial | isOthers) & run.makeDoubt()));
  }
  // Within a loop that is being solved, the wait may yet be undone.
  if (!store.isRecording())
    pending.remove_if([&](const auto &transfer) {
      return llvm::all_of(
          llvm::seq(run.strategy.maxTransfers), [&](unsigned age) {
            return isActive(transfer.second + age * NumTransferOperands)
                .isFalse();
          });
    });
}
