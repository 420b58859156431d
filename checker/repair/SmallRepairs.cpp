//===- SmallRepairs.cpp - Edits to one free that may cure a fault ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/repair/SmallRepairs.h"

#include "checker/repair/LiveRange.h"

#include "mlir/IR/Matchers.h"

using namespace bufx;
using namespace bufx::repair;
using namespace mlir;

/// How many of each are tried, so that a large family costs no more than a
/// small one.
static constexpr size_t maxFrees = 6, maxHolders = 12, maxFlags = 6,
                        maxPoints = 8, maxFlips = 16;

static bool isFlag(Value value) { return value.getType().isInteger(1); }

namespace {
class Guesser {
public:
  Guesser(const Family &family, Operation *culprit, Flows &flows,
          const Essentials &essentials);
  std::vector<Repair> run(Hazard hazard);

private:
  /// What a function offers to a repair, in the order of its text.
  struct Material {
    SmallVector<Value> flags;
    /// Arms of branches that do nothing.
    SmallVector<Block *> emptyArms;
  };

  const Material &getMaterial(Operation *function);
  bool isVisible(Value value, Point point);
  SmallVector<Value> findFlags(Value buffer, Point point);
  SmallVector<Point> findPoints(Value buffer);
  Value getBuffer(Operation *free);
  Operation *getWithGuards(Operation *free);

  void insertFrees();
  void freeAllLoaded();
  void remove(Operation *free);
  void move(Operation *op, Value buffer);
  void guard(Operation *free);
  void splitByAllocator(Operation *free);
  void replaceBuffer(Operation *free);
  void relist(Operation *free);
  void replaceCondition(Operation *free);
  void flipConstants(SmallVector<OpOperand *> conditions);

  const Family &family;
  Flows &flows;
  const Essentials &essentials;
  SmallVector<Operation *> frees;
  /// The members that are no views.
  SmallVector<Value> holders;
  /// Those of the members; the first is that of the nearest.
  llvm::SetVector<StringRef> allocators;
  /// The ops that store members, and so may drop the last name of another.
  SmallVector<Operation *> stores;
  DenseMap<Operation *, Material> materials;
  DenseSet<Value> followedFlags;
  size_t numFlips = 0;
  std::vector<Repair> repairs;
};
} // namespace

Guesser::Guesser(const Family &family, Operation *culprit, Flows &flows,
                 const Essentials &essentials)
    : family(family), flows(flows), essentials(essentials),
      frees(family.frees.getArrayRef()) {
  if (auto *found = llvm::find(frees, culprit); found != frees.end())
    std::rotate(frees.begin(), found, found + 1);
  frees.truncate(std::min(frees.size(), maxFrees));

  llvm::SetVector<Value> nearest;
  for (Value operand : culprit->getOperands())
    if (family.members.contains(operand))
      nearest.insert(flows.getViewed(operand));
  nearest.insert_range(family.members);
  for (Value member : nearest) {
    Definition definition = flows.getDefinition(member);
    if (definition.isOwned())
      allocators.insert(definition.allocator);
    for (OpOperand &operand : member.getUses())
      if (stores.size() < maxPoints &&
          flows.getUse(operand).kind == Use::Hide &&
          std::holds_alternative<ops::Store>(describe(operand.getOwner())))
        stores.push_back(operand.getOwner());
    bool isBorrowed = definition.kind == Definition::Made &&
                      definition.storage != Storage::Heap;
    if (definition.kind != Definition::View && !isBorrowed &&
        holders.size() < maxHolders)
      holders.push_back(member);
  }
  if (allocators.empty())
    allocators.insert(defaultAllocator);
}

//===----------------------------------------------------------------------===//
// What is at hand
//===----------------------------------------------------------------------===//

const Guesser::Material &Guesser::getMaterial(Operation *function) {
  auto [entry, isNew] = materials.try_emplace(function);
  Material &material = entry->second;
  if (!isNew)
    return material;
  auto addFlags = [&](ValueRange values) {
    llvm::append_range(material.flags, llvm::make_filter_range(values, isFlag));
  };
  function->walk<WalkOrder::PreOrder>([&](Operation *op) {
    Block *block = op->getBlock();
    if (op == function)
      return;
    if (!op->getPrevNode())
      addFlags(block->getArguments());
    addFlags(op->getResults());
    Block *before = block->getSinglePredecessor();
    if (llvm::hasSingleElement(*block) && op->getNumOperands() == 0 &&
        (block->isEntryBlock() || (before && before->getNumSuccessors() > 1)))
      material.emptyArms.push_back(block);
  });
  return material;
}

bool Guesser::isVisible(Value value, Point point) {
  Operation *next = point.getNext();
  return next && getFunction(value) == getFunction(next) &&
         flows.isVisible(value, next);
}

