//===- Prover.cpp - Deciding one entry function ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/engine/Prover.h"

#include "checker/lifetime/engine/Summaries.h"
#include "support/Workers.h"

#include "llvm/Support/TimeProfiler.h"

using namespace bufx;
using namespace bufx::engine;

/// How many inputs are replayed for the suspects of one run, before and after
/// an error is confirmed.
static constexpr unsigned maxReplays = 24, maxFurtherReplays = 6;
/// No further one starts this many steps after the first error's replay began.
static constexpr uint64_t maxFurtherSteps = 100'000;
static constexpr uint64_t maxCrossCheckSteps = 500'000;

/// In a function this large, a search starts with the loops that matter most.
static constexpr uint64_t minFocusedSize = 1000;
static constexpr size_t maxFocusedLoops = 8, maxFocusedSuspects = 4;

namespace {
class Prover {
public:
  Prover(const graph::Program &program, graph::Entry entry, HazardSet checked,
         const LifetimeOptions &options, unsigned stackSize);
  EntryResult run();

private:
  struct Replay {
    llvm::SmallVector<Incident, 0> faults;
    bool isFinished = false, forgotNumbers = false;
    /// Whether forgotten numbers may have led to an abort or an endless loop.
    bool mayHaveStopped = false;
    /// Whether they are a loop's results rather than data.
    bool mayHaveStoppedOnLoop = false;
  };

  /// Runs `work` on a share of the steps; returns whether it finished.
  bool attempt(unsigned percent, llvm::function_ref<void()> work);
  /// Returns whether the function is decided.
  bool tryProof(Strategy strategy, unsigned percent);
  bool trySearch(unsigned maxForks, const Assignment *fixed = nullptr,
                 llvm::ArrayRef<Name> focus = {});
  bool trySmallArguments();
  void searchNear(llvm::ArrayRef<Suspect> suspects);
  void confirmSuspects(const Executor &executor, const Strategy &strategy);
  std::optional<Assignment> findInputs(Bdd condition, const Executor &executor);
  Bdd insistOn(const Suspect &suspect);
  bool isConfirmed(const Incident &incident) const {
    return confirmed.contains(getKey(incident));
  }
  Replay runOn(const Assignment &inputs, bool forgetsNumbers, unsigned percent);
  void replay(const Assignment &inputs, const Incident &wanted);
  void confirm(Incident incident);
  std::shared_ptr<Witness> describeInputs(const Suspect &suspect,
                                          const Executor &prover);

  const LifetimeOptions &options;
  graph::Entry entry;
  uint64_t size, steps;
  Budget budget;
  Session session;
  /// Those of the quickest proof, which searches use too.
  Summaries plainSummaries;

  llvm::MapVector<IncidentKey, Incident> confirmed;
  /// How many suspects the last proof had, if it finished.
  size_t numExpected = SIZE_MAX;
  uint64_t stepsToError = 0;
  bool hasError = false, timedOut = false, isSearchComplete = false,
       isSearchTooLong = false, needsSearch = true;
  llvm::SmallVector<Assignment, 0> replayed;
  /// Inputs that a proof suggested but that alone did not reach its suspect.
  llvm::SmallVector<Assignment, 1> hints;
  /// What the most precise proof that finished has left open.
  std::optional<llvm::SmallVector<Incident, 0>> open;
};
} // namespace

static Strategy makePlainStrategy() {
  Strategy plain;
  plain.forgetsNumbers = true;
  return plain;
}

static uint64_t measure(const graph::Program &program, graph::FunctionId root) {
  uint64_t size = 0;
  for (graph::FunctionId id : graph::getReachable(program, root))
    size += program.functions[id].ownSize;
  return size;
}

Prover::Prover(const graph::Program &program, graph::Entry entry,
               HazardSet checked, const LifetimeOptions &options,
               unsigned stackSize)
    : options(options), entry(entry), size(measure(program, entry.harness)),
      steps(options.steps + 200 * size),
      budget(UINT64_MAX / 2, options.timeout),
      session(program, checked, budget),
      plainSummaries(session, makePlainStrategy()) {
  budget.limitStack(stackSize);
}

bool Prover::attempt(unsigned percent, llvm::function_ref<void()> work) {
  if (timedOut || budget.getSpent() >= steps)
    return false;
  Budget::Scope scope(budget);
  budget.limitTo(std::min(steps / 100 * percent, steps - budget.getSpent()));
  try {
    work();
    return true;
  } catch (const BudgetExceeded &exceeded) {
    timedOut |= exceeded.timedOut;
    plainSummaries.discardUnfinished();
    return false;
  }
}

