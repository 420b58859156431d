//===- Essentials.cpp - A program apart from its frees --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/repair/Essentials.h"

#include "checker/model/Control.h"

#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace bufx;
using namespace bufx::repair;
using namespace mlir;

/// Whether the memref is one flag on the stack that is only loaded and stored.
static bool isFlagCell(Value memref, Flows &flows) {
  auto type = dyn_cast<MemRefType>(memref.getType());
  if (!type || type.getRank() != 0 || !type.getElementType().isInteger(1))
    return false;
  Definition definition = flows.getDefinition(memref);
  return definition.kind == Definition::Made &&
         definition.storage == Storage::Stack &&
         llvm::all_of(memref.getUsers(), [&](Operation *user) {
           OpModel model = describe(user);
           auto *store = std::get_if<ops::Store>(&model);
           return store ? store->value != memref
                        : std::holds_alternative<ops::Load>(model);
         });
}

bool Essentials::hasOwnEffect(Operation *op) {
  if (mayNotEnd(op) || isUnreachable(op))
    return true;
  if (op->hasTrait<OpTrait::IsTerminator>())
    return !isMemoryEffectFree(op);
  if (op->getNumRegions() != 0)
    return !forwardsValues(op) ||
           !op->hasTrait<OpTrait::HasRecursiveMemoryEffects>() ||
           getScheduling(op).token;
  auto isCell = [&](Value value) { return isFlagCell(value, flows); };
  return !isMemoryEffectFree(op) && !flows.getPlainFree(op) &&
         !std::holds_alternative<ops::FreeUnlessRetained>(describe(op)) &&
         llvm::none_of(op->getOperands(), isCell) &&
         llvm::none_of(op->getResults(), isCell);
}

Essentials::Essentials(Flows &flows) : flows(flows) {
  flows.getRoot()->walk([&](Operation *op) {
    if (isa<SymbolOpInterface>(op) || hasOwnEffect(op))
      keep(op);
  });
  while (!pending.empty())
    keepDefinition(pending.pop_back_val());
}

void Essentials::keep(Operation *op) {
  if (!op || !ops.insert(op).second)
    return;
  keep(op->getParentOp());
  for (Region &region : op->getRegions())
    for (Block &block : region)
      if (block.mightHaveTerminator())
        keep(&block.back());

  // A flag that is passed on, or a retained value, counts only if the value
  // that it decides does.
  OpModel model = describe(op);
  auto *list = std::get_if<ops::FreeUnlessRetained>(&model);
  for (OpOperand &operand :
       op->getOpOperands().drop_back(list ? list->retained.size() : 0))
    if (!operand.get().getType().isInteger(1) ||
        flows.getReceivers(operand).empty())
      keep(operand);
}

void Essentials::keep(OpOperand &operand) {
  operands.insert(&operand);
  if (values.insert(operand.get()).second)
    pending.push_back(operand.get());
}

void Essentials::keepDefinition(Value value) {
  for (OpOperand *sender : flows.getSenders(value))
    keep(*sender);
  if (isFlagCell(value, flows))
    for (Operation *user : value.getUsers())
      keep(user);
  auto result = dyn_cast<OpResult>(value);
  if (!result)
    return;
  Operation *op = result.getOwner();
  keep(op);
  if (std::holds_alternative<ops::FreeUnlessRetained>(describe(op)))
    keep(op->getOpOperands().take_back(
        op->getNumResults())[result.getResultNumber()]);
}

//===----------------------------------------------------------------------===//
// Comparison
//===----------------------------------------------------------------------===//

/// The essential parts of a module in order, and what they refer to.
struct Essentials::Outline {
  /// Names, attributes and types, with a null at the end of each op and region.
  std::vector<const void *> words;
  std::vector<Value> usedValues;
  std::vector<Block *> usedBlocks;
  DenseMap<Value, size_t> valuePlaces;
  DenseMap<Block *, size_t> blockPlaces;
  AttrTypeReplacer normalizer;

  Outline() {
    // Each parse makes these anew.
    normalizer.addReplacement(
        [](DistinctAttr attribute) { return attribute.getReferencedAttr(); });
    normalizer.addReplacement([](DenseResourceElementsAttr attribute) {
      AsmResourceBlob *blob = attribute.getRawHandle().getBlob();
      ArrayRef<char> data = blob ? blob->getData() : ArrayRef<char>();
      Builder builder(attribute.getContext());
      return builder.getArrayAttr(
          {TypeAttr::get(attribute.getType()),
           builder.getI64IntegerAttr(llvm::hash_value(data))});
    });
  }

  void define(Value value) {
    valuePlaces[value] = words.size();
    words.push_back(value.getType().getAsOpaquePointer());
  }
};

/// Whether the block lies on one edge, and only passes its arguments on.
bool Essentials::isDetour(Block *block) const {
  if (!block->hasOneUse() || block->getNumSuccessors() != 1)
    return false;
  Operation *branch = &block->back();
  auto isOther = [&](Operation *op) { return op != branch && contains(op); };
  return isa<BranchOpInterface>(branch) && isMemoryEffectFree(branch) &&
         branch->getAttrs().empty() &&
         llvm::equal(branch->getOperands(), block->getArguments()) &&
         llvm::none_of(llvm::make_pointer_range(*block), isOther) &&
         llvm::none_of(block->getArguments(), [&](Value argument) {
           return llvm::any_of(argument.getUsers(), isOther);
         });
}

void Essentials::outline(Operation *op, Outline &into) const {
  into.words.push_back(op->getName().getAsOpaquePointer());
  // The attributes and the results of a list of frees only count its operands.
  bool isList = std::holds_alternative<ops::FreeUnlessRetained>(describe(op));
  if (!isList)
    into.words.push_back(
        into.normalizer.replace(op->getAttrDictionary()).getAsOpaquePointer());
  if (!op->isRegistered())
    into.words.push_back(op->getPropertiesAsAttribute().getAsOpaquePointer());
  for (Value result : op->getResults())
    if (!isList || contains(result))
      into.define(result);
  for (OpOperand &operand : op->getOpOperands())
    if (contains(operand) || !isList)
      into.usedValues.push_back(contains(operand) ? operand.get() : Value());
  for (Block *successor : op->getSuccessors()) {
    while (isDetour(successor))
      successor = successor->getSuccessor(0);
    into.usedBlocks.push_back(successor);
  }
  // Where one op's references end.
  into.usedValues.emplace_back();
  into.usedBlocks.emplace_back();

  for (Region &region : op->getRegions()) {
    for (Block &block : region) {
      if (isDetour(&block))
        continue;
      into.blockPlaces[&block] = into.words.size();
      for (Value argument : block.getArguments())
        into.define(argument);
      for (Operation &nested : block)
        if (contains(&nested))
          outline(&nested, into);
    }
    into.words.emplace_back();
  }
  into.words.emplace_back();
}

bool Essentials::isSameAs(const Essentials &other) const {
  Outline a, b;
  outline(flows.getRoot(), a);
  other.outline(other.flows.getRoot(), b);
  return a.words == b.words &&
         llvm::equal(a.usedValues, b.usedValues,
                     [&](Value x, Value y) {
                       return a.valuePlaces.lookup(x) ==
                              b.valuePlaces.lookup(y);
                     }) &&
         llvm::equal(a.usedBlocks, b.usedBlocks, [&](Block *x, Block *y) {
           return a.blockPlaces.lookup(x) == b.blockPlaces.lookup(y);
         });
}
