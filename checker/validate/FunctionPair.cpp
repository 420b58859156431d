//===- FunctionPair.cpp - One function before and after -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/FunctionPair.h"

#include "checker/validate/Caveats.h"
#include "checker/validate/flow/Backward.h"
#include "checker/validate/flow/CellTypes.h"
#include "checker/validate/flow/Transfers.h"
#include "checker/validate/kernel/Extraction.h"
#include "checker/validate/kernel/Pruning.h"
#include "checker/validate/run/Cases.h"

#include "llvm/Support/TimeProfiler.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;
using outcomes::Proved;

/// Lengths of runs, in statements.
static constexpr uint64_t shortRun = 100'000, longRun = 4'000'000;
static constexpr uint64_t runsPerStatement = 16;
static constexpr unsigned fewInputs = 12, manyInputs = 200;
static constexpr unsigned manyCases = 20'000;
static constexpr unsigned maxHints = 6;

FunctionPair::FunctionPair(FunctionOpInterface before,
                           FunctionOpInterface after,
                           const Surroundings &surroundings, Budget &budget)
    : before(before), after(after), surroundings(surroundings),
      universe(before.getContext(), budget, surroundings.argumentsMayAlias),
      prover(budget, surroundings.log), doubt(universe.terms.flag(true)) {}

/// `ExtractionOptions::resultNumbers`, if the memref results became arguments.
static std::optional<SmallVector<unsigned>>
matchOutParameters(FunctionOpInterface before, FunctionOpInterface after) {
  SmallVector<Type> arguments(before.getArgumentTypes()), results;
  SmallVector<unsigned> kept, moved;
  for (auto [number, type] : llvm::enumerate(before.getResultTypes())) {
    auto memref = dyn_cast<MemRefType>(type);
    bool moves =
        memref && memref.hasStaticShape() && memref.getLayout().isIdentity();
    (moves ? arguments : results).push_back(type);
    (moves ? moved : kept).push_back(number);
  }
  if (ArrayRef(arguments) != after.getArgumentTypes() ||
      ArrayRef(results) != after.getResultTypes())
    return std::nullopt;
  kept.append(moved);
  return kept;
}

void FunctionPair::extract() {
  if (kernels)
    return;
  llvm::TimeTraceScope scope("Extract kernels");
  ExtractionOptions options;
  if (before.getFunctionType() != after.getFunctionType()) {
    auto numbers = matchOutParameters(before, after);
    if (!numbers || universe.argumentsMayAlias)
      throw Unsupported{after, "has another signature than before"};
    options.resultNumbers = *numbers;
  }
  Statement &old = extractKernel(before, universe, surroundings.symbols);
  Statement &next =
      extractKernel(after, universe, surroundings.symbols, options);
  if (hideForeignWaits(old, universe))
    hideForeignWaits(next, universe);
  if (!surroundings.checksRaces)
    next.walk([](Statement &statement) { statement.isParallel = false; });
  kernels.emplace(old, next);
  for (Statement *kernel : {&old, &next})
    kernel->walk([&](Statement &statement) {
      hasOpaque |= statement.kind == Statement::Opaque;
      ++numStatements;
    });
  refuter.emplace(*kernels, universe);
  length = estimateSteps(old, universe.terms);
  if (refuter->hasControls())
    length.reset();
}

//===----------------------------------------------------------------------===//
// The stages
//===----------------------------------------------------------------------===//

std::optional<Outcome> FunctionPair::tryMotion() {
  llvm::TimeTraceScope scope("Motion");
  Statement &old = prune(kernels->before, universe);
  old.walk([&](Statement &statement) {
    if (statement.kind == Statement::Opaque &&
        surroundings.usesChangedSymbol(statement.op))
      throw Unsupported{statement.op, "cannot be followed into a function or "
                                      "a global that changed"};
  });
  MotionResult motion =
      proveByMotion(old, prune(kernels->after, universe), universe, prover);
  if (motion.isProved)
    return Proved{Proved::Motion};
  suspects = motion.suspects;
  return std::nullopt;
}

