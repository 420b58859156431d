//===- Z3Encoder.cpp - Conditions and terms in Z3 -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "solver/Z3Encoder.h"

using namespace bufx;

static constexpr unsigned resourceLimit = 1'000'000;

Z3Encoder::Z3Encoder(Formulas &formulas)
    : Z3Session(formulas.getBudget(), resourceLimit), formulas(formulas) {}

z3::expr Z3Encoder::encode(Integer value) {
  return context.int_val(toString(value).c_str());
}

z3::expr Z3Encoder::encode(Bdd condition) {
  if (condition.isConstant())
    return context.bool_val(condition.isTrue());
  if (auto found = conditions.find(condition.getId());
      found != conditions.end())
    return found->second;
  formulas.getBudget().spend(50);
  Variable variable = condition.getVariable();
  Term atom = formulas.getInfo(variable).atom;
  z3::expr test =
      atom ? encode(atom) <= 0
           : context.bool_const(("b" + std::to_string(variable)).c_str());
  z3::expr high = encode(condition.getBranch(true));
  z3::expr result = z3::ite(test, high, encode(condition.getBranch(false)));
  return conditions.emplace(condition.getId(), result).first->second;
}

z3::expr Z3Encoder::encode(Term term) {
  if (auto found = terms.find(term->id); found != terms.end())
    return found->second;
  formulas.getBudget().spend(50);
  z3::expr result = build(term);
  return terms.emplace(term->id, result).first->second;
}

void Z3Encoder::addRanges(Term term, llvm::SmallPtrSetImpl<Term> &seen,
                          z3::expr_vector &ranges) {
  if (!seen.insert(term).second)
    return;
  formulas.getBudget().spend(10);
  for (Term operand : term->operands)
    addRanges(operand, seen, ranges);
  if (term->kind != TermNode::Unknown && term->kind != TermNode::Call)
    return;
  if (term->range.low)
    ranges.push_back(encode(term) >= encode(*term->range.low));
  if (term->range.high)
    ranges.push_back(encode(term) <= encode(*term->range.high));
}

z3::expr Z3Encoder::makeQuery(Bdd condition) {
  z3::expr_vector parts(context);
  llvm::SmallPtrSet<Term, 16> seen;
  for (Variable variable : condition.getSupport())
    if (Term atom = formulas.getInfo(variable).atom)
      addRanges(atom, seen, parts);
  parts.push_back(encode(condition));
  return z3::mk_and(parts);
}

z3::expr Z3Encoder::build(Term term) {
  z3::expr_vector operands(context);
  for (Term operand : term->operands)
    operands.push_back(encode(operand));
  switch (term->kind) {
  case TermNode::Constant:
    return encode(term->value);
  case TermNode::Unknown:
    return context.int_const(("x" + std::to_string(term->id)).c_str());
  case TermNode::Sum: {
    z3::expr sum = encode(term->value);
    for (auto [index, count] : llvm::enumerate(term->coefficients))
      sum = sum + encode(count) * operands[index];
    return sum;
  }
  case TermNode::Product:
    return operands[0] * operands[1];
  case TermNode::Quotient:
    return operands[0] / operands[1];
  case TermNode::Remainder:
    return z3::mod(operands[0], operands[1]);
  case TermNode::Call: {
    z3::sort_vector domain(context);
    for (size_t i = 0; i < term->operands.size(); ++i)
      domain.push_back(context.int_sort());
    unsigned number =
        functionNumbers.try_emplace(term->function, functionNumbers.size())
            .first->second;
    return context.function(("f" + std::to_string(number)).c_str(), domain,
                            context.int_sort())(operands);
  }
  }
  llvm_unreachable("unknown kind of term");
}

bool Z3Encoder::evaluate(Bdd condition) {
  return getValue(encode(condition)).is_true();
}

std::optional<Integer> Z3Encoder::evaluate(Term term) {
  int64_t value;
  if (getValue(encode(term)).is_numeral_i64(value))
    return value;
  return std::nullopt;
}
