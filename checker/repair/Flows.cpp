//===- Flows.cpp - Where a memref comes from and goes ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/repair/Flows.h"

#include "checker/model/Control.h"
#include "checker/model/UserModels.h"

#include "llvm/ADT/SetVector.h"

using namespace bufx;
using namespace bufx::repair;
using namespace mlir;

Operation *repair::getFunction(Operation *op) {
  return op->getParentWithTrait<OpTrait::IsIsolatedFromAbove>();
}

Operation *repair::getFunction(Value value) {
  Operation *op = value.getParentBlock()->getParentOp();
  return op->hasTrait<OpTrait::IsIsolatedFromAbove>() ? op : getFunction(op);
}

SmallVector<Operation *, 1> repair::findBackgroundWork(OpOperand &use) {
  SmallVector<Operation *, 1> starts;
  Operation *scope = use.get().getParentBlock()->getParentOp();
  for (Operation *op = use.getOwner(); op != scope; op = op->getParentOp())
    if (startsTransfer(op) || getScheduling(op).token)
      starts.push_back(op);
  return starts;
}

bool Flows::precedes(Value earlier, Value later) {
  if (Operation *op = later.getDefiningOp())
    return isVisible(earlier, op);
  Block *block = later.getParentBlock();
  return block != earlier.getParentBlock() && !block->empty() &&
         isVisible(earlier, &block->front());
}

//===----------------------------------------------------------------------===//
// Control flow
//===----------------------------------------------------------------------===//

const Flows::RegionEdges *Flows::getRegionEdges(Operation *op) {
  if (!forwardsValues(op))
    return nullptr;
  auto [entry, isNew] = regionEdges.try_emplace(op);
  RegionEdges &edges = entry->second;
  if (!isNew)
    return &edges;
  auto branch = cast<RegionBranchOpInterface>(op);
  RegionBranchSuccessorMapping receivers;
  branch.getSuccessorOperandInputMapping(receivers);
  // The map has no order, but a repair must be the same in every run.
  for (RegionBranchPoint point : branch.getAllRegionBranchPoints()) {
    Operation *sender =
        point.isParent() ? op : point.getTerminatorPredecessorOrNull();
    for (OpOperand &operand : sender->getOpOperands())
      for (Value receiver : receivers.lookup(&operand)) {
        edges.receivers[&operand].push_back(receiver);
        edges.senders[receiver].push_back(&operand);
      }
  }
  return &edges;
}

SmallVector<Value, 2> Flows::getReceivers(OpOperand &operand) {
  Operation *op = operand.getOwner();
  if (auto branch = dyn_cast<BranchOpInterface>(op)) {
    if (auto argument =
            branch.getSuccessorBlockArgument(operand.getOperandNumber()))
      return {*argument};
    return {};
  }
  const RegionEdges *edges = getRegionEdges(
      op->hasTrait<OpTrait::IsTerminator>() ? op->getParentOp() : op);
  return edges ? llvm::to_vector<2>(edges->receivers.lookup(&operand))
               : SmallVector<Value, 2>();
}

SmallVector<OpOperand *, 2> Flows::getSenders(Value value) {
  SmallVector<OpOperand *, 2> senders;
  auto argument = dyn_cast<BlockArgument>(value);
  if (!argument || argument.getOwner()->isEntryBlock()) {
    const RegionEdges *edges = getRegionEdges(
        argument ? argument.getOwner()->getParentOp() : value.getDefiningOp());
    return edges ? edges->senders.lookup(value) : senders;
  }
  for (BlockOperand &edge : argument.getOwner()->getUses()) {
    auto branch = dyn_cast<BranchOpInterface>(edge.getOwner());
    if (!branch)
      return {};
    SuccessorOperands operands =
        branch.getSuccessorOperands(edge.getOperandNumber());
    if (operands.isOperandProduced(argument.getArgNumber()))
      return {};
    senders.push_back(&branch->getOpOperand(
        operands.getOperandIndex(argument.getArgNumber())));
  }
  return senders;
}

//===----------------------------------------------------------------------===//
// Calls
//===----------------------------------------------------------------------===//

