//===- Recurrences.cpp - Closed forms of what a loop carries --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/kernel/Recurrences.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

/// Enough for a ring of eight slots with a phase bit, and a start outside it.
static constexpr unsigned maxStates = 18;

Recurrences::Recurrences(SmallVector<Recurrence, 0> parts, Universe &universe)
    : parts(std::move(parts)), universe(universe), terms(universe.terms),
      done(universe.createUnknown(Role::Derived, {0, std::nullopt})),
      firstTag(universe.getNextTag()) {}

Term Recurrences::getValue(const Recurrence &part, Term count) {
  TermMap values = {{done, count}};
  return terms.rewrite(part.form, values);
}

bool Recurrences::isInvariant(Term term) const {
  return llvm::all_of(getUnknowns(term), [&](Term unknown) {
    return unknown->symbol->tag < firstTag;
  });
}

Recurrence *Recurrences::findPart(Term current) {
  universe.budget.spend(parts.size());
  auto *found = llvm::find_if(parts, [&](const Recurrence &part) {
    return !part.form && part.current == current;
  });
  return found == parts.end() ? nullptr : found;
}

//===----------------------------------------------------------------------===//
// Sums
//===----------------------------------------------------------------------===//

/// Null unless it is the same in each iteration.
Term Recurrences::getGrowth(const Recurrence &part) {
  Term growth = terms.subtract(part.next, part.current);
  // Zero times poison would be poison.
  return isInvariant(growth) && !universe.poison.mayReach(growth) ? growth
                                                                  : nullptr;
}

/// The constant that an integer op adds to the part, or null.
Term Recurrences::getWrappingGrowth(const Recurrence &part) {
  const ScalarFunction *function =
      universe.functions.lookup(part.next->function);
  ArrayRef<Term> operands = part.next->operands;
  if (!function || operands.size() != 2 || operands[0] != part.current ||
      !operands[1]->isConstant())
    return nullptr;
  if (function->algebra == ScalarFunction::IntegerDifference)
    return terms.negate(operands[1]);
  return function->algebra == ScalarFunction::IntegerSum ? operands[1]
                                                         : nullptr;
}

TermMap Recurrences::closeSums(Statement &loop) {
  Term count = terms.subtract(loop.getCounter(), loop.getFirst());
  TermMap closed;
  for (Recurrence &part : parts) {
    if (Term growth = part.form ? nullptr : getGrowth(part)) {
      part.form = terms.add(part.initial, terms.multiply(growth, done));
      closed[part.current] = getValue(part, count);
    }
  }
  if (!closed.empty())
    universe.rewriteAll(loop, closed);
  return closed;
}

std::optional<LoopBounds> Recurrences::findBounds(Term condition) {
  llvm::SmallMapVector<Recurrence *, Term, 2> counters;
  TermMap initial;
  for (Term unknown : getUnknowns(condition)) {
    if (isInvariant(unknown))
      continue;
    Recurrence *part = findPart(unknown);
    Term growth = part ? getGrowth(*part) : nullptr;
    if (part && !growth)
      growth = getWrappingGrowth(*part);
    // Bounds could fold away a poison value that the test branches on.
    if (!growth || !growth->isConstant() ||
        universe.poison.mayReach(part->initial))
      return std::nullopt;
    counters[part] = growth;
    initial[unknown] = part->initial;
  }
  if (counters.empty())
    return std::nullopt;

  // Each conjunct is `excess <= 0`, and all excesses grow by the same step.
  LoopBounds bounds = {terms.constant(0), nullptr, nullptr};
  for (Term conjunct : getConjuncts(condition)) {
    if (getConnective(conjunct) != Connective::NonPositive)
      return std::nullopt;
    Term excess = conjunct->operands[0];
    TermMap advanced;
    for (auto [part, growth] : counters)
      advanced[part->current] = terms.add(part->current, growth);
    Term step = terms.subtract(terms.rewrite(excess, advanced), excess);
    if (!step->isConstant() || step->value <= 0 ||
        (bounds.step && bounds.step != step))
      return std::nullopt;
    bounds.step = step;
    if (counters.front().second == step)
      bounds.lower = counters.front().first->initial;
    Term first = universe.rewrite(excess, initial);
    if (universe.poison.mayReach(first))
      return std::nullopt;
    Term upper =
        terms.subtract(terms.add(bounds.lower, terms.constant(1)), first);
    bounds.upper = bounds.upper ? terms.minimum(bounds.upper, upper) : upper;
  }

  // A loaded bound is of no use to value flow, and the other side may load it
  // in each iteration.
  if (!terms.isAffine(bounds.lower) || !terms.isAffine(bounds.upper))
    return std::nullopt;

  // No counter may wrap, not even in the step that ends the loop.
  Term farthest = terms.add(terms.subtract(bounds.upper, bounds.lower),
                            terms.constant(bounds.step->value - 1));
  for (auto [part, growth] : counters) {
    if (getGrowth(*part))
      continue;
    Interval type = part->current->range;
    std::optional<Integer> last;
    if (growth == bounds.step)
      last = terms.add(part->initial, farthest)->range.high;
    else if (growth == terms.negate(bounds.step))
      last = terms.subtract(part->initial, farthest)->range.low;
    if (!last || !type.contains(*last))
      return std::nullopt;
  }
  for (auto [part, growth] : counters)
    part->form = terms.add(part->initial, terms.multiply(growth, done));
  return bounds;
}

