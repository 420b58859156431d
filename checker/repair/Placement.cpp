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
#include "checker/model/Routing.h"
#include "checker/repair/LiveRange.h"

#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/ADT/SparseBitVector.h"

#include <unordered_map>

using namespace bufx;
using namespace bufx::repair;
using namespace mlir;

namespace {
/// The buffers that a memref may hold, by their numbers in `Placer::origins`.
struct Origins {
  llvm::SparseBitVector<> owned, borrowed;
  bool isPartial = false;

  /// Returns whether anything was added.
  bool add(const Origins &other) {
    bool grew = owned |= other.owned;
    grew |= borrowed |= other.borrowed;
    grew |= other.isPartial && !std::exchange(isPartial, true);
    return grew;
  }
};

struct Owner {
  Value value;
  LiveRange range;
  SmallVector<LiveRange::End, 1> ends;
  /// A loop that takes the buffer over, as the last op to need it.
  Operation *heir = nullptr;
};

class Placer {
public:
  Placer(const Family &family, Flows &flows) : family(family), flows(flows) {}
  std::optional<Placement>
  run(function_ref<const Essentials &()> getEssentials);

private:
  const Definition &getDefinition(Value memref);
  unsigned getNumber(Value origin);
  Origins computeOrigins(Value memref);
  Origins translate(const Origins &returned, Operation *call);
  void findOrigins();
  bool isFresh(Value memref);
  bool mayShare(Value owner, Value other);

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
  void removeOldFrees(function_ref<const Essentials &()> getEssentials);
  void add(Value near, Edit edit) {
    placement.functions[getFunction(near)].push_back(std::move(edit));
  }