std::optional<Outcome> FunctionPair::tryRuns() {
  llvm::TimeTraceScope scope("Short runs");
  // A run that is not much longer than the text costs less than any proof.
  uint64_t affordable = std::max(shortRun, runsPerStatement * numStatements);
  if (!mayEndWithin(affordable))
    return std::nullopt;
  if (refuter->tryInputs(fewInputs, 2 * affordable))
    return refute();
  // Without parameters one run on symbols decides, and is quicker than isl.
  return length ? tryCases(1, 2 * shortRun) : std::nullopt;
}

std::optional<Outcome> FunctionPair::tryCases(unsigned maxCases,
                                              uint64_t maxSteps) {
  if (hasOpaque || !mayEndWithin(maxSteps) || refuter->hasCounterexample())
    return std::nullopt;
  llvm::TimeTraceScope scope("Cases");
  CasesResult cases =
      proveByCases(*kernels, universe, doubt, maxCases, maxSteps);
  if (cases.isProved)
    return Proved{Proved::Cases};
  if (cases.suspect && refuter->tryHint(*cases.suspect, maxSteps))
    return refute();
  return std::nullopt;
}

std::optional<Outcome> FunctionPair::confirm(const Suspicion &suspicion,
                                             const Input &input) {
  auto found = confirmBackward(*flow, suspicion, input, universe);
  if (!found || !surroundings.isOldSafe())
    return std::nullopt;
  return outcomes::Refuted{*found, blameMove(*found, input)};
}

std::optional<Outcome> FunctionPair::followSuspicions(unsigned count) {
  llvm::TimeTraceScope scope("Follow suspicions");
  DenseSet<Term> tried;
  for (const Suspicion &suspicion : flow->getSuspicions().take_front(count)) {
    std::optional<Model> hint = prover.findSmallest(suspicion.when);
    if (!hint)
      continue;
    Input input = refuter->complete(*hint);
    if (mayEndWithin(longRun) && tried.insert(suspicion.when).second &&
        refuter->tryHint(*hint, longRun))
      return refute();
    if (refuter->hasCounterexample() ||
        (mayEndWithin(longRun) && !refuter->wasCutShort() && !hasMixedTypes))
      continue;
    if (std::optional<Outcome> outcome = confirm(suspicion, input))
      return outcome;
  }
  return std::nullopt;
}

std::optional<Outcome> FunctionPair::followFirstSuspicion() try {
  Budget::Scope glance(universe.budget);
  universe.budget.limitTo(universe.budget.getLeft() / 4);
  return followSuspicions(1);
} catch (const BudgetExceeded &exceeded) {
  if (exceeded.timedOut)
    throw;
  return std::nullopt;
}

std::optional<Outcome> FunctionPair::tryValueFlow() {
  static constexpr StringLiteral reasons[] = {
      "may fault where the old function does not",
      "may share a cell with another parallel iteration",
      "computes a value that could not be matched with the old one"};
  llvm::TimeTraceScope scope("Value flow");
  try {
    Budget::Scope stage(universe.budget);
    universe.budget.limitTo(universe.budget.getLeft() / 2);
    Statement &old = prune(kernels->before, universe);
    Statement &next = prune(kernels->after, universe);
    for (Statement *kernel : {&old, &next})
      hasMixedTypes |= separateCellTypes(*kernel, universe);
    flow.emplace(old, next, universe, prover);
    flow->prove();
    // One cell of a long kernel is quicker to evaluate than other matches are
    // to try.
    if (flow->canTryHarder() && isTooLongToRun())
      if (std::optional<Outcome> outcome = followFirstSuspicion())
        return outcome;
    flow->tryHarder();
    if (isFalse(flow->getDoubt()))
      return Proved{Proved::ValueFlow};
    doubt = universe.terms.both(flow->getDoubt(), flow->getHypothesisAfter(0));
    const Suspicion &first = flow->getSuspicions().front();
    obstacle = {first.op, reasons[first.kind]};
  } catch (const Unsupported &unsupported) {
    obstacle = {unsupported.op, unsupported.reason};
  } catch (const BudgetExceeded &exceeded) {
    if (exceeded.timedOut)
      throw;
    obstacle = {nullptr, "has a flow of values that is too costly to follow"};
  }
  return flow ? followSuspicions(maxHints) : std::nullopt;
}

