//===- LoopSolver.cpp - Running a loop until its invariant holds ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/engine/LoopSolver.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace bufx;
using namespace bufx::engine;

/// Loops nested deeper leave it to the one at this depth to run them again.
static constexpr unsigned maxSettledDepth = 3;

static LoopMemo &getMemo(std::unique_ptr<LoopMemo> &memo) {
  if (!memo)
    memo = std::make_unique<LoopMemo>();
  return *memo;
}

LoopSolver::LoopSolver(Executor &executor, const graph::Loop &loop, Name name,
                       unsigned peeled)
    : executor(executor), run(executor.run), solving(executor.loops.solving),
      session(run.session), names(session.names), formulas(session.formulas),
      store(run.store), loop(loop),
      header(run.frame->function->blocks[loop.header]), peeled(peeled),
      context(names.getChild(name, TagAnyIteration, peeled)),
      count(session.makeNumber(names.getChild(context, TagCounter),
                               Role::Derived, Interval{0, {}})),
      guard(run.getArrivals(loop.header)),
      memo(getMemo(solving.memos[context])) {}

bool LoopSolver::isInDeepNest() const {
  return solving.nestDepth >
         std::max<size_t>(maxSettledDepth, header.parameters.size());
}

Bdd LoopSolver::makeVariable(Name name, Bdd neighbour) {
  // Diagrams grow with what crosses a cut through the order. In a nest that is
  // deeper than wide, least does if each loop's variables stay together.
  if (isInDeepNest())
    neighbour = {};
  // Whatever every iteration sets alike changes together, so it stays together.
  Bdd variable =
      formulas.flag(names.getChild(name, TagFlag), Role::Derived,
                    neighbour.isConstant() ? memo.anchor : neighbour);
  if (neighbour.isConstant())
    memo.anchor = variable;
  (void)getNext(variable); // The two must be adjacent.
  return variable;
}

Bdd LoopSolver::getNext(Bdd variable) {
  return formulas.flag(names.getChild(context, TagNext, variable.getVariable()),
                       Role::Derived, variable);
}

/// Values that paths outside the loop have left at its exits would seem to hold
/// buffers inside it. Confines them to those paths.
void LoopSolver::detachExits() {
  auto detach = [&](Register reg) {
    if (Content content = run.read(reg); content.handle)
      store.set(run.getSlot(reg),
                store.copyWhere(~guard, content,
                                names.getChild(context, TagResult, reg)));
  };
  for (BlockId exit : loop.exits)
    llvm::for_each(run.frame->function->blocks[exit].parameters, detach);
  for (Register reg : loop.escaping)
    if (!llvm::is_contained(header.parameters, reg))
      detach(reg);
}

LoopSolver::Arrival LoopSolver::enterHeader() {
  headerHandles.clear();
  successors.clear();
  replaced.clear();
  counters.clear();
  detachExits();
  startCounters();
  for (Register reg : header.parameters)
    if (Content content = run.read(reg); content.handle) {
      Place &place =
          memo.places[addPlace({Place::Parameter, reg, 0, *content.kind})];
      place.hasHandle = true;
      place.hold = std::max(place.hold, content.hold);
    }

  Arrival entry;
  entry.numbers[count] = formulas.constant(0);
  for (auto &[name, place] : memo.places) {
    std::optional<Slot> slot = findSlot(place);
    if (!slot)
      continue;
    Content before = readPlace(*slot, place), content = before;
    content.kind = place.kind;
    // It may have been copied from a place that is general by now.
    if (place.step && isMoving(before.number))
      place.step.reset();
    if (!place.flag.isFalse()) {
      entry.bindings.push_back({place.flag, before.flag});
      content.flag = place.flag;
    }
    if (place.unknown) {
      entry.numbers[place.unknown] =
          before.number ? before.number : formulas.constant(0);
      content.number = place.unknown;
    } else if (place.guess) {
      Term zero = session.terms.constant(0);
      content.number = place.guess;
      if (before.number && before.number != at(place.guess, zero))
        content.number = formulas.select(formulas.lessEqual(count, zero),
                                         before.number, place.guess);
    } else if (place.step && before.number) {
      content.number = advance(
          before.number,
          session.terms.multiply(count, session.terms.constant(*place.step)));
    }
    // Only a parameter that is dead after the loop belongs to its paths alone.
    bool isShared = place.where != Place::Parameter ||
                    run.frame->function->registers[place.id].escapesLoop;
    if (isShared)
      content.flag = guard.select(content.flag, before.flag);
    if (isShared && before.number)
      content.number = formulas.select(guard, content.number, before.number);
    if (place.hasHandle) {
      content.hold =
          before.handle ? std::max(place.hold, before.hold) : place.hold;
      content = store.copyWhere(isShared ? Bdd::constant(true) : guard, content,
                                getHandleName(name));
      if (!content.handle)
        content.handle = store.create(getHandleName(name), {});
      headerHandles[name] = content.handle;
    }
    store.set(*slot, content);
  }

  for (auto &[fact, variable] : memo.facts)
    if (std::optional<FactKey> key = findFact(fact)) {
      Bdd before = store.get(key->handle, key->fact, key->argument);
      entry.bindings.push_back({variable, before});
      store.set(*key, guard.select(variable, before));
    }
  bundleAliases(entry);
  addPredicates(entry);
  return entry;
}

