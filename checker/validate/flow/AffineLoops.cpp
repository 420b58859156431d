//===- AffineLoops.cpp - Making loops affine ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/flow/AffineLoops.h"

#include "checker/validate/flow/Steps.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

static constexpr Integer maxChoices = 16;

//===----------------------------------------------------------------------===//
// Tiles
//===----------------------------------------------------------------------===//

/// The two terms that it is the lesser of, if that is plain.
static ArrayRef<Term> matchLesser(Term term, Expressions &terms) {
  ArrayRef<Term> x = term->operands;
  if (getConnective(term) == Connective::Minimum)
    return x;
  if (getConnective(term) == Connective::Select &&
      (x[0] == terms.lessEqual(x[1], x[2]) || x[0] == terms.less(x[1], x[2])))
    return x.drop_front();
  return {};
}

/// Whether the loop's limit is its first value plus the lesser of `a` and `b`.
static bool runsForLesser(const Statement &loop, Term a, Term b,
                          Expressions &terms) {
  Term count = terms.subtract(loop.getLimit(), loop.getFirst());
  for (Term part : count->kind == TermNode::Sum ? count->operands : count) {
    ArrayRef<Term> choices = matchLesser(part, terms);
    if (choices.empty())
      continue;
    Term rest = terms.subtract(count, part);
    Term x = terms.add(choices[0], rest), y = terms.add(choices[1], rest);
    if ((x == a && y == b) || (x == b && y == a))
      return true;
  }
  return false;
}

static bool joinTile(Statement &outer, bool isNew, Universe &universe) {
  Expressions &terms = universe.terms;
  if (!hasSymbolicStep(outer, terms) || !isFalse(outer.getFirst()) ||
      !llvm::hasSingleElement(outer.body))
    return false;
  const Statement &inner = outer.body.front();
  Term one = terms.constant(1);
  Term start = terms.multiply(outer.getScale(), outer.getCounter());
  if (inner.kind != Statement::Loop || inner.getScale() != one ||
      !runsForLesser(inner, outer.getScale(),
                     terms.subtract(outer.getLimit(), start), terms))
    return false;

  Term counter = universe.createUnknown(Role::Derived, {0, std::nullopt});
  TermMap map = {{inner.getCounter(),
                  terms.add(inner.getFirst(), terms.subtract(counter, start))}};
  for (Term bound : getConjuncts(getBodyCondition(inner, terms)))
    map[bound] = terms.flag(true);
  Statement &joined = universe.copy(inner);
  joined.operands = {outer.getFirst(), one, outer.getLimit()};
  universe.rewriteAll(joined, map);
  bool needsTile = false;
  joined.walk([&](Statement &statement) {
    statement.visitTerms([&](Term &term) {
      needsTile |= getUnknowns(term).contains(outer.getCounter());
    });
  });
  if (needsTile)
    return false;

  outer.operands = joined.operands;
  outer.results = {counter};
  // A race that the old kernel gained here would excuse one in the new.
  outer.isParallel = isNew ? outer.isParallel || inner.isParallel
                           : outer.isParallel && inner.isParallel;
  outer.body.clear();
  outer.takeBody(joined);
  return true;
}

bool validate::joinTiles(Statement &kernel, bool isNew, Universe &universe) {
  bool hasJoined = false;
  kernel.walk(
      [&](Statement &loop) { hasJoined |= joinTile(loop, isNew, universe); });
  return hasJoined;
}

//===----------------------------------------------------------------------===//
// Short products
//===----------------------------------------------------------------------===//

/// Null unless `few` is affine and has few values, and `fixed` is a parameter.
static Term expandProduct(Term few, Term fixed, Universe &universe) {
  Expressions &terms = universe.terms;
  auto [low, high] = few->range;
  if (terms.getDependence(few) != Dependence::Affine ||
      terms.getDependence(fixed) != Dependence::Fixed ||
      universe.poison.mayReach(fixed) || !low || !high ||
      *high - *low >= maxChoices)
    return nullptr;
  Term choice = terms.multiply(terms.constant(*high), fixed);
  for (Integer value = *high - 1; value >= *low; --value)
    choice = terms.select(terms.lessEqual(few, terms.constant(value)),
                          terms.multiply(terms.constant(value), fixed), choice);
  return choice;
}

bool validate::expandShortProducts(Statement &kernel, Universe &universe) {
  llvm::SetVector<Term> parts;
  kernel.walk([&](Statement &statement) {
    statement.visitTerms([&](Term &term) { parts.insert(term); });
  });
  TermMap choices;
  for (size_t next = 0; next < parts.size(); ++next) {
    Term part = parts[next];
    parts.insert_range(part->operands);
    if (part->kind == TermNode::Product)
      for (unsigned side : {0, 1})
        if (Term choice = expandProduct(part->operands[side],
                                        part->operands[1 - side], universe))
          choices[part] = choice;
  }
  if (choices.empty())
    return false;
  universe.rewriteAll(kernel, choices);
  return true;
}

//===----------------------------------------------------------------------===//
// Irregular loops
//===----------------------------------------------------------------------===//

static void guardLoop(Statement &loop, Term maxTrips, Universe &universe) {
  Expressions &terms = universe.terms;
  Term done = universe.createUnknown(Role::Derived, {0, std::nullopt});
  Term counter = terms.add(loop.getFirst(), done);
  Statement &guard = universe.createStatement(Statement::Guard, loop.op);
  guard.operands = {
      terms.less(terms.multiply(loop.getScale(), counter), loop.getLimit())};
  guard.takeBody(loop);
  TermMap map = {{loop.getCounter(), counter}};
  universe.rewriteAll(guard, map);
  loop.operands = {terms.constant(0), terms.constant(1), maxTrips};
  loop.results = {done};
  loop.append(guard);
}

bool validate::guardIrregularLoops(ArrayRef<Statement *> kernels,
                                   Universe &universe) {
  Term maxTrips = nullptr;
  for (Statement *kernel : kernels) {
    kernel->walk([&](Statement &loop) {
      if (loop.kind != Statement::Loop ||
          universe.terms.isAffine(getBodyCondition(loop, universe.terms)))
        return;
      if (!maxTrips)
        maxTrips = universe.createUnknown(Role::Input);
      guardLoop(loop, maxTrips, universe);
    });
  }
  return maxTrips != nullptr;
}