std::optional<Outcome> FunctionPair::tryAgain(Retry retry) try {
  if (refuter->hasCounterexample())
    return std::nullopt;
  Budget::Scope stage(universe.budget);
  universe.budget.limitTo(universe.budget.getLeft() / 2);
  return retry(prune(kernels->before, universe),
               prune(kernels->after, universe), universe, prover);
} catch (const Unsupported &) {
  return std::nullopt;
} catch (const BudgetExceeded &exceeded) {
  if (exceeded.timedOut)
    throw;
  return std::nullopt;
}

/// Evaluates the first value that could not be matched, on other data.
std::optional<Outcome> FunctionPair::confirmOnOtherData() {
  if (!flow)
    return std::nullopt;
  const Suspicion *suspicion =
      llvm::find_if(flow->getSuspicions(), [](const Suspicion &each) {
        return each.kind == Suspicion::Value;
      });
  if (suspicion == flow->getSuspicions().end())
    return std::nullopt;
  if (std::optional<Model> hint = prover.findSmallest(suspicion->when))
    for (const Input &input : refuter->varyData(refuter->complete(*hint)))
      if (std::optional<Outcome> outcome = confirm(*suspicion, input))
        return outcome;
  return std::nullopt;
}

std::optional<Outcome> FunctionPair::tryLongRuns() {
  llvm::TimeTraceScope scope("Long runs");
  if (!mayEndWithin(longRun) || hasMixedTypes)
    if (std::optional<Outcome> outcome = confirmOnOtherData())
      return outcome;
  if (!mayEndWithin(longRun))
    return std::nullopt;
  for (const SuspectMove &suspect : suspects)
    if (auto hint =
            suspect.when ? prover.findSmallest(suspect.when) : std::nullopt)
      if (refuter->tryHint(*hint, longRun))
        return refute();
  if (refuter->tryInputs(manyInputs, length ? longRun : longRun / 4) ||
      refuter->tryLandmarks(longRun / 4) ||
      refuter->tryOtherData(length ? longRun : longRun / 4))
    return refute();
  return std::nullopt;
}

Outcome FunctionPair::compare() try {
  llvm::TimeTraceScope scope("Compare", [&] { return after.getName().str(); });
  Outcome outcome = compareKernels();
  if (kernels)
    checkCaveats(outcome, *kernels, universe, prover, surroundings.symbols);
  return outcome;
} catch (const Unsupported &unsupported) {
  return outcomes::Unproved{unsupported.op, unsupported.reason};
} catch (const BudgetExceeded &exceeded) {
  return outcomes::Unproved{nullptr, "could not be matched",
                            exceeded.timedOut ? Limit::Time : Limit::Steps};
}

Outcome FunctionPair::compareKernels() {
  try {
    extract();
    std::optional<Outcome> outcome = tryMotion();
    if (!outcome)
      outcome = tryRuns();
    if (!outcome)
      outcome = tryValueFlow();
    if (!outcome)
      outcome = tryAgain(proveSimplified);
    if (!outcome)
      outcome = tryCases(manyCases, longRun);
    if (!outcome)
      outcome = tryAgain(proveRemodelled);
    if (!outcome)
      outcome = tryLongRuns();
    if (outcome)
      return *outcome;
  } catch (const Unsupported &unsupported) {
    obstacle = {unsupported.op, unsupported.reason};
  } catch (const BudgetExceeded &exceeded) {
    obstacle.limit = exceeded.timedOut ? Limit::Time : Limit::Steps;
  }
  if (refuter && refuter->hasCounterexample())
    return refute();
  return obstacle;
}

