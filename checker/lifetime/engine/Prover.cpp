//===- Prover.cpp - Deciding one entry function ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/engine/Prover.h"

#include "checker/lifetime/Workers.h"
#include "checker/lifetime/engine/Summaries.h"

#include "llvm/Support/TimeProfiler.h"

#include <set>

using namespace bufx;
using namespace bufx::engine;

/// How many inputs are replayed for the suspects of one run, before and after
/// an error is confirmed.
static constexpr unsigned maxReplays = 24, maxFurtherReplays = 6;

namespace {
class Prover {
public:
  Prover(const graph::Program &program, graph::Entry entry, HazardSet checked,
         const LifetimeOptions &options, unsigned stackSize);
  EntryResult run();

private:
  /// Runs `work` on a share of the steps; returns whether it finished.
  bool attempt(unsigned percent, llvm::function_ref<void()> work);
  /// Returns whether the function is decided.
  bool tryProof(Strategy strategy, unsigned percent);
  bool trySearch(unsigned maxForks, const Assignment *fixed = nullptr);
  void confirmSuspects(const Executor &executor, const Strategy &strategy);
  std::optional<Assignment> findInputs(Bdd condition, const Executor &executor);
  Bdd insistOn(const Suspect &suspect);
  bool isConfirmed(const Incident &incident) const {
    return confirmed.contains(getKey(incident));
  }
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
  bool hasError = false, timedOut = false, isSearchComplete = false;
  std::set<Assignment> replayed;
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

void Prover::replay(const Assignment &inputs, const Incident &wanted) {
  Assignment nonZero = inputs;
  std::erase_if(nonZero, [](const auto &input) { return input.second == 0; });
  if (!replayed.insert(std::move(nonZero)).second)
    return;
  llvm::TimeTraceScope scope("Replay");
  for (bool forgetsNumbers : {true, false}) {
    Strategy strategy;
    strategy.mode = Strategy::Replay;
    strategy.forgetsNumbers = forgetsNumbers;
    strategy.maxTransfers = 8;
    strategy.inputs = &inputs;
    strategy.stepsAfterSuspect = 200'000 + 20 * size;
    Executor executor(session, plainSummaries, strategy);
    attempt(hasError ? 2 : 20, [&] { executor.run(entry.harness); });
    auto witness = std::make_shared<Witness>(executor.getWitness());
    if (witness->deciding.size() != inputs.size())
      witness->deciding.clear();
    for (const Suspect &suspect : executor.getSuspects()) {
      Incident incident = suspect.incident;
      incident.witness = witness;
      confirm(std::move(incident));
    }
    if (isConfirmed(wanted) || !executor.hasForgottenNumbers())
      return;
  }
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
  for (Bdd preference : executor.getPreferences())
    if (Bdd both = preferred & preference; !both.isFalse())
      preferred = both;
  std::optional<Assignment> inputs =
      session.solver.findSmallestInputs(preferred);
  if (!inputs && preferred != condition)
    inputs = session.solver.findSmallestInputs(condition);
  return inputs;
}

void Prover::confirmSuspects(const Executor &executor,
                             const Strategy &strategy) {
  if (options.onlyProves)
    return;
  bool isExact = strategy.mode == Strategy::Search;
  unsigned tries = 0, furtherTries = 0;
  for (const Suspect &suspect : executor.getSuspects()) {
    const Incident &incident = suspect.incident;
    if (isObstacle(incident.hazard) || incident.hazard == Hazard::StackGrowth ||
        isConfirmed(incident))
      continue;
    if (++tries > maxReplays ||
        (hasError && ++furtherTries > maxFurtherReplays))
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
    executor.run(entry.harness);
  });
  auto witness = std::make_shared<Witness>(executor.getWitness());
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
  bool finished = attempt(percent, [&] { executor.run(entry.harness); });
  hints.clear();
  confirmSuspects(executor, strategy);
  if (!finished)
    return hasError || options.onlyProves;

  open.emplace();
  bool mayImprove = false;
  for (const Suspect &suspect : executor.getSuspects()) {
    Incident incident = suspect.incident;
    // Growth is a bound rather than an event, so no replay confirms it.
    if (incident.hazard == Hazard::StackGrowth && !isPlain) {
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

bool Prover::trySearch(unsigned maxForks, const Assignment *fixed) {
  if (isSearchComplete && !fixed)
    return false;
  llvm::TimeTraceScope scope("Search");
  for (bool forgetsNumbers : {true, false}) {
    Strategy strategy;
    strategy.mode = Strategy::Search;
    strategy.maxForks = maxForks;
    strategy.forgetsNumbers = forgetsNumbers;
    strategy.maxTransfers = 8;
    strategy.inputs = fixed;
    strategy.stepsAfterSuspect = 200'000 + 30 * size;
    Executor executor(session, plainSummaries, strategy);
    bool finished = attempt(5, [&] { executor.run(entry.harness); });
    confirmSuspects(executor, strategy);
    if (hasError || !executor.hasForgottenNumbers()) {
      isSearchComplete |= !fixed && (!finished || !executor.hasCutPaths());
      break;
    }
  }
  return hasError;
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
         tryProof(integers, 25) || searchFromHints() || trySearch(6) ||
         tryProof(peeling, 25) || searchFromHints() || trySearch(24) ||
         trySearch(160));

  EntryResult result;
  result.function = session.program.functions[entry.function].op;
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
