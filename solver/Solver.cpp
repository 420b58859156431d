//===- Solver.cpp - Deciding conditions over the integers -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "solver/Solver.h"

#include "solver/Differences.h"
#include "solver/SmallValues.h"
#include "solver/Z3Encoder.h"

#include "llvm/ADT/DenseSet.h"

using namespace bufx;
using llvm::SmallVector;

Solver::Solver(Formulas &formulas) : formulas(formulas) {}
Solver::~Solver() = default;

Z3Encoder &Solver::getZ3() {
  if (!z3)
    z3 = std::make_unique<Z3Encoder>(formulas);
  return *z3;
}

Bdd Solver::dropFlags(Bdd condition) {
  return condition.exists(
      [&](Variable variable) { return !formulas.getInfo(variable).atom; });
}

bool Solver::isPossible(Bdd condition) {
  Bdd atoms = dropFlags(condition);
  if (atoms.isConstant())
    return atoms.isTrue();
  if (auto known = possible.find(atoms.getId()); known != possible.end())
    return known->second;
  std::optional<Differences> differences =
      Differences::create(formulas, atoms.getSupport());
  std::optional<bool> result =
      differences ? differences->solve(atoms) : std::nullopt;
  if (!result)
    result = (!z3 && trySmallValues(formulas, atoms)) ||
             getZ3().check(getZ3().makeQuery(atoms), /*keepsModel=*/false) !=
                 z3::unsat;
  return possible[atoms.getId()] = *result;
}

/// Adds to `query` the tightest bound on the magnitude of `unknown`, then its
/// sign, and leaves Z3 with a model of the result.
static void shrink(Z3Encoder &z3, z3::expr &query, Term unknown) {
  z3::expr value = z3.encode(unknown);
  auto within = [&](Integer bound) {
    return value <= z3.encode(bound) && value >= z3.encode(-bound);
  };
  auto currentMagnitude = [&] {
    Integer current = z3.evaluate(unknown).value_or(INT64_MAX);
    return current < 0 ? -current : current;
  };
  Integer low = 0, high = currentMagnitude();
  while (low < high) {
    // Small answers are the likely ones, so probe upwards before halving.
    Integer probe = std::min(low * 4, low + (high - low) / 2);
    if (z3.check(query && within(probe)) == z3::sat)
      high = std::min(probe, currentMagnitude());
    else
      low = probe + 1;
  }
  query = query && within(high);
  if (z3.evaluate(unknown) >= 0 || z3.check(query && value >= 0) == z3::sat)
    query = query && value >= 0;
}

static std::optional<Valuation> solve(Z3Encoder &z3, Formulas &formulas,
                                      Bdd condition) {
  z3::expr query = z3.makeQuery(condition);
  if (z3.check(query) != z3::sat)
    return std::nullopt;
  SmallVector<Variable> atoms = condition.getSupport();
  llvm::SmallSetVector<Term, 4> unknowns;
  for (Variable atom : llvm::reverse(atoms))
    unknowns.insert_range(formulas.getInfo(atom).unknowns);
  for (Term unknown : unknowns)
    if (unknown->symbol->role == Role::Input)
      shrink(z3, query, unknown);

  Valuation valuation;
  for (Term unknown : unknowns)
    valuation.unknowns[unknown] = z3.evaluate(unknown).value_or(0);
  for (Variable atom : atoms)
    valuation.atoms[atom] = z3.evaluate(formulas.get(atom));
  return valuation;
}

