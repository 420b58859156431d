//===- Store.h - The state of all paths at once ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Buffers have no identity here. A handle stands for whichever buffer some
// value holds on a path, and facts say under which condition it is freed, on
// the stack, or the same as another handle's. So a loop that shuffles buffers
// has one state, and a hundred values that may alias need no list of cases.
//
// Slots hold values and count as references to handles. Every change can be
// undone, which is how a loop body is run again.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_LIFETIME_ENGINE_STORE_H
#define BUFX_CHECKER_LIFETIME_ENGINE_STORE_H

#include "checker/lifetime/engine/Session.h"

#include "llvm/ADT/MapVector.h"

namespace bufx::engine {

using graph::Kind;
/// Zero is no handle.
using Handle = uint32_t;
using Slot = uint32_t;

/// How a value refers to its handle, from the strongest claim to the weakest.
enum class Hold : uint8_t {
  /// A memref, which keeps its buffer reachable.
  Owner,
  /// The buffer's address plus the value's number, or a token.
  Address,
  /// Something computed from the address.
  Derived,
};

struct Content {
  /// Unset for an empty slot.
  std::optional<Kind> kind;
  Hold hold = Hold::Owner;
  Handle handle = 0;
  Bdd flag;
  Number number;

  static Content of(Bdd flag) { return {Kind::Flag, {}, 0, flag, {}}; }
  static Content of(Number number) { return {Kind::Number, {}, 0, {}, number}; }
  static Content ofBuffer(Handle handle) {
    return {Kind::Buffer, Hold::Owner, handle, {}, {}};
  }
  static Content ofToken(Handle handle) {
    return {Kind::Token, Hold::Address, handle, {}, {}};
  }
};

enum class Fact : uint8_t {
  /// The handle stands for something on this path.
  Exists,
  /// Its argument is the allocator's number.
  Heap,
  Stack,
  Global,
  /// Its argument is the `graph::Lender`.
  Argument,
  Lent,
  Foreign,
  /// The caller may have passed other cells of the same buffer as well.
  Overlaps,
  /// An op of which nothing is known has seen it.
  Escaped,
  Freed,
  /// Its stack scope has ended.
  Expired,
  /// A task uses it that nothing can wait for any more.
  Stranded,
  /// A task has waited for a transfer from it or, with argument 1, to it.
  Moved,
  /// More may have happened before the task than is recorded: another task
  /// started it, or it waited for a group, which has this fact too. Of a
  /// buffer: its free may come after uses that are yet to be run.
  Unordered,

  // Relations, whose argument is a handle. The first is its own converse, and
  // the others come in pairs.
  /// Both stand for one buffer, whose own handle is gone.
  Same,
  /// The second is the handle that the buffer was made with. Going through it
  /// saves relating every pair of a buffer's many names.
  Names,
  NamedBy,
  /// The buffer was made in the scope.
  Within,
  Contains,
  /// The task uses the buffer and may still run.
  Uses,
  UsedBy,
  /// Once the first is ready, so is the second.
  After,
  Before,
};

inline bool isRelation(Fact fact) { return fact >= Fact::Same; }

struct FactKey {
  Handle handle;
  Fact fact;
  uint32_t argument = 0;
  bool operator==(const FactKey &) const = default;
};

} // namespace bufx::engine

template <>
struct llvm::DenseMapInfo<bufx::engine::FactKey> {
  using Key = bufx::engine::FactKey;
  static Key getEmptyKey() { return {~0U, {}}; }
  static Key getTombstoneKey() { return {~1U, {}}; }
  static unsigned getHashValue(Key key) {
    return key.handle * 37 + unsigned(key.fact) * 7 + key.argument * 1031;
  }
  static bool isEqual(Key a, Key b) { return a == b; }
};

namespace bufx::engine {

/// What findings say about a buffer. Exact only where one path is run.
struct Provenance {
  mlir::Value origin;
  Storage storage = Storage::Heap;
  /// The last op that freed it, ended its scope, or began work on it.
  mlir::Operation *cause = nullptr;
  /// How many branches had been taken when it was made.
  size_t time = 0;
};

class Store {
public:
  struct Entry {
    Fact fact;
    uint32_t argument;
    Bdd condition;
  };
  using Entries = llvm::SmallVector<Entry, 4>;

