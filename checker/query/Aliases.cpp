//===- Aliases.cpp - The values that may name one buffer ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/query/Aliases.h"

#include "checker/model/OpModel.h"

#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace bufx;
using namespace bufx::query;
using namespace mlir;

AliasGraph::AliasGraph(Operation *root, SymbolTableCollection &symbols)
    : symbols(symbols) {
  root->walk([&](Operation *op) { visit(op); });
}

void AliasGraph::link(Operation *user, ValueRange from, ValueRange to) {
  for (auto [source, target] : llvm::zip(from, to)) {
    if (!isBuffer(source.getType()))
      continue;
    successors[source].push_back(target);
    predecessors[target].push_back(source);
    for (OpOperand &use : user->getOpOperands())
      if (use.get() == source)
        forwarded.insert(&use);
  }
}

void AliasGraph::visitRegionBranch(Operation *op) {
  auto branch = cast<RegionBranchOpInterface>(op);
  for (RegionBranchPoint point : branch.getAllRegionBranchPoints()) {
    SmallVector<RegionSuccessor> targets;
    branch.getSuccessorRegions(point, targets);
    for (RegionSuccessor target : targets)
      link(point.isParent() ? op : point.getTerminatorPredecessorOrNull(),
           branch.getSuccessorOperands(point, target),
           target.getSuccessorInputs());
  }
}

void AliasGraph::visitCall(Operation *call, SymbolRefAttr symbol,
                           ValueRange arguments) {
  auto callee =
      symbols.lookupNearestSymbolFrom<FunctionOpInterface>(call, symbol);
  if (!callee || callee.isExternal())
    return;
  link(call, arguments, callee.getArguments());
  for (Block &block : callee.getFunctionBody())
    if (block.back().hasTrait<OpTrait::ReturnLike>())
      link(&block.back(), block.back().getOperands(), call->getResults());
}

void AliasGraph::visit(Operation *op) {
  if (auto branch = dyn_cast<BranchOpInterface>(op)) {
    for (auto [index, block] : llvm::enumerate(op->getSuccessors())) {
      SuccessorOperands operands = branch.getSuccessorOperands(index);
      link(
          op, operands.getForwardedOperands(),
          block->getArguments().drop_front(operands.getProducedOperandCount()));
    }
  }
  if (isa<RegionBranchOpInterface>(op))
    visitRegionBranch(op);
  OpModel model = describe(op);
  if (auto *effects = std::get_if<ops::Effects>(&model))
    for (auto [result, source] : effects->views)
      link(op, source, result);
  if (auto *select = std::get_if<ops::Select>(&model))
    for (Value choice : {select->onTrue, select->onFalse})
      link(op, choice, op->getResults());
  if (auto *call = std::get_if<ops::Call>(&model); call && call->symbol)
    visitCall(op, call->symbol, call->arguments);
}

static AliasGraph::Values
reach(AliasGraph::Values values,
      const DenseMap<Value, SmallVector<Value, 1>> &edges) {
  for (size_t next = 0; next < values.size(); ++next)
    values.insert_range(edges.lookup(values[next]));
  return values;
}

AliasGraph::Values AliasGraph::findOrigins(Value memref) const {
  Values origins;
  origins.insert(memref);
  origins = reach(origins, predecessors);
  origins.remove_if([&](Value value) {
    // Callers that are not in sight may pass a public function anything.
    auto function =
        dyn_cast<FunctionOpInterface>(value.getParentBlock()->getParentOp());
    bool isOpen = isa<BlockArgument>(value) && function &&
                  !function.isPrivate() &&
                  value.getParentBlock()->isEntryBlock();
    return predecessors.contains(value) && !isOpen;
  });
  return origins;
}

AliasGraph::Values AliasGraph::findAliases(const Values &origins) const {
  return reach(origins, successors);
}

bool query::isFreeing(OpOperand &use) {
  OpModel model = describe(use.getOwner());
  if (auto *free = std::get_if<ops::FreeUnlessRetained>(&model))
    return llvm::is_contained(free->buffers, use.get());
  auto *effects = std::get_if<ops::Effects>(&model);
  return effects && llvm::any_of(effects->frees, [&](const auto &free) {
           return free.buffer == use.get();
         });
}
