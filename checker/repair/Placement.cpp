//===- Placement.cpp - Placing a family's frees anew ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A buffer is held by owners. The first is the result that made it, and a block
// argument or a region's result is another if the buffer reaches it from
// outside its owner's scope. Any other memref depends on an owner that
// dominates it, and keeps that owner live.
//
// Where an owner's live range ends, it frees the buffer unless a live owner, an
// operand that is handed on or a borrowed memref is the same buffer. That is
// mostly known not to be so. Otherwise addresses are compared and, if the
// borrowed memref is out of scope, an ownership flag is kept.
//
//===----------------------------------------------------------------------===//

#include "checker/repair/Placement.h"

#include "checker/model/Control.h"
#include "checker/repair/LiveRange.h"
#include "checker/repair/Origins.h"

#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace bufx;
using namespace bufx::repair;
using namespace mlir;

namespace {
struct Owner {
  Value value;
  LiveRange range;
  SmallVector<LiveRange::End, 1> ends;
  /// A loop that takes the buffer over, as the last op to need it.
  Operation *heir = nullptr;
};

class Placer {
public:
  Placer(const Family &family, Flows &flows)
      : family(family), flows(flows), held(family, flows) {}
  std::optional<Placement> run(const Essentials *essentials);

private:
  SmallVector<OpOperand *> findUses(Value owner);
  void findOwners();
  bool isHandedOver(OpOperand &operand);
  Owner measure(Value owner);

  SmallVector<Value> getHandedOn(const LiveRange::End &end);
  std::optional<Ownership> trackOwnership(Value memref);
  LogicalResult spareBorrowed(edits::Insert &insert);
  LogicalResult release(ArrayRef<Owner> owners, const Owner &owner,
                        const LiveRange::End &end);
  void reuseOrAdd(const edits::Insert &insert);
  void removeOldFrees(const Essentials *essentials);
  void add(Value near, Edit edit) {
    placement.functions[getFunction(near)].push_back(std::move(edit));
  }

  const Family &family;
  Flows &flows;
  OriginMap held;
  llvm::SetVector<Value> ownerValues;
  StringRef allocator;
  /// The old frees and what only serves them.
  llvm::SetVector<Operation *> gone;
  /// The old frees that may stay or move, by the memref behind their operand.
  DenseMap<Value, SmallVector<Operation *, 1>> reusable;
  DenseSet<Operation *> reused;
  DenseSet<Value> tracked;
  SmallVector<edits::Insert, 1> inserts;
  SmallVector<edits::StoreOwnership, 0> stores;
  Placement placement;
};
} // namespace

//===----------------------------------------------------------------------===//
// Owners
//===----------------------------------------------------------------------===//

/// The uses of an owner and of all that depends on it. Makes owners of the
/// memrefs that take the buffer out of its scope.
SmallVector<OpOperand *> Placer::findUses(Value owner) {
  SmallVector<OpOperand *> uses;
  llvm::SetVector<Value> holders;
  holders.insert(owner);
  for (size_t next = 0; next < holders.size(); ++next) {
    for (OpOperand &operand : holders[next].getUses()) {
      if (gone.contains(operand.getOwner()))
        continue;
      uses.push_back(&operand);
      Use use = flows.getUse(operand);
      if (use.kind == Use::Call) {
        for (Value result : operand.getOwner()->getResults())
          if (!ownerValues.contains(result) && held.mayShare(owner, result))
            holders.insert(result);
      } else if (use.kind == Use::Forward &&
                 llvm::any_of(use.receivers, [&](Value receiver) {
                   return ownerValues.contains(receiver) ||
                          !flows.precedes(owner, receiver);
                 })) {
        ownerValues.insert_range(use.receivers);
      } else if (use.kind != Use::Return) {
        holders.insert_range(use.receivers);
      }
    }
  }
  return uses;
}

void Placer::findOwners() {
  for (Value member : family.members) {
    const Definition &definition = held.getDefinition(member);
    auto returnsNew = [&](Value source) { return !held[source].owned.empty(); };
    if (flows.isReachable(member.getParentBlock()) &&
        (definition.isOwned() ||
         (definition.kind == Definition::Returned &&
          llvm::any_of(definition.sources, returnsNew))))
      ownerValues.insert(member);
  }
  // An operand that goes to one owner makes owners of its other receivers.
  for (size_t known = 0; std::exchange(known, ownerValues.size()) != known;)
    for (size_t next = 0; next < ownerValues.size(); ++next)
      findUses(ownerValues[next]);
}

bool Placer::isHandedOver(OpOperand &operand) {
  Use use = flows.getUse(operand);
  return use.kind == Use::Return ||
         (use.kind == Use::Forward && ownerValues.contains(use.receivers[0]));
}

/// Whether nothing that is not looked into may keep the buffer for later.
static bool isInSight(OpOperand &use, Flows &flows) {
  Operation *scope = use.get().getParentBlock()->getParentOp();
  for (Operation *op = use.getOwner()->getParentOp(); op != scope;
       op = op->getParentOp())
    if (!op->isRegistered())
      return false;
  return flows.getUse(use).kind != Use::Call;
}