  /// What the store cannot know by itself.
  class Observer {
  public:
    virtual ~Observer() = default;
    /// No memref refers to `handle` any more.
    virtual void noteUnheld(Handle handle) = 0;
    /// Nothing does. Returns false to keep it all the same.
    virtual bool retire(Handle handle) = 0;
    /// The contents of a cell that was never stored to.
    virtual Content getInitialCell(const Number &source, Term position,
                                   Kind kind) = 0;
  };

  /// A cell's slot has an owner. Another may name the slot whose handle must
  /// exist for its own number to matter.
  struct SlotInfo {
    Handle owner = 0;
    int64_t position = 0;
    bool isRegister = false;
    std::optional<Slot> activeIf;
  };
  /// The cell whose number says where a buffer's initial contents come from.
  static constexpr int64_t sourcePosition = INT64_MIN;
  /// A number with more cases than this becomes an unknown.
  static constexpr size_t maxCases = 64;

  Store(Session &session, Observer &observer)
      : session(session), observer(observer) {
    handles.push_back(std::make_unique<HandleState>());
  }

  Slot addSlots(size_t count, SlotInfo info);
  const SlotInfo &getInfo(Slot slot) const { return infos[infoIndices[slot]]; }
  const Content &get(Slot slot) const { return slots[slot]; }
  void set(Slot slot, const Content &content) {
    if (content.handle || slots[slot].handle || isRecording())
      return replace(slot, content);
    slots[slot] = content;
  }
  /// A reference from outside any slot.
  void retain(const Content &content) {
    if (content.handle)
      count(content.handle, content.hold, +1);
  }
  void release(const Content &content) {
    if (content.handle)
      release(content.handle, content.hold);
  }

  Handle create(Name name, const Provenance &provenance);
  /// A handle for a buffer that no other stands for yet.
  Handle createOriginal(Name name, const Provenance &provenance);
  /// The living handle of that name, or zero.
  Handle find(Name name) const { return living.lookup(name); }
  Name getName(Handle handle) const { return handles[handle]->name; }
  bool isAlive(Handle handle) const { return handles[handle]->isAlive; }
  bool isHeld(Handle handle) const { return handles[handle]->owners != 0; }
  bool isShared(Handle handle) const { return handles[handle]->owners > 1; }
  Provenance &getProvenance(Handle handle) {
    return handles[handle]->provenance;
  }

  Bdd get(Handle handle, Fact fact, uint32_t argument = 0) const {
    return mayHave(handle, fact) ? lookUp(handle, fact, argument) : Bdd();
  }
  /// Where the fact holds for any argument.
  Bdd getAny(Handle handle, Fact fact) const;
  Entries getAll(Handle handle, Fact fact) const;
  /// The facts that are not relations.
  Entries getProperties(Handle handle) const;
  Bdd getSame(Handle a, Handle b) const;
  /// The handles, itself included, that are the same where `condition` holds,
  /// with the part of it where they are. One may come up twice.
  Entries getAliases(Handle handle, Bdd condition) const;
  /// The part of `condition` where no other memref holds the handle's buffer.
  Bdd getUnheld(Handle handle, Bdd condition) const;
  void set(FactKey key, Bdd condition);
  void add(FactKey key, Bdd condition);
  /// Adds a fact about the buffer, and so about all its aliases.
  void mark(FactKey key, Bdd condition, mlir::Operation *cause = nullptr);
  /// Where `condition` holds, `target` becomes the same as `source`.
  void addAlias(Handle target, Handle source, Bdd condition);

  const std::map<int64_t, Slot> &getCells(Handle handle) const {
    return handles[handle]->cells;
  }
  Slot getCellSlot(Handle handle, int64_t position);
  /// Empty if nothing was stored there.
  Content getStoredCell(Handle handle, int64_t position) const;
  Number getSource(Handle handle) const {
    return getStoredCell(handle, sourcePosition).number;
  }
  Content getCell(Handle handle, int64_t position, Kind kind);