FunctionOpInterface Flows::getCallee(Operation *op) {
  OpModel model = isa<CallOpInterface>(op) ? bufx::describe(op) : OpModel();
  auto *call = std::get_if<ops::Call>(&model);
  if (!call || !call->symbol)
    return {};
  auto callee = dyn_cast_if_present<FunctionOpInterface>(symbols.lookupSymbolIn(
      op->getParentWithTrait<OpTrait::SymbolTable>(), call->symbol));
  bool fits = callee && !callee.isExternal() &&
              callee.getArgumentTypes() == op->getOperandTypes() &&
              callee.getResultTypes() == op->getResultTypes();
  return fits ? callee : FunctionOpInterface();
}

SmallVector<Operation *> Flows::getCallers(Operation *function) {
  // Resolving every call would take longer than the rest of a small repair.
  if (!callsByName) {
    callsByName.emplace();
    root->walk([&](CallOpInterface call) {
      if (auto symbol = dyn_cast<SymbolRefAttr>(call.getCallableForCallee()))
        (*callsByName)[symbol.getLeafReference()].push_back(call);
    });
  }
  auto found = callsByName->find(
      function->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName()));
  if (found == callsByName->end())
    return {};
  return llvm::filter_to_vector(found->second, [&](Operation *call) {
    return getCallee(call) == function;
  });
}

bool Flows::onlyBorrows(BlockArgument parameter) {
  // Within a recursion the answer is no, which only makes families larger.
  if (auto [known, isNew] = borrowed.try_emplace(parameter, false); !isNew)
    return known->second;
  llvm::SetVector<Value> holders;
  holders.insert(parameter);
  for (size_t next = 0; next < holders.size(); ++next) {
    for (OpOperand &operand : holders[next].getUses()) {
      Use use = getUse(operand);
      if (use.kind > Use::Forward || !findBackgroundWork(operand).empty())
        return false;
      holders.insert_range(use.receivers);
    }
  }
  return borrowed[parameter] = true;
}

OpModel Flows::describe(Operation *op) {
  std::optional<ops::Call> call = getExternalCall(op, symbols);
  if (!call)
    return bufx::describe(op);
  static const OpBehaviour convention;
  const OpBehaviour *behaviour = findFunctionModel(call->symbol);
  return applyFunctionModel(behaviour ? *behaviour : convention,
                            call->arguments, op->getResults());
}

std::optional<ops::Effects::Free> Flows::getPlainFree(Operation *op) {
  if (op->getNumResults() != 0 || op->getNumRegions() != 0 ||
      !getScheduling(op).dependencies.empty())
    return std::nullopt;
  OpModel model = describe(op);
  auto *effects = std::get_if<ops::Effects>(&model);
  if (!effects || effects->frees.size() != 1 || !effects->accesses.empty())
    return std::nullopt;
  return effects->frees.front();
}

//===----------------------------------------------------------------------===//
// Uses and definitions
//===----------------------------------------------------------------------===//

Use Flows::getCallUse(OpOperand &operand, FunctionOpInterface callee) {
  BlockArgument parameter = callee.getArgument(operand.getOperandNumber());
  return onlyBorrows(parameter) ? Use() : Use{Use::Call, {parameter}};
}

Use Flows::getTerminatorUse(OpOperand &operand) {
  Operation *op = operand.getOwner();
  if (op->hasSuccessors() || !isa<FunctionOpInterface>(op->getParentOp()))
    return {Use::Hide, {}};
  Use use{Use::Return, {}};
  for (Operation *call : getCallers(op->getParentOp()))
    use.receivers.push_back(call->getResult(operand.getOperandNumber()));
  return use;
}