bool LoopSolver::growInvariant(const Arrival &arrival, Bdd again,
                               size_t firstConstraint) {
  if (arrival.bindings.empty())
    return false;
  llvm::SmallVector<Bdd> nexts, values;
  llvm::SmallDenseMap<Variable, Bdd, 16> current;
  for (auto [variable, value] : arrival.bindings) {
    nexts.push_back(getNext(variable));
    values.push_back(value);
    current[nexts.back().getVariable()] = variable;
  }
  Bdd step =
      run.constraints.conjoin(again & memo.invariant, firstConstraint, values);
  for (auto [next, value] : llvm::zip_equal(nexts, values))
    step &= next.iff(value);
  // States that are known already need no work from the solver.
  step &=
      ~memo.invariant.substitute([&](Variable variable) -> std::optional<Bdd> {
        if (!session.isLocal(variable, context))
          return std::nullopt;
        return getNext(formulas.get(variable));
      });
  step &= run.constraints.getConsequences(step, firstConstraint);

  auto isPast = [&](Variable variable) {
    return !current.contains(variable) && session.isLocal(variable, context);
  };
  Bdd reached = run.strategy.relatesIntegers
                    ? session.solver.project(step, isPast)
                    : step.exists(isPast);
  memo.invariant |=
      reached.substitute([&](Variable variable) -> std::optional<Bdd> {
        auto found = current.find(variable);
        return found == current.end() ? std::nullopt
                                      : std::optional(found->second);
      });
  return !reached.isFalse();
}

/// The run was the last iteration, so it did not go back.
void LoopSolver::leave(Store::Mark atHeader, Bdd again) {
  executor.loops.closeLoop(loop, exitGuards);
  if (again.isFalse())
    return;
  Store::Changes changes = store.getChanges(atHeader);
  for (auto &[key, before] : changes.facts)
    if (Bdd now = store.get(key.handle, key.fact, key.argument);
        !now.isConstant() && now != before)
      store.set(key, now.simplifyUnder(~again));
  for (auto &[slot, before] : changes.slots)
    if (Content now = store.get(slot); now.kind) {
      now.flag = now.flag.simplifyUnder(~again);
      now.number = formulas.simplifyUnder(now.number, ~again);
      store.set(slot, now);
    }
}

