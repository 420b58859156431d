//===- LoopState.cpp - Finding what a loop's iterations change ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/engine/LoopSolver.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace bufx;
using namespace bufx::engine;

/// In a shallower nest, finding the changes one by one is quick enough.
static constexpr unsigned minExpectingDepth = 7;

static Name getName(Names &names, Name context, const LoopMemo::Place &place) {
  Name owner = names.getChild(names.getChild(context, TagPlace, place.where), 0,
                              place.id);
  return names.getCell(owner, place.position);
}

Name LoopSolver::addPlace(Place place) {
  Name name = getName(names, context, place);
  memo.places.try_emplace(name, place);
  return name;
}

Handle LoopSolver::findHandle(Name name) const {
  auto successor = successors.find(name);
  return successor != successors.end() ? successor->second : store.find(name);
}

std::optional<Slot> LoopSolver::findSlot(const Place &place) {
  if (place.where != Place::Cell)
    return place.where == Place::Parameter ? run.getSlot(place.id) : place.id;
  Handle owner = findHandle(place.id);
  if (!owner || !store.isHeld(owner))
    return std::nullopt;
  return store.getCellSlot(owner, place.position);
}

Content LoopSolver::readPlace(Slot slot, const Place &place) {
  if (place.where == Place::Cell)
    return store.getCell(store.getInfo(slot).owner, place.position, place.kind);
  return store.get(slot);
}

LoopMemo::NamedFact LoopSolver::nameFact(FactKey key) const {
  Name first = store.getName(key.handle);
  uint32_t second =
      isRelation(key.fact) ? store.getName(key.argument) : key.argument;
  if (key.fact == Fact::Same && second < first)
    std::swap(first, second);
  return {first, unsigned(key.fact), second};
}

std::optional<FactKey>
LoopSolver::findFact(const LoopMemo::NamedFact &fact) const {
  auto [name, kind, argument] = fact;
  FactKey key = {findHandle(name), Fact(kind), argument};
  if (isRelation(key.fact))
    key.argument = findHandle(argument);
  if (!key.handle || (isRelation(key.fact) && !key.argument))
    return std::nullopt;
  return key;
}

/// Leaves only what the next iteration starts with, on handles that stand for
/// the header's, and reports what is lost on the way.
void LoopSolver::returnToHeader(Store::Mark atHeader, Bdd again) {
  llvm::SaveAndRestore watched(executor.reporter.watchedPaths, again);
  size_t firstLoss = executor.reporter.getNumLosses();
  for (auto &[name, place] : memo.places) {
    std::optional<Slot> slot = place.hasHandle ? findSlot(place) : std::nullopt;
    if (!slot)
      continue;
    Name successor = names.getChild(name, TagNext);
    Content content = store.copyWhere(again, store.get(*slot), successor);
    if (!content.handle) {
      content.kind = place.kind;
      content.hold = place.hold;
      content.handle = store.create(successor, {});
    }
    successors[getHandleName(name)] = content.handle;
    if (Handle atHeader = headerHandles.lookup(name))
      replaced[atHeader] = content.handle;
    store.set(*slot, content);
  }

  for (Slot slot : store.getNewHolders(atHeader))
    if (!llvm::is_contained(header.parameters, slot - run.frame->base))
      store.set(slot, {});
  executor.reporter.settleLosses(firstLoss, again);
  executor.reporter.dropLosses(firstLoss);
}

bool LoopSolver::isMoving(Bdd flag) const {
  return llvm::any_of(flag.getSupport(), [&](Variable variable) {
    return session.isLocal(variable, context);
  });
}

bool LoopSolver::isMoving(const Number &number) const {
  return llvm::any_of(number.getCases(), [&](const Number::Case &option) {
    return isMoving(option.condition) || session.isLocal(option.term, context);
  });
}

LoopSolver::Progress LoopSolver::compareSlot(Place place, const Content &before,
                                             Slot slot, Bdd again) {
  Name name = getName(names, context, place);
  if (const auto *known = memo.places.find(name); known != memo.places.end())
    place = known->second;
  Content now = readPlace(slot, place);
  Progress progress = Progress::Stable;
  if (compareNumber(place, name, before.number, slot, again))
    progress = Progress::MoreNumbers;
  if (place.flag.isFalse() &&
      (isMoving(before.flag) ||
       run.constraints.seemsPossible(again & (now.flag ^ before.flag)))) {
    place.flag = makeVariable(name, now.flag.simplifyUnder(again));
    progress = Progress::MoreVariables;
  }
  if ((!place.hasHandle && now.handle != before.handle) ||
      (now.handle && place.hasHandle && now.hold > place.hold)) {
    place.hasHandle = true;
    place.hold = std::max(now.handle ? now.hold : Hold::Owner,
                          before.handle ? before.hold : Hold::Owner);
    progress = Progress::MoreVariables;
  }
  if (progress != Progress::Stable)
    memo.places[name] = place;
  return progress;
}

