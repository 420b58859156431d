//===- Expressions.h - Terms with comparisons and choices -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A condition is a term that is 0 or 1, so one graph holds a program's
// subscripts, guards and values, and isl and Z3 can both read it.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_SOLVER_EXPRESSIONS_H
#define BUFX_SOLVER_EXPRESSIONS_H

#include "solver/Term.h"

namespace bufx {

/// The calls that have a meaning in proofs. `1 - x` negates a condition.
enum class Connective : uint8_t {
  NonPositive,
  Zero,
  And,
  Minimum,
  Select,
  None,
};

Connective getConnective(Term term);

/// Whether it is a call that only equal operands are known to make equal.
inline bool isUninterpreted(Term term) {
  return term->kind == TermNode::Call &&
         getConnective(term) == Connective::None;
}

/// How a term depends on its unknowns, from the simplest to the hardest.
enum class Dependence : uint8_t {
  /// On `Role::Input` unknowns only, in any way.
  Fixed,
  /// Also, piecewise affinely, on `Role::Derived` ones: the loop counters.
  Affine,
  Other,
};

using TermMap = llvm::DenseMap<Term, Term>;

class Expressions : public Terms {
public:
  Term flag(bool value) { return constant(value); }
  Term negate(Term a) { return subtract(constant(0), a); }
  Term lessEqual(Term a, Term b);
  Term less(Term a, Term b);
  Term equal(Term a, Term b) { return isZero(subtract(a, b)); }
  /// `0 <= index < size`.
  Term isIndexOf(Term index, Term size) {
    return both(lessEqual(constant(0), index), less(index, size));
  }
  Term invert(Term condition);
  Term both(Term a, Term b);
  Term either(Term a, Term b) { return invert(both(invert(a), invert(b))); }
  Term implies(Term a, Term b) { return invert(both(a, invert(b))); }
  Term minimum(Term a, Term b);
  Term maximum(Term a, Term b) { return negate(minimum(negate(a), negate(b))); }
  Term select(Term condition, Term a, Term b);

  /// As `Terms::rebuild`, but connectives fold too.
  Term rebuild(Term term, llvm::ArrayRef<Term> operands);
  /// Replaces the keys of `map` by their values, and remembers every result in
  /// it.
  Term rewrite(Term term, TermMap &map);

  Dependence getDependence(Term term);
  bool isAffine(Term term) { return getDependence(term) != Dependence::Other; }

private:
  Term isNonPositive(Term term);
  Term isZero(Term term);
  Term connect(Connective connective, llvm::ArrayRef<Term> operands);

  llvm::DenseMap<Term, Dependence> dependences;
};

inline bool isTrue(Term term) { return term->isConstant() && term->value != 0; }
inline bool isFalse(Term term) {
  return term->isConstant() && term->value == 0;
}

/// Whether the term's own operation is piecewise affine in its operands.
bool isAffineOperation(Term term);

llvm::SmallSetVector<Term, 4> getUnknowns(llvm::ArrayRef<Term> terms);

/// The conditions whose conjunction is `condition`.
llvm::SmallVector<Term> getConjuncts(Term condition);

} // namespace bufx

#endif // BUFX_SOLVER_EXPRESSIONS_H
