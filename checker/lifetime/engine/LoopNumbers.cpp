//===- LoopNumbers.cpp - The numbers that a loop changes ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A number is best known as a function of the iteration count. Failing that it
// is an unknown, of which the invariant keeps what some comparisons say.
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/engine/LoopSolver.h"

using namespace bufx;
using namespace bufx::engine;

static constexpr size_t maxPredicates = 32;
/// The most values that a number is tried for going round.
static constexpr size_t maxCycle = 16;

Number LoopSolver::at(const Number &number, Term value) const {
  return formulas.substitute(number, [&](Term unknown) {
    return unknown == count ? value : Number();
  });
}

Number LoopSolver::shift(const Number &number, Integer iterations) const {
  return at(number,
            session.terms.add(count, session.terms.constant(iterations)));
}

Number LoopSolver::advance(const Number &number, Term distance,
                           unsigned width) const {
  return formulas.apply(number, [&](llvm::ArrayRef<Term> start) {
    Term sum = session.terms.add(start[0], distance);
    return width != 0 ? session.terms.wrap(sum, width) : sum;
  });
}

void LoopSolver::startCounters() {
  Terms &terms = session.terms;
  for (const graph::Loop::Counter &counter : loop.counters) {
    Term step = run.read(counter.step).number.getTerm();
    Content start = run.read(counter.parameter);
    // A product of unknowns is worth its cost only where the count matters.
    if (!step || (!step->isConstant() && !loop.growsStack) || start.handle ||
        !start.number || run.readHandle(counter.step))
      continue;
    Term distance = terms.multiply(count, step);
    if (counter.isDescending)
      distance = terms.multiply(distance, terms.constant(-1));
    Number value = advance(start.number, distance, counter.width);
    // The first value has not been wrapped yet, and need not fit.
    Term zero = terms.constant(0);
    if (counter.width != 0 &&
        advance(start.number, zero, counter.width) != start.number)
      value =
          formulas.select(formulas.lessEqual(count, zero), start.number, value);
    run.define(counter.parameter, Content::of(value), guard);
    counters.insert(counter.parameter);
  }
}

/// All of `now`, or else one of its cases, if that is new and depends on
/// nothing else that changes but the count.
Number LoopSolver::guessFromCount(const Number &before,
                                  const Number &now) const {
  auto followsCount = [&](Term term) {
    llvm::SmallSetVector<Term, 4> unknowns;
    collectUnknowns(term, unknowns);
    return llvm::all_of(unknowns, [&](Term unknown) {
      return unknown == count || !session.isLocal(unknown, context);
    });
  };
  auto isCandidate = [&](const Number::Case &option) {
    return followsCount(option.term) &&
           llvm::none_of(before.getCases(), [&](const Number::Case &old) {
             return old.term == option.term;
           });
  };
  auto isChosenByCount = [&](const Number::Case &option) {
    return isCandidate(option) &&
           llvm::all_of(option.condition.getSupport(), [&](Variable variable) {
             Term atom = formulas.getInfo(variable).atom;
             return atom && followsCount(atom);
           });
  };
  Number::Cases options = now.getCases();
  if (llvm::all_of(options, isChosenByCount))
    return now;
  const Number::Case *option = llvm::find_if(options, isCandidate);
  return option == options.end() ? Number() : option->term;
}

/// The number as a function of the count, if it goes round a few values as the
/// slot of a ring does. `next` is its value after `place.unknown`.
Term LoopSolver::findCycle(const Place &place, const Number &next) const {
  llvm::SmallVector<Integer, maxCycle> values = {*place.first};
  auto atLast = [&](Term unknown) {
    return unknown == place.unknown ? formulas.constant(values.back())
                                    : Number();
  };
  while (true) {
    std::optional<Integer> value =
        formulas.substitute(next, atLast).getConstant();
    if (value == values.front())
      break;
    if (!value || values.size() == maxCycle)
      return nullptr;
    values.push_back(*value);
  }
  // Only a guess: the next run checks it.
  Terms &terms = session.terms;
  auto least = llvm::min_element(values);
  Integer period = values.size(), start = least - values.begin();
  Term phase = terms.remainder(terms.add(count, terms.constant(period - start)),
                               terms.constant(period));
  Term step = terms.constant(values[(start + 1) % period] - *least);
  return terms.add(terms.constant(*least), terms.multiply(phase, step));
}

/// Numbers that were computed from a cycle may follow the count after all.
void LoopSolver::forgetUnknowns() {
  memo.predicates.clear();
  for (auto &[name, place] : memo.places)
    if (place.unknown && !place.wasCycle) {
      place.unknown = nullptr;
      place.guess = {};
      place.step.reset();
    }
}

