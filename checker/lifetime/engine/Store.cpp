//===- Store.cpp - The state of all paths at once -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/engine/Store.h"

using namespace bufx;
using namespace bufx::engine;

static constexpr size_t maxDissolvedNames = 8, maxShortList = 64;

static FactKey getConverse(FactKey key) {
  auto offset = unsigned(key.fact) - unsigned(Fact::Names);
  Fact converse = key.fact == Fact::Same
                      ? Fact::Same
                      : Fact(unsigned(Fact::Names) + (offset ^ 1));
  return {key.argument, converse, key.handle};
}

static bool isErased(const Store::Entry &entry) {
  return entry.condition.isFalse();
}

template <typename Facts>
static auto *findEntry(Facts &facts, Fact fact, uint32_t argument) {
  return llvm::partition_point(facts, [&](const Store::Entry &entry) {
    return (uint64_t(entry.fact) << 32 | entry.argument) <
           (uint64_t(fact) << 32 | argument);
  });
}

Slot Store::addSlots(size_t count, SlotInfo info) {
  session.budget.spend(count);
  slots.resize(slots.size() + count);
  infoIndices.resize(slots.size(), infos.size());
  infos.push_back(info);
  return slots.size() - count;
}

void Store::count(Handle handle, Hold hold, int change) {
  int owners = hold == Hold::Owner ? change : 0;
  handles[handle]->owners += owners;
  handles[handle]->references += change;
  if (isRecording())
    trail.emplace_back(CountChange{handle, owners, change});
}

void Store::replace(Slot slot, const Content &content) {
  if (!content.kind && !slots[slot].kind)
    return;
  retain(content);
  Content before = std::exchange(slots[slot], content);
  if (isRecording())
    trail.emplace_back(SlotChange{slot, before});
  release(before);
}

void Store::release(Handle handle, Hold hold) {
  count(handle, hold, -1);
  HandleState &state = *handles[handle];
  if (hold == Hold::Owner && state.owners == 0) {
    observer.noteUnheld(handle);
    // A cell may hold the last reference to its own buffer's address.
    ++state.references;
    for (auto [position, slot] : state.cells)
      set(slot, {});
    --state.references;
  }
  if (state.references == 0 && observer.retire(handle) && dissolve(handle))
    destroy(handle);
}

void Store::setAlive(Handle handle, bool isAlive) {
  HandleState &state = *handles[handle];
  state.isAlive = isAlive;
  if (isAlive)
    living[state.name] = handle;
  else
    living.erase(state.name);
}

Handle Store::create(Name name, const Provenance &provenance) {
  session.budget.spend(8);
  while (living.contains(name))
    name = session.names.getChild(name, TagAgain);
  if (unused.empty()) {
    unused.push_back(handles.size());
    handles.push_back(std::make_unique<HandleState>());
  }
  Handle handle = unused.pop_back_val();
  HandleState &state = *handles[handle];
  assert(state.facts.empty() && "a dead handle was given a fact");
  state.name = name;
  state.provenance = provenance;
  state.cells.clear();
  state.isOriginal = false;
  state.kinds = state.numErased = 0;
  setAlive(handle, true);
  if (isRecording())
    trail.emplace_back(LifeChange{handle, /*isBirth=*/true});
  state.birth = numKeptChanges + trail.size();
  return handle;
}

Handle Store::createOriginal(Name name, const Provenance &provenance) {
  Handle handle = create(name, provenance);
  handles[handle]->isOriginal = true;
  return handle;
}

/// Relates the buffer's other names directly, unless they are too many.
bool Store::dissolve(Handle original) {
  Entries names = getAll(original, Fact::NamedBy);
  if (names.size() > maxDissolvedNames && !isRecording())
    return false;
  for (auto [index, name] : llvm::enumerate(names))
    for (const Entry &other : llvm::ArrayRef(names).take_front(index))
      add({name.argument, Fact::Same, other.argument},
          name.condition & other.condition);
  return true;
}