Owner Placer::measure(Value value) {
  SmallVector<OpOperand *> uses = findUses(value);
  SmallVector<Operation *> users, keepers;
  for (OpOperand *use : uses) {
    SmallVector<Operation *, 0> later = findLaterUsers(*use, flows);
    llvm::erase_if(later, [&](Operation *op) { return gone.contains(op); });
    placement.isPlain &= later.empty() && isInSight(*use, flows);
    users.append(later);
    keepers.append(later);
    users.push_back(use->getOwner());
    if (!isHandedOver(*use))
      keepers.push_back(use->getOwner());
  }
  Owner owner{value, LiveRange(value, users, flows), {}};
  owner.ends = owner.range.getEnds();
  if (owner.ends.size() != 1 || owner.ends[0].sender)
    return owner;
  // A buffer that is only a loop's initial value is the loop's from the start.
  Operation *last = owner.ends[0].point.previous;
  if (last && last != value.getDefiningOp() && last->getNumRegions() != 0 &&
      llvm::is_contained(users, last) &&
      llvm::none_of(
          users, [&](Operation *op) { return last->isProperAncestor(op); }) &&
      !llvm::is_contained(keepers, last)) {
    owner.heir = last;
    owner.ends[0] = {Point::before(last), last};
  }
  return owner;
}

//===----------------------------------------------------------------------===//
// Frees and their conditions
//===----------------------------------------------------------------------===//

SmallVector<Value> Placer::getHandedOn(const LiveRange::End &end) {
  SmallVector<Value> handed;
  if (!end.sender)
    return handed;
  MutableArrayRef<OpOperand> operands = end.sender->getOpOperands();
  if (auto branch = dyn_cast<BranchOpInterface>(end.sender)) {
    OperandRange passed =
        branch.getSuccessorOperands(end.edge->getOperandNumber())
            .getForwardedOperands();
    operands = {passed.getBase(), passed.size()};
  }
  for (OpOperand &operand : operands)
    if (isBuffer(operand.get().getType()) && isHandedOver(operand))
      handed.push_back(operand.get());
  return handed;
}

/// The block that is run once by each thread that reaches `block`.
static Block *getThreadEntry(Block *block) {
  Operation *parent = block->getParentOp();
  bool isSequential = forwardsValues(parent) && !getScheduling(parent).token &&
                      !parent->hasTrait<OpTrait::HasParallelRegion>();
  return isSequential ? getThreadEntry(parent->getBlock())
                      : &block->getParent()->front();
}

std::optional<Ownership> Placer::trackOwnership(Value memref) {
  memref = flows.getViewed(memref);
  if (held[memref].owned.empty() || held[memref].borrowed.empty())
    return held[memref].borrowed.empty();
  if (!tracked.insert(memref).second)
    return memref;
  const Definition &definition = held.getDefinition(memref);
  if (definition.kind == Definition::Returned)
    return std::nullopt;
  if (definition.kind == Definition::Select) {
    auto select = std::get<ops::Select>(describe(memref.getDefiningOp()));
    std::optional<Ownership> onTrue = trackOwnership(select.onTrue),
                             onFalse = trackOwnership(select.onFalse);
    if (!onTrue || !onFalse)
      return std::nullopt;
    add(memref,
        edits::SelectOwnership{memref, select.condition, *onTrue, *onFalse});
    return memref;
  }

  add(memref,
      edits::DeclareOwnership{
          Point::atStart(getThreadEntry(memref.getParentBlock())), memref});
  add(memref, edits::LoadOwnership{memref});
  for (OpOperand *sender : flows.getSenders(memref)) {
    std::optional<Ownership> ownership = trackOwnership(sender->get());
    if (!ownership)
      return std::nullopt;
    stores.push_back({Point::before(sender->getOwner()), memref, *ownership});
  }
  return memref;
}

LogicalResult Placer::spareBorrowed(edits::Insert &insert) {
  SmallVector<Value> visible, globals;
  for (unsigned number : held[insert.buffer].borrowed) {
    Value origin = held.getOrigin(number);
    if (flows.precedes(origin, insert.buffer) &&
        getFunction(origin) == getFunction(insert.buffer))
      visible.push_back(origin);
    else if (held.getDefinition(origin).storage == Storage::Global)
      globals.push_back(origin);
    else
      insert.asksOwnership = true;
  }
  if (insert.asksOwnership)
    return success(trackOwnership(insert.buffer).has_value());
  insert.spared.append(visible);
  insert.sparedGlobals.append(globals);
  return success();
}