/// Flags that come with the buffer or decide it, then the latest others.
SmallVector<Value> Guesser::findFlags(Value buffer, Point point) {
  llvm::SetVector<Value> flags;
  auto add = [&](auto &&values) {
    for (Value value : values)
      if (flags.size() < maxFlags && isFlag(value) &&
          !matchPattern(value, m_Constant()) && isVisible(value, point))
        flags.insert(value);
  };
  if (Operation *op = buffer.getDefiningOp()) {
    add(op->getResults());
    add(op->getOperands());
  } else {
    add(buffer.getParentBlock()->getArguments());
  }
  add(llvm::reverse(getMaterial(getFunction(buffer)).flags));
  return SmallVector<Value>(flags.getArrayRef());
}

/// Where the buffer's name and its views are last used, and its scope's end.
SmallVector<Point> Guesser::findPoints(Value buffer) {
  SmallVector<Operation *> users;
  for (OpOperand *use : flows.getUsesOfAllNames(buffer)) {
    if (flows.getUse(*use).kind != Use::Free)
      users.push_back(use->getOwner());
    users.append(findLaterUsers(*use, flows));
  }
  SmallVector<Point> points;
  for (const LiveRange::End &end : LiveRange(buffer, users, flows).getEnds())
    if (points.size() < maxPoints)
      points.push_back(end.point);
  for (Block &block : *buffer.getParentRegion())
    if (Point end = Point::atEnd(&block); block.getNumSuccessors() == 0 &&
                                          isVisible(buffer, end) &&
                                          !llvm::is_contained(points, end))
      points.push_back(end);
  points.truncate(std::min(points.size(), maxPoints));
  return points;
}

Value Guesser::getBuffer(Operation *free) {
  std::optional<ops::Effects::Free> plain = flows.getPlainFree(free);
  return flows.getViewed(plain ? plain->buffer : free->getOperand(0));
}

/// The outermost op that holds nothing but the free.
Operation *Guesser::getWithGuards(Operation *free) {
  llvm::SetVector<Operation *> gone;
  gone.insert(free);
  addLeftovers(gone, /*takesOperands=*/false);
  return gone.back();
}

//===----------------------------------------------------------------------===//
// Guesses
//===----------------------------------------------------------------------===//

void Guesser::insertFrees() {
  StringRef allocator = allocators.front();
  for (Value buffer : holders) {
    size_t numArms = 0;
    for (Block *arm : getMaterial(getFunction(buffer)).emptyArms)
      if (Point point = Point::atStart(arm);
          isVisible(buffer, point) && ++numArms <= maxPoints)
        repairs.push_back({edits::Insert{point, buffer, allocator}});
    SmallVector<Point> points = findPoints(buffer);
    for (Point point : points)
      repairs.push_back({edits::Insert{point, buffer, allocator}});
    for (Operation *store : stores)
      if (isVisible(buffer, Point::before(store)))
        repairs.push_back(
            {edits::Insert{Point::after(store), buffer, allocator}});
    for (Point point : ArrayRef(points).take_front(2))
      for (Value flag : findFlags(buffer, point))
        for (bool isNegated : {false, true})
          repairs.push_back(
              {edits::Insert{point, buffer, allocator, {flag, isNegated}}});
  }
}

/// Whoever loads a buffer from a cell may be meant to free it.
void Guesser::freeAllLoaded() {
  Repair repair;
  for (Value buffer : holders)
    if (flows.getDefinition(buffer).kind == Definition::Hidden)
      if (auto points = findPoints(buffer); !points.empty())
        repair.push_back(
            edits::Insert{points.front(), buffer, allocators.front()});
  if (repair.size() > 1)
    repairs.push_back(std::move(repair));
}

void Guesser::remove(Operation *free) {
  if (free->use_empty())
    repairs.push_back({edits::Remove{getWithGuards(free)}});
}

void Guesser::move(Operation *op, Value buffer) {
  SmallVector<Point> points = findPoints(buffer), later;
  auto isOfFamily = [&](Value value) { return family.members.contains(value); };
  for (Operation *anchor = op; anchor != getFunction(op);
       anchor = anchor->getParentOp())
    for (Operation *next = anchor;
         next && !next->hasTrait<OpTrait::IsTerminator>();
         next = next->getNextNode())
      if (next != op && later.size() < maxPoints &&
          (next->getNumRegions() != 0 ||
           llvm::any_of(next->getOperands(), isOfFamily)))
        later.push_back(Point::after(next));
  llvm::erase_if(later, [&](Point p) { return llvm::is_contained(points, p); });
  points.append(later);
  for (Block *arm :
       ArrayRef(getMaterial(getFunction(op)).emptyArms).take_front(maxPoints))
    points.push_back(Point::atStart(arm));

  for (Point point : points)
    if (point != Point::before(op) &&
        llvm::all_of(op->getOperands(),
                     [&](Value value) { return isVisible(value, point); }))
      repairs.push_back({edits::Move{op, point}});
}

void Guesser::guard(Operation *free) {
  if (free->getNumResults() == 0)
    for (Value flag : findFlags(getBuffer(free), Point::before(free)))
      for (bool isNegated : {false, true})
        repairs.push_back({edits::Guard{free, {flag, isNegated}}});
}

