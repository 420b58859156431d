//===- Session.cpp - What the runs on one entry function share ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/engine/Session.h"

#include "checker/model/ScalarFunctions.h"

using namespace bufx;
using namespace bufx::engine;

/// Unlike what is computed, an index that is given fits its bits.
static Interval getInputRange(mlir::Type type) {
  unsigned width = getNumberWidth(type);
  return width > 1 ? Interval::signedBits(width) : Interval();
}

Term Session::makeNumber(Name name, Role role, mlir::Type type) {
  Symbol symbol = {name, role, getInputRange(type), {}};
  if (llvm::isa<mlir::FloatType>(type)) {
    llvm::SmallVector<Integer> &samples =
        floatSamples[type.getAsOpaquePointer()];
    if (samples.empty())
      for (double value : {0.0, 1.0, -1.0, 0.5, 2.0, 100.0, -100.0,
                           std::numeric_limits<double>::quiet_NaN()})
        samples.push_back(
            toNumber(mlir::FloatAttr::get(type, value)).value_or(0));
    symbol.samples = samples;
  }
  return terms.unknown(symbol);
}

mlir::TypedAttr Session::getAttribute(Integer value, mlir::Type type) {
  auto &[lastValue, lastType, attribute] = lastAttribute;
  if (value != lastValue || type != lastType)
    lastAttribute = {value, type, toAttribute(value, type)};
  return attribute;
}

const TermFunction &Session::getFunction(mlir::OpResult result) {
  const TermFunction *&known = functionsByResult[result];
  if (known)
    return *known;
  const TermFunction *&shared = functionsByKey[{getSignature(result.getOwner()),
                                                result.getResultNumber()}];
  if (!shared)
    shared = &functions.emplace_back(
        TermFunction{getInputRange(result.getType()),
                     [this, result](llvm::ArrayRef<Integer> operands) {
                       budget.spend(30);
                       return foldScalar(result, operands);
                     }});
  return *(known = shared);
}

bool Session::isLocal(Variable variable, Name context) const {
  const Formulas::VariableInfo &info = formulas.getInfo(variable);
  if (!info.atom)
    return names.isWithin(info.tag, context);
  return llvm::any_of(info.unknowns,
                      [&](Term unknown) { return isLocal(unknown, context); });
}

bool Session::isLocal(Term term, Name context) const {
  if (term->operands.empty())
    return term->symbol && names.isWithin(term->symbol->tag, context);
  llvm::SmallSetVector<Term, 4> unknowns;
  collectUnknowns(term, unknowns);
  return llvm::any_of(unknowns,
                      [&](Term unknown) { return isLocal(unknown, context); });
}

llvm::ArrayRef<Variable> Session::getObservedAtoms(Term unknown) {
  for (Bdd comparison : std::exchange(unindexed, {}))
    for (Variable variable : comparison.getSupport())
      for (Term mentioned : formulas.getInfo(variable).unknowns)
        atomsByUnknown[mentioned].insert(variable);
  return atomsByUnknown[unknown].getArrayRef();
}