LogicalResult Placer::release(ArrayRef<Owner> owners, const Owner &owner,
                              const LiveRange::End &end) {
  edits::Insert insert{end.point, owner.value, allocator};
  llvm::SetVector<Value> spared;
  for (Value handed : getHandedOn(end)) {
    if (flows.getViewed(handed) == owner.value)
      return success();
    if (held.mayShare(owner.value, handed))
      spared.insert(handed);
  }
  for (const Owner &other : owners) {
    bool isInherited =
        other.heir && other.heir->isAncestor(end.point.block->getParentOp());
    bool staysLive = llvm::is_contained(other.ends, end)
                         ? &other > &owner
                         : !isInherited && other.range.outlasts(end);
    if (staysLive && held.mayShare(owner.value, other.value))
      spared.insert(other.value);
  }
  insert.spared.assign(spared.begin(), spared.end());
  insert.isPartial =
      held[owner.value].isPartial ||
      llvm::any_of(spared, [&](Value other) { return held[other].isPartial; });
  if (failed(spareBorrowed(insert)))
    return failure();
  placement.isPlain &=
      !insert.isConditional() && !insert.point.edge && !insert.isPartial;
  inserts.push_back(std::move(insert));
  return success();
}

void Placer::reuseOrAdd(const edits::Insert &insert) {
  SmallVector<Operation *, 1> &old = reusable[insert.buffer];
  if (insert.isConditional() || insert.point.edge || old.empty())
    return add(insert.buffer, insert);
  Operation *previous = insert.point.previous, *kept = nullptr;
  for (Operation *free : old)
    if (free->getBlock() == insert.point.block &&
        (!previous || previous->isBeforeInBlock(free)) &&
        (!kept || free->isBeforeInBlock(kept)))
      kept = free;
  if (kept)
    return (void)reused.insert(kept);
  if (old.size() != 1 || reused.contains(old[0]) ||
      old[0]->getBlock() != insert.point.block)
    return add(insert.buffer, insert);
  reused.insert(old[0]);
  add(insert.buffer, edits::Move{old[0], insert.point});
}

void Placer::removeOldFrees(const Essentials *essentials) {
  gone.clear();
  for (Operation *free : family.frees) {
    if (reused.contains(free))
      continue;
    if (free->use_empty()) {
      gone.insert(free);
      continue;
    }
    // Its results stay. Only if they matter do they need its old operands.
    auto list = std::get<ops::FreeUnlessRetained>(describe(free));
    edits::Relist harmless{free, {}, {}, llvm::to_vector<2>(list.retained)};
    if (!essentials || essentials->contains(free)) {
      llvm::append_range(harmless.buffers, list.buffers);
      llvm::append_range(harmless.conditions, list.conditions);
      for (Value buffer : list.buffers)
        if (!llvm::is_contained(harmless.retained, buffer))
          harmless.retained.push_back(buffer);
    }
    add(free->getResult(0), harmless);
  }
  addLeftovers(gone, /*takesOperands=*/true);
  for (Operation *op : gone)
    if (!gone.contains(op->getParentOp()))
      placement.functions[getFunction(op)].push_back(
          edits::Remove{op, /*isLeftover=*/op->getNumRegions() == 0 &&
                                !family.frees.contains(op)});
}

std::optional<Placement> Placer::run(const Essentials *essentials) {
  for (Value member : family.members) {
    const Definition &definition = held.getDefinition(member);
    if (!definition.isOwned())
      continue;
    // A function without a body may only have lent its result.
    if ((!allocator.empty() && allocator != definition.allocator) ||
        (definition.storage == Storage::Lent && family.frees.empty()))
      return std::nullopt;
    allocator = definition.allocator;
  }
  for (Operation *free : family.frees)
    if (free->use_empty())
      gone.insert(free);
  addLeftovers(gone, /*takesOperands=*/true);

  findOwners();

  for (Operation *op : family.frees) {
    std::optional<ops::Effects::Free> free = flows.getPlainFree(op);
    Value viewed = free ? flows.getViewed(free->buffer) : Value();
    if (free && free->allocator == allocator)
      reusable[viewed].push_back(op);
    placement.isPlain &= free && viewed.getParentBlock() == op->getBlock() &&
                         (ownerValues.contains(viewed) ||
                          held.getDefinition(viewed).kind == Definition::Made);
  }

  // Of owners that end together, the last needs no comparison with the others.
  llvm::MapVector<Operation *, std::vector<Owner>> byFunction;
  for (bool fresh : {false, true})
    for (Value value : ownerValues)
      if (held.isFresh(value) == fresh)
        byFunction[getFunction(value)].push_back(measure(value));
  for (auto &[function, owners] : byFunction)
    for (const Owner &owner : owners)
      for (const LiveRange::End &end : owner.ends)
        if (failed(release(owners, owner, end)))
          return std::nullopt;

  for (const edits::Insert &insert : inserts)
    reuseOrAdd(insert);
  for (const edits::StoreOwnership &store : stores)
    add(store.memref, store);
  removeOldFrees(essentials);
  return std::move(placement);
}

Repair Placement::getAll() const {
  Repair all;
  for (const auto &[function, repair] : functions)
    llvm::append_range(all, repair);
  return all;
}

std::optional<Placement> repair::placeFrees(const Family &family, Flows &flows,
                                            const Essentials *essentials) {
  if (family.obstacle)
    return std::nullopt;
  return Placer(family, flows).run(essentials);
}
