//===- Poison.cpp - Values that may be poison -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/kernel/Poison.h"

#include "checker/model/Promises.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

/// No interface tells of poison, but a folder gives no number for it. All ones
/// are a shift amount that is too large, and a NaN that fits no integer.
static bool mayGivePoison(const ScalarFunction &function, Term last) {
  if (hasPoisonFlags(function.op))
    return true;
  if (!function.op->getResult(0).getType().isIntOrIndex())
    return false;
  SmallVector<Integer> operands;
  for (Type type : function.op->getOperandTypes())
    operands.push_back(type.isInteger(1) ? 1 : -1);
  if (last)
    operands.back() = last->value;
  return !function.evaluate(operands);
}

void Poison::noteCall(Term call, const ScalarFunction &function,
                      Operation *op) {
  if (!function.op || call->operands.empty())
    return;
  Term last = call->operands.back();
  last = last->isConstant() ? last : nullptr;
  if (tried.insert({&function, last}).second && mayGivePoison(function, last))
    sources.try_emplace(&function, op);
}

void Poison::noteBranch(Term term, Operation *op) {
  if (!firstBranch && !sources.empty() && hasSource(term))
    firstBranch = op;
}

bool Poison::hasSource(Term term) {
  if (term->operands.empty())
    return false;
  if (auto known = haveSources.find(term); known != haveSources.end())
    return known->second;
  bool result = sources.contains(term->function) ||
                llvm::any_of(term->operands,
                             [&](Term operand) { return hasSource(operand); });
  return haveSources[term] = result;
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
  if (sources.empty() || operands == result->operands)
    return false;
  llvm::SmallSetVector<Term, 8> kept = getAtoms(result);
  return llvm::any_of(getAtoms(operands), [&](Term atom) {
    return !kept.contains(atom) &&
           (atom->kind == TermNode::Unknown ? atom->opaque : hasSource(atom));
  });
}