LoopSolver::Progress LoopSolver::compareSlots(const Store::Changes &changes,
                                              Bdd again) {
  auto getBefore = [&](Slot slot) {
    const auto *change = changes.slots.find(slot);
    return change == changes.slots.end() ? store.get(slot) : change->second;
  };
  Progress progress = Progress::Stable;
  auto compare = [&](Place place, const Content &before, Slot slot) {
    progress = std::max(progress, compareSlot(place, before, slot, again));
  };
  // `atHeader` is the handle that `owner` stands for: itself, or an earlier
  // one.
  auto compareCell = [&](Handle atHeader, Handle owner, int64_t position) {
    auto old = store.getCells(atHeader).find(position);
    Content before = old == store.getCells(atHeader).end()
                         ? Content()
                         : getBefore(old->second);
    std::optional<Kind> kind =
        before.kind ? before.kind : store.getStoredCell(owner, position).kind;
    if (!kind)
      return;
    if (!before.kind && position != Store::sourcePosition) {
      auto source = store.getCells(atHeader).find(Store::sourcePosition);
      before =
          executor.cells.getInitial(source == store.getCells(atHeader).end()
                                        ? Number()
                                        : getBefore(source->second).number,
                                    session.terms.constant(position), *kind);
    }
    compare({Place::Cell, store.getName(atHeader), position, *kind}, before,
            store.getCellSlot(owner, position));
  };

  for (auto [reg, before] : llvm::zip_equal(header.parameters, parameters))
    if (Slot slot = run.getSlot(reg);
        !counters.contains(reg) && store.get(slot).kind)
      compare({Place::Parameter, reg, 0, run.getKind(reg)}, before, slot);
  for (auto [atHeader, successor] : replaced) {
    llvm::SmallSetVector<int64_t, 8> positions;
    for (Handle handle : {atHeader, successor})
      positions.insert_range(llvm::make_first_range(store.getCells(handle)));
    if (!store.get(successor, Fact::Exists).isFalse() &&
        store.isHeld(successor))
      for (int64_t position : positions)
        compareCell(atHeader, successor, position);
  }
  for (const auto &[slot, before] : changes.slots) {
    Store::SlotInfo info = store.getInfo(slot);
    if (info.owner && store.isHeld(info.owner) &&
        !store.isMadeSince(info.owner, changes.mark) &&
        !replaced.contains(info.owner))
      compareCell(info.owner, info.owner, info.position);
    else if (std::optional<Kind> kind =
                 store.get(slot).kind ? store.get(slot).kind : before.kind;
             kind && !info.owner)
      compare({Place::Record, slot, 0, *kind}, before, slot);
  }
  return progress;
}

LoopSolver::Progress LoopSolver::compareFacts(const Store::Changes &changes,
                                              Bdd again) {
  llvm::SmallDenseMap<Handle, Handle, 4> predecessors;
  for (auto [atHeader, successor] : replaced)
    predecessors[successor] = atHeader;
  // The header's handle that `handle` is or stands for, if it is still needed.
  auto getAtHeader = [&](Handle handle) -> Handle {
    if (Handle earlier = predecessors.lookup(handle))
      return earlier;
    bool survives =
        replaced.contains(handle) ||
        (store.isAlive(handle) && !store.isMadeSince(handle, changes.mark));
    return survives ? handle : 0;
  };

  Progress progress = Progress::Stable;
  for (const auto &[changed, ignored] : changes.facts) {
    auto [handle, kind, argument] = changed;
    bool isBinary = isRelation(kind);
    FactKey key = {getAtHeader(handle), kind,
                   isBinary ? getAtHeader(argument) : argument};
    if (!key.handle ||
        (isBinary && (!key.argument || key.argument == key.handle)))
      continue;
    key = Store::normalize(key);
    const auto *change = changes.facts.find(key);
    Bdd before = change == changes.facts.end()
                     ? store.get(key.handle, key.fact, key.argument)
                     : change->second;

    LoopMemo::NamedFact fact = nameFact(key);
    auto holdsFact = [&](const Bundle &b) { return b.onEntry.contains(fact); };
    Bdd now = readFact(fact);
    if (memo.facts.contains(fact) || llvm::any_of(bundles, holdsFact) ||
        !run.constraints.seemsPossible(again & (now ^ before)))
      continue;
    auto [first, relation, second] = fact;
    Name name = names.getChild(names.getChild(context, TagFact, first),
                               relation, second);
    memo.facts[fact] = makeVariable(name, now.simplifyUnder(again));
    progress = Progress::MoreVariables;
  }
  return progress;
}