void Store::destroy(Handle handle) {
  Entries &facts = handles[handle]->facts;
  session.budget.spend(facts.size());
  for (; !facts.empty(); facts.pop_back()) {
    if (isErased(facts.back()))
      continue;
    FactKey key = {handle, facts.back().fact, facts.back().argument};
    if (isRecording())
      trail.emplace_back(FactChange{key, facts.back().condition});
    if (isRelation(key.fact))
      writeOneWay(getConverse(key), {});
  }
  setAlive(handle, false);
  if (isRecording())
    trail.emplace_back(LifeChange{handle, /*isBirth=*/false});
  else
    unused.push_back(handle);
}

Bdd Store::lookUp(Handle handle, Fact fact, uint32_t argument) const {
  const Entries &facts = handles[handle]->facts;
  const Entry *entry = findEntry(facts, fact, argument);
  return entry != facts.end() && entry->fact == fact &&
                 entry->argument == argument
             ? entry->condition
             : Bdd();
}

llvm::ArrayRef<Store::Entry> Store::getRange(Handle handle, Fact fact) const {
  if (!mayHave(handle, fact))
    return {};
  const Entries &facts = handles[handle]->facts;
  return {findEntry(facts, fact, 0), findEntry(facts, fact, UINT32_MAX)};
}

Store::Entries Store::getAll(Handle handle, Fact fact) const {
  Entries entries(getRange(handle, fact));
  llvm::erase_if(entries, isErased);
  return entries;
}

Store::Entries Store::getProperties(Handle handle) const {
  const Entries &facts = handles[handle]->facts;
  return {facts.begin(), findEntry(facts, Fact::Same, 0)};
}

Bdd Store::getAny(Handle handle, Fact fact) const {
  Bdd any;
  for (const Entry &entry : getRange(handle, fact))
    any |= entry.condition;
  return any;
}

Bdd Store::getSame(Handle a, Handle b) const {
  if (a == b)
    return get(a, Fact::Exists);
  if (handles[a]->isOriginal || handles[b]->isOriginal)
    return get(a, Fact::Names, b) | get(b, Fact::Names, a);
  Bdd same = get(a, Fact::Same, b);
  for (const Entry &original : getRange(a, Fact::Names))
    same |= original.condition & get(b, Fact::Names, original.argument);
  return same;
}

Store::Entries Store::getAliases(Handle handle, Bdd condition) const {
  Entries aliases;
  auto addAll = [&](Handle from, Fact fact, Bdd within) {
    llvm::ArrayRef<Entry> entries = getRange(from, fact);
    session.budget.spend(entries.size());
    for (const Entry &entry : entries)
      if (Bdd both = within & entry.condition;
          !both.isFalse() && entry.argument != handle)
        aliases.push_back({Fact::Same, entry.argument, both});
  };
  addAll(handle, Fact::Names, condition);
  for (size_t index = aliases.size(); index-- != 0;)
    addAll(aliases[index].argument, Fact::NamedBy, aliases[index].condition);
  addAll(handle, Fact::NamedBy, condition);
  addAll(handle, Fact::Same, condition);
  if (Bdd exists = condition & get(handle, Fact::Exists); !exists.isFalse())
    aliases.push_back({Fact::Same, handle, exists});
  return aliases;
}

Bdd Store::getUnheld(Handle handle, Bdd condition) const {
  for (const Entry &original : getRange(handle, Fact::Names))
    if (isHeld(original.argument))
      condition &= ~original.condition;
  if (!condition.isFalse())
    for (const Entry &alias : getAliases(handle, condition))
      if (isHeld(alias.argument))
        condition &= ~alias.condition;
  return condition;
}

void Store::writeOneWay(FactKey key, Bdd condition) {
  HandleState &state = *handles[key.handle];
  state.kinds |= 1U << unsigned(key.fact);
  Entry *entry = findEntry(state.facts, key.fact, key.argument);
  if (entry == state.facts.end() || entry->fact != key.fact ||
      entry->argument != key.argument) {
    state.facts.insert(entry, {key.fact, key.argument, condition});
  } else if (!condition.isFalse()) {
    entry->condition = condition;
  } else if (state.facts.size() <= maxShortList || !isRelation(key.fact)) {
    state.facts.erase(entry);
  } else {
    entry->condition = {};
    if (2 * ++state.numErased > state.facts.size()) {
      llvm::erase_if(state.facts, isErased);
      state.numErased = 0;
    }
  }
}

