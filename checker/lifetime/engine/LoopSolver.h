//===- LoopSolver.h - A loop's effect for every trip count ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The body is run on a state in which only what was seen to change is unknown:
// a variable for each such flag or fact, an unknown for each such number. The
// invariant is the set of values of those variables, and of some comparisons,
// that can reach the header. It is finite and only grows, so the runs end.
// The last run stands for the last iteration, and its state is the result.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_LIFETIME_ENGINE_LOOPSOLVER_H
#define BUFX_CHECKER_LIFETIME_ENGINE_LOOPSOLVER_H

#include "checker/lifetime/engine/Executor.h"

namespace bufx::engine {

/// What is known of a loop in one context. An outer loop's next run starts from
/// here, which keeps nests from being exponential.
struct LoopMemo {
  /// A slot that iterations change, named so that it survives a new run.
  struct Place {
    enum Where : uint8_t { Parameter, Cell, Record };
    Where where = Parameter;
    /// A register, the name of a cell's handle, or a slot.
    uint32_t id = 0;
    int64_t position = 0;
    Kind kind = Kind::Flag;

    bool hasHandle = false;
    Hold hold = Hold::Owner;
    /// Not false if the flag changes.
    Bdd flag = {};
    /// If the number changes, its value after one or more iterations as a
    /// function of their count or, failing that, an unknown.
    Number guess = {};
    Term unknown = nullptr;
    /// Tried before both: what each iteration adds to it.
    std::optional<Integer> step = std::nullopt;
    bool isIrregular = false;
    /// Its value on entry, if that is a constant.
    std::optional<Integer> first = std::nullopt;
    bool wasCycle = false;

    bool changesNumber() const { return guess || unknown || step; }
  };
  /// A fact about named handles.
  using NamedFact = std::tuple<Name, unsigned, uint32_t>;

  llvm::MapVector<Name, Place, llvm::SmallDenseMap<Name, unsigned, 8>> places;
  llvm::MapVector<NamedFact, Bdd> facts;
  /// By the name of a carried handle, a variable for whether it still has the
  /// aliases that it had on entry; false if it may keep only some. A variable
  /// for each alias would make a nest quadratic in its depth.
  llvm::SmallMapVector<Name, Bdd, 2> keepsAliases;
  llvm::SmallSetVector<Variable, 8> predicates;
  Bdd invariant;
  /// The last variable to which an iteration gives a constant.
  Bdd anchor;
  bool expectsChanges = false;
  unsigned epoch = 0, outerEpoch = 0;
};

class LoopSolver {
public:
  /// `peeled` iterations of the loop called `name` have been run already.
  LoopSolver(Executor &executor, const graph::Loop &loop, Name name,
             unsigned peeled);

  enum class Skip : uint8_t { Done, NotHere, Never };

  void solve();
  /// Solves the loop if that loses nothing that a witness needs.
  Skip tryToStepOver();

private:
  using Place = LoopMemo::Place;
  enum class Progress : uint8_t {
    Stable,
    MoreStates,
    MoreNumbers,
    MoreVariables
  };
  /// A variable of the invariant, with its value on an edge to the header.
  struct Binding {
    Bdd variable, value;
  };
  /// The state on an edge to the header, in the header's terms.
  struct Arrival {
    llvm::SmallVector<Binding> bindings;
    llvm::SmallDenseMap<Term, Number, 4> numbers;
  };

  /// The aliases of a carried handle that share one variable.
  struct Bundle {
    Name carried;
    llvm::SmallMapVector<LoopMemo::NamedFact, Bdd, 2> onEntry;
  };

  bool iterate(llvm::function_ref<bool(Progress)> mayGoOn);
  Progress runOnce();
  void detachExits();
  Name getHandleName(Name place) { return names.getChild(place, TagHandle); }
  Name addPlace(Place place);
  std::optional<Slot> findSlot(const Place &place);
  Handle findHandle(Name name) const;
  Content readPlace(Slot slot, const Place &place);
  LoopMemo::NamedFact nameFact(FactKey key) const;
  std::optional<FactKey> findFact(const LoopMemo::NamedFact &fact) const;
  Bdd readFact(const LoopMemo::NamedFact &fact) const;
  Arrival enterHeader();
  void startCounters();
  bool expectChanges();
  void bundleAliases(Arrival &entry);
  void addPredicates(Arrival &arrival) const;

  void returnToHeader(Store::Mark header, Bdd again);
  /// Whether a value may differ between iterations, so that finding it again on
  /// the way back does not show that it stays.
  bool isMoving(Bdd flag) const;
  bool isMoving(const Number &number) const;
  Progress compareSlots(const Store::Changes &changes, Bdd again);
  Progress compareSlot(Place place, const Content &before, Slot slot,
                       Bdd again);
  Number guessFromCount(const Number &before, const Number &now) const;
  Term findCycle(const Place &place, const Number &next) const;
  void forgetUnknowns();
  bool compareNumber(Place &place, Name name, const Number &before, Slot slot,
                     Bdd again);
  Progress compareFacts(const Store::Changes &changes, Bdd again);
  Bdd readBundle(const Bundle &bundle) const;
  Progress compareBundles(Bdd again);
  bool findPredicates();
  Arrival readArrival();
  bool growInvariant(const Arrival &arrival, Bdd again, size_t firstConstraint);
  bool isInDeepNest() const;
  Bdd makeVariable(Name name, Bdd neighbour);
  Bdd getNext(Bdd variable);
  Number advance(const Number &number, Term distance, unsigned width = 0) const;
  /// What `number` is when the count is `value`.
  Number at(const Number &number, Term value) const;
  Number shift(const Number &number, Integer iterations) const;
  void leave(Store::Mark header, Bdd again);

  Executor &executor;
  Run &run;
  Loops::Solving &solving;
  Session &session;
  Names &names;
  Formulas &formulas;
  Store &store;
  const graph::Loop &loop;
  const graph::Block &header;
  unsigned peeled;
  /// Everything that an arbitrary iteration makes is named under this.
  Name context;
  /// How many iterations came before it, not counting those peeled.
  Term count;
  Bdd guard;
  LoopMemo &memo;
  llvm::SmallDenseSet<Register, 4> counters;
  /// What the header's parameters held when the run began.
  Contents parameters;
  /// The handles that the header made, by name.
  llvm::SmallDenseMap<Name, Handle, 4> headerHandles;
  llvm::SmallVector<Bundle, 0> bundles;
  /// On the way back, the handles that take their place, by name and by handle.
  llvm::SmallDenseMap<Name, Handle, 4> successors;
  llvm::SmallMapVector<Handle, Handle, 4> replaced;
  /// The states in which the loop is entered, and what they were made from.
  Bdd entryStates;
  llvm::SmallVector<Bdd> entryValues;
  /// Whether this run has found a number that goes round.
  bool hasNewCycle = false;
  /// The conditions of the exits before the run.
  llvm::SmallVector<Bdd, 2> exitGuards;
};

} // namespace bufx::engine

#endif // BUFX_CHECKER_LIFETIME_ENGINE_LOOPSOLVER_H
