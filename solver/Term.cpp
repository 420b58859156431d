//===- Term.cpp - Integer terms -------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "solver/Term.h"

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"

#include <numeric>

using namespace bufx;
using llvm::ArrayRef;
using llvm::SmallVector;
using Bound = std::optional<Integer>;

std::string bufx::toString(Integer value) {
  llvm::APInt bits(128, {uint64_t(value), uint64_t(value >> 64)});
  return llvm::toString(bits, 10, /*Signed=*/true);
}

/// `a + b * c`, unless it comes so near the limits that negating could
/// overflow.
static Bound multiplyAdd(Bound a, Bound b, Bound c) {
  constexpr Integer limit = (Integer(1) << 126) + (Integer(1) << 125);
  if (!a || !b || !c)
    return std::nullopt;
  // Multiplying with a check is a library call, which small numbers can skip.
  Integer result;
  if (*b == int64_t(*b) && *c == int64_t(*c))
    result = *b * *c;
  else if (__builtin_mul_overflow(*b, *c, &result))
    return std::nullopt;
  if (__builtin_add_overflow(*a, result, &result) || result > limit ||
      result < -limit)
    return std::nullopt;
  return result;
}

static Integer magnitude(Integer value) { return value < 0 ? -value : value; }

static Integer euclideanRemainder(Integer a, Integer b) {
  Integer rest = a % b;
  return rest < 0 ? rest + magnitude(b) : rest;
}

static Integer euclideanQuotient(Integer a, Integer b) {
  return a / b - (a % b >= 0 ? 0 : b > 0 ? 1 : -1);
}

static bool isNonNegative(Term term) {
  return term->range.low && *term->range.low >= 0;
}

void TermNode::Profile(llvm::FoldingSetNodeID &profile) const {
  // Every lookup profiles the nodes of its chain, so this reads little else.
  auto addInteger = [&](Integer integer) {
    profile.AddInteger(uint64_t(integer));
    profile.AddInteger(uint64_t(integer >> 64));
  };
  profile.AddInteger(kind);
  if (kind == Call)
    profile.AddPointer(function);
  profile.AddInteger(unsigned(operands.size()));
  for (Term operand : operands)
    profile.AddPointer(operand);
  addInteger(value);
  llvm::for_each(coefficients, addInteger);
}

/// A constant plus multiples of terms that are not sums, sorted by id.
struct Terms::LinearForm {
  Integer constant = 0;
  SmallVector<Term, 4> terms;
  SmallVector<Integer, 4> coefficients;

  LinearForm() = default;
  explicit LinearForm(Term term) { (void)add(1, term); }

  /// Adds `factor * term`; fails on overflow.
  [[nodiscard]] bool add(Integer factor, Term term) {
    if (term->kind != TermNode::Sum && !term->isConstant())
      return addLeaf(factor, 1, term);
    for (auto [leaf, count] : llvm::zip(term->operands, term->coefficients))
      if (!addLeaf(factor, count, leaf))
        return false;
    Bound sum = multiplyAdd(constant, factor, term->value);
    constant = sum.value_or(0);
    return sum.has_value();
  }

  [[nodiscard]] bool addLeaf(Integer factor, Integer count, Term leaf) {
    auto *place = llvm::lower_bound(
        terms, leaf, [](Term a, Term b) { return a->id < b->id; });
    size_t index = place - terms.begin();
    if (place == terms.end() || *place != leaf) {
      terms.insert(place, leaf);
      coefficients.insert(coefficients.begin() + index, 0);
    }
    Bound sum = multiplyAdd(coefficients[index], factor, count);
    coefficients[index] = sum.value_or(0);
    return sum.has_value();
  }

  /// Moves the multiples of a positive `divisor` out, and returns them divided.
  LinearForm extractMultiples(Integer divisor) {
    LinearForm multiples = *this;
    multiples.constant = euclideanQuotient(constant, divisor);
    constant = euclideanRemainder(constant, divisor);
    for (auto [kept, moved] : llvm::zip(coefficients, multiples.coefficients)) {
      bool divides = kept % divisor == 0;
      moved = divides ? kept / divisor : 0;
      kept = divides ? 0 : kept;
    }
    return multiples;
  }
};

Term Terms::intern(TermNode node) {
  llvm::FoldingSetNodeID profile;
  node.Profile(profile);
  void *place;
  if (Term existing = nodes.FindNodeOrInsertPos(profile, place))
    return existing;
  node.id = nodes.size() + unknowns.size() + smallConstants.size();
  node.opaque |= llvm::any_of(node.operands, [](Term t) { return t->opaque; });
  node.operands = node.operands.copy(allocator);
  node.coefficients = node.coefficients.copy(allocator);
  auto *stored = new (allocator) TermNode(node);
  nodes.InsertNode(stored, place);
  // Left to itself, the set lets chains grow long and rehashes often.
  if (nodes.size() > nodes.capacity() / 4)
    nodes.reserve(4 * nodes.capacity());
  return stored;
}