void Store::write(FactKey key, Bdd condition) {
  writeOneWay(key, condition);
  if (isRelation(key.fact))
    writeOneWay(getConverse(key), condition);
}

void Store::set(FactKey key, Bdd condition) {
  session.budget.spend();
  Bdd before = get(key.handle, key.fact, key.argument);
  if (before == condition)
    return;
  if (isRecording())
    trail.emplace_back(FactChange{key, before});
  write(key, condition);
}

void Store::add(FactKey key, Bdd condition) {
  bool isReflexive = isRelation(key.fact) && key.handle == key.argument;
  if (!condition.isFalse() && !isReflexive)
    set(key, get(key.handle, key.fact, key.argument) | condition);
}

void Store::mark(FactKey key, Bdd condition, mlir::Operation *cause) {
  for (const Entry &alias : getAliases(key.handle, condition)) {
    add({alias.argument, key.fact, key.argument}, alias.condition);
    if (cause)
      getProvenance(alias.argument).cause = cause;
  }
}

void Store::addAlias(Handle target, Handle source, Bdd condition) {
  if (!source || condition.isFalse())
    return;

  const Entries &facts = handles[source]->facts;
  Entries copied(facts.begin(), findEntry(facts, Fact::NamedBy, 0));
  copied.append(findEntry(facts, Fact::NamedBy, UINT32_MAX), facts.end());
  for (const Entry &entry : copied)
    add({target, entry.fact, entry.argument}, condition & entry.condition);
  condition &= get(source, Fact::Exists);
  if (handles[source]->isOriginal)
    add({target, Fact::Names, source}, condition);
  else
    add({target, Fact::Same, source}, condition & ~getAny(source, Fact::Names));
}

Slot Store::getCellSlot(Handle handle, int64_t position) {
  auto [entry, isNew] = handles[handle]->cells.try_emplace(position);
  if (isNew)
    entry->second = addSlots(1, {handle, position, false, std::nullopt});
  return entry->second;
}

Content Store::getStoredCell(Handle handle, int64_t position) const {
  auto found = getCells(handle).find(position);
  return found == getCells(handle).end() ? Content() : get(found->second);
}

Content Store::getCell(Handle handle, int64_t position, Kind kind) {
  Content stored = getStoredCell(handle, position);
  if (stored.kind || !handle || position == sourcePosition)
    return stored;
  return observer.getInitialCell(getSource(handle),
                                 session.terms.constant(position), kind);
}

void Store::mergeCells(Handle merged, Bdd condition, Handle onTrue,
                       Handle onFalse) {
  if (getCells(onTrue).empty() && getCells(onFalse).empty())
    return;
  std::map<int64_t, Kind> kinds;
  for (Handle source : {onTrue, onFalse})
    for (auto [position, slot] : getCells(source))
      if (std::optional<Kind> kind = get(slot).kind)
        kinds.try_emplace(position, *kind);
  Name cells =
      kinds.empty() ? 0 : session.names.getChild(getName(merged), TagCell);
  for (auto [position, kind] : kinds) {
    Content first = getCell(onTrue, position, kind);
    Content second = getCell(onFalse, position, kind);
    Name name = session.names.getCell(cells, position);
    Content cell = merge(condition, first, second, name);
    set(getCellSlot(merged, position), cell);
  }
}

