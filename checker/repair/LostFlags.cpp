//===- LostFlags.cpp - Where an ownership flag is not heeded --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A flag that guards a free says who owns the buffer. Followed backwards beside
// its memref, it shows the flag of each earlier holder. A lost flag can lie far
// from where the leak shows, so guesses near the fault would not find it.
//
//===----------------------------------------------------------------------===//

#include "checker/repair/LostFlags.h"

#include "llvm/ADT/MapVector.h"

using namespace bufx;
using namespace bufx::repair;
using namespace mlir;

/// Finding the last of a memref's uses takes quadratic time.
static constexpr size_t maxUses = 64;

/// The flag on which the branch to the op's block depends, or null.
static Value getGuard(Operation *op) {
  Block *block = op->getBlock(), *before = block->getSinglePredecessor();
  Operation *branch = before                  ? &before->back()
                      : block->isEntryBlock() ? op->getParentOp()
                                              : nullptr;
  if (!branch || branch->getNumOperands() == 0)
    return {};
  Value flag = branch->getOperand(0);
  return flag.getType().isInteger(1) ? flag : Value();
}

/// Whether one of `uses` comes after `op`, in its block or in one around it.
static bool isFollowed(Operation *op, ArrayRef<OpOperand *> uses) {
  for (; !op->hasTrait<OpTrait::IsIsolatedFromAbove>(); op = op->getParentOp())
    for (OpOperand *use : uses)
      if (Operation *other =
              op->getBlock()->findAncestorOpInBlock(*use->getOwner());
          other && op->isBeforeInBlock(other))
        return true;
  return false;
}

std::vector<Repair> repair::guessLostFlags(const Family &family, Flows &flows,
                                           const Essentials &essentials) {
  // Memrefs, each with a flag that decides whether it is freed.
  llvm::SetVector<std::pair<Value, Value>> pairs;
  StringRef allocator = defaultAllocator;
  for (Operation *free : family.frees) {
    OpModel model = describe(free);
    if (auto *list = std::get_if<ops::FreeUnlessRetained>(&model)) {
      for (auto [buffer, flag] : llvm::zip(list->buffers, list->conditions))
        pairs.insert({flows.getViewed(buffer), flag});
    } else if (auto plain = flows.getPlainFree(free); plain && getGuard(free)) {
      pairs.insert({flows.getViewed(plain->buffer), getGuard(free)});
      allocator = plain->allocator;
    }
  }
  llvm::MapVector<Value, Value> ownFlags;
  llvm::SetVector<std::pair<Value, OpOperand *>> handedOn;
  for (size_t next = 0; next < pairs.size(); ++next) {
    auto [memref, flag] = pairs[next];
    if (Point::afterDefinition(memref) != Point::afterDefinition(flag))
      continue;
    ownFlags.try_emplace(memref, flag);
    for (auto [sentMemref, sentFlag] :
         llvm::zip(flows.getSenders(memref), flows.getSenders(flag))) {
      Value sent = flows.getViewed(sentMemref->get());
      pairs.insert({sent, sentFlag->get()});
      handedOn.insert({sent, sentFlag});
    }
  }

  std::vector<Repair> repairs;
  for (auto [memref, sentFlag] : handedOn)
    if (Value own = ownFlags.lookup(memref);
        own && own != sentFlag->get() && !essentials.contains(*sentFlag))
      repairs.push_back({edits::ReplaceFlag{sentFlag, own}});
  for (auto [memref, flag] : ownFlags) {
    SmallVector<OpOperand *> uses = flows.getUsesOfAllNames(memref);
    for (OpOperand *use : uses)
      if (Operation *user = use->getOwner();
          uses.size() <= maxUses && flows.getUse(*use).kind == Use::Borrow &&
          !isFollowed(user, uses))
        repairs.push_back(
            {edits::Insert{Point::after(user), memref, allocator, {flag}}});
  }
  return repairs;
}