LoopSolver::Progress LoopSolver::runOnce() {
  Arrival entry = enterHeader();
  size_t firstConstraint = run.constraints.size();
  if (!entry.bindings.empty()) {
    llvm::SmallVector<Bdd> values = {guard};
    for (auto [variable, value] : entry.bindings)
      values.push_back(value);
    // What is known comes first, or the product would cover all that is not.
    if (values != entryValues) {
      entryValues = values;
      entryStates =
          guard & run.constraints.getConsequences(values, firstConstraint);
      for (auto [variable, value] : entry.bindings)
        entryStates &= variable.iff(value);
    }
    memo.invariant |= entryStates;
    run.assume(~guard | memo.invariant);
  }
  exitGuards = executor.loops.getExitGuards(loop);

  parameters = run.readAll(header.parameters);
  Store::Mark atHeader = store.getMark();
  executor.loops.runIteration(loop, context, peeled, count, memo.epoch);
  Bdd again = run.getArrivals(loop.header);

  Progress progress = Progress::Stable;
  if (!again.isFalse()) {
    llvm::SaveAndRestore inside(run.frame->context, context);
    Store::Mark afterBody = store.beginChanges();
    returnToHeader(atHeader, again);
    Store::Changes changes = store.getChanges(atHeader);
    progress = compareSlots(changes, again);
    progress = std::max(progress, compareBundles(again));
    progress = std::max(progress, compareFacts(changes, again));
    if (findPredicates())
      progress = std::max(progress, Progress::MoreNumbers);
    if (progress == Progress::Stable &&
        growInvariant(readArrival(), again, firstConstraint))
      progress = Progress::MoreStates;
    store.undoChanges(afterBody);
    if (std::exchange(hasNewCycle, false))
      forgetUnknowns();
  }
  // If each loop of a deep nest ran again for each state of the one around it,
  // the runs would double with every level. They go round together instead.
  if (run.numSolving <= maxSettledDepth) {
    if (std::exchange(solving.hasUnsettledLoop, false))
      progress = std::max(progress, Progress::MoreStates);
  } else if (progress == Progress::MoreStates) {
    solving.hasUnsettledLoop = true;
    progress = Progress::Stable;
  }
  if (progress == Progress::Stable)
    leave(atHeader, again);
  return progress;
}

bool LoopSolver::iterate(llvm::function_ref<bool(Progress)> mayGoOn) {
  llvm::SaveAndRestore nested(run.numSolving, run.numSolving + 1);
  if (run.numSolving == 1 || run.numSolving > solving.nestDepth)
    solving.nestDepth = run.numSolving;
  auto forget = [&] {
    memo.invariant = {};
    entryValues.clear();
    memo.epoch = ++solving.numEpochs;
  };
  unsigned outerEpoch = run.loops.empty() ? 0 : run.loops.back().epoch;
  if (std::exchange(memo.outerEpoch, outerEpoch) != outerEpoch ||
      outerEpoch == 0)
    forget();

  while (true) {
    if (expectChanges())
      forget();
    Store::Mark start = store.beginChanges();
    size_t numConstraints = run.constraints.size();
    Reporter::Mark reported = executor.reporter.getMark();
    Progress progress = runOnce();
    bool goesOn = mayGoOn(progress);
    if (goesOn && progress == Progress::Stable) {
      store.keepChanges();
      return true;
    }
    store.undoChanges(start);
    run.constraints.truncate(numConstraints);
    executor.reporter.rollBack(reported);
    if (!goesOn)
      return false;
    if (progress != Progress::MoreStates)
      forget();
  }
}

void LoopSolver::solve() {
  iterate([](Progress) { return true; });
}

LoopSolver::Skip LoopSolver::tryToStepOver() {
  llvm::SaveAndRestore stepping(run.isSteppingOver, true);
  unsigned numEvents = run.numVisibleEvents;
  // Which exit is taken, or a value that is read later, may follow the count.
  bool losesNumbers = loop.exportsValues || loop.exits.size() > 1;
  bool isBusy = false;
  auto mayGoOn = [&](Progress progress) {
    losesNumbers |= progress == Progress::MoreNumbers;
    isBusy = progress == Progress::MoreVariables ||
             (losesNumbers && !run.strategy.forgetsNumbers);
    return !isBusy && run.numVisibleEvents == numEvents;
  };
  if (!mayGoOn(Progress::Stable) || !iterate(mayGoOn))
    return isBusy ? Skip::Never : Skip::NotHere;
  run.forgotNumbers |= losesNumbers;
  return Skip::Done;
}
