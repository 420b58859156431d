//===- AffineLoops.cpp - Making loops affine ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/flow/AffineLoops.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

static constexpr Integer maxChoices = 16;

static bool isFixed(Term term, Expressions &terms) {
  return terms.getDependence(term) == Dependence::Fixed;
}

/// Whether the loop's step is fixed but unknown. It is positive in the body,
/// since a requirement before the loop says so.
static bool hasSymbolicStep(const Statement &loop, Expressions &terms) {
  return loop.kind == Statement::Loop && !loop.getScale()->isConstant() &&
         isFixed(loop.getScale(), terms);
}

static void moveBody(Statement &from, Statement &to) {
  for (Statement &child : llvm::make_early_inc_range(from.body)) {
    from.body.remove(child);
    to.append(child);
  }
}

static void rewriteAll(Statement &root, TermMap &map, Universe &universe) {
  root.walk([&](Statement &statement) {
    statement.visitTerms(
        [&](Term &term) { term = universe.rewrite(term, map); });
  });
}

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
  rewriteAll(joined, map, universe);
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
  moveBody(joined, outer);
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
      !isFixed(fixed, terms) || universe.poison.mayReach(fixed) || !low ||
      !high || *high - *low >= maxChoices)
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
  rewriteAll(kernel, choices, universe);
  return true;
}

//===----------------------------------------------------------------------===//
// Dividing by steps
//===----------------------------------------------------------------------===//

namespace {
/// The term `base + step * count`.
struct Progression {
  Term base, step, count;
};
} // namespace

/// Takes the plain multiples of `step` out of `term`.
static Progression takeOut(Term step, Term term, Universe &universe) {
  Expressions &terms = universe.terms;
  universe.budget.spend();
  Term zero = terms.constant(0);
  if (term == step)
    return {zero, step, terms.constant(1)};
  if (term->kind == TermNode::Product)
    for (unsigned side : {0, 1})
      if (Progression factor = takeOut(step, term->operands[side], universe);
          factor.base == zero)
        return {zero, step,
                terms.multiply(factor.count, term->operands[1 - side])};
  if (term->kind != TermNode::Sum)
    return {term, step, zero};
  Progression sum = {terms.constant(term->value), step, zero};
  for (auto [addend, times] : llvm::zip(term->operands, term->coefficients)) {
    Progression part = takeOut(step, addend, universe);
    Term factor = terms.constant(times);
    sum.base = terms.add(sum.base, terms.multiply(factor, part.base));
    sum.count = terms.add(sum.count, terms.multiply(factor, part.count));
  }
  return sum;
}

/// A loop's step without its constant factor, which is positive too.
static Term getUnit(Term step) {
  bool isMultiple = step->kind == TermNode::Sum && step->value == 0 &&
                    step->operands.size() == 1 && step->coefficients[0] > 0;
  return isMultiple ? step->operands[0] : step;
}

/// The term as a fixed base and an affine count of one of the positive `steps`.
static std::optional<Progression>
findProgression(Term term, ArrayRef<Term> steps, Universe &universe) {
  for (Term step : steps)
    if (Progression found = takeOut(step, term, universe);
        isFixed(found.base, universe.terms) &&
        universe.terms.isAffine(found.count))
      return found;
  return std::nullopt;
}

namespace {
class Divider {
public:
  explicit Divider(Universe &universe)
      : universe(universe), terms(universe.terms) {}

  void visit(Statement &statement, SmallVector<Term, 2> steps);
  void renumberCells();

  /// Steps that need not be positive where they are used. An access that uses
  /// one then faults, so there may be none while the old kernel is visited.
  llvm::SmallSetVector<Term, 2> borrowed;
  bool hasChanged = false;

private:
  /// The subscripts in one dimension of one buffer.
  using Dimension = SmallVector<std::pair<Term *, std::optional<Progression>>>;

  Term divideCondition(Term condition, ArrayRef<Term> steps);
  void divideLoop(Statement &loop);
  void borrowSteps(Cell &cell, SmallVectorImpl<Term> &steps);