Use Flows::getUse(OpOperand &operand) {
  Operation *op = operand.getOwner();
  if (SmallVector<Value, 2> receivers = getReceivers(operand);
      !receivers.empty())
    return llvm::all_of(ValueRange(receivers).getTypes(), isBuffer)
               ? Use{Use::Forward, receivers}
               : Use{Use::Hide, {}};
  if (op->hasTrait<OpTrait::IsTerminator>())
    return getTerminatorUse(operand);
  if (FunctionOpInterface callee = getCallee(op))
    return getCallUse(operand, callee);

  Value memref = operand.get();
  OpModel model = describe(op);
  if (auto *list = std::get_if<ops::FreeUnlessRetained>(&model))
    return {operand.getOperandNumber() < list->buffers.size() ? Use::Free
                                                              : Use::Borrow,
            {}};
  if (std::holds_alternative<ops::Select>(model))
    return {Use::Rename, {op->getResult(0)}};
  if (auto *store = std::get_if<ops::Store>(&model);
      store && isBuffer(store->value.getType()))
    return {Use::Hide, {store->cell.buffer, store->value}};
  if (std::holds_alternative<ops::Load>(model) &&
      isBuffer(op->getResult(0).getType()))
    return {Use::Hide, {op->getResult(0)}};
  auto *effects = std::get_if<ops::Effects>(&model);
  if (!effects)
    return {std::holds_alternative<ops::Unknown>(model) ||
                    std::holds_alternative<ops::Call>(model)
                ? Use::Hide
                : Use::Borrow,
            {}};

  Use use;
  for (auto [result, source] : effects->views)
    if (source == memref)
      use.receivers.push_back(result);
  use.kind = use.receivers.empty() ? Use::Borrow : Use::Rename;
  if (llvm::none_of(effects->frees,
                    [&](const auto &free) { return free.buffer == memref; }))
    return use;
  for (const ops::Effects::Allocation &successor : effects->allocations)
    use.receivers.push_back(successor.result);
  use.kind = getPlainFree(op) ? Use::Free : Use::Hide;
  return use;
}

Definition Flows::getArgumentDefinition(BlockArgument argument) {
  Operation *function = argument.getOwner()->getParentOp();
  if (isScratchArgument(argument))
    return {Definition::Made, {}, Storage::Stack, {}};
  if (!isa<FunctionOpInterface>(function) ||
      !argument.getOwner()->isEntryBlock())
    return {};
  Definition definition{Definition::Parameter, {}, {}, {}};
  if (!onlyBorrows(argument))
    for (Operation *call : getCallers(function))
      definition.sources.push_back(call->getOperand(argument.getArgNumber()));
  return definition;
}

Definition Flows::getDefinition(Value memref) {
  Definition definition;
  for (OpOperand *sender : getSenders(memref)) {
    if (!isBuffer(sender->get().getType()))
      return {};
    definition.kind = Definition::Merge;
    definition.sources.push_back(sender->get());
  }
  if (definition.kind == Definition::Merge)
    return definition;
  if (auto argument = dyn_cast<BlockArgument>(memref))
    return getArgumentDefinition(argument);

  Operation *op = memref.getDefiningOp();
  if (FunctionOpInterface callee = getCallee(op)) {
    definition.kind = Definition::Returned;
    for (Block &block : callee.getFunctionBody())
      if (Operation *last = &block.back();
          !last->hasSuccessors() && !isUnreachable(last))
        definition.sources.push_back(
            last->getOperand(cast<OpResult>(memref).getResultNumber()));
    return definition;
  }
  OpModel model = describe(op);
  if (auto *select = std::get_if<ops::Select>(&model))
    return {Definition::Select, {select->onTrue, select->onFalse}, {}, {}};
  if (auto *load = std::get_if<ops::Load>(&model))
    return {Definition::Hidden, {load->cell.buffer}, {}, {}};
  if (std::holds_alternative<ops::GlobalReference>(model))
    return {Definition::Made, {}, Storage::Global, {}};
  auto *effects = std::get_if<ops::Effects>(&model);
  if (!effects)
    return {};
  for (auto [result, source] : effects->views)
    if (result == memref)
      return {Definition::View, {source}, {}, {}};
  for (const ops::Effects::Free &predecessor : effects->frees)
    definition.sources.push_back(predecessor.buffer);
  for (auto [result, storage, allocator] : effects->allocations)
    if (result == memref)
      return {Definition::Made, definition.sources, storage,
              allocator.empty() ? StringRef(defaultAllocator) : allocator};
  return {};
}

Value Flows::getViewed(Value memref) {
  // In unreachable code a view may be its own source.
  while (isReachable(memref.getParentBlock())) {
    Definition definition = getDefinition(memref);
    if (definition.kind != Definition::View)
      break;
    memref = definition.sources.front();
  }
  return memref;
}

SmallVector<OpOperand *> Flows::getUsesOfAllNames(Value memref) {
  SmallVector<OpOperand *> uses;
  llvm::SetVector<Value> names;
  names.insert(memref);
  for (size_t next = 0; next < names.size(); ++next) {
    for (OpOperand &operand : names[next].getUses()) {
      uses.push_back(&operand);
      if (Use use = getUse(operand); use.kind == Use::Rename)
        names.insert_range(use.receivers);
    }
  }
  return uses;
}
