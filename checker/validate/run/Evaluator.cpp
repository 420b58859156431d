//===- Evaluator.cpp - The values of terms --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/run/Evaluator.h"

#include "mlir/IR/OpDefinition.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

Evaluator::Evaluator(Universe &universe, bool isSymbolic)
    : universe(universe), terms(universe.terms), isSymbolic(isSymbolic) {}

Datum Evaluator::evaluate(Term term) {
  if (term->isConstant())
    return {term->value};
  if (Entry &entry = getEntry(term);
      term->kind == TermNode::Unknown || entry.version == version)
    return entry.value;
  Datum value = compute(term);
  entries[term->id] = {value, version};
  return value;
}

/// Notes in `result` what may come of a zero whose sign is open.
static void followOpenZeros(const ScalarFunction &function,
                            ArrayRef<Datum> operands, Datum &result) {
  auto type = dyn_cast<FloatType>(function.op->getResult(0).getType());
  Datum open = result;
  open.openZeroWidth = type ? type.getWidth() : 0;
  bool isZero = type && (open.number == 0 || open.getAlternative() == 0);
  // An extremum that has no laws may take either of two zeros.
  bool isTie = isZero && function.algebra == ScalarFunction::Plain &&
               function.op->hasTrait<OpTrait::IsCommutative>() &&
               (operands[0].number ^ operands[1].number) ==
                   (open.number ^ open.getAlternative());
  if (isZero && (function.isApproximate || isTie ||
                 llvm::any_of(operands, std::mem_fn(&Datum::openZeroWidth))))
    result = open;
  for (auto [index, operand] : llvm::enumerate(operands)) {
    if (operand.openZeroWidth == 0)
      continue;
    auto numbers =
        llvm::map_to_vector<3>(operands, std::mem_fn(&Datum::number));
    numbers[index] = operand.getAlternative();
    std::optional<Integer> other = function.evaluate(numbers);
    result.isUnknown |=
        other != result.number && other != result.getAlternative();
  }
}

/// What a choice passes over may never have been loaded.
std::optional<Datum> Evaluator::computeChoice(Term term) {
  Datum first = evaluate(term->operands[0]);
  if (!first.isNumber())
    return std::nullopt;
  if (getConnective(term) == Connective::And && first.number == 0) {
    // It may come from an op that passes poison on whatever else it gets.
    Term second = isSymbolic && universe.poison.isPossible()
                      ? evaluate(term->operands[1]).symbol
                      : nullptr;
    first.isUnknown = second && universe.poison.mayReach(second);
    return first;
  }
  Datum chosen = evaluate(term->operands[first.number != 0 ? 1 : 2]);
  chosen.isUndefined |= first.isUndefined;
  return chosen;
}

Datum Evaluator::compute(Term term) {
  Connective connective = getConnective(term);
  bool isChoice =
      connective == Connective::Select || connective == Connective::And;
  if (isChoice)
    if (std::optional<Datum> chosen = computeChoice(term))
      return *chosen;

  // An op that is not elementwise may pass over what is undefined.
  const ScalarFunction *function = universe.functions.lookup(term->function);
  bool usesAllParts =
      !isSymbolic || !function ||
      (function->op && function->op->hasTrait<OpTrait::Elementwise>());
  Datum result;
  SmallVector<Datum, 3> operands;
  SmallVector<Integer, 3> numbers;
  for (Term operand : term->operands) {
    Datum value = evaluate(operand);
    // Under an open choice, only some inputs give an undefined value.
    if (operands.empty() || !isChoice)
      result.isUndefined |= value.isUndefined && usesAllParts;
    result.isUnknown |= value.isUnknown;
    operands.push_back(value);
    if (!value.symbol)
      numbers.push_back(value.number);
  }
  if (result.isUnknown)
    return result;
  if (numbers.size() == operands.size()) {
    std::optional<Integer> number = applyOperation(term, numbers);
    if (!number && interpret)
      number = interpret(term, numbers);
    // Past this, index arithmetic would have wrapped.
    constexpr Integer limit = Integer(1) << 65;
    result.number = number.value_or(0);
    if (number && !isSymbolic && function && function->op)
      followOpenZeros(*function, operands, result);
    else if (!function && isUninterpreted(term) &&
             !universe.poison.isTest(term))
      result.isUnknown =
          llvm::any_of(operands, std::mem_fn(&Datum::openZeroWidth));
    if (number && *number < limit && *number > -limit)
      return result;
  }
  result.isUnknown = !isSymbolic;
  if (!isSymbolic)
    return result;
  Datum symbolic = computeSymbol(term, operands);
  symbolic.isUndefined = result.isUndefined;
  return symbolic;
}

Datum Evaluator::computeSymbol(Term term, ArrayRef<Datum> operands) {
  SmallVector<Term, 3> symbols = llvm::map_to_vector<3>(
      operands, [&](const Datum &operand) { return toTerm(operand); });
  Term applied = applySymbolically(term, symbols);
  Datum symbolic = Datum::of(applied);
  bool isFolded =
      !isUninterpreted(applied) || applied->function != term->function;
  symbolic.isUnknown = isFolded && universe.poison.isLost(symbols, applied);
  return symbolic;
}

Term Evaluator::applySymbolically(Term term, MutableArrayRef<Term> x) {
  if (universe.poison.isTest(term))
    return universe.poison.getDefinedness(x[0]);
  const ScalarFunction *function = universe.functions.lookup(term->function);
  if (!function || function->algebra == ScalarFunction::Plain) {
    universe.budget.spend(10);
    return terms.rebuild(term, x);
  }
  universe.budget.spend(10 + x[0]->operands.size() + x[1]->operands.size());
  Type type = function->op->getResult(0).getType();
  auto wrap = [&](Term value) {
    return type.isIndex() ? value : terms.wrap(value, getNumberWidth(type));
  };
  if (function->algebra == ScalarFunction::IntegerSum)
    return wrap(terms.add(x[0], x[1]));
  if (function->algebra == ScalarFunction::IntegerDifference)
    return wrap(terms.subtract(x[0], x[1]));
  if (function->algebra == ScalarFunction::IntegerProduct &&
      (x[0]->isConstant() || x[1]->isConstant()))
    return wrap(terms.multiply(x[0], x[1]));
  if (!function->isAssociative()) {
    if (x[1]->id < x[0]->id)
      std::swap(x[0], x[1]);
    return terms.call(*function, x);
  }

  // The function of one operand, a formal sum, stands for a bag of factors.
  const ScalarFunction &factor = universe.getFunction("factor");
  auto toBag = [&](Term value) {
    return value->function == function && value->operands.size() == 1
               ? value->operands[0]
               : terms.call(factor, value);
  };
  Term bag = terms.add(toBag(x[0]), toBag(x[1]));
  universe.budget.spend(bag->operands.size());
  return terms.call(*function, bag);
}