  const Family &family;
  Flows &flows;
  std::unordered_map<void *, Definition> definitions;
  /// What makes a buffer, as the function that has it sees it. A new buffer
  /// among the results of a call goes by the first result.
  SmallVector<Value> origins;
  DenseMap<Value, unsigned> originNumbers;
  DenseMap<Value, Origins> held;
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
// Which buffers a memref may hold
//===----------------------------------------------------------------------===//

const Definition &Placer::getDefinition(Value memref) {
  auto [entry, isNew] = definitions.try_emplace(memref.getAsOpaquePointer());
  if (isNew)
    entry->second = flows.getDefinition(memref);
  return entry->second;
}

unsigned Placer::getNumber(Value origin) {
  auto [entry, isNew] = originNumbers.try_emplace(origin, origins.size());
  if (isNew)
    origins.push_back(origin);
  return entry->second;
}

Origins Placer::translate(const Origins &returned, Operation *call) {
  Origins result;
  result.isPartial = returned.isPartial;
  if (!returned.owned.empty())
    result.owned.set(getNumber(call->getResult(0)));
  for (unsigned number : returned.borrowed) {
    Value origin = origins[number];
    if (getDefinition(origin).kind == Definition::Parameter)
      result.add(held.lookup(
          call->getOperand(cast<BlockArgument>(origin).getArgNumber())));
    else
      result.borrowed.set(number);
  }
  return result;
}

Origins Placer::computeOrigins(Value memref) {
  const Definition &definition = getDefinition(memref);
  Origins result;
  if (definition.kind == Definition::Made ||
      definition.kind == Definition::Parameter) {
    (definition.isOwned() ? result.owned : result.borrowed)
        .set(getNumber(memref));
    return result;
  }
  for (Value source : definition.sources)
    result.add(held[source]);
  if (definition.kind == Definition::Returned)
    return translate(result, memref.getDefiningOp());
  if (definition.kind == Definition::View) {
    Routing routing = describeRouting(memref.getDefiningOp());
    result.isPartial |= std::holds_alternative<routes::Slice>(routing) ||
                        std::holds_alternative<routes::Retype>(routing);
  }
  return result;
}

void Placer::findOrigins() {
  llvm::SetVector<Value> pending = family.members;
  DenseMap<Value, SmallVector<Value, 1>> readers;
  for (Value member : family.members) {
    const Definition &definition = getDefinition(member);
    SmallVector<Value, 2> inputs = definition.sources;
    if (definition.kind == Definition::Returned)
      llvm::append_range(inputs, member.getDefiningOp()->getOperands());
    for (Value input : inputs)
      readers[input].push_back(member);
    pending.insert_range(definition.sources);
  }
  // In rounds, so that a long chain is not walked once for each of its links.
  while (!pending.empty()) {
    for (Value memref : pending.takeVector()) {
      Origins computed = computeOrigins(memref);
      if (held[memref].add(computed))
        pending.insert_range(readers.lookup(memref));
    }
  }
}

/// Whether the memref's own op has made whatever buffer it holds.
bool Placer::isFresh(Value memref) {
  Operation *op = memref.getDefiningOp();
  Definition::Kind kind = getDefinition(memref).kind;
  if (kind != Definition::Made && kind != Definition::Returned)
    return false;
  for (unsigned number : held[memref].owned)
    if (origins[number].getDefiningOp() != op)
      return false;
  return true;
}

bool Placer::mayShare(Value owner, Value other) {
  auto found = held.find(other);
  if (found == held.end() || !found->second.owned.intersects(held[owner].owned))
    return false;
  other = flows.getViewed(other);
  return !(isFresh(owner) && flows.precedes(other, owner)) &&
         !(isFresh(other) && flows.precedes(owner, other));
}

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
          if (!ownerValues.contains(result) && mayShare(owner, result))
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
    const Definition &definition = getDefinition(member);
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
  const Definition &definition = getDefinition(memref);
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
    Value origin = origins[number];
    if (flows.precedes(origin, insert.buffer) &&
        getFunction(origin) == getFunction(insert.buffer))
      visible.push_back(origin);
    else if (getDefinition(origin).storage == Storage::Global)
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
    if (mayShare(owner.value, handed))
      spared.insert(handed);
  }
  for (const Owner &other : owners) {
    bool isInherited =
        other.heir && other.heir->isAncestor(end.point.block->getParentOp());
    bool staysLive = llvm::is_contained(other.ends, end)
                         ? &other > &owner
                         : !isInherited && other.range.outlasts(end);
    if (staysLive && mayShare(owner.value, other.value))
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

void Placer::removeOldFrees(function_ref<const Essentials &()> getEssentials) {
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
    if (getEssentials().contains(free)) {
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

std::optional<Placement>
Placer::run(function_ref<const Essentials &()> getEssentials) {
  for (Value member : family.members) {
    const Definition &definition = getDefinition(member);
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
  findOrigins();
  findOwners();

  for (Operation *op : family.frees) {
    std::optional<ops::Effects::Free> free = flows.getPlainFree(op);
    Value viewed = free ? flows.getViewed(free->buffer) : Value();
    if (free && free->allocator == allocator)
      reusable[viewed].push_back(op);
    placement.isPlain &= free && viewed.getParentBlock() == op->getBlock() &&
                         (ownerValues.contains(viewed) ||
                          getDefinition(viewed).kind == Definition::Made);
  }

  // Of owners that end together, the last needs no comparison with the others.
  llvm::MapVector<Operation *, std::vector<Owner>> byFunction;
  for (bool fresh : {false, true})
    for (Value value : ownerValues)
      if (isFresh(value) == fresh)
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
  removeOldFrees(getEssentials);
  return std::move(placement);
}

Repair Placement::getAll() const {
  Repair all;
  for (const auto &[function, repair] : functions)
    llvm::append_range(all, repair);
  return all;
}

std::optional<Placement>
repair::placeFrees(const Family &family, Flows &flows,
                   function_ref<const Essentials &()> getEssentials) {
  if (family.obstacle)
    return std::nullopt;
  return Placer(family, flows).run(getEssentials);
}