//===----------------------------------------------------------------------===//
// Counterexamples
//===----------------------------------------------------------------------===//

std::optional<BadMove> FunctionPair::blameMove(const Discrepancy &discrepancy,
                                               const Input &input) try {
  // Sinking an op is hoisting it, seen from the other side.
  if (suspects.empty()) {
    suspects = proveByMotion(prune(kernels->after, universe),
                             prune(kernels->before, universe), universe, prover)
                   .suspects;
    for (SuspectMove &suspect : suspects)
      std::swap(suspect.move.oldOp, suspect.move.newOp);
  }
  TermMap values;
  for (auto [parameter, value] : input.parameters)
    values[parameter] = universe.terms.constant(value);
  bool isFault = discrepancy.kind == Discrepancy::Bounds ||
                 discrepancy.kind == Discrepancy::Requirement;
  for (auto [move, when] : suspects) {
    if ((discrepancy.kind == Discrepancy::Race) !=
            (move.condition == MoveCondition::Race) ||
        (isFault && move.condition == MoveCondition::Speculation &&
         !move.newOp->isAncestor(discrepancy.newOp)) ||
        (isFault && move.condition == MoveCondition::Clobber &&
         move.newOp == discrepancy.newOp))
      continue;
    if (!when ||
        !prover.isImpossible(universe.terms.rewrite(when, values), "witness"))
      return move;
  }
  return std::nullopt;
} catch (const BudgetExceeded &) {
  return std::nullopt;
}

Outcome FunctionPair::refute() {
  llvm::TimeTraceScope scope("Shrink the witness");
  auto [discrepancy, input] = refuter->finish();
  return outcomes::Refuted{discrepancy, blameMove(discrepancy, input)};
}

FunctionPair::Run FunctionPair::runOld(Witness &witness) try {
  extract();
  if (!witness.calls.empty() || !witness.cells.empty())
    return Run::Unknown;
  Input input = refuter->complete(readWitness(witness, universe));
  validate::Run run =
      Interpreter(universe, input).run(kernels->before, shortRun);
  if (run.mayBreakPromise)
    return Run::Faults;
  if (run.stuckAt)
    return Run::Unknown;
  if (!run.fault)
    witness.layouts.merge(input.toWitness(universe, {}).layouts);
  return run.fault ? Run::Faults : Run::Finishes;
} catch (const Unsupported &) {
  return Run::Unknown;
} catch (const BudgetExceeded &) {
  return Run::Unknown;
}

std::optional<Discrepancy> FunctionPair::findFault(Hazard hazard) try {
  extract();
  Refuter search(*kernels, universe);
  search.seekOnly(hazard);
  search.tryInputs(manyInputs, longRun / 4);
  if (!search.hasCounterexample())
    return std::nullopt;
  return search.finish().first;
} catch (const Unsupported &) {
  return std::nullopt;
} catch (const BudgetExceeded &) {
  return std::nullopt;
}

bool FunctionPair::isTooLongToRun() const { return !mayEndWithin(longRun); }

Operation *FunctionPair::findIndirectFree() const {
  Operation *found = nullptr;
  kernels->after.walk([&](Statement &statement) {
    if (!found && statement.kind == Statement::Free &&
        !universe.findBuffer(statement.operands[0]))
      found = statement.op;
  });
  return found;
}

bool FunctionPair::awaitsTransfers(bool isNew) try {
  extract();
  return areTransfersAwaited(isNew ? kernels->after : kernels->before,
                             universe);
} catch (const Unsupported &) {
  return false;
} catch (const BudgetExceeded &) {
  return false;
}
