//===- Suspects.cpp - Recording what may go wrong -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/engine/Executor.h"

using namespace bufx;
using namespace bufx::engine;

static constexpr size_t maxCalls = 4, manyConstraints = 32;

/// One input can connect all constraints of a large function. The nearest do
/// where a doubt is cheap: in the first proof that asks Z3, and in an attempt
/// to step over a loop.
Bdd Executor::constrain(Bdd condition) const {
  bool isFirstTry = strategy.mode == Strategy::Prove
                        ? strategy.relatesIntegers && strategy.maxPeeled == 0
                        : numSolving != 0;
  return isFirstTry && constraints.size() > manyConstraints
             ? constraints.conjoinNearest(condition)
             : constraints.conjoin(condition);
}

bool Executor::isPossible(Bdd condition) {
  Bdd constrained = constrain(condition);
  return strategy.relatesIntegers ? session.solver.isPossible(constrained)
                                  : !constrained.isFalse();
}

/// The paths of `condition` are not followed further. If they are a task's, the
/// rest of the program would go on.
void Executor::noteStop(Bdd condition) {
  hasStops |= !condition.isFalse();
  if (frame->task)
    report(Hazard::EndlessTask, condition, 0, {});
}

void Executor::abortWhere(Bdd condition) {
  // The rest of the program may get far before a task aborts it.
  if (frame->task && strategy.mode == Strategy::Prove)
    return;
  hasStops |= !condition.isFalse();
  // A check on data that nobody controls is taken to pass.
  auto isOpaque = [&](Variable v) {
    return formulas.getInfo(v).role == Role::Opaque;
  };
  if (numSolving != 0 && strategy.mode != Strategy::Prove &&
      session.solver.isPossible(
          constraints.conjoin(~(~condition).exists(isOpaque))))
    ++numVisibleEvents;
  assume(~condition);
}

void Executor::prefer(Bdd condition) {
  if (!condition.isConstant() && preferenceIds.insert(condition.getId()).second)
    preferences.push_back(condition);
}

std::shared_ptr<Incident> Executor::describe(Hazard hazard, Handle handle,
                                             mlir::Value subject) {
  auto incident = std::make_shared<Incident>();
  incident->hazard = hazard;
  incident->op = frame->op;
  incident->subject = subject;
  incident->isSkipped = isSkipping;
  if (handle) {
    const Provenance &provenance = store.getProvenance(handle);
    incident->origin = provenance.origin;
    incident->storage = provenance.storage;
    incident->cause = provenance.cause;
  }
  if (strategy.mode == Strategy::Replay)
    for (const Frame *inner = frame; inner->caller && inner->caller->caller &&
                                     incident->calls.size() < maxCalls;
         inner = inner->caller)
      incident->calls.push_back(inner->caller->op);
  std::reverse(incident->calls.begin(), incident->calls.end());
  return incident;
}

void Executor::report(Hazard hazard, Bdd condition, Handle handle,
                      mlir::Value subject) {
  if (!condition.isFalse() && session.enabled.contains(hazard))
    report(describe(hazard, handle, subject), condition,
           store.getProvenance(handle).time, trace.getTime());
}

/// In a replay only what the witness cannot set is still unknown. A fault
/// counts if it happens whatever that is, for some choice of a cell.
bool Executor::isCertain(Bdd condition) {
  condition = session.solver.project(condition, [&](Variable variable) {
    return llvm::any_of(formulas.getInfo(variable).unknowns, [](Term unknown) {
      return unknown->symbol->role == Role::Input;
    });
  });
  return !session.solver.isPossible(constraints.conjoin(~condition));
}

void Executor::stopAfter(uint64_t steps) {
  // A proof must not seem finished. Other runs just return, which is quicker.
  if (strategy.mode == Strategy::Prove)
    session.budget.limitTo(steps);
  else
    stopAt = std::min(stopAt, session.budget.getSpent() + steps);
}

void Executor::report(const SharedIncident &incident, Bdd condition,
                      Trace::Time madeAt, Trace::Time time) {
  Bdd constrained = constrain(condition);
  if (constrained.isFalse())
    return;
  Hazard hazard = incident->hazard;
  if (endsPath(hazard))
    faulted |= condition;
  if (const Suspect *known = suspects.find(getKey(*incident));
      known && (!keepsRepeats || known->constrained == constrained))
    return;
  bool isProof = strategy.mode == Strategy::Prove;
  if (!isProof && isObstacle(hazard))
    return;
  if ((strategy.relatesIntegers || !isProof) &&
      !session.solver.isPossible(constrained))
    return;
  if (!isProof && numSolving != 0) {
    ++numVisibleEvents;
    return;
  }
  Suspect suspect = {incident, condition, constrained,
                     constraints.getSnapshot()};
  if (strategy.mode == Strategy::Replay) {
    if (!isCertain(condition))
      return;
    auto traced = std::make_shared<Incident>(*incident);
    traced->path = trace.getPath(incident->origin, madeAt, time);
    suspect.incident = std::move(traced);
    if (endsPath(hazard))
      faulted = Bdd::constant(true);
  }
  if ((hazard == Hazard::Leak || endsPath(hazard)) &&
      strategy.stepsAfterSuspect != 0)
    stopAfter(strategy.stepsAfterSuspect);
  if (suspects.size() + 1 == strategy.numExpected)
    stopAfter(strategy.stepsAfterExpected);
  suspects.add(std::move(suspect));
}

/// The paths of `guard` have ended an iteration or a call, so what they lost
/// from index `first` on is leaked.
void Executor::settleLosses(size_t first, Bdd guard) {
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
