//===- ModelCheck.cpp - Holding users' models against the IR --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/ModelCheck.h"

#include "checker/model/UserModels.h"

using namespace bufx;
using namespace mlir;

/// One config file serves a whole pipeline, whose ops get buffers only late.
static bool isOnTensors(Operation *op) {
  return !takesOrGivesBuffer(op) &&
         (llvm::any_of(op->getOperandTypes(), llvm::IsaPred<TensorType>) ||
          llvm::any_of(op->getResultTypes(), llvm::IsaPred<TensorType>));
}

LogicalResult bufx::checkModels(Operation *root, const SourceMap &source,
                                FileReport &report) {
  if (!hasUserModels(*root->getContext()))
    return success();
  llvm::SmallPtrSet<const OpBehaviour *, 8> used, rejected;
  auto check = [&](const OpBehaviour &behaviour, const Twine &name,
                   Operation *op, ValueRange operands) {
    if (isOnTensors(op))
      return;
    FileLineColLoc origin = behaviour.origin;
    if (used.insert(&behaviour).second)
      report.assume(origin ? "The models in " + origin.getFilename().str() +
                                 " are true."
                           : "The models that the host registered are true.");
    std::optional<std::string> misfit =
        findMisfit(behaviour, operands, op->getResults());
    if (!misfit || !rejected.insert(&behaviour).second)
      return;
    Position position = origin ? Position{origin.getFilename().str(),
                                          origin.getLine(), origin.getColumn()}
                               : source.locate(op);
    report.reject(position, "the model does not fit " + name + ": " + *misfit)
        .notes.push_back({source.locate(op), "it applies here"});
  };

  SymbolTableCollection symbols;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (const OpBehaviour *behaviour = findOpModel(op))
      check(*behaviour, op->getName().getStringRef(), op, op->getOperands());
    else if (std::optional<ops::Call> call = getExternalCall(op, symbols))
      if (const OpBehaviour *behaviour = findFunctionModel(call->symbol))
        check(*behaviour, "@" + call->symbol.getLeafReference().getValue(), op,
              call->arguments);
  });
  return success(rejected.empty());
}
