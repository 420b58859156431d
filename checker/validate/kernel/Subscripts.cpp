//===- Subscripts.cpp - Reading subscripts out of positions ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/kernel/Subscripts.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

namespace {
/// A constant times factors that are neither sums nor products.
struct Monomial {
  Term scale;
  SmallVector<Term, 3> factors;
};
using Polynomial = SmallVector<Monomial, 4>;
} // namespace

static Polynomial multiplyOut(Term term, Universe &universe) {
  Expressions &terms = universe.terms;
  Polynomial result;
  auto add = [&](Term scale, ArrayRef<Term> a, ArrayRef<Term> b) {
    universe.budget.spend(10);
    result.push_back({scale, SmallVector<Term, 3>(a)});
    llvm::append_range(result.back().factors, b);
  };
  if (term->kind == TermNode::Product) {
    Polynomial right = multiplyOut(term->operands[1], universe);
    for (const Monomial &a : multiplyOut(term->operands[0], universe))
      for (const Monomial &b : right)
        add(terms.multiply(a.scale, b.scale), a.factors, b.factors);
  } else if (term->kind == TermNode::Sum || term->isConstant()) {
    if (term->value != 0)
      add(terms.constant(term->value), {}, {});
    for (auto [addend, count] : llvm::zip(term->operands, term->coefficients))
      for (const Monomial &part : multiplyOut(addend, universe))
        add(terms.multiply(terms.constant(count), part.scale), part.factors,
            {});
  } else {
    add(terms.constant(1), term, {});
  }
  return result;
}

/// Null unless the stride is a monomial that divides the other.
static Term divide(Monomial part, Term stride, Universe &universe) {
  Expressions &terms = universe.terms;
  Polynomial divisor = multiplyOut(stride, universe);
  if (divisor.size() != 1 ||
      !isFalse(terms.remainder(part.scale, divisor[0].scale)))
    return nullptr;
  for (Term factor : divisor[0].factors) {
    auto *found = llvm::find(part.factors, factor);
    if (found == part.factors.end())
      return nullptr;
    part.factors.erase(found);
  }
  Term quotient = terms.quotient(part.scale, divisor[0].scale);
  for (Term factor : part.factors)
    quotient = terms.multiply(quotient, factor);
  return quotient;
}

/// Gives each part of the position to the first stride that divides it.
static std::optional<SmallVector<Term, 3>>
splitPosition(Term position, const Buffer &buffer, Universe &universe) {
  Expressions &terms = universe.terms;
  SmallVector<Term, 3> subscripts(buffer.strides.size(), terms.constant(0));
  for (const Monomial &part :
       multiplyOut(terms.subtract(position, buffer.offset), universe)) {
    Term share = nullptr;
    for (auto [subscript, stride] : llvm::zip(subscripts, buffer.strides))
      if (!share && (share = divide(part, stride, universe)))
        subscript = terms.add(subscript, share);
    if (!share)
      return std::nullopt;
  }
  return subscripts;
}

static bool guessForCell(Cell &cell, Universe &universe) {
  Expressions &terms = universe.terms;
  const Buffer *buffer = universe.findBuffer(cell.buffer);
  if (!buffer || cell.type != buffer->cellType || universe.getSubscripts(cell))
    return false;
  cell.subscripts = splitPosition(cell.position, *buffer, universe);
  if (!cell.subscripts)
    return false;
  // A cell that is inside each dimension is inside the extent.
  SmallVector<Term> implied =
      getConjuncts(terms.isIndexOf(cell.position, buffer->extent));
  Term isInside = terms.flag(true);
  for (Term conjunct : getConjuncts(cell.isInside))
    if (!llvm::is_contained(implied, conjunct))
      isInside = terms.both(isInside, conjunct);
  for (auto [subscript, size] : llvm::zip(*cell.subscripts, buffer->sizes))
    isInside = terms.both(isInside, terms.isIndexOf(subscript, size));
  cell.isInside = isInside;
  return true;
}

bool validate::guessSubscripts(Statement &kernel, Universe &universe) {
  bool hasGuessed = false;
  kernel.walk([&](Statement &statement) {
    if (statement.isAccess())
      hasGuessed |= guessForCell(statement.cell, universe);
  });
  return hasGuessed;
}
