//===- Steps.cpp - Loops whose steps are parameters -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/flow/Steps.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

bool validate::hasSymbolicStep(const Statement &loop, Expressions &terms) {
  return loop.kind == Statement::Loop && !loop.getScale()->isConstant() &&
         terms.getDependence(loop.getScale()) == Dependence::Fixed;
}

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
        universe.terms.getDependence(found.base) == Dependence::Fixed &&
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

/// With a positive `u`, `k * u * i <= b + u * c` is `k * i <= c + b / u`.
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