Term Terms::intern(TermNode::Kind kind, ArrayRef<Term> operands,
                   Interval range) {
  TermNode node;
  node.kind = kind;
  node.operands = operands;
  node.range = range;
  return intern(node);
}

Term Terms::constant(Integer value) {
  bool isSmall = magnitude(value) < 1 << 30;
  if (Term known = isSmall ? smallConstants.lookup(int32_t(value)) : nullptr)
    return known;
  TermNode node;
  node.value = value;
  node.range = {value, value};
  if (!isSmall)
    return intern(node);
  node.id = nodes.size() + unknowns.size() + smallConstants.size();
  return smallConstants[int32_t(value)] = new (allocator) TermNode(node);
}

Term Terms::unknown(const Symbol &symbol) {
  if (Term known = unknowns.lookup(symbol.tag))
    return known;
  TermNode node;
  node.kind = TermNode::Unknown;
  node.id = nodes.size() + unknowns.size() + smallConstants.size();
  node.opaque = symbol.role == Role::Opaque;
  node.range = symbol.range;
  node.symbol = new (allocator) Symbol(symbol);
  return unknowns[symbol.tag] = new (allocator) TermNode(node);
}

Term Terms::build(const LinearForm &form) {
  SmallVector<Term, 4> operands;
  SmallVector<Integer, 4> coefficients;
  Interval range = {form.constant, form.constant};
  for (auto [term, count] : llvm::zip(form.terms, form.coefficients)) {
    if (count == 0)
      continue;
    operands.push_back(term);
    coefficients.push_back(count);
    auto [low, high] = term->range;
    range = {multiplyAdd(range.low, count, count > 0 ? low : high),
             multiplyAdd(range.high, count, count > 0 ? high : low)};
  }
  if (operands.empty())
    return constant(form.constant);
  if (operands.size() == 1 && coefficients[0] == 1 && form.constant == 0)
    return operands[0];
  TermNode node;
  node.kind = TermNode::Sum;
  node.value = form.constant;
  node.operands = operands;
  node.coefficients = coefficients;
  node.range = range;
  return intern(node);
}

Term Terms::combine(Term a, Integer factor, Term b) {
  if (a->isConstant() && b->isConstant())
    if (Bound sum = multiplyAdd(a->value, factor, b->value))
      return constant(*sum);
  LinearForm form(a);
  if (form.add(factor, b))
    return build(form);
  return call(overflow, {a, constant(factor), b});
}

Term Terms::multiply(Term a, Term b) {
  if (b->isConstant() || (!a->isConstant() && b->id < a->id))
    std::swap(a, b);
  if (a->isConstant())
    return combine(constant(0), a->value, b);
  Interval range;
  if (isNonNegative(a) && isNonNegative(b))
    range = {0, multiplyAdd(0, a->range.high, b->range.high)};
  return intern(TermNode::Product, {a, b}, range);
}

Term Terms::quotient(Term a, Term b) {
  if (!b->isConstant() || b->value == 0)
    return intern(TermNode::Quotient, {a, b}, {});
  if (b->value < 0)
    return combine(constant(0), -1, quotient(a, constant(-b->value)));
  LinearForm form(a);
  Term whole = build(form.extractMultiples(b->value));
  Term rest = build(form);
  auto divide = [&](Bound bound) {
    return bound ? Bound(euclideanQuotient(*bound, b->value)) : std::nullopt;
  };
  Interval range = {divide(rest->range.low), divide(rest->range.high)};
  if (range.low && range.low == range.high)
    return add(whole, constant(*range.low));
  return add(whole, intern(TermNode::Quotient, {rest, b}, range));
}

Term Terms::remainder(Term a, Term b) {
  if (!b->isConstant() || b->value == 0)
    return intern(TermNode::Remainder, {a, b}, {});
  Integer modulus = magnitude(b->value);
  // A remainder by a multiple of the modulus changes nothing modulo it.
  LinearForm outer(a);
  Term unwrapped = constant(outer.constant);
  for (auto [term, count] : llvm::zip(outer.terms, outer.coefficients)) {
    bool isRedundant =
        term->kind == TermNode::Remainder && term->operands[1]->isConstant() &&
        term->operands[1]->value > 0 && term->operands[1]->value % modulus == 0;
    unwrapped =
        combine(unwrapped, count, isRedundant ? term->operands[0] : term);
  }
  LinearForm form(unwrapped);
  (void)form.extractMultiples(modulus);
  Term rest = build(form);
  for (Term candidate : {a, rest}) {
    auto [low, high] = candidate->range;
    if (low && high &&
        euclideanQuotient(*low, modulus) == euclideanQuotient(*high, modulus))
      return combine(candidate, -euclideanQuotient(*low, modulus),
                     constant(modulus));
  }
  return intern(TermNode::Remainder, {rest, constant(modulus)},
                {0, modulus - 1});
}

