//===- Kernel.cpp - A function as loops, guards and accesses --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/kernel/Kernel.h"

using namespace bufx;
using namespace bufx::validate;

void Statement::takeBody(Statement &other) {
  for (Statement &child : other.body)
    child.parent = this;
  body.splice(body.end(), other.body);
}

bool Statement::contains(const Statement &other) const {
  const Statement *ancestor = &other;
  while (ancestor && ancestor != this)
    ancestor = ancestor->parent;
  return ancestor != nullptr;
}

unsigned Statement::count(Kind wanted) const {
  unsigned total = kind == wanted;
  for (const Statement &child : body)
    total += child.count(wanted);
  return total;
}

void Statement::walk(llvm::function_ref<void(Statement &)> visit) {
  visit(*this);
  for (Statement &child : body)
    child.walk(visit);
}

void Statement::visitTerms(llvm::function_ref<void(Term &)> visit) {
  llvm::for_each(operands, visit);
  if (!cell.buffer)
    return;
  visit(cell.buffer);
  visit(cell.position);
  visit(cell.isInside);
  if (cell.subscripts)
    llvm::for_each(*cell.subscripts, visit);
}

Term validate::getBodyCondition(const Statement &statement,
                                Expressions &terms) {
  if (statement.kind == Statement::Guard)
    return statement.operands[0];
  if (statement.kind != Statement::Loop)
    return terms.flag(true);
  Term counter = statement.getCounter();
  return terms.both(terms.lessEqual(statement.getFirst(), counter),
                    terms.less(terms.multiply(statement.getScale(), counter),
                               statement.getLimit()));
}

Term validate::getContext(const Statement &statement, const Statement *outer,
                          Expressions &terms) {
  Term context = terms.flag(true);
  for (Statement *around = statement.parent; around != outer;
       around = around->parent)
    context = terms.both(context, getBodyCondition(*around, terms));
  return context;
}

std::optional<Integer> validate::estimateSteps(const Statement &statement,
                                               Expressions &terms) {
  constexpr Integer plenty = Integer(1) << 60;
  Integer steps = 1;
  for (const Statement &child : statement.body) {
    std::optional<Integer> inner = estimateSteps(child, terms);
    if (!inner)
      return std::nullopt;
    steps = std::min(steps + *inner, plenty);
  }
  if (statement.kind != Statement::Loop)
    return steps;
  auto [low, high] = statement.getCounter()->range;
  std::optional<Integer> trips;
  if (statement.getScale() == terms.constant(1))
    trips =
        terms.subtract(statement.getLimit(), statement.getFirst())->range.high;
  if (!trips && low && high)
    trips = *high - *low + 1;
  if (!trips)
    return std::nullopt;
  return std::min(steps * std::clamp<Integer>(*trips, 1, plenty), plenty);
}
