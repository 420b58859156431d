//===- Reporter.cpp - Recording what may go wrong -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/engine/Reporter.h"

using namespace bufx;
using namespace bufx::engine;
using mlir::Operation;

static constexpr size_t maxCalls = 4;

std::shared_ptr<Incident> Reporter::describe(Hazard hazard, Handle handle,
                                             mlir::Value subject) {
  auto incident = std::make_shared<Incident>();
  incident->hazard = hazard;
  incident->op = run.frame->op;
  incident->subject = subject;
  incident->isSkipped = isSkipping;
  if (handle) {
    const Provenance &provenance = store.getProvenance(handle);
    incident->origin = provenance.origin;
    incident->storage = provenance.storage;
    incident->cause = provenance.cause;
  }
  if (run.strategy.mode == Strategy::Replay)
    for (const Frame *inner = run.frame;
         inner->caller && inner->caller->caller &&
         incident->calls.size() < maxCalls;
         inner = inner->caller)
      incident->calls.push_back(inner->caller->op);
  std::reverse(incident->calls.begin(), incident->calls.end());
  return incident;
}

void Reporter::report(Hazard hazard, Bdd condition, Handle handle,
                      mlir::Value subject) {
  if (!condition.isFalse() && run.session.enabled.contains(hazard))
    report(describe(hazard, handle, subject), condition,
           store.getProvenance(handle).time, run.trace.getTime());
}

/// In a replay only what the witness cannot set is still unknown. A fault
/// counts if it happens whatever that is, for some choice of a cell.
bool Reporter::isCertain(Bdd condition) {
  auto isChosen = [](Term unknown) {
    return unknown->symbol->role == Role::Input;
  };
  auto getUnknowns = [&](Variable variable) {
    return llvm::ArrayRef(run.formulas.getInfo(variable).unknowns);
  };
  auto isOnCell = [&](Variable variable) {
    return llvm::any_of(getUnknowns(variable), isChosen);
  };
  // Choosing the cell must not choose what else is unknown with it.
  for (Variable variable : condition.getSupport())
    if (isOnCell(variable) && !llvm::all_of(getUnknowns(variable), isChosen))
      return false;
  Solver &solver = run.session.solver;
  return !solver.isPossible(
      run.constraints.conjoin(~solver.project(condition, isOnCell)));
}

void Reporter::stopAfter(uint64_t steps) {
  // A proof must not seem finished. Other runs just return, which is quicker.
  if (run.strategy.mode == Strategy::Prove)
    run.session.budget.limitTo(steps);
  else
    stopAt = std::min(stopAt, run.session.budget.getSpent() + steps);
}

void Reporter::report(const SharedIncident &incident, Bdd condition,
                      Trace::Time madeAt, Trace::Time time) {
  Bdd constrained = run.constrain(condition);
  if (constrained.isFalse())
    return;
  Hazard hazard = incident->hazard;
  if (endsPath(hazard))
    faulted |= condition;
  if (const Suspect *known = suspects.find(getKey(*incident));
      known && (!keepsRepeats || known->constrained == constrained))
    return;
  bool isProof = run.strategy.mode == Strategy::Prove;
  if (!isProof && isObstacle(hazard))
    return;
  if ((run.strategy.relatesIntegers || !isProof) &&
      !run.session.solver.isPossible(constrained))
    return;
  if (!isProof && run.numSolving != 0) {
    ++run.numVisibleEvents;
    return;
  }
  Suspect suspect = {incident, condition, constrained,
                     run.constraints.getSnapshot()};
  if (run.strategy.mode == Strategy::Replay) {
    if (!isCertain(condition))
      return;
    auto traced = std::make_shared<Incident>(*incident);
    traced->path = run.trace.getPath(incident->origin, madeAt, time);
    suspect.incident = std::move(traced);
    if (endsPath(hazard))
      faulted = Bdd::constant(true);
  }
  if ((hazard == Hazard::Leak || endsPath(hazard)) &&
      run.strategy.stepsAfterSuspect != 0)
    stopAfter(run.strategy.stepsAfterSuspect);
  if (suspects.size() + 1 == run.strategy.numExpected)
    stopAfter(run.strategy.stepsAfterExpected);
  suspects.add(std::move(suspect));
}

void Reporter::reportInFlight(bool isRelease, Bdd condition, Handle buffer,
                              mlir::Value subject, Operation *start) {
  if (condition.isFalse() || !run.session.enabled.contains(Hazard::InFlight))
    return;
  std::shared_ptr<Incident> incident =
      describe(Hazard::InFlight, buffer, subject);
  incident->cause = start;
  incident->isRelease = isRelease;
  report(incident, condition, store.getProvenance(buffer).time,
         run.trace.getTime());
}

void Reporter::prefer(Bdd condition) {
  if (!condition.isConstant() && preferenceIds.insert(condition.getId()).second)
    preferences.push_back(condition);
}

void Reporter::noteUnheld(Handle handle) {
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
    if (run.session.enabled.contains(hazard) &&
        run.constraints.seemsPossible(condition))
      losses.push_back({describeLoss(hazard), condition,
                        store.getProvenance(handle).time, run.trace.getTime(),
                        store.getName(handle)});
}

void Reporter::forgetLosses(Handle buffer, Bdd condition) {
  for (Loss &loss : losses)
    loss.condition &=
        ~(condition & store.getSame(buffer, store.find(loss.handle)));
}

/// The paths of `guard` have ended an iteration or a call, so what they lost
/// from index `first` on is leaked.
void Reporter::settleLosses(size_t first, Bdd guard) {
  if (guard.isFalse() || losses.size() <= first)
    return;
  llvm::SmallVector<Loss, 0> open(
      std::make_move_iterator(losses.begin() + first),
      std::make_move_iterator(losses.end()));
  losses.truncate(first);
  for (Loss &loss : open) {
    report(loss.incident, loss.condition & guard, loss.madeAt, loss.lostAt);
    loss.condition &= ~guard;
    if (!loss.condition.isFalse())
      losses.push_back(std::move(loss));
  }
}

/// The paths of `guard` may go on losing buffers without an end to settle them.
void Reporter::suspectLosses(Bdd guard) {
  for (const Loss &loss : losses)
    report(loss.incident, loss.condition & guard, loss.madeAt, loss.lostAt);
}

/// The paths of `condition` are not followed further. If they are a task's, the
/// rest of the program would go on.
void Reporter::noteStop(Bdd condition) {
  hasStops |= !condition.isFalse();
  if (run.frame->task)
    report(Hazard::EndlessTask, condition, 0, {});
}

void Reporter::abortWhere(Bdd condition) {
  // The rest of the program may get far before a task aborts it.
  if (run.frame->task && run.strategy.mode == Strategy::Prove)
    return;
  hasStops |= !condition.isFalse();
  // A check on data that nobody controls is taken to pass.
  auto isOpaque = [&](Variable v) {
    return run.formulas.getInfo(v).role == Role::Opaque;
  };
  if (run.numSolving != 0 && run.strategy.mode != Strategy::Prove &&
      run.session.solver.isPossible(
          run.constraints.conjoin(~(~condition).exists(isOpaque))))
    ++run.numVisibleEvents;
  if (run.strategy.mode == Strategy::Replay && run.numSolving == 0)
    hasStopOnLoopResult |=
        llvm::any_of(condition.getSupport(), [&](Variable v) {
          return run.formulas.getInfo(v).role == Role::Derived;
        });
  run.assume(~condition);
}