std::optional<Assignment> Solver::findSmallestInputs(Bdd condition) {
  Assignment inputs;
  auto record = [&](uint32_t tag, Role role, Integer value) {
    if (role == Role::Input)
      inputs[tag] = value;
  };

  // With the flags gone an atom may drop out although, once the flags are
  // chosen, it matters. So evaluate every atom on the chosen integers.
  Bdd atoms = dropFlags(condition);
  if (atoms.isFalse())
    return std::nullopt;
  std::optional<Valuation> valuation = trySmallValues(formulas, atoms);
  if (!valuation)
    valuation = solve(getZ3(), formulas, atoms);
  if (!valuation)
    return std::nullopt;
  for (auto [unknown, value] : valuation->unknowns)
    record(unknown->symbol->tag, unknown->symbol->role, value);
  Bdd flags = condition.substitute([&](Variable atom) -> std::optional<Bdd> {
    if (!formulas.getInfo(atom).atom)
      return std::nullopt;
    if (auto known = valuation->atoms.find(atom);
        known != valuation->atoms.end())
      return Bdd::constant(known->second);
    return formulas.substitute(atom, [&](Term unknown) {
      Integer value = valuation->unknowns.lookup(unknown);
      record(unknown->symbol->tag, unknown->symbol->role, value);
      return formulas.constant(value);
    });
  });

  while (!flags.isConstant()) {
    bool value = flags.getBranch(false).isFalse();
    const Formulas::VariableInfo &info = formulas.getInfo(flags.getVariable());
    record(info.tag, info.role, value);
    flags = flags.getBranch(value);
  }
  return inputs;
}

Bdd Solver::project(Bdd condition, llvm::function_ref<bool(Variable)> chosen) {
  // Only atoms linked to a chosen one through unknowns can learn from it.
  SmallVector<Variable> unlinked = condition.getSupport(), linked;
  llvm::SmallDenseSet<Term, 8> unknowns;
  for (size_t before = SIZE_MAX; before != linked.size();) {
    before = linked.size();
    llvm::erase_if(unlinked, [&](Variable variable) {
      const Formulas::VariableInfo &info = formulas.getInfo(variable);
      auto isShared = [&](Term unknown) { return unknowns.contains(unknown); };
      if (!info.atom ||
          !(chosen(variable) || llvm::any_of(info.unknowns, isShared)))
        return false;
      unknowns.insert_range(info.unknowns);
      linked.push_back(variable);
      return true;
    });
  }

  // Each round finds one consistent choice of the linked atoms that adds
  // something, and takes all that the diagram allows with that choice.
  Bdd result;
  llvm::SmallDenseSet<Variable, 16> isLinked(linked.begin(), linked.end());
  std::optional<Differences> differences =
      Differences::create(formulas, linked);
  while (!linked.empty()) {
    Bdd open = (condition & ~result).exists([&](Variable variable) {
      return !isLinked.contains(variable);
    });
    if (open.isFalse())
      return result;
    std::optional<bool> hasChoice =
        differences ? differences->solve(open) : std::nullopt;
    if (!hasChoice) {
      differences.reset();
      z3::check_result answer = getZ3().check(getZ3().makeQuery(open));
      if (answer == z3::unknown)
        break;
      hasChoice = answer == z3::sat;
    }
    if (!*hasChoice)
      return result;
    Bdd choice = Bdd::constant(true);
    for (Variable atom : llvm::reverse(linked)) {
      Bdd test = formulas.get(atom);
      bool holds =
          differences ? differences->evaluate(atom) : getZ3().evaluate(test);
      choice &= holds ? test : ~test;
    }
    result |= (condition & choice).exists(chosen);
  }
  return condition.exists(chosen);
}

Integer Solver::findMaximum(Term term, Bdd condition, Integer cap) {
  Terms &terms = formulas.getTerms();
  auto reaches = [&](Integer value) {
    return isPossible(condition &
                      formulas.lessEqual(terms.constant(value), term));
  };
  if (reaches(cap))
    return cap;
  Integer low = 0, high = cap - 1;
  while (low < high) {
    // Small answers are the likely ones, so probe upwards before halving.
    Integer middle = std::min(4 * low + 4, high - (high - low) / 2);
    if (reaches(middle))
      low = middle;
    else
      high = middle - 1;
  }
  return low;
}
