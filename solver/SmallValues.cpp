//===- SmallValues.cpp - Satisfying a condition by trial ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "solver/SmallValues.h"

using namespace bufx;
using llvm::SmallVector;

static constexpr unsigned maxTrials = 300, maxDescending = 32,
                          maxNarrowingAtoms = 64;
static constexpr Integer smallIntegers[] = {0, 1, -1, 2, -2, 3, -3, 4, -4, 5};

/// Adds the constants that functions are called with, and their neighbours.
static void addCallConstants(Term term, SmallVector<Integer> &values,
                             unsigned depth = 0) {
  for (Term operand : term->operands) {
    if (term->kind == TermNode::Call && operand->isConstant())
      values.append({operand->value, operand->value + 1, operand->value - 1});
    else if (depth < 4)
      addCallConstants(operand, values, depth + 1);
  }
}

/// The unknown that the atom compares with a constant, or null.
static Term getCompared(Term atom) {
  if (atom->kind == TermNode::Sum && atom->operands.size() == 1)
    atom = atom->operands.front();
  return atom->kind == TermNode::Unknown ? atom : nullptr;
}

namespace {
class Trials {
public:
  Trials(Formulas &formulas, Bdd condition)
      : formulas(formulas), condition(condition),
        atoms(condition.getSupport()) {
    SmallVector<Integer> constants;
    for (Variable atom : atoms) {
      unknowns.insert_range(formulas.getInfo(atom).unknowns);
      addCallConstants(formulas.getInfo(atom).atom, constants);
    }
    for (Term unknown : unknowns) {
      SmallVector<Integer> &values =
          candidates.emplace_back(unknown->symbol->samples);
      if (values.empty())
        llvm::append_range(values, smallIntegers);
      llvm::append_range(values, constants);
      llvm::erase_if(values,
                     [&](Integer v) { return !unknown->range.contains(v); });
    }
  }

  std::optional<Valuation> run() {
    if (SmallVector<Integer> bounds = findBounds(); !bounds.empty()) {
      for (Integer value : bounds) {
        valuation.unknowns[unknowns.front()] = value;
        if (holds())
          return std::move(valuation);
      }
      return std::nullopt;
    }
    if (unknowns.size() <= maxDescending && atoms.size() <= maxNarrowingAtoms)
      narrowCandidates();
    for (size_t total = 0; total < 32 && trials < maxTrials; ++total)
      if (distribute(0, total))
        return std::move(valuation);
    if (descendFromSeconds(/*onlyInputs=*/true) ||
        descendFromSeconds(/*onlyInputs=*/false))
      return std::move(valuation);
    return std::nullopt;
  }

private:
  /// An unknown that must be far from zero, such as a size that a cast fixes,
  /// starts at its bound.
  void narrowCandidates() {
    for (Variable variable : atoms) {
      Term atom = formulas.getInfo(variable).atom;
      Term unknown = getCompared(atom);
      if (!unknown || !unknown->symbol->samples.empty())
        continue;
      Integer most = -atom->value;
      bool isAbove = most >= 0;
      Bdd atMost = formulas.get(variable);
      if (!condition.implies(isAbove ? ~atMost : atMost))
        continue;
      SmallVector<Integer> &values =
          candidates[llvm::find(unknowns, unknown) - unknowns.begin()];
      auto isExcluded = [&](Integer v) { return (v <= most) == isAbove; };
      if (llvm::all_of(values, isExcluded))
        values.append({most, most + 1, most - 1, most + 2});
      llvm::erase_if(values, [&](Integer v) {
        return isExcluded(v) || !unknown->range.contains(v);
      });
    }
  }

  /// Many sizes that must all be positive lie beyond `distribute`. So this
  /// gives each unknown its second candidate, and then its first where that
  /// will do.
  bool descendFromSeconds(bool onlyInputs) {
    if (unknowns.size() > maxDescending ||
        llvm::any_of(candidates,
                     [](const auto &values) { return values.size() < 2; }))
      return false;
    for (auto [unknown, values] : llvm::zip_equal(unknowns, candidates))
      valuation.unknowns[unknown] =
          values[!onlyInputs || unknown->symbol->role == Role::Input];
    if (!holds())
      return false;
    for (auto [unknown, values] : llvm::zip_equal(unknowns, candidates)) {
      Integer old = std::exchange(valuation.unknowns[unknown], values[0]);
      if (!holds())
        valuation.unknowns[unknown] = old;
    }
    return holds();
  }

  /// If the atoms only compare one integer with constants: zero and the values
  /// on both sides of each comparison, smallest first. No other can do better.
  SmallVector<Integer> findBounds() const {
    if (unknowns.size() != 1 || !unknowns.front()->symbol->samples.empty())
      return {};
    SmallVector<Integer> bounds = {0};
    for (Variable variable : atoms) {
      Term atom = formulas.getInfo(variable).atom;
      if (!getCompared(atom))
        return {};
      bounds.append({-atom->value, 1 - atom->value});
    }
    llvm::erase_if(bounds, [&](Integer v) {
      return !unknowns.front()->range.contains(v);
    });
    llvm::sort(bounds, [](Integer a, Integer b) {
      return std::pair(a < 0 ? -a : a, -a) < std::pair(b < 0 ? -b : b, -b);
    });
    bounds.erase(llvm::unique(bounds), bounds.end());
    return bounds;
  }

  /// Tries each way for the unknowns from `index` on to take candidates whose
  /// positions add up to `total`.
  bool distribute(size_t index, size_t total) {
    formulas.getBudget().spend();
    if (index == unknowns.size())
      return total == 0 && holds();
    for (size_t rank = 0;
         rank <= total && rank < candidates[index].size() && trials < maxTrials;
         ++rank) {
      valuation.unknowns[unknowns[index]] = candidates[index][rank];
      if (distribute(index + 1, total - rank))
        return true;
    }
    return false;
  }

  bool holds() {
    ++trials;
    Bdd rest = condition;
    while (!rest.isConstant()) {
      Bdd value = evaluate(rest.getVariable());
      if (!value.isConstant())
        return false;
      rest = rest.getBranch(value.isTrue());
    }
    if (rest.isTrue())
      for (Variable atom : atoms)
        valuation.atoms[atom] = evaluate(atom).isTrue();
    return rest.isTrue();
  }

  Bdd evaluate(Variable atom) {
    formulas.getBudget().spend(4);
    Terms &terms = formulas.getTerms();
    Term value = terms.substitute(formulas.getInfo(atom).atom, [&](Term term) {
      return terms.constant(valuation.unknowns.lookup(term));
    });
    return value->isConstant() ? Bdd::constant(value->value <= 0)
                               : formulas.get(atom);
  }

  Formulas &formulas;
  Bdd condition;
  SmallVector<Variable> atoms;
  llvm::SmallSetVector<Term, 4> unknowns;
  SmallVector<SmallVector<Integer>, 4> candidates;
  Valuation valuation;
  unsigned trials = 0;
};
} // namespace

std::optional<Valuation> bufx::trySmallValues(Formulas &formulas,
                                              Bdd condition) {
  return Trials(formulas, condition).run();
}