  Universe &universe;
  Expressions &terms;
  llvm::MapVector<std::pair<Term, unsigned>, Dimension> dimensions;
  /// The buffers that are also reached by position.
  DenseSet<Term> flattened;
};
} // namespace

Term Divider::divideCondition(Term condition, ArrayRef<Term> steps) {
  if (steps.empty() || terms.isAffine(condition))
    return condition;
  Term all = terms.flag(true);
  for (Term conjunct : getConjuncts(condition)) {
    if (getConnective(conjunct) == Connective::NonPositive &&
        !terms.isAffine(conjunct))
      if (auto side = findProgression(conjunct->operands[0], steps, universe))
        conjunct = terms.lessEqual(
            side->count, terms.quotient(terms.negate(side->base), side->step));
    all = terms.both(all, conjunct);
  }
  return all;
}

void Divider::divideLoop(Statement &loop) {
  Term unit = getUnit(loop.getScale()), one = terms.constant(1);
  Progression last =
      takeOut(unit, terms.subtract(loop.getLimit(), one), universe);
  loop.operands = {
      loop.getFirst(), takeOut(unit, loop.getScale(), universe).count,
      terms.add(terms.add(last.count, terms.quotient(last.base, unit)), one)};
  hasChanged = true;
}

void Divider::borrowSteps(Cell &cell, SmallVectorImpl<Term> &steps) {
  for (Term step : borrowed) {
    auto needsStep = [&](Term subscript) {
      return !terms.isAffine(subscript) &&
             !findProgression(subscript, steps, universe) &&
             findProgression(subscript, step, universe);
    };
    if (!cell.subscripts || llvm::none_of(*cell.subscripts, needsStep))
      continue;
    cell.isInside =
        terms.both(terms.less(terms.constant(0), step), cell.isInside);
    steps.push_back(step);
  }
}

void Divider::visit(Statement &statement, SmallVector<Term, 2> steps) {
  if (hasSymbolicStep(statement, terms)) {
    steps.push_back(getUnit(statement.getScale()));
    divideLoop(statement);
  }
  if (statement.kind == Statement::Guard ||
      statement.kind == Statement::Require)
    statement.operands[0] = divideCondition(statement.operands[0], steps);
  if (Cell &cell = statement.cell; cell.buffer) {
    borrowSteps(cell, steps);
    cell.isInside = divideCondition(cell.isInside, steps);
    if (!cell.subscripts)
      flattened.insert(cell.buffer);
    else
      for (auto [index, subscript] : llvm::enumerate(*cell.subscripts))
        dimensions[{cell.buffer, index}].emplace_back(
            &subscript, findProgression(subscript, steps, universe));
  }
  for (Statement &child : statement.body)
    visit(child, steps);
}

/// Cells keep their positions, and distinct ones keep distinct subscripts.
void Divider::renumberCells() {
  for (auto &[key, dimension] : dimensions) {
    const std::optional<Progression> &first = dimension[0].second;
    auto isLikeFirst = [&](const std::optional<Progression> &other) {
      return other && other->base == first->base && other->step == first->step;
    };
    if (flattened.contains(key.first) ||
        !llvm::all_of(llvm::make_second_range(dimension), isLikeFirst))
      continue;
    for (auto [subscript, progression] : dimension)
      *subscript = progression->count;
  }
}

bool validate::divideBySteps(Statement &old, Statement &next,
                             Universe &universe) {
  llvm::SmallSetVector<Term, 2> oldSteps;
  old.walk([&](Statement &loop) {
    if (hasSymbolicStep(loop, universe.terms))
      oldSteps.insert(getUnit(loop.getScale()));
  });
  Divider divider(universe);
  divider.visit(old, {});
  divider.borrowed = oldSteps;
  divider.visit(next, {});
  divider.renumberCells();
  return divider.hasChanged;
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
  moveBody(loop, guard);
  TermMap map = {{loop.getCounter(), counter}};
  rewriteAll(guard, map, universe);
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
