//===- Edits.cpp - The steps of a repair ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/repair/Edits.h"

#include "checker/model/Control.h"

#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace bufx;
using namespace bufx::repair;
using namespace mlir;

Point Point::atEnd(Block *block) {
  if (block->empty())
    return atStart(block);
  Operation *last = &block->back();
  return last->hasTrait<OpTrait::IsTerminator>() ? before(last) : after(last);
}

Point Point::on(BlockOperand &edge) {
  Operation *branch = edge.getOwner();
  if (branch->getNumSuccessors() == 1)
    return before(branch);
  if (edge.get()->hasOneUse())
    return atStart(edge.get());
  return {branch->getBlock(), branch->getPrevNode(), &edge};
}

Operation *Point::getNext() const {
  if (previous)
    return previous->getNextNode();
  return block->empty() ? nullptr : &block->front();
}

static unsigned getSize(Condition condition) {
  return condition.flag ? 2 + 2 * condition.isNegated : 0;
}

static unsigned getSize(const Edit &edit) {
  if (auto *insert = std::get_if<edits::Insert>(&edit))
    return 1 + 2 * bool(insert->point.edge) + insert->isPartial +
           (insert->condition.flag ? getSize(insert->condition)
                                   : 2 * insert->isConditional()) +
           3 * (insert->spared.size() + insert->sparedGlobals.size());
  if (auto *remove = std::get_if<edits::Remove>(&edit))
    return remove->isLeftover ? 0 : 1;
  if (auto *guard = std::get_if<edits::Guard>(&edit))
    return 1 + getSize(guard->condition);
  return 2;
}

unsigned repair::getSize(const Repair &repair) {
  unsigned size = 0;
  for (const Edit &edit : repair)
    size += ::getSize(edit);
  return size;
}

void repair::addLeftovers(llvm::SetVector<Operation *> &gone,
                          bool takesOperands) {
  auto isGone = [&](Operation *op) { return gone.contains(op); };
  auto isEmptied = [&](Region &region) {
    return llvm::all_of(region.getOps(), [&](Operation &op) {
      return isGone(&op) ||
             (op.hasTrait<OpTrait::ReturnLike>() && op.getNumOperands() == 0);
    });
  };
  for (size_t next = 0; next < gone.size(); ++next) {
    Operation *op = gone[next], *parent = op->getParentOp();
    if (forwardsValues(parent) && parent->getNumResults() == 0 &&
        !mayNotEnd(parent) && llvm::all_of(parent->getRegions(), isEmptied))
      gone.insert(parent);
    if (!takesOperands)
      continue;
    // Constants stay, since other edits may need them.
    for (Value operand : op->getOperands())
      if (Operation *feeder = operand.getDefiningOp();
          feeder && feeder->getNumOperands() != 0 &&
          feeder->getNumRegions() == 0 && isMemoryEffectFree(feeder) &&
          llvm::all_of(feeder->getUsers(), isGone))
        gone.insert(feeder);
  }
}