void Prover::confirm(Incident incident) {
  hasError |= options.errors.contains(incident.hazard);
  IncidentKey key = getKey(incident);
  confirmed.try_emplace(key, std::move(incident));
}

Prover::Replay Prover::runOn(const Assignment &inputs, bool forgetsNumbers,
                             unsigned percent) {
  Strategy strategy;
  strategy.mode = Strategy::Replay;
  strategy.forgetsNumbers = forgetsNumbers;
  strategy.maxTransfers = 8;
  strategy.inputs = &inputs;
  strategy.stepsAfterSuspect =
      100'000 +
      20 * std::min(size, session.program.functions[entry.harness].size);
  strategy.stepsAfterExpected = 20'000;
  strategy.numExpected = numExpected;
  Executor executor(session, plainSummaries, strategy);
  Replay replay;
  replay.isFinished =
      attempt(percent, [&] { executor.runHarness(entry.harness); });
  replay.forgotNumbers = executor.run.forgotNumbers;
  replay.mayHaveStopped = replay.forgotNumbers && executor.reporter.mayStop();
  replay.mayHaveStoppedOnLoop = executor.reporter.mayStopOnLoopResult();
  auto witness = std::make_shared<Witness>(executor.run.trace.inputs);
  if (witness->deciding.size() != inputs.size())
    witness->deciding.clear();
  for (const Suspect &suspect : executor.reporter.getSuspects())
    replay.faults.emplace_back(*suspect.incident).witness = witness;
  return replay;
}

void Prover::replay(const Assignment &inputs, const Incident &wanted) {
  Assignment nonZero;
  for (auto [name, value] : inputs)
    if (value != 0)
      nonZero[name] = value;
  if (llvm::is_contained(replayed, nonZero))
    return;
  replayed.push_back(std::move(nonZero));
  llvm::TimeTraceScope scope("Replay");
  if (!hasError)
    stepsToError = budget.getSpent();
  unsigned share = hasError ? 2 : 20;
  Replay quick = runOn(inputs, /*forgetsNumbers=*/true, share);
  if (quick.mayHaveStopped && !quick.faults.empty()) {
    // The numbers may say that the program stops first. If following them takes
    // long, its checks on data are taken to pass.
    Budget::Scope scope(budget);
    budget.limitTo(maxCrossCheckSteps);
    if (Replay exact = runOn(inputs, /*forgetsNumbers=*/false, share);
        exact.isFinished || quick.mayHaveStoppedOnLoop) {
      exact.forgotNumbers = !exact.isFinished;
      quick = std::move(exact);
    }
  }
  for (Incident &fault : quick.faults)
    confirm(std::move(fault));
  if (!isConfirmed(wanted) && quick.forgotNumbers)
    for (Incident &fault :
         runOn(inputs, /*forgetsNumbers=*/false, hasError ? 2 : 20).faults)
      confirm(std::move(fault));
}

/// The suspect's condition, on inputs that meet it whatever else happens.
Bdd Prover::insistOn(const Suspect &suspect) {
  Bdd avoidable = (~suspect.condition).exists([&](Variable variable) {
    return session.formulas.getInfo(variable).role == Role::Opaque;
  });
  Bdd insisted = suspect.constrained & ~avoidable;
  return insisted.isFalse() ? suspect.constrained : insisted;
}

std::optional<Assignment> Prover::findInputs(Bdd condition,
                                             const Executor &executor) {
  Bdd preferred = condition;
  for (Bdd preference : executor.reporter.getPreferences())
    if (Bdd both = preferred & preference; !both.isFalse())
      preferred = both;
  std::optional<Assignment> inputs =
      session.solver.findSmallestInputs(preferred);
  if (!inputs && preferred != condition)
    inputs = session.solver.findSmallestInputs(condition);
  if (!inputs || preferred == condition)
    return inputs;
  // A zero that only a preference mentions does not decide the fault.
  llvm::DenseSet<Name> deciding;
  for (Variable variable : condition.getSupport()) {
    const Formulas::VariableInfo &info = session.formulas.getInfo(variable);
    deciding.insert(info.tag);
    for (Term unknown : info.unknowns)
      deciding.insert(unknown->symbol->tag);
  }
  for (auto input = inputs->begin(); input != inputs->end(); ++input)
    if (input->second == 0 && !deciding.contains(input->first))
      inputs->erase(input);
  return inputs;
}

