//===- Z3Encoder.cpp - Conditions and terms in Z3 -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "solver/Z3Encoder.h"

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/StringRef.h"

using namespace bufx;

/// Z3's own count of work for one query, and what queries cost in steps.
static constexpr unsigned resourceLimit = 1'000'000;
static constexpr unsigned stepsPerQuery = 4'000;
static constexpr unsigned stepsPerFailure = 10'000'000;

Z3Encoder::Z3Encoder(Formulas &formulas)
    : formulas(formulas), solver(context, z3::solver::simple()),
      model(context) {
  // Z3 4.8 honours neither limit reliably without the other.
  z3::params limits(context);
  limits.set("rlimit", resourceLimit);
  limits.set("timeout", unsigned(std::clamp<int64_t>(
                            formulas.getBudget().getTimeLeft().count() / 2, 1,
                            std::numeric_limits<int32_t>::max())));
  solver.set(limits);
}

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
  if (term->kind == TermNode::Unknown || term->kind == TermNode::Call) {
    if (term->range.low)
      solver.add(result >= encode(*term->range.low));
    if (term->range.high)
      solver.add(result <= encode(*term->range.high));
  }
  return terms.emplace(term->id, result).first->second;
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

z3::check_result Z3Encoder::check(const z3::expr &query) {
  formulas.getBudget().spend(stepsPerQuery);
  z3::check_result result = z3::unknown;
  solver.push();
  try {
    solver.add(query);
    result = solver.check();
    if (result == z3::sat)
      model = solver.get_model();
  } catch (const z3::exception &) {
    // Z3 reports some exhausted limits as errors.
    result = z3::unknown;
  }
  solver.pop();
  if (result == z3::unknown)
    formulas.getBudget().spend(stepsPerFailure);
  return result;
}

bool Z3Encoder::evaluate(Bdd condition) {
  return model.eval(encode(condition), /*model_completion=*/true).is_true();
}

std::optional<Integer> Z3Encoder::evaluate(Term term) {
  int64_t value;
  if (model.eval(encode(term), /*model_completion=*/true).is_numeral_i64(value))
    return value;
  return std::nullopt;
}
