//===- LiveRange.cpp - Where a value is still needed ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/repair/LiveRange.h"

#include "checker/model/Pointers.h"

#include "mlir/IR/BuiltinDialect.h"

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
// Uses that do not name the buffer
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
                             Flows &flows,
                             SmallVectorImpl<Operation *> &waits) {
  SmallVector<Operation *> all, exact;
  for (OpOperand *use : flows.getUsesOfAllNames(flows.getViewed(tag.buffer))) {
    OpModel model = describe(use->getOwner());
    auto *wait = std::get_if<ops::WaitTransfer>(&model);
    if (!wait)
      continue;
    all.push_back(use->getOwner());
    if (wait->tag.buffer == tag.buffer && wait->tag.map == tag.map &&
        llvm::equal(wait->tag.operands, tag.operands))
      exact.push_back(use->getOwner());
  }
  if (Operation *wait = findNextWait(start, exact))
    waits.push_back(wait);
  else
    waits.append(all);
}

/// Adds the ops that use a tensor, a handle or an address that `op` makes of a
/// buffer, or anything that is made of that in turn.
static void addCaptors(Operation *op, Flows &flows,
                       SmallVectorImpl<Operation *> &users) {
  bool isAddress = takesAddress(op);
  llvm::SetVector<Value> captures;
  auto add = [&](ValueRange values) {
    for (Value value : values) {
      Type type = value.getType();
      if (isa<TensorType>(type) || isPointerLike(type) || isToken(type) ||
          (isAddress && fitsAddress(type)) ||
          (isBuffer(type) && !captures.empty()))
        captures.insert(value);
    }
  };
  if (!getScheduling(op).token)
    add(op->getResults());
  for (size_t next = 0; next < captures.size(); ++next) {
    for (OpOperand &use : captures[next].getUses()) {
      users.push_back(use.getOwner());
      add(use.getOwner()->getResults());
      add(flows.getReceivers(use));
    }
  }
}

SmallVector<Operation *, 0> repair::findLaterUsers(OpOperand &use,
                                                   Flows &flows) {
  SmallVector<Operation *, 0> users;
  Operation *user = use.getOwner();
  addCaptors(user, flows, users);
  for (Operation *start : findBackgroundWork(use)) {
    users.push_back(start);
    Value token = getScheduling(start).token;
    if (!token) {
      addTransferWaits(start, std::get<ops::StartTransfer>(describe(start)).tag,
                       flows, users);
      continue;
    }
    auto blocking = llvm::filter_to_vector(token.getUsers(), [](Operation *op) {
      Scheduling scheduling = getScheduling(op);
      return std::holds_alternative<ops::Await>(describe(op)) ||
             (!scheduling.dependencies.empty() && !scheduling.token);
    });
    if (Operation *wait = findNextWait(start, blocking))
      users.push_back(wait);
    else
      addAwaiters(token, flows, users);
  }
  return users;
}