void Prover::confirmSuspects(const Executor &executor,
                             const Strategy &strategy) {
  if (options.onlyProves)
    return;
  bool isExact = strategy.mode == Strategy::Search;
  unsigned tries = 0, furtherTries = 0;
  for (const Suspect &suspect : executor.reporter.getSuspects()) {
    const Incident &incident = *suspect.incident;
    if (isObstacle(incident.hazard) || incident.hazard == Hazard::StackGrowth ||
        isConfirmed(incident))
      continue;
    if (++tries > maxReplays ||
        (hasError && (++furtherTries > maxFurtherReplays ||
                      budget.getSpent() > stepsToError + maxFurtherSteps)))
      return;
    // Constraints that do not bear on the fault may still decide if it is
    // reached.
    for (bool usesAllConstraints : {isExact, true}) {
      std::optional<Assignment> inputs;
      attempt(10, [&] {
        Bdd condition = insistOn(suspect);
        if (usesAllConstraints)
          condition = Constraints::conjoinAll(condition, suspect.constraints);
        inputs = findInputs(condition, executor);
      });
      if (!inputs)
        break;
      if (strategy.inputs)
        inputs->insert(strategy.inputs->begin(), strategy.inputs->end());
      replay(*inputs, incident);
      if (!isExact && !isConfirmed(incident) &&
          !llvm::is_contained(hints, *inputs))
        hints.push_back(*inputs);
      if (usesAllConstraints || isConfirmed(incident) || hasError)
        break;
    }
  }
}

/// The arguments that meet the suspect's condition, without running on them.
std::shared_ptr<Witness> Prover::describeInputs(const Suspect &suspect,
                                                const Executor &prover) {
  Assignment inputs;
  Strategy strategy;
  strategy.mode = Strategy::Replay;
  strategy.inputs = &inputs;
  Executor executor(session, plainSummaries, strategy);
  attempt(10, [&] {
    inputs = findInputs(suspect.constrained, prover).value_or(Assignment());
    budget.limitTo(1000 +
                   100 * session.program.functions[entry.harness].ownSize);
    executor.runHarness(entry.harness);
  });
  auto witness = std::make_shared<Witness>(executor.run.trace.inputs);
  witness->calls.clear();
  witness->deciding.clear();
  return witness;
}

bool Prover::tryProof(Strategy strategy, unsigned percent) {
  llvm::TimeTraceScope scope("Prove");
  Summaries ownSummaries(session, strategy);
  bool isPlain = !strategy.relatesIntegers;
  if (isPlain)
    strategy.stepsAfterSuspect = 20'000 + 30 * size;
  Executor executor(session, isPlain ? plainSummaries : ownSummaries, strategy);
  bool knewOfRace = session.hasRacingStore;
  bool finished = attempt(percent, [&] { executor.runHarness(entry.harness); });
  // The run has trusted what tasks loaded before it came to that store.
  if (session.hasRacingStore != knewOfRace)
    return tryProof(strategy, percent);
  hints.clear();
  numExpected = finished ? executor.reporter.getSuspects().size() : SIZE_MAX;
  if (isPlain && size >= minFocusedSize && !options.onlyProves)
    searchNear(executor.reporter.getSuspects());
  confirmSuspects(executor, strategy);
  // No search confirms growth.
  needsSearch =
      !finished ||
      llvm::any_of(executor.reporter.getSuspects(), [](const Suspect &suspect) {
        return suspect.incident->hazard != Hazard::StackGrowth;
      });
  if (!finished)
    return hasError || options.onlyProves;

  open.emplace();
  bool mayImprove = false;
  for (const Suspect &suspect : executor.reporter.getSuspects()) {
    Incident incident = *suspect.incident;
    // Growth is a bound rather than an event, so no replay confirms it. An
    // estimate will do for a warning, once no proof is left to try.
    bool isTrusted =
        !incident.isEstimate ||
        (strategy.maxPeeled != 0 && !options.errors.contains(incident.hazard));
    if (incident.hazard == Hazard::StackGrowth && !isPlain && isTrusted) {
      incident.witness = describeInputs(suspect, executor);
      confirm(incident);
    }
    if (isConfirmed(incident))
      continue;
    // No replay can tell whether a tensor still stands for its buffer.
    bool isOfTensor = incident.subject &&
                      llvm::isa<mlir::TensorType>(incident.subject.getType());
    mayImprove |= !isOfTensor && !llvm::is_contained({Hazard::UnknownOp,
                                                      Hazard::LoweredAllocation,
                                                      Hazard::RawPointer},
                                                     incident.hazard);
    if (isObstacle(incident.hazard) ||
        options.errors.contains(incident.hazard) || options.onlyProves)
      open->push_back(incident);
  }
  return hasError || !mayImprove || options.onlyProves;
}

