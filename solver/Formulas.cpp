//===- Formulas.cpp - Conditions over flags and integers ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "solver/Formulas.h"

using namespace bufx;
using llvm::ArrayRef;

Bdd Formulas::flag(uint32_t tag, Role role, Bdd neighbour) {
  if (tag >= flags.size())
    flags.resize(std::max<size_t>(tag + 1, 128));
  if (flags[tag] == 0) {
    std::optional<Variable> place;
    if (!neighbour.isConstant())
      place = neighbour.getVariable();
    variables.push_back({nullptr, {}, tag, role});
    flags[tag] = bdds.addVariable(place);
  }
  return bdds.get(flags[tag]);
}

Bdd Formulas::lessEqual(Term a, Term b) {
  if (a->isConstant() && b->isConstant())
    return Bdd::constant(a->value <= b->value);
  budget.spend(4);
  Term difference = terms.subtract(a, b);
  auto [low, high] = difference->range;
  if ((high && *high <= 0) || (low && *low > 0))
    return Bdd::constant(high && *high <= 0);

  auto [atom, negated] = terms.normalizeComparison(difference);
  auto [entry, isNew] = atoms.try_emplace(atom);
  if (isNew) {
    VariableInfo &info = variables.emplace_back();
    info.atom = atom;
    info.role = atom->opaque ? Role::Opaque : Role::Derived;
    llvm::SmallSetVector<Term, 4> unknowns;
    collectUnknowns(atom, unknowns);
    info.unknowns = unknowns.getArrayRef().copy(allocator);
    entry->second = bdds.get(bdds.addVariable());
  }
  return negated ? ~entry->second : entry->second;
}

/// Where `compare` holds for the cases that the two numbers take.
template <typename Compare>
static Bdd compareCases(const Number &a, const Number &b, Compare compare) {
  if (a.getTerm() && b.getTerm())
    return compare(a.getTerm(), b.getTerm());
  Bdd result;
  for (const Number::Case &left : a.getCases())
    for (const Number::Case &right : b.getCases())
      if (Bdd both = left.condition & right.condition; !both.isFalse())
        result |= both & compare(left.term, right.term);
  return result;
}

Bdd Formulas::lessEqual(const Number &a, const Number &b) {
  return compareCases(a, b, [&](Term x, Term y) { return lessEqual(x, y); });
}

Bdd Formulas::equal(const Number &a, const Number &b) {
  return compareCases(a, b, [&](Term x, Term y) {
    Bdd atMost = lessEqual(x, y);
    return atMost & lessEqual(y, x);
  });
}

Number Formulas::join(Cases &cases) {
  budget.spend(cases.size());
  llvm::erase_if(cases, [](auto &entry) { return entry.condition.isFalse(); });
  llvm::sort(cases, [](const Number::Case &a, const Number::Case &b) {
    return a.term->id < b.term->id;
  });
  Cases merged;
  for (const Number::Case &entry : cases) {
    if (!merged.empty() && merged.back().term == entry.term)
      merged.back().condition |= entry.condition;
    else
      merged.push_back(entry);
  }
  if (merged.size() == 1)
    return merged.front().term;
  Number result;
  if (!merged.empty())
    result.value =
        new (allocator) Number::Several(ArrayRef(merged).copy(allocator));
  return result;
}

Number Formulas::select(Bdd condition, const Number &onTrue,
                        const Number &onFalse) {
  if (condition.isConstant() || onTrue == onFalse)
    return condition.isTrue() ? onTrue : onFalse;
  Cases cases;
  for (const Number::Case &entry : onTrue.getCases())
    cases.push_back({condition & entry.condition, entry.term});
  for (const Number::Case &entry : onFalse.getCases())
    cases.push_back({~condition & entry.condition, entry.term});
  return join(cases);
}

Number Formulas::simplifyUnder(const Number &number, Bdd care) {
  if (number.getNumCases() < 2 || care.isConstant())
    return number;
  // Simplified conditions may overlap outside `care`: keep them a partition.
  Cases cases;
  Bdd rest = Bdd::constant(true);
  for (const Number::Case &entry : number.getCases()) {
    Bdd condition = entry.condition.simplifyUnder(care);
    if (condition.isFalse())
      continue;
    cases.push_back({rest & condition, entry.term});
    rest &= ~condition;
  }
  cases.back().condition |= rest;
  return join(cases);
}

Number Formulas::apply(ArrayRef<Number> operands,
                       llvm::function_ref<Term(ArrayRef<Term>)> function) {
  llvm::SmallVector<Term, 4> chosen;
  for (const Number &operand : operands)
    chosen.push_back(operand.getTerm());
  if (!llvm::is_contained(chosen, nullptr))
    return function(chosen);

  Cases cases;
  auto expand = [&](auto &self, size_t index, Bdd condition) -> void {
    budget.spend();
    if (condition.isFalse())
      return;
    if (index == operands.size())
      return cases.push_back({condition, function(chosen)});
    for (const Number::Case &entry : operands[index].getCases()) {
      chosen[index] = entry.term;
      self(self, index + 1, condition & entry.condition);
    }
  };
  expand(expand, 0, Bdd::constant(true));
  return join(cases);
}

Number Formulas::substitute(Term term, llvm::function_ref<Number(Term)> map) {
  llvm::SmallSetVector<Term, 4> unknowns;
  collectUnknowns(term, unknowns);
  llvm::SmallVector<Number, 4> values;
  for (Term unknown : unknowns) {
    Number value = map(unknown);
    values.push_back(value ? value : unknown);
  }
  return apply(values, [&](ArrayRef<Term> chosen) {
    budget.spend(4 * chosen.size());
    return terms.substitute(term, [&](Term unknown) {
      return chosen[llvm::find(unknowns, unknown) - unknowns.begin()];
    });
  });
}

Bdd Formulas::substitute(Variable atom, llvm::function_ref<Number(Term)> map) {
  return lessEqual(substitute(getInfo(atom).atom, map), constant(0));
}

Bdd Formulas::substitute(Bdd condition, llvm::function_ref<Number(Term)> map) {
  return condition.substitute([&](Variable variable) -> std::optional<Bdd> {
    if (!getInfo(variable).atom)
      return std::nullopt;
    return substitute(variable, map);
  });
}

Number Formulas::substitute(const Number &number,
                            llvm::function_ref<Number(Term)> map) {
  Number result;
  for (auto [condition, term] : number.getCases()) {
    Number value = substitute(term, map);
    result = result ? select(substitute(condition, map), value, result) : value;
  }
  return result;
}