Term Terms::wrap(Term a, unsigned width) {
  Term half = constant(Integer(1) << (width - 1));
  return subtract(remainder(add(a, half), add(half, half)), half);
}

Term Terms::call(const TermFunction &function, ArrayRef<Term> operands) {
  bool allConstant =
      llvm::all_of(operands, [](Term term) { return term->isConstant(); });
  if (allConstant && function.evaluate)
    if (Bound value = function.evaluate(llvm::to_vector_of<Integer>(
            llvm::map_range(operands, [](Term t) { return t->value; }))))
      return constant(*value);
  TermNode node;
  node.kind = TermNode::Call;
  node.opaque = allConstant || !function.evaluate;
  node.operands = operands;
  node.range = function.range;
  node.function = &function;
  return intern(node);
}

Term Terms::rebuild(Term term, ArrayRef<Term> operands) {
  switch (term->kind) {
  case TermNode::Constant:
  case TermNode::Unknown:
    return term;
  case TermNode::Sum: {
    Term sum = constant(term->value);
    for (auto [operand, count] : llvm::zip(operands, term->coefficients))
      sum = combine(sum, count, operand);
    return sum;
  }
  case TermNode::Product:
    return multiply(operands[0], operands[1]);
  case TermNode::Quotient:
    return quotient(operands[0], operands[1]);
  case TermNode::Remainder:
    return remainder(operands[0], operands[1]);
  case TermNode::Call:
    return call(*term->function, operands);
  }
  llvm_unreachable("unknown kind of term");
}

Term Terms::substitute(Term root, llvm::function_ref<Term(Term)> map) {
  llvm::SmallDenseMap<Term, Term, 8> done;
  auto visit = [&](auto &self, Term term) -> Term {
    if (Term known = done.lookup(term))
      return known;
    SmallVector<Term, 4> operands;
    for (Term operand : term->operands)
      operands.push_back(self(self, operand));
    Term replacement = term->kind == TermNode::Unknown ? map(term) : nullptr;
    return done[term] = replacement ? replacement : rebuild(term, operands);
  };
  return visit(visit, root);
}

std::pair<Term, bool> Terms::normalizeComparison(Term term) {
  LinearForm form(term);
  bool negated = form.coefficients.front() < 0;
  Integer scale = 0;
  for (Integer count : form.coefficients)
    scale = std::gcd(scale, count);
  for (Integer &count : form.coefficients)
    count /= negated ? -scale : scale;
  // Over the integers, `x <= 0` fails exactly where `1 - x <= 0` holds.
  Integer offset = negated ? 1 - form.constant : form.constant;
  form.constant = -euclideanQuotient(-offset, scale);
  return {build(form), negated};
}

void bufx::collectUnknowns(Term root, llvm::SmallSetVector<Term, 4> &unknowns) {
  llvm::SmallPtrSet<Term, 8> seen;
  SmallVector<Term> pending = {root};
  while (!pending.empty()) {
    Term term = pending.pop_back_val();
    if (term->kind == TermNode::Unknown)
      unknowns.insert(term);
    else if (seen.insert(term).second)
      llvm::append_range(pending, llvm::reverse(term->operands));
  }
}

Bound bufx::applyOperation(Term term, ArrayRef<Integer> operands) {
  switch (term->kind) {
  case TermNode::Constant:
    return term->value;
  case TermNode::Unknown:
    return std::nullopt;
  case TermNode::Sum: {
    Bound sum = term->value;
    for (auto [operand, count] : llvm::zip(operands, term->coefficients))
      sum = multiplyAdd(sum, count, operand);
    return sum;
  }
  case TermNode::Product:
    return multiplyAdd(0, operands[0], operands[1]);
  case TermNode::Quotient:
  case TermNode::Remainder:
    if (operands[1] == 0)
      return std::nullopt;
    return term->kind == TermNode::Quotient
               ? euclideanQuotient(operands[0], operands[1])
               : euclideanRemainder(operands[0], operands[1]);
  case TermNode::Call:
    if (!term->function->evaluate)
      return std::nullopt;
    return term->function->evaluate(operands);
  }
  llvm_unreachable("unknown kind of term");
}