/// In a deep nest, each change that is found late starts all inner loops
/// afresh. So a loop that carries a buffer which is also held outside is taken
/// to change all its buffers and flags. Returns whether that adds variables.
bool LoopSolver::expectChanges() {
  const graph::Function &function = *run.frame->function;
  auto isShared = [&](Register reg) {
    return store.isShared(run.readHandle(reg));
  };
  if (memo.expectsChanges || run.strategy.mode != Strategy::Prove ||
      solving.nestDepth < minExpectingDepth || !isInDeepNest() ||
      llvm::none_of(header.parameters, isShared))
    return false;
  for (Register reg : header.parameters) {
    Kind kind = function.getKind(reg);
    if (kind != Kind::Flag && kind != Kind::Buffer)
      continue;
    Name name = addPlace({Place::Parameter, reg, 0, kind});
    (kind == Kind::Flag ? memo.places[name].flag
                        : memo.keepsAliases[getHandleName(name)]) =
        makeVariable(name, {});
  }
  return memo.expectsChanges = true;
}

void LoopSolver::bundleAliases(Arrival &entry) {
  bundles.clear();
  llvm::SmallDenseSet<Handle, 8> allCarried;
  allCarried.insert_range(llvm::make_second_range(headerHandles));
  for (auto [carried, isKept] : memo.keepsAliases) {
    if (isKept.isFalse())
      continue;
    entry.bindings.push_back({isKept, Bdd::constant(true)});
    Bundle &bundle = bundles.emplace_back(Bundle{carried, {}});
    Handle handle = store.find(carried);
    for (Fact relation : {Fact::Same, Fact::Names})
      for (const Store::Entry &alias : store.getAll(handle, relation)) {
        FactKey key = {handle, relation, alias.argument};
        if (allCarried.contains(alias.argument) ||
            memo.facts.contains(nameFact(key)))
          continue;
        bundle.onEntry[nameFact(key)] = alias.condition;
        store.set(key, alias.condition & (isKept | ~guard));
      }
  }
}

Bdd LoopSolver::readBundle(const Bundle &bundle) const {
  Bdd isKept;
  for (const LoopMemo::NamedFact &fact : bundle.onEntry.keys())
    isKept |= readFact(fact);
  return isKept;
}

LoopSolver::Progress LoopSolver::compareBundles(Bdd again) {
  Progress progress = Progress::Stable;
  for (const Bundle &bundle : bundles) {
    Bdd isKept = readBundle(bundle);
    auto differs = [&](const auto &alias) {
      return run.constraints.seemsPossible(
          again & (readFact(alias.first) ^ (isKept & alias.second)));
    };
    if (llvm::any_of(bundle.onEntry, differs)) {
      memo.keepsAliases[bundle.carried] = {};
      progress = Progress::MoreVariables;
    }
  }
  return progress;
}

Bdd LoopSolver::readFact(const LoopMemo::NamedFact &fact) const {
  std::optional<FactKey> key = findFact(fact);
  return key ? store.get(key->handle, key->fact, key->argument) : Bdd();
}

LoopSolver::Arrival LoopSolver::readArrival() {
  Arrival arrival;
  arrival.numbers[count] = shift(count, 1);
  for (auto &[name, place] : memo.places) {
    std::optional<Slot> slot = findSlot(place);
    Content content = slot ? readPlace(*slot, place) : Content();
    if (!place.flag.isFalse())
      arrival.bindings.push_back({place.flag, content.flag});
    if (place.unknown)
      arrival.numbers[place.unknown] =
          content.number ? content.number : formulas.constant(0);
  }
  for (auto &[fact, variable] : memo.facts)
    arrival.bindings.push_back({variable, readFact(fact)});
  for (const Bundle &bundle : bundles)
    arrival.bindings.push_back(
        {memo.keepsAliases.lookup(bundle.carried), readBundle(bundle)});
  addPredicates(arrival);
  return arrival;
}
