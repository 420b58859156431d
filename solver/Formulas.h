//===- Formulas.h - Conditions over flags and integers --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A condition is a decision diagram whose variables are flags or atoms, and an
// atom is a comparison `term <= 0`. The diagram treats atoms as independent,
// which is cheap and sound; `Solver` knows how they are related.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_SOLVER_FORMULAS_H
#define BUFX_SOLVER_FORMULAS_H

#include "solver/Bdd.h"
#include "solver/Term.h"

#include <deque>

namespace bufx {

/// An integer that is one of several terms, each under its own condition. The
/// conditions are disjoint, and together always hold.
class Number {
public:
  struct Case {
    Bdd condition;
    Term term;
    bool operator==(const Case &other) const {
      return condition == other.condition && term == other.term;
    }
  };

  Number() = default;
  Number(Term term) : plain{Bdd::constant(true), term} {}

  explicit operator bool() const { return plain.term || !several.empty(); }
  bool operator==(const Number &other) const {
    return getCases() == other.getCases();
  }
  bool operator!=(const Number &other) const { return !(*this == other); }

  llvm::ArrayRef<Case> getCases() const { return plain.term ? plain : several; }
  /// The term, if there is only one.
  Term getTerm() const { return plain.term; }
  std::optional<Integer> getConstant() const {
    if (plain.term && plain.term->isConstant())
      return plain.term->value;
    return std::nullopt;
  }

private:
  friend class Formulas;
  Case plain = {};
  llvm::ArrayRef<Case> several;
};

/// Owns the variables of one proof, and builds numbers and comparisons.
class Formulas {
public:
  struct VariableInfo {
    /// The comparison is `atom <= 0`. Null for a flag.
    Term atom = nullptr;
    llvm::SmallSetVector<Term, 4> unknowns;
    /// The client's name for a flag.
    uint32_t tag = 0;
    Role role = Role::Opaque;
  };

  explicit Formulas(Budget &budget) : budget(budget), bdds(budget) {}

  Terms &getTerms() { return terms; }
  Budget &getBudget() { return budget; }
  const VariableInfo &getInfo(Variable variable) const {
    return variables[variable];
  }
  Bdd get(Variable variable) { return bdds.get(variable); }

  /// The one flag with this tag. A new one is placed beside `neighbour`'s top.
  Bdd flag(uint32_t tag, Role role, Bdd neighbour = {});
  Number constant(Integer value) { return terms.constant(value); }

  Bdd lessEqual(Term a, Term b);
  Bdd lessEqual(const Number &a, const Number &b);
  Bdd equal(const Number &a, const Number &b);

  Number select(Bdd condition, const Number &onTrue, const Number &onFalse);
  /// A number that agrees with `number` wherever `care` holds.
  Number simplifyUnder(const Number &number, Bdd care);
  /// Applies `function` to every combination of the operands' cases.
  Number apply(llvm::ArrayRef<Number> operands,
               llvm::function_ref<Term(llvm::ArrayRef<Term>)> function);

  /// `atom`'s comparison after replacing unknowns by `map`'s non-null answers.
  Bdd substitute(Variable atom, llvm::function_ref<Number(Term)> map);
  Number substitute(Term term, llvm::function_ref<Number(Term)> map);

private:
  using Cases = llvm::SmallVector<Number::Case, 4>;
  Number join(Cases &cases);

  Budget &budget;
  BddManager bdds;
  Terms terms;
  llvm::BumpPtrAllocator allocator;
  /// Indexed by variable. The first belongs to the diagrams' leaf.
  std::deque<VariableInfo> variables{1};
  llvm::DenseMap<uint32_t, Bdd> flags;
  llvm::DenseMap<Term, Bdd> atoms;
};

} // namespace bufx

#endif // BUFX_SOLVER_FORMULAS_H
