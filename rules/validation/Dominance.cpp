//===- Dominance.cpp - The dominance rule ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/validation/DifferenceWriter.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace bufx;

Finding bufx::describeDominance(mlir::OpOperand &use, const SourceMap &source) {
  std::string name = source.getName(use.get());
  Finding finding;
  finding.rule = dominanceRule.name;
  finding.position = source.locate(use.getOwner());
  finding.message = use.getOwner()->getName().getStringRef().str() + " uses " +
                    name + " where that is not defined";
  // The verifier has not vouched for any symbol's name.
  if (auto function =
          use.getOwner()->getParentOfType<mlir::FunctionOpInterface>())
    if (auto symbol = function->getAttrOfType<mlir::StringAttr>(
            mlir::SymbolTable::getSymbolAttrName()))
      finding.function = symbol.str();
  finding.notes.push_back(
      {source.locate(use.get()), name + " is defined here"});
  return finding;
}

const Rule bufx::dominanceRule = {
    "dominance", Level::Error,
    "An op stands where one of its operands is not defined yet."};