/// Whether the number needs a more general value at the header than it had.
bool LoopSolver::compareNumber(Place &place, Name name, const Number &before,
                               Slot slot, Bdd again) {
  Number now = readPlace(slot, place).number;
  if (std::optional<Slot> active = store.getInfo(slot).activeIf)
    again &= store.get(store.get(*active).handle, Fact::Exists);
  if (!now || again.isFalse() ||
      (place.unknown && (!place.first || place.wasCycle)))
    return false;
  now = formulas.simplifyUnder(now, again);
  if (place.unknown) {
    Term cycle = findCycle(place, now);
    if (!cycle)
      return false;
    place.guess = cycle;
    place.unknown = nullptr;
    hasNewCycle = place.wasCycle = true;
    return true;
  }
  Number previous = formulas.simplifyUnder(before, again), expected = previous;
  if (!place.changesNumber() && isMoving(previous))
    previous = expected = {};
  if (!place.changesNumber() && run.strategy.relatesIntegers)
    place.first = previous.getConstant();
  if (place.guess)
    expected = shift(place.guess, 1);
  else if (place.step && previous)
    expected = advance(previous, session.terms.constant(*place.step));
  if (expected && (now == expected ||
                   !run.isPossible(again & ~formulas.equal(now, expected))))
    return false;

  // A number that follows the count needs no invariant.
  if (previous && !place.changesNumber() && !place.isIrregular &&
      place.position != Store::sourcePosition) {
    place.step = formulas
                     .apply({now, previous},
                            [&](llvm::ArrayRef<Term> x) {
                              return session.terms.subtract(x[0], x[1]);
                            })
                     .getConstant();
    if (place.step)
      return true;
  } else if (place.step && !place.guess) {
    // The body saw values that the place does not take, so start afresh.
    place.step.reset();
    place.isIrregular = true;
    return true;
  }
  if (Number guess = place.guess ? Number() : guessFromCount(before, now)) {
    place.guess = shift(guess, -1);
    return true;
  }
  place.unknown =
      session.makeNumber(names.getChild(name, TagNumber), Role::Derived);
  // How it compares with its first value tells which way it moves.
  Number first = place.first   ? formulas.constant(*place.first)
                 : place.guess ? Number()
                               : before;
  if (first && place.position != Store::sourcePosition)
    session.observe(formulas.equal(place.unknown, first));
  return true;
}

void LoopSolver::addPredicates(Arrival &arrival) const {
  for (Variable atom : memo.predicates)
    arrival.bindings.push_back(
        {formulas.get(atom), formulas.substitute(atom, [&](Term unknown) {
           return arrival.numbers.lookup(unknown);
         })});
}

/// Takes the comparisons that the program makes on this loop's numbers. One on
/// the count alone is also taken as it was an iteration ago.
bool LoopSolver::findPredicates() {
  bool changesNothing = memo.facts.empty() && memo.keepsAliases.empty() &&
                        !loop.exportsNumbers && !loop.growsStack &&
                        llvm::none_of(memo.places, [](const auto &entry) {
                          const Place &place = entry.second;
                          return !place.flag.isFalse() || place.changesNumber();
                        });
  if (!run.strategy.relatesIntegers || (changesNothing && loop.isCounted))
    return false;
  llvm::SmallSetVector<Term, 4> own;
  own.insert(count);
  for (auto &[name, place] : memo.places)
    if (place.unknown)
      own.insert(place.unknown);

  size_t before = memo.predicates.size();
  auto isExpressible = [&](Variable variable) {
    const auto &unknowns = formulas.getInfo(variable).unknowns;
    return llvm::any_of(unknowns,
                        [&](Term unknown) { return own.contains(unknown); }) &&
           llvm::all_of(unknowns, [&](Term unknown) {
             return own.contains(unknown) || !session.isLocal(unknown, context);
           });
  };
  auto add = [&](Bdd comparison) {
    for (Variable variable : comparison.getSupport())
      if (memo.predicates.size() < maxPredicates && isExpressible(variable))
        memo.predicates.insert(variable);
  };
  Term zero = session.terms.constant(0);
  add(formulas.lessEqual(count, zero));
  // Which of two swapped buffers is which may follow from the trip count.
  if (run.strategy.maxPeeled != 0 && !memo.facts.empty())
    add(formulas.lessEqual(
        session.terms.remainder(count, session.terms.constant(2)), zero));
  for (Term unknown : own)
    for (Variable atom : llvm::to_vector(session.getObservedAtoms(unknown))) {
      if (!isExpressible(atom))
        continue;
      add(formulas.get(atom));
      const Formulas::VariableInfo &info = formulas.getInfo(atom);
      if (llvm::count_if(info.unknowns,
                         [&](Term other) { return own.contains(other); }) == 1)
        add(formulas.lessEqual(shift(info.atom, -1), zero));
    }
  return memo.predicates.size() != before;
}