/// Lets a flag choose between two allocators.
void Guesser::splitByAllocator(Operation *free) {
  std::optional<ops::Effects::Free> plain = flows.getPlainFree(free);
  if (!plain || allocators.size() != 2)
    return;
  StringRef other = allocators[allocators.front() == plain->allocator];
  for (Value flag : findFlags(getBuffer(free), Point::before(free)))
    for (bool isNegated : {false, true})
      repairs.push_back(
          {edits::Guard{free, {flag, isNegated}},
           edits::Insert{
               Point::after(free), plain->buffer, other, {flag, !isNegated}}});
}

void Guesser::replaceBuffer(Operation *free) {
  StringRef allocator = allocators.front();
  std::optional<ops::Effects::Free> plain = flows.getPlainFree(free);
  for (Value buffer : holders)
    if (Point point = Point::after(free);
        plain && isVisible(buffer, Point::before(free)) &&
        (buffer != getBuffer(free) || plain->allocator != allocator))
      repairs.push_back(
          {edits::Remove{free}, edits::Insert{point, buffer, allocator}});
}

void Guesser::relist(Operation *free) {
  OpModel model = describe(free);
  auto *list = std::get_if<ops::FreeUnlessRetained>(&model);
  if (!list)
    return;
  edits::Relist same{free, llvm::to_vector<2>(list->buffers),
                     llvm::to_vector<2>(list->conditions),
                     llvm::to_vector<2>(list->retained)};
  size_t numEditable =
      essentials.contains(free) ? 0 : std::min(same.buffers.size(), maxFrees);
  for (size_t i = 0; i < numEditable && same.buffers.size() > 1; ++i) {
    edits::Relist shorter = same;
    shorter.buffers.erase(&shorter.buffers[i]);
    shorter.conditions.erase(&shorter.conditions[i]);
    repairs.push_back({shorter});
  }
  for (Value buffer : holders) {
    if (!isVisible(buffer, Point::before(free)) ||
        llvm::is_contained(same.buffers, buffer))
      continue;
    for (size_t i = 0; i < numEditable; ++i) {
      edits::Relist other = same;
      other.buffers[i] = buffer;
      repairs.push_back({other});
    }
    edits::Relist sparing = same;
    sparing.retained.push_back(buffer);
    if (!llvm::is_contained(same.retained, buffer))
      repairs.push_back({sparing});
  }
}

/// Turns round each constant that these conditions are made from.
void Guesser::flipConstants(SmallVector<OpOperand *> conditions) {
  for (size_t next = 0; next < conditions.size(); ++next) {
    OpOperand *operand = conditions[next];
    Value flag = operand->get();
    if (!isFlag(flag) || essentials.contains(*operand) || numFlips >= maxFlips)
      continue;
    if (Attribute constant; matchPattern(flag, m_Constant(&constant))) {
      for (Value other : getMaterial(getFunction(flag)).flags) {
        if (Attribute its; matchPattern(other, m_Constant(&its)) &&
                           its != constant &&
                           flows.isVisible(other, operand->getOwner())) {
          repairs.push_back({edits::ReplaceFlag{operand, other}});
          ++numFlips;
          break;
        }
      }
    } else if (followedFlags.insert(flag).second) {
      conditions.append(flows.getSenders(flag));
      if (Operation *op = flag.getDefiningOp(); op && op->getNumRegions() == 0)
        llvm::append_range(conditions,
                           llvm::make_pointer_range(op->getOpOperands()));
    }
  }
}

void Guesser::replaceCondition(Operation *free) {
  SmallVector<OpOperand *> conditions;
  for (Operation *op : {free, free->getParentOp()})
    for (OpOperand &operand : op->getOpOperands())
      if (isFlag(operand.get()) && !essentials.contains(operand))
        conditions.push_back(&operand);
  flipConstants(conditions);
  for (OpOperand *operand : ArrayRef(conditions).take_front(2))
    for (Value flag :
         findFlags(getBuffer(free), Point::before(operand->getOwner())))
      if (flag != operand->get())
        repairs.push_back({edits::ReplaceFlag{operand, flag}});
}

std::vector<Repair> Guesser::run(Hazard hazard) {
  if (hazard == Hazard::Leak) {
    insertFrees();
    freeAllLoaded();
  }
  for (Operation *free : frees) {
    if (hazard != Hazard::Leak) {
      remove(free);
      guard(free);
    }
    if (hazard == Hazard::MismatchedFree)
      splitByAllocator(free);
    move(free, getBuffer(free));
    if (Operation *guarded = getWithGuards(free); guarded != free)
      move(guarded, getBuffer(free));
    replaceCondition(free);
    replaceBuffer(free);
    relist(free);
  }
  return std::move(repairs);
}

std::vector<Repair> repair::guessSmallRepairs(const Family &family,
                                              Hazard hazard, Operation *culprit,
                                              Flows &flows,
                                              const Essentials &essentials) {
  return Guesser(family, culprit, flows, essentials).run(hazard);
}
