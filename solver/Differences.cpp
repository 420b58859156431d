//===- Differences.cpp - Deciding comparisons of the form x - y <= c ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "solver/Differences.h"

using namespace bufx;

static constexpr unsigned maxVisits = 4000;
/// Sums of such constants stay far from overflow.
static constexpr Interval moderate = {-(Integer(1) << 100), Integer(1) << 100};

std::optional<Differences> Differences::create(Formulas &formulas,
                                               llvm::ArrayRef<Variable> atoms) {
  Differences differences(formulas.getBudget());
  if (atoms.size() > maxAtoms || !llvm::all_of(atoms, [&](Variable variable) {
        return differences.addAtom(variable, formulas.getInfo(variable).atom);
      }))
    return std::nullopt;
  return differences;
}

Differences::Point Differences::addPoint(Term unknown) {
  auto [entry, isNew] = points.try_emplace(unknown, values.size());
  Point point = entry->second;
  if (!isNew)
    return point;
  auto [low, high] = unknown->range;
  values.push_back(low ? *low : high.value_or(0));
  if (low)
    imposed.push_back({0, point, -*low});
  if (high)
    imposed.push_back({point, 0, *high});
  return point;
}

bool Differences::addAtom(Variable variable, Term atom) {
  bool isSum = atom->kind == TermNode::Sum;
  if (isSum && !moderate.contains(atom->value))
    return false;
  Bound bound = {0, 0, isSum ? -atom->value : 0,
                 unsigned(2 * atoms.size() + 1)};
  for (auto [index, operand] :
       llvm::enumerate(isSum ? atom->operands : llvm::ArrayRef(atom))) {
    Integer coefficient = isSum ? atom->coefficients[index] : 1;
    Point &side = coefficient > 0 ? bound.lesser : bound.greater;
    if (operand->kind != TermNode::Unknown || side != 0 ||
        (coefficient != 1 && coefficient != -1) ||
        !moderate.contains(operand->range.low.value_or(0)) ||
        !moderate.contains(operand->range.high.value_or(0)))
      return false;
    side = addPoint(operand);
  }
  atoms.try_emplace(variable, bound);
  return true;
}

Differences::Bound Differences::getBound(Variable atom, bool value) const {
  const Bound &bound = atoms.at(atom);
  return value ? bound
               : Bound{bound.greater, bound.lesser, -bound.limit - 1,
                       *bound.literal - 1};
}

std::optional<Differences::Literals> Differences::impose(const Bound &bound) {
  imposed.push_back(bound);
  if (holds(bound))
    return std::nullopt;
  llvm::SmallVector<Integer, 8> before = values;
  // For each point that was lowered, the bound that did it.
  llvm::SmallVector<const Bound *, 8> reasons(values.size());
  llvm::SmallVector<const Bound *, 8> pending = {&imposed.back()};
  for (size_t next = 0; next < pending.size(); ++next) {
    const Bound *broken = pending[next];
    if (holds(*broken))
      continue;
    // The bounds form a cycle that would lower its points for ever.
    if (broken->lesser == bound.greater) {
      Literals cycle;
      for (; broken; broken = reasons[broken->greater])
        if (broken->literal)
          cycle.set(*broken->literal);
      values = std::move(before);
      return cycle;
    }
    budget.spend(1 + imposed.size() / 8);
    values[broken->lesser] = values[broken->greater] + broken->limit;
    reasons[broken->lesser] = broken;
    for (const Bound &other : imposed)
      if (other.greater == broken->lesser)
        pending.push_back(&other);
  }
  return std::nullopt;
}

std::optional<Differences::Literals>
Differences::refute(Bdd condition, const Literals &taken) {
  if (condition.isFalse())
    return Literals();
  if (condition.isTrue() || ++numVisits > maxVisits)
    return std::nullopt;
  if (auto known = refutations.find(condition.getId());
      known != refutations.end() && (known->second & ~taken).none())
    return known->second;

  budget.spend(4);
  Literals refutation;
  for (bool value : {false, true}) {
    if (condition.getBranch(value).isFalse())
      continue;
    Bound bound = getBound(condition.getVariable(), value);
    std::optional<Literals> reason = impose(bound);
    if (!reason)
      reason = refute(condition.getBranch(value),
                      Literals(taken).set(*bound.literal));
    imposed.pop_back();
    if (!reason)
      return std::nullopt;
    refutation |= reason->reset(*bound.literal);
  }
  return refutations[condition.getId()] = refutation;
}

std::optional<bool> Differences::solve(Bdd condition) {
  numVisits = 0;
  if (refute(condition, {}))
    return false;
  return numVisits > maxVisits ? std::nullopt : std::optional(true);
}