//===----------------------------------------------------------------------===//
// Cycles
//===----------------------------------------------------------------------===//

SmallVector<Recurrence *> Recurrences::getSystem(Recurrence &part) {
  llvm::SmallSetVector<Recurrence *, 4> system;
  system.insert(&part);
  for (size_t next = 0; next < system.size(); ++next) {
    for (Term unknown : getUnknowns(system[next]->next)) {
      if (isInvariant(unknown))
        continue;
      Recurrence *other = findPart(unknown);
      if (!other)
        return {};
      system.insert(other);
    }
  }
  return llvm::to_vector(system);
}

/// Takes the values of `prefix` once, and then those of `cycle` for ever.
Term Recurrences::buildCycle(ArrayRef<Term> prefix, ArrayRef<Term> cycle) {
  Term period = terms.constant(cycle.size());
  Term count = terms.subtract(done, terms.constant(prefix.size()));
  auto choose = [&](Term place, ArrayRef<Term> values, Term otherwise) {
    for (size_t index : llvm::reverse(llvm::seq(values.size())))
      otherwise = terms.select(terms.equal(place, terms.constant(index)),
                               values[index], otherwise);
    return otherwise;
  };
  auto getSlot = [&](Term steps) {
    return terms.remainder(terms.add(cycle.front(), steps), period);
  };
  bool isRing = llvm::all_of(llvm::enumerate(cycle), [&](auto entry) {
    return entry.value()->isConstant() &&
           entry.value() == getSlot(terms.constant(entry.index()));
  });
  return choose(done, prefix,
                isRing ? getSlot(count)
                       : choose(terms.remainder(count, period),
                                cycle.drop_back(), cycle.back()));
}

/// Evaluates the part's system from its start until a state comes again.
Term Recurrences::findCycle(Recurrence &part) {
  // The other side may allocate or load this value in each iteration, and a
  // hoist must leave the kernels alike.
  if (part.next->opaque && part.next != part.initial && isInvariant(part.next))
    return nullptr;
  SmallVector<Recurrence *> system = getSystem(part);
  if (system.empty())
    return nullptr;
  SmallVector<SmallVector<Term, 4>> states;
  SmallVector<Term> values;
  auto state = llvm::map_to_vector<4>(
      system, [](Recurrence *each) { return each->initial; });
  while (!llvm::is_contained(states, state)) {
    if (states.size() == maxStates)
      return nullptr;
    universe.budget.spend(10 * system.size());
    states.push_back(state);
    values.push_back(state.front());
    TermMap known;
    for (auto [each, value] : llvm::zip(system, state))
      known[each->current] = value;
    for (auto [each, value] : llvm::zip(system, state))
      value = universe.rewrite(each->next, known);
  }
  size_t start = llvm::find(states, state) - states.begin();
  return buildCycle(ArrayRef(values).take_front(start),
                    ArrayRef(values).drop_front(start));
}

bool Recurrences::findCycles(Statement &loop) {
  SmallVector<std::pair<Recurrence *, Term>> found;
  for (Recurrence &part : parts)
    if (Term form = part.form || getGrowth(part) ? nullptr : findCycle(part))
      found.emplace_back(&part, form);
  if (found.empty())
    return false;

  // Data stays data, which is what the other side may keep in a cell.
  SmallVector<Term> positions;
  loop.walk([&](Statement &statement) {
    if (statement.cell.buffer)
      positions.append({statement.cell.buffer, statement.cell.position});
  });
  llvm::SmallSetVector<Term, 4> subscripts = getUnknowns(positions);
  llvm::erase_if(found, [&](auto entry) {
    return !entry.first->isOfView && !subscripts.contains(entry.first->current);
  });
  for (auto [part, form] : found)
    part->form = form;
  return !found.empty();
}