Content Store::merge(Bdd condition, const Content &onTrue,
                     const Content &onFalse, Name name) {
  if (condition.isConstant())
    return condition.isTrue() ? onTrue : onFalse;
  // Scalars of an empty side are never read, so the other side can stand in.
  Content merged = onTrue.kind ? onTrue : onFalse;
  if (onTrue.kind && onFalse.kind)
    merged.flag = condition.select(onTrue.flag, onFalse.flag);
  if (onTrue.number && onFalse.number)
    merged.number =
        session.formulas.select(condition, onTrue.number, onFalse.number);
  else if (onFalse.number)
    merged.number = onFalse.number;
  if (merged.number.getNumCases() > maxCases)
    merged.number = session.makeNumber(session.names.getChild(name, TagNumber));
  if (onTrue.handle && onFalse.handle)
    merged.hold = std::max(onTrue.hold, onFalse.hold);
  else if (onFalse.handle)
    merged.hold = onFalse.hold;
  if (onTrue.handle == onFalse.handle)
    return merged;
  return copy(merged, condition, onTrue.handle, onFalse.handle, name);
}

Content Store::copy(Content content, Bdd condition, Handle onTrue,
                    Handle onFalse, Name name) {
  bool takesTrue = !(condition & get(onTrue, Fact::Exists)).isFalse();
  bool takesFalse = !(~condition & get(onFalse, Fact::Exists)).isFalse();
  content.handle = 0;
  if (!takesTrue && !takesFalse)
    return content;
  content.handle = create(name, getProvenance(takesTrue ? onTrue : onFalse));
  addAlias(content.handle, onTrue, condition);
  addAlias(content.handle, onFalse, ~condition);
  if (content.hold == Hold::Owner)
    mergeCells(content.handle, condition, takesTrue ? onTrue : 0,
               takesFalse ? onFalse : 0);
  return content;
}

Content Store::copyWhere(Bdd condition, const Content &content, Name name) {
  return copy(content, condition, content.handle, 0, name);
}

Store::Mark Store::beginChanges() {
  ++depth;
  return trail.size();
}

void Store::keepChanges() {
  if (--depth != 0)
    return;
  numKeptChanges += trail.size();
  trail.clear();
}

void Store::undoChanges(Mark mark) {
  for (; trail.size() > mark; trail.pop_back()) {
    if (auto *change = std::get_if<SlotChange>(&trail.back())) {
      slots[change->slot] = change->before;
    } else if (auto *change = std::get_if<FactChange>(&trail.back())) {
      write(change->key, change->before);
    } else if (auto *change = std::get_if<CountChange>(&trail.back())) {
      handles[change->handle]->owners -= change->owners;
      handles[change->handle]->references -= change->references;
    } else {
      auto [handle, isBirth] = std::get<LifeChange>(trail.back());
      setAlive(handle, !isBirth);
      if (isBirth)
        unused.push_back(handle);
    }
  }
  --depth;
}

FactKey Store::normalize(FactKey key) {
  if (!isRelation(key.fact))
    return key;
  FactKey converse = getConverse(key);
  return std::pair(converse.fact, converse.handle) <
                 std::pair(key.fact, key.handle)
             ? converse
             : key;
}

Store::Changes Store::getChanges(Mark mark) const {
  session.budget.spend(trail.size() - mark);
  auto isTransient = [&](Handle handle) {
    return !isAlive(handle) && isMadeSince(handle, mark);
  };
  Changes changes{mark, {}, {}};
  for (const Change &entry : llvm::ArrayRef(trail).drop_front(mark)) {
    if (const auto *change = std::get_if<SlotChange>(&entry)) {
      if (!getInfo(change->slot).isRegister)
        changes.slots.try_emplace(change->slot, change->before);
    } else if (const auto *change = std::get_if<FactChange>(&entry)) {
      FactKey key = change->key;
      if (!isTransient(key.handle) &&
          !(isRelation(key.fact) && isTransient(key.argument)))
        changes.facts.try_emplace(normalize(key), change->before);
    }
  }
  return changes;
}

llvm::SmallVector<Slot> Store::getNewHolders(Mark mark) const {
  session.budget.spend(trail.size() - mark);
  llvm::SmallSetVector<Slot, 16> holders;
  for (const Change &entry : llvm::ArrayRef(trail).drop_front(mark))
    if (const auto *change = std::get_if<SlotChange>(&entry);
        change && slots[change->slot].handle &&
        getInfo(change->slot).isRegister)
      holders.insert(change->slot);
  return {holders.begin(), holders.end()};
}