  /// `onTrue` where `condition` holds and `onFalse` elsewhere. If that needs a
  /// new handle it is called `name`, and the caller must give it a reference.
  Content merge(Bdd condition, const Content &onTrue, const Content &onFalse,
                Name name);
  /// The same scalars, with a new handle that exists only under `condition`.
  Content copyWhere(Bdd condition, const Content &content, Name name);

  /// A point to which the state can go back. They nest.
  using Mark = size_t;
  Mark beginChanges();
  void undoChanges(Mark mark);
  void keepChanges();
  bool isRecording() const { return depth != 0; }
  Mark getMark() const { return trail.size(); }

  /// What has changed since a mark, with the values from then. Registers are
  /// left out, and so are handles that have come and gone.
  struct Changes {
    Mark mark;
    llvm::SmallMapVector<Slot, Content, 4> slots;
    /// Of a relation and its converse only one.
    llvm::SmallMapVector<FactKey, Bdd, 32> facts;
  };
  Changes getChanges(Mark mark) const;
  /// The registers that were set since a mark, and refer to a handle.
  llvm::SmallVector<Slot> getNewHolders(Mark mark) const;
  bool isMadeSince(Handle handle, Mark mark) const {
    return handles[handle]->birth > numKeptChanges + mark;
  }
  /// The spelling of a fact that `Changes` uses.
  static FactKey normalize(FactKey key);

private:
  struct HandleState {
    Name name = 0;
    bool isAlive = false, isOriginal = false;
    uint32_t owners = 0, references = 0;
    /// A bit for each kind of fact that it has had.
    uint32_t kinds = 0;
    /// How many changes had been recorded once it was made.
    size_t birth = 0;
    /// Sorted. A long list keeps `numErased` false relations for a while, as
    /// closing each gap at once would take quadratic time.
    Entries facts;
    uint32_t numErased = 0;
    std::map<int64_t, Slot> cells;
    Provenance provenance;
  };
  struct SlotChange {
    Slot slot;
    Content before;
  };
  struct FactChange {
    FactKey key;
    Bdd before;
  };
  struct CountChange {
    Handle handle;
    int owners, references;
  };
  struct LifeChange {
    Handle handle;
    bool isBirth;
  };

  bool mayHave(Handle handle, Fact fact) const {
    return (handles[handle]->kinds >> unsigned(fact) & 1) != 0;
  }
  Bdd lookUp(Handle handle, Fact fact, uint32_t argument) const;
  void replace(Slot slot, const Content &content);
  void count(Handle handle, Hold hold, int change);
  void release(Handle handle, Hold hold);
  void writeOneWay(FactKey key, Bdd condition);
  void write(FactKey key, Bdd condition);
  void setAlive(Handle handle, bool isAlive);
  void destroy(Handle handle);
  bool dissolve(Handle original);
  llvm::ArrayRef<Entry> getRange(Handle handle, Fact fact) const;
  Content copy(Content content, Bdd condition, Handle onTrue, Handle onFalse,
               Name name);
  void mergeCells(Handle merged, Bdd condition, Handle onTrue, Handle onFalse);

  Session &session;
  Observer &observer;
  llvm::SmallVector<Content, 0> slots;
  /// Slots that were added together share their info.
  llvm::SmallVector<uint32_t, 0> infoIndices;
  llvm::SmallVector<SlotInfo, 4> infos;
  /// They do not move, as observers may make more.
  llvm::SmallVector<std::unique_ptr<HandleState>> handles;
  llvm::SmallVector<Handle> unused;
  llvm::SmallDenseMap<Name, Handle, 8> living;
  using Change = std::variant<SlotChange, FactChange, CountChange, LifeChange>;
  llvm::SmallVector<Change, 0> trail;
  size_t numKeptChanges = 0;
  unsigned depth = 0;
};

} // namespace bufx::engine

#endif // BUFX_CHECKER_LIFETIME_ENGINE_STORE_H
