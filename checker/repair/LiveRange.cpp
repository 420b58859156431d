//===- LiveRange.cpp - Where a value is still needed ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/repair/LiveRange.h"

using namespace bufx;
using namespace bufx::repair;
using namespace mlir;

LiveRange::LiveRange(Value value, ArrayRef<Operation *> users, Flows &flows)
    : home(value.getParentBlock()), definition(value.getDefiningOp()) {
  blocks[home] = nullptr;
  for (Operation *user : users) {
    user = value.getParentRegion()->findAncestorOpInRegion(*user);
    if (!user || !flows.isReachable(user->getBlock()) ||
        !flows.isVisible(value, user))
      continue;
    if (Operation *&last = blocks[user->getBlock()];
        !last || last->isBeforeInBlock(user))
      last = user;
  }
  // The first block is the value's own, above which it is not live.
  for (size_t next = 1; next < blocks.size(); ++next)
    for (Block *predecessor : blocks.begin()[next].first->getPredecessors())
      if (flows.isReachable(predecessor))
        blocks.try_emplace(predecessor);
}

bool LiveRange::isLiveIn(Block *block) const {
  return block != home && blocks.contains(block);
}

bool LiveRange::isLiveOut(Block *block) const {
  return llvm::any_of(block->getSuccessors(),
                      [&](Block *successor) { return isLiveIn(successor); });
}

SmallVector<LiveRange::End, 1> LiveRange::getEnds() const {
  SmallVector<End, 1> ends;
  for (auto [block, last] : blocks) {
    if (isLiveOut(block) || (last && last->hasSuccessors())) {
      for (BlockOperand &edge : block->back().getBlockOperands())
        if (!isLiveIn(edge.get()))
          ends.push_back({Point::on(edge), edge.getOwner(), &edge});
    } else if (!last) {
      ends.push_back({Point{home, definition}});
    } else if (last->hasTrait<OpTrait::IsTerminator>()) {
      ends.push_back({Point::before(last), last});
    } else {
      ends.push_back({Point::after(last)});
    }
  }
  return ends;
}

/// For a point in the value's own region.
bool LiveRange::isLiveAt(Point point) const {
  auto found = blocks.find(point.block);
  if (found == blocks.end())
    return false;
  auto isAhead = [&](Operation *op) {
    return op && (!point.previous || point.previous->isBeforeInBlock(op));
  };
  if (point.block == home && isAhead(definition))
    return false;
  return isAhead(found->second) || isLiveOut(point.block);
}

bool LiveRange::outlasts(const End &end) const {
  Region *region = home->getParent();
  if (end.point.block->getParent() == region)
    return end.edge ? isLiveIn(end.edge->get()) : isLiveAt(end.point);
  Operation *around =
      region->findAncestorOpInRegion(*end.point.block->getParentOp());
  return around && isLiveAt(Point::before(around));
}

//===----------------------------------------------------------------------===//
// Work in flight
//===----------------------------------------------------------------------===//

/// Adds the ops that use a token, or any token that comes after it.
static void addAwaiters(Value token, Flows &flows,
                        SmallVectorImpl<Operation *> &waits) {
  llvm::SetVector<Value> tokens;
  tokens.insert(token);
  for (size_t next = 0; next < tokens.size(); ++next) {
    for (OpOperand &use : tokens[next].getUses()) {
      Operation *user = use.getOwner();
      waits.push_back(user);
      if (Value later = getScheduling(user).token)
        tokens.insert(later);
      else
        tokens.insert_range(flows.getReceivers(use));
      OpModel model = describe(user);
      if (auto *addition = std::get_if<ops::AddToGroup>(&model))
        tokens.insert(addition->group);
    }
  }
}

/// The first op after `start`, in its block, that is sure to wait for it.
static Operation *findNextWait(Operation *start, ArrayRef<Operation *> waits) {
  Operation *first = nullptr;
  for (Operation *wait : waits)
    if (wait->getBlock() == start->getBlock() && start->isBeforeInBlock(wait) &&
        (!first || wait->isBeforeInBlock(first)))
      first = wait;
  return first;
}

static void addTransferWaits(Operation *start, const CellReference &tag,
                             SmallVectorImpl<Operation *> &waits) {
  SmallVector<Operation *> all, exact;
  for (Operation *user : tag.buffer.getUsers()) {
    OpModel model = describe(user);
    auto *wait = std::get_if<ops::WaitTransfer>(&model);
    if (!wait)
      continue;
    all.push_back(user);
    if (wait->tag.map == tag.map &&
        llvm::equal(wait->tag.operands, tag.operands))
      exact.push_back(user);
  }
  if (Operation *wait = findNextWait(start, exact))
    waits.push_back(wait);
  else
    waits.append(all);
}

SmallVector<Operation *, 0> repair::findWaits(OpOperand &use, Flows &flows) {
  SmallVector<Operation *, 0> waits;
  Operation *user = use.getOwner();
  if (startsTransfer(user))
    addTransferWaits(user, std::get<ops::StartTransfer>(describe(user)).tag,
                     waits);
  for (Operation *scope = use.get().getParentBlock()->getParentOp();
       user != scope; user = user->getParentOp()) {
    Value token = getScheduling(user).token;
    if (!token)
      continue;
    auto blocking = llvm::filter_to_vector(token.getUsers(), [](Operation *op) {
      Scheduling scheduling = getScheduling(op);
      return std::holds_alternative<ops::Await>(describe(op)) ||
             (!scheduling.dependencies.empty() && !scheduling.token);
    });
    if (Operation *wait = findNextWait(user, blocking))
      waits.push_back(wait);
    else
      addAwaiters(token, flows, waits);
  }
  return waits;
}
