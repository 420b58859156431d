//===- Poison.cpp - Values that may be poison -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/kernel/Poison.h"

#include "checker/model/Promises.h"
#include "checker/model/ScalarFunctions.h"

#include "mlir/IR/OpDefinition.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

Poison::Poison(Expressions &terms, Term undefined)
    : terms(terms), undefined(undefined),
      test{{0, 1}, [](ArrayRef<Integer>) { return Integer(1); }} {}

/// No interface tells of poison, so an op that is not total is taken to give
/// it. Among elementwise ops, whose flags are known, that spares arithmetic on
/// floats and a shift by less than the width.
static bool mayGivePoison(Term call) {
  Operation *op = static_cast<const ScalarFunction *>(call->function)->op;
  if (!op || hasPoisonFlags(op) || !op->hasTrait<OpTrait::Elementwise>())
    return true;
  Type result = op->getResult(0).getType();
  Type last = op->getOperands().back().getType();
  bool isBinary = op->getNumOperands() == 2;
  if (isa<FloatType>(result) || (isBinary && isa<FloatType>(last)))
    return false;
  auto [low, high] = call->operands.back()->range;
  return !isBinary || last != result || !low || !high || *low < 0 ||
         *high >= getNumberWidth(result);
}

void Poison::noteCall(Term call, Operation *op, bool isTotal) {
  if (!call->operands.empty() &&
      (isTotal ? hasPoisonFlags(op) : mayGivePoison(call)))
    sources.try_emplace(call->function, op);
}

bool Poison::isSource(Term term) const {
  return term == undefined ||
         (sources.contains(term->function) && mayGivePoison(term));
}

bool Poison::mayReach(Term term) {
  if (term->operands.empty())
    return term->kind == TermNode::Unknown && term->opaque;
  if (auto known = reached.find(term); known != reached.end())
    return known->second;
  bool result = isSource(term) || llvm::any_of(term->operands, [&](Term part) {
                  return mayReach(part);
                });
  return reached[term] = result;
}

/// The unknowns and uninterpreted calls that terms are made of.
static llvm::SmallSetVector<Term, 8> getAtoms(ArrayRef<Term> terms) {
  llvm::SmallSetVector<Term, 8> parts(llvm::from_range, terms);
  for (size_t next = 0; next < parts.size(); ++next)
    if (!isUninterpreted(parts[next]))
      parts.insert_range(parts[next]->operands);
  parts.remove_if([](Term part) {
    return part->kind != TermNode::Unknown && !isUninterpreted(part);
  });
  return parts;
}

bool Poison::isLost(ArrayRef<Term> operands, Term result) {
  if (!isPossible() || operands == result->operands)
    return false;
  llvm::SmallSetVector<Term, 8> kept = getAtoms(result);
  return llvm::any_of(getAtoms(operands), [&](Term atom) {
    return !kept.contains(atom) && mayReach(atom);
  });
}

Term Poison::getDefinedness(Term term, TermMap &known) {
  if (!isPossible())
    return terms.flag(true);
  if (Term condition = known.lookup(term))
    return condition;
  if (isSource(term))
    return getTest(term);
  Connective connective = getConnective(term);
  bool isChoice =
      connective == Connective::Select || connective == Connective::And;
  Term all = terms.flag(true);
  for (auto [index, operand] : llvm::enumerate(term->operands)) {
    Term condition = getDefinedness(operand, known);
    // What a choice passes over may be poison.
    if (Term first = term->operands[0];
        isChoice && index != 0 && !isTrue(condition))
      condition =
          terms.implies(index == 1 ? first : terms.invert(first), condition);
    all = terms.both(all, condition);
  }
  return known[term] = all;
}