bool Prover::trySearch(unsigned maxForks, const Assignment *fixed,
                       llvm::ArrayRef<Name> focus) {
  bool isWhole = !fixed && focus.empty();
  if (!needsSearch || (isSearchComplete && isWhole))
    return false;
  llvm::TimeTraceScope scope("Search");
  for (bool forgetsNumbers : {true, false}) {
    Strategy strategy;
    strategy.mode = Strategy::Search;
    strategy.maxForks = maxForks;
    strategy.forgetsNumbers = forgetsNumbers;
    strategy.maxTransfers = 8;
    strategy.inputs = fixed;
    strategy.focus = focus;
    strategy.stepsAfterSuspect = 200'000 + 30 * size;
    Executor executor(session, plainSummaries, strategy);
    bool finished = attempt(5, [&] { executor.runHarness(entry.harness); });
    confirmSuspects(executor, strategy);
    if (hasError || !executor.run.forgotNumbers) {
      isSearchTooLong |= isWhole && !finished;
      isSearchComplete |= isWhole && (!finished || !executor.run.cutPaths);
      break;
    }
  }
  return hasError;
}

/// A suspect that rests on a loop's invariant says nothing of the iterations
/// that lead to it, so its inputs are not worth a replay yet.
void Prover::searchNear(llvm::ArrayRef<Suspect> suspects) {
  llvm::SmallSetVector<Name, maxFocusedLoops> focus;
  auto addLoops = [&](Bdd condition) {
    for (Variable variable : condition.getSupport()) {
      const Formulas::VariableInfo &info = session.formulas.getInfo(variable);
      if (info.atom || info.role != Role::Derived)
        continue;
      if (Name loop = session.names.findOutermost(info.tag, TagAnyIteration);
          loop && focus.size() < maxFocusedLoops)
        focus.insert(loop);
    }
  };
  attempt(1, [&] {
    for (const Suspect &suspect : suspects.take_front(maxFocusedSuspects))
      if (options.errors.contains(suspect.incident->hazard))
        addLoops(suspect.condition);
  });
  if (!focus.empty())
    trySearch(2, nullptr, focus.getArrayRef());
}

/// Unrolling a deep nest on unknown bounds takes too long; on small ones it may
/// not.
bool Prover::trySmallArguments() {
  const graph::Function &harness = session.program.functions[entry.harness];
  auto isBound = [](const graph::Input &input) {
    return input.isSize || (input.part.empty() && input.type.isIndex());
  };
  return isSearchTooLong && llvm::any_of(llvm::seq(1, 3), [&](int value) {
           Assignment arguments;
           for (auto [id, block] : llvm::enumerate(harness.blocks))
             for (auto [index, input] : llvm::enumerate(block.instructions))
               if (input.opcode == graph::Opcode::Input &&
                   isBound(session.program.inputs[input.index]))
                 arguments[session.names.getChild(Names::root, id, index + 1)] =
                     value;
           return !arguments.empty() && trySearch(2, &arguments);
         });
}

EntryResult Prover::run() {
  Strategy integers, peeling;
  integers.relatesIntegers = peeling.relatesIntegers = true;
  peeling.maxPeeled = 64;
  peeling.maxTransfers = 4;
  auto searchFromHints = [&] {
    return llvm::any_of(
        llvm::ArrayRef(hints).take_front(2),
        [&](const Assignment &hint) { return trySearch(2, &hint); });
  };
  (void)(tryProof(makePlainStrategy(), 40) || trySearch(2) ||
         trySmallArguments() || tryProof(integers, 25) || searchFromHints() ||
         trySearch(6) || tryProof(peeling, 25) || searchFromHints() ||
         trySearch(24) || trySearch(160));

  EntryResult result;
  result.function = session.program.functions[entry.function].op;
  result.stepsSpent = budget.getSpent();
  result.leavesOddBuffer = session.leavesOddBuffer;
  for (auto &[key, incident] : confirmed)
    result.confirmed.push_back(std::move(incident));
  if (open)
    for (const Incident &incident : *open)
      if (isObstacle(incident.hazard) || !hasError)
        result.open.push_back(incident);
  if (!open && !hasError)
    result.limit = timedOut ? Limit::Time : Limit::Steps;
  return result;
}

EntryResult engine::prove(const graph::Program &program, graph::Entry entry,
                          HazardSet checked, const LifetimeOptions &options) {
  mlir::Operation *function = program.functions[entry.function].op;
  llvm::TimeTraceScope scope("Entry function", [&] {
    auto symbol = llvm::dyn_cast<mlir::SymbolOpInterface>(function);
    return symbol ? symbol.getName().str() : "";
  });
  EntryResult result = {function, {}, {}, Limit::Steps};
  auto fitsIn = [&](unsigned stackSize) {
    try {
      result = Prover(program, entry, checked, options, stackSize).run();
      return true;
    } catch (const StackExhausted &) {
      return false;
    }
  };
  if (!fitsIn(engineStackSize))
    runOnDeepStack([&] { fitsIn(deepStackSize); });
  return result;
}
