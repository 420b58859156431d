//===- Expressions.cpp - Terms with comparisons and choices ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "solver/Expressions.h"

#include "llvm/ADT/STLExtras.h"

#include <array>

using namespace bufx;
using llvm::ArrayRef;
using llvm::SmallVector;

/// One function for each connective, in their order.
static ArrayRef<TermFunction> getConnectives() {
  using Operands = ArrayRef<Integer>;
  static const std::array<TermFunction, 5> functions = {{
      {{0, 1}, [](Operands x) { return Integer(x[0] <= 0); }},
      {{0, 1}, [](Operands x) { return Integer(x[0] == 0); }},
      {{0, 1}, [](Operands x) { return Integer(x[0] != 0 && x[1] != 0); }},
      {{}, [](Operands x) { return std::min(x[0], x[1]); }},
      {{}, [](Operands x) { return x[0] != 0 ? x[1] : x[2]; }},
  }};
  return functions;
}

Connective bufx::getConnective(Term term) {
  if (term->function)
    for (auto [index, function] : llvm::enumerate(getConnectives()))
      if (term->function == &function)
        return Connective(index);
  return Connective::None;
}

Term Expressions::connect(Connective connective, ArrayRef<Term> operands) {
  return call(getConnectives()[size_t(connective)], operands);
}

Term Expressions::isNonPositive(Term whole) {
  // Each minimum of a sum doubles the number of bounds.
  unsigned splitsLeft = 64;
  auto build = [&](auto &self, Term term) -> Term {
    if (term->range.high && *term->range.high <= 0)
      return flag(true);
    if (term->range.low && *term->range.low > 0)
      return flag(false);
    // A bound by a minimum is two bounds, which keeps loop domains convex.
    for (auto [operand, count] :
         llvm::zip(term->operands, term->coefficients)) {
      if (count > 0 || getConnective(operand) != Connective::Minimum ||
          splitsLeft == 0)
        continue;
      --splitsLeft;
      auto replaceBy = [&](Term choice) {
        return self(self, add(term, multiply(constant(count),
                                             subtract(choice, operand))));
      };
      Term first = replaceBy(operand->operands[0]);
      return both(first, replaceBy(operand->operands[1]));
    }
    return connect(Connective::NonPositive, term);
  };
  Term split = build(build, whole);
  return splitsLeft != 0 ? split : connect(Connective::NonPositive, whole);
}

/// Whether ranges alone show `a + gap <= b`, which saves building a difference.
static bool isPlainlyBelow(Term a, Integer gap, Term b) {
  return a->range.high && b->range.low && *a->range.high + gap <= *b->range.low;
}

Term Expressions::lessEqual(Term a, Term b) {
  return isPlainlyBelow(a, 0, b) ? flag(true) : isNonPositive(subtract(a, b));
}

Term Expressions::less(Term a, Term b) {
  return isPlainlyBelow(a, 1, b) ? flag(true)
                                 : lessEqual(add(a, constant(1)), b);
}

Term Expressions::isZero(Term term) {
  return term->range.contains(0) ? connect(Connective::Zero, term)
                                 : flag(false);
}

Term Expressions::invert(Term condition) {
  if (getConnective(condition) == Connective::NonPositive)
    return connect(Connective::NonPositive,
                   subtract(constant(1), condition->operands[0]));
  return subtract(constant(1), condition);
}

Term Expressions::both(Term a, Term b) {
  if (isFalse(a) || isTrue(b) || a == b)
    return a;
  if (isFalse(b) || isTrue(a))
    return b;
  return connect(Connective::And, {a, b});
}

Term Expressions::minimum(Term a, Term b) {
  Interval gap = subtract(a, b)->range;
  if (gap.high && *gap.high <= 0)
    return a;
  if (gap.low && *gap.low >= 0)
    return b;
  return connect(Connective::Minimum, {a, b});
}

Term Expressions::select(Term condition, Term a, Term b) {
  if (condition->isConstant() || a == b)
    return isFalse(condition) ? b : a;
  if (isAffine(condition) && isAffine(a) && isAffine(b)) {
    if (condition == lessEqual(a, b) || condition == less(a, b))
      return minimum(a, b);
    if (condition == lessEqual(b, a) || condition == less(b, a))
      return maximum(a, b);
  }
  return connect(Connective::Select, {condition, a, b});
}

Term Expressions::rebuild(Term term, ArrayRef<Term> operands) {
  switch (getConnective(term)) {
  case Connective::NonPositive:
    return isNonPositive(operands[0]);
  case Connective::Zero:
    return isZero(operands[0]);
  case Connective::And:
    return both(operands[0], operands[1]);
  case Connective::Minimum:
    return minimum(operands[0], operands[1]);
  case Connective::Select:
    return select(operands[0], operands[1], operands[2]);
  case Connective::None:
    return Terms::rebuild(term, operands);
  }
  llvm_unreachable("unknown connective");
}

Term Expressions::rewrite(Term term, TermMap &map) {
  if (Term known = map.lookup(term))
    return known;
  if (term->operands.empty())
    return term;
  SmallVector<Term, 4> operands;
  for (Term operand : term->operands)
    operands.push_back(rewrite(operand, map));
  Term result =
      ArrayRef(operands) == term->operands ? term : rebuild(term, operands);
  return map[term] = result;
}

bool bufx::isAffineOperation(Term term) {
  if (term->kind == TermNode::Quotient || term->kind == TermNode::Remainder)
    return term->operands[1]->isConstant() && term->operands[1]->value > 0;
  return term->kind == TermNode::Sum || getConnective(term) != Connective::None;
}

Dependence Expressions::getDependence(Term term) {
  if (term->kind == TermNode::Unknown) {
    Role role = term->symbol->role;
    return role == Role::Input     ? Dependence::Fixed
           : role == Role::Derived ? Dependence::Affine
                                   : Dependence::Other;
  }
  if (auto known = dependences.find(term); known != dependences.end())
    return known->second;
  Dependence result = Dependence::Fixed;
  for (Term operand : term->operands)
    result = std::max(result, getDependence(operand));
  if (result == Dependence::Affine && !isAffineOperation(term))
    result = Dependence::Other;
  return dependences[term] = result;
}

llvm::SmallSetVector<Term, 4> bufx::getUnknowns(ArrayRef<Term> terms) {
  llvm::SmallSetVector<Term, 4> unknowns;
  for (Term term : terms)
    collectUnknowns(term, unknowns);
  return unknowns;
}

SmallVector<Term> bufx::getConjuncts(Term condition) {
  llvm::SmallSetVector<Term, 8> seen;
  SmallVector<Term> conjuncts;
  seen.insert(condition);
  for (size_t next = 0; next < seen.size(); ++next) {
    Term term = seen[next];
    if (getConnective(term) == Connective::And)
      seen.insert_range(term->operands);
    else if (!isTrue(term))
      conjuncts.push_back(term);
  }
  return conjuncts;
}
