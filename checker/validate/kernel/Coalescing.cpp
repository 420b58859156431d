//===- Coalescing.cpp - Splitting a loop over a product -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/kernel/Coalescing.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

/// The `x` of `max(x, 0)`, or else the term: the same wherever it is positive.
static Term unclamp(Term term, Expressions &terms) {
  Term minimum = terms.negate(term);
  if (getConnective(minimum) == Connective::Minimum)
    for (unsigned side : {0, 1})
      if (isFalse(minimum->operands[side]))
        return terms.negate(minimum->operands[1 - side]);
  return term;
}

static bool contains(Term term, ArrayRef<Term> wanted, DenseSet<Term> &seen) {
  return seen.insert(term).second &&
         (llvm::is_contained(wanted, term) ||
          llvm::any_of(term->operands, [&](Term operand) {
            return contains(operand, wanted, seen);
          }));
}

namespace {
/// A loop's counter as `row * width + column`.
class Split {
public:
  Split(Statement &loop, Term height, Term width, Universe &universe);

  bool isUseful();
  void apply();

private:
  bool walksRows(const Cell &cell);

  Statement &loop;
  Term height, width;
  Universe &universe;
  Expressions &terms;
  /// Stands for the width in the body, where signed divisions by it then fold.
  Term positive;
  TermMap assumed;
};
} // namespace

Split::Split(Statement &loop, Term height, Term width, Universe &universe)
    : loop(loop), height(height), width(width), universe(universe),
      terms(universe.terms),
      positive(universe.createUnknown(Role::Input, {1, std::nullopt})) {
  assumed[terms.less(loop.getCounter(), loop.getLimit())] = terms.flag(true);
  assumed[width] = assumed[unclamp(width, terms)] = positive;
}

bool Split::walksRows(const Cell &cell) {
  const Buffer *buffer = universe.findBuffer(cell.buffer);
  return buffer && !universe.getSubscripts(cell) &&
         llvm::is_contained(llvm::drop_begin(buffer->sizes), width) &&
         getUnknowns(cell.position).contains(loop.getCounter());
}

bool Split::isUseful() {
  Term counter = loop.getCounter();
  Term divisions[] = {terms.quotient(counter, positive),
                      terms.remainder(counter, positive)};
  DenseSet<Term> seen;
  bool helps = false, sizesBuffer = false;
  loop.walk([&](Statement &statement) {
    universe.budget.spend(10);
    helps |= statement.isAccess() && walksRows(statement.cell);
    statement.visitTerms([&](Term &term) {
      helps |= contains(universe.rewrite(term, assumed), divisions, seen);
    });
    // A buffer's own sizes cannot be rewritten.
    sizesBuffer |= statement.kind == Statement::Allocate &&
                   getUnknowns(statement.operands).contains(counter);
  });
  return helps && !sizesBuffer;
}

void Split::apply() {
  Term counter = loop.getCounter();
  Term row = universe.createUnknown(Role::Derived, {0, std::nullopt});
  Term column = universe.createUnknown(Role::Derived, {0, std::nullopt});
  Term plainWidth = unclamp(width, terms);
  TermMap split = {
      {terms.quotient(counter, positive), row},
      {terms.remainder(counter, positive), column},
      {counter, terms.add(terms.multiply(row, plainWidth), column)},
      {positive, plainWidth}};
  Statement &inner = universe.copyHead(loop);
  inner.takeBody(loop);
  universe.rewriteAll(inner, assumed);
  universe.rewriteAll(inner, split);
  loop.append(inner);
  loop.results = {row};
  loop.operands.back() = height;
  inner.results = {column};
  inner.operands.back() = width;
}

static bool trySplit(Statement &loop, Universe &universe) {
  Term limit = loop.getLimit();
  auto isNonNegative = [&](Term term) {
    return (term->range.low && *term->range.low >= 0) ||
           unclamp(term, universe.terms) != term;
  };
  // Two negative factors would make iterations, but two loops would not.
  if (!isFalse(loop.getFirst()) ||
      loop.getScale() != universe.terms.constant(1) ||
      limit->kind != TermNode::Product ||
      llvm::none_of(limit->operands, isNonNegative))
    return false;
  for (unsigned side : {1, 0}) {
    Split split(loop, limit->operands[1 - side], limit->operands[side],
                universe);
    if (split.isUseful()) {
      split.apply();
      return true;
    }
  }
  return false;
}

bool validate::splitCoalescedLoops(Statement &kernel, Universe &universe) {
  bool hasSplit = false;
  kernel.walk([&](Statement &statement) {
    while (statement.kind == Statement::Loop && trySplit(statement, universe))
      hasSplit = true;
  });
  return hasSplit;
}
