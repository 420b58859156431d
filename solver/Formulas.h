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

#include "llvm/ADT/PointerUnion.h"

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

  using Cases = llvm::SmallVector<Case, 4>;

  Number() = default;
  Number(Term term) : value(term) {}

  explicit operator bool() const { return !value.isNull(); }
  bool operator==(const Number &other) const {
    return value == other.value ||
           (!getSeveral().empty() && getSeveral() == other.getSeveral());
  }
  bool operator!=(const Number &other) const { return !(*this == other); }

  Cases getCases() const {
    if (Term term = getTerm())
      return {{Bdd::constant(true), term}};
    return Cases(getSeveral());
  }
  size_t getNumCases() const { return getTerm() ? 1 : getSeveral().size(); }
  /// The term, if there is only one.
  Term getTerm() const { return llvm::dyn_cast_if_present<Term>(value); }
  std::optional<Integer> getConstant() const {
    if (Term term = getTerm(); term && term->isConstant())
      return term->value;
    return std::nullopt;
  }

private:
  friend class Formulas;
  using Several = llvm::ArrayRef<Case>;
  Several getSeveral() const {
    const auto *several = llvm::dyn_cast_if_present<const Several *>(value);
    return several ? *several : Several();
  }

  llvm::PointerUnion<Term, const Several *> value;
};

/// Owns the variables of one proof, and builds numbers and comparisons.
class Formulas {
public:
  struct VariableInfo {
    /// The comparison is `atom <= 0`. Null for a flag.
    Term atom = nullptr;
    llvm::ArrayRef<Term> unknowns;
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

  /// The one flag with this tag, which indexes a table. A new one is placed
  /// beside `neighbour`'s top.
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
  Bdd substitute(Bdd condition, llvm::function_ref<Number(Term)> map);
  Number substitute(Term term, llvm::function_ref<Number(Term)> map);
  Number substitute(const Number &number, llvm::function_ref<Number(Term)> map);

private:
  using Cases = Number::Cases;
  Number join(Cases &cases);

  Budget &budget;
  BddManager bdds;
  Terms terms;
  llvm::BumpPtrAllocator allocator;
  /// Indexed by variable. The first belongs to the diagrams' leaf.
  std::deque<VariableInfo> variables{1};
  /// By tag; zero if there is none.
  llvm::SmallVector<Variable, 0> flags;
  llvm::SmallDenseMap<Term, Bdd, 8> atoms;
};

} // namespace bufx

#endif // BUFX_SOLVER_FORMULAS_H
