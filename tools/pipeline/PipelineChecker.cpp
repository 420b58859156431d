//===- PipelineChecker.cpp - Finding the pass that breaks a program -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/pipeline/PipelineChecker.h"

#include "rules/CustomRules.h"
#include "rules/ModelCheck.h"
#include "rules/Suppressions.h"
#include "rules/lifetime/LifetimeRules.h"
#include "rules/validation/ValidationRules.h"
#include "tools/Checking.h"
#include "tools/Comparing.h"
#include "tools/pipeline/SaveFailure.h"

#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/TimeProfiler.h"

using namespace bufx;
using llvm::StringRef;

/// Earlier IR is needed only to blame a leak. Past this many, it is checked for
/// leaks at once and let go.
static constexpr size_t maxKeptStates = 16;

static bool concernsLeaks(const Incident &incident) {
  return isAboutLeaks(incident.hazard);
}

SourceMap PipelineChecker::makeMap(State &state) const {
  return {state.number == 0 ? "<before the first pass>"
                            : "<after pass " + std::to_string(state.number) +
                                  ", " + state.pass.name + ">",
          state.ir.get()};
}

LifetimeOptions PipelineChecker::withoutLeaks() const {
  LifetimeOptions lifetimes = options.lifetimes;
  lifetimes.checked.erase(Hazard::Leak);
  lifetimes.errors.erase(Hazard::Leak);
  return lifetimes;
}

/// The finding goes to where its op came from, and keeps its place in the
/// pass's IR as the first note.
void PipelineChecker::pointIntoInput(
    Finding &finding, llvm::ArrayRef<const SourceMap *> maps) const {
  for (const SourceMap *map : maps) {
    mlir::Operation *op = map->findPrintedOp(finding.position);
    auto origin =
        op ? op->getLoc()->findInstanceOf<mlir::FileLineColLoc>() : nullptr;
    if (!origin || origin.getLine() == 0)
      continue;
    Position position =
        input ? input->locate(mlir::Location(origin)) : Position();
    if (position.line == 0)
      position = {origin.getFilename().str(), origin.getLine(),
                  origin.getColumn()};
    finding.notes.insert(
        finding.notes.begin(),
        {std::exchange(finding.position, position), "the op is now this one"});
    return;
  }
}

void PipelineChecker::publish(FileReport found, State &blamed,
                              llvm::ArrayRef<const SourceMap *> maps) {
  found.sort();
  for (Finding &finding : found.findings)
    pointIntoInput(finding, maps);
  if (input && !found.findings.empty())
    applySuppressions(*input, /*root=*/nullptr, options.levels, 0, found);
  const Finding *error = nullptr;
  for (Finding &finding : found.findings) {
    // What one pass leaves open, the next usually does too.
    if (finding.severity != Severity::Error &&
        !published
             .insert(finding.rule + '\0' + finding.function + '\0' +
                     finding.message)
             .second)
      continue;
    finding.pass = blamed.pass.name;
    finding.passNumber = blamed.number;
    report.add(finding);
    if (finding.severity != Severity::Error)
      continue;
    if (blamed.number == 0 || finding.silencer)
      knownFaults.insert(finding.rule + '\0' + finding.function);
    else if (!error)
      error = &finding;
  }
  // Each step counts the same program again.
  if (std::exchange(hasCounted, true))
    found.numFunctions = found.numBuffers = 0;
  report.merge(found);
  if (blamed.number == 0)
    return;
  stopped = stopped || found.getOutcome() >= Verdict::Faulty;
  PassReport &pass = report.passes[blamed.number - 1];
  pass.verdict =
      std::max(pass.verdict.value_or(Verdict::Proved), found.verdict);
  if (!error || options.failureFolder.empty())
    return;
  State &before = *std::prev(
      llvm::find_if(states, [&](State &state) { return &state == &blamed; }));
  if (llvm::Error failure = saveFailure(options, blamed.pass, before.ir.get(),
                                        blamed.ir.get(), *error))
    report.reject({options.failureFolder},
                  "cannot save the failure: " +
                      llvm::toString(std::move(failure)));
}

static bool isClean(const LifetimeResult &result) {
  return llvm::all_of(result.entries, [](const EntryResult &entry) {
    return !entry.limit && entry.open.empty() &&
           llvm::none_of(entry.confirmed, concernsLeaks);
  });
}

// Leaks count only in the end. But IR that has none usually keeps it so, and
// looking for them along the way then saves a run of its own.
void PipelineChecker::checkAlone(State &state, FileReport &found) {
  SourceMap map = makeMap(state);
  if (failed(checkModels(state.ir.get(), map, found)))
    return publish(found, state, &map);
  LifetimeOptions hopeful = options.lifetimes;
  hopeful.onlyProves = true;
  LifetimeResult result = checkLifetimes(state.ir.get(), hopeful);
  state.isLeakFree = isClean(result);
  if (!state.isLeakFree)
    result = checkLifetimes(state.ir.get(), withoutLeaks());
  reportLifetimes(result, options.levels, map, found);
  publish(found, state, &map);
}

void PipelineChecker::compare(State &before, State &after, FileReport &found) {
  SourceMap beforeMap = makeMap(before), afterMap = makeMap(after);
  if (failed(checkModels(after.ir.get(), afterMap, found)))
    return publish(found, after, &afterMap);
  ValidationOptions validation = getValidationOptions(options);
  std::optional<ValidationResult> result;
  if (before.isLeakFree) {
    result = validatePass(before.ir.get(), after.ir.get(), validation);
    after.isLeakFree =
        isClean(result->lifetimes) &&
        llvm::all_of(result->functions, [](const FunctionOutcome &function) {
          return std::holds_alternative<outcomes::Proved>(function.outcome);
        });
  }
  if (!after.isLeakFree) {
    validation.lifetimes = withoutLeaks();
    result = validatePass(before.ir.get(), after.ir.get(), validation);
  }
  reportValidation(*result, options.levels,
                   {before.ir.get(), beforeMap, afterMap}, found);
  // The input's own faults and silenced ones come up again, as suspicions.
  FileReport fresh = found;
  fresh.findings.clear();
  fresh.verdict = Verdict::Proved;
  for (Finding &finding : found.findings)
    if (finding.severity != Severity::Unproved ||
        !knownFaults.contains(finding.rule + '\0' + finding.function))
      fresh.add(std::move(finding));
  found = fresh;
  publish(found, after, {&afterMap, &beforeMap});
}

void PipelineChecker::start(Snapshot first) {
  report.scope = options.lifetimesOnly ? Scope::NewLifetimes : Scope::Behaviour;
  State &state = states.emplace_back(State{std::move(first), {}, {}});
  state.stage = getStage(state.ir.get());
  FileReport found;
  if (state.stage == Stage::Memrefs)
    checkAlone(state, found);
}

void PipelineChecker::skip(const PassLabel &pass, StringRef reason) {
  report.passes.push_back({pass.name, std::nullopt, reason.str()});
}

void PipelineChecker::fail(const PassLabel &pass, const llvm::Twine &how,
                           std::vector<Note> notes) {
  report.passes.push_back({pass.name, Verdict::Invalid, how.str()});
  Finding &finding = report.reject({report.path}, "the pass " + how);
  finding.notes = std::move(notes);
  finding.pass = pass.name;
  finding.passNumber = report.passes.size();
  stopped = true;
}

bool PipelineChecker::keepIfFaulty(llvm::function_ref<bool()> attempt) {
  if (stopped)
    return false;
  FileReport oldReport = report;
  llvm::StringSet<> oldPublished = published;
  size_t numStates = states.size();
  llvm::SaveAndRestore tentative(isTentative, true);
  bool hasEnded = attempt();
  if (hasEnded && stopped)
    return true;
  for (; states.size() > numStates; states.pop_back())
    if (!hasEnded)
      llvm::BuryPointer(states.back().ir.release());
  report = std::move(oldReport);
  published = std::move(oldPublished);
  stopped = false;
  return false;
}

static StringRef describe(Stage stage) {
  return stage == Stage::Tensors ? "on tensors" : "on the LLVM dialect";
}

void PipelineChecker::step(const PassLabel &pass, Snapshot ir) {
  if (stopped)
    return skip(pass, "after the first fault");
  State &before = states.back();
  if (!ir && before.stage != Stage::Memrefs)
    return skip(pass, ::describe(before.stage));
  if (!ir)
    return report.passes.push_back({pass.name, Verdict::Proved, "unchanged"});

  // Only a check that ends gives the pass a verdict.
  skip(pass, "");
  llvm::TimeTraceScope scope("Check a pass", pass.name);
  State &after = states.emplace_back(
      State{std::move(ir), {}, pass, unsigned(report.passes.size())});
  after.stage = getStage(after.ir.get());
  FileReport found;
  SourceMap map = makeMap(after);
  if (verifiesSteps && failed(verifyNewProgram(after.ir.get(), map, found))) {
    publish(found, after, &map);
    stopped = true;
  } else if (after.stage == Stage::Memrefs && before.stage == Stage::Memrefs) {
    compare(before, after, found);
  } else if (after.stage == Stage::Memrefs) {
    checkAlone(after, found);
  }

  Stage other = after.stage != Stage::Memrefs ? after.stage : before.stage;
  if (other != Stage::Memrefs && found.verdict < Verdict::Faulty)
    report.passes.back() = {pass.name, std::nullopt, ::describe(other).str()};
  if (!isTentative)
    forgetOldStates();
}

LifetimeResult PipelineChecker::checkLeaks(State &state) {
  bool hasSuppressions =
      llvm::any_of(report.findings, [](const Finding &finding) {
        return finding.silencer.has_value();
      });
  LifetimeResult result =
      checkLifetimes(state.ir.get(), lookForLeaks(options, hasSuppressions));
  state.leaks = false;
  state.numFrees = result.numFrees;
  for (EntryResult &entry : result.entries) {
    llvm::erase_if(entry.confirmed, std::not_fn(concernsLeaks));
    llvm::erase_if(entry.open, std::not_fn(concernsLeaks));
    state.leaks = *state.leaks || !entry.confirmed.empty();
  }
  return result;
}

void PipelineChecker::forgetOldStates() {
  // No blame reaches back past IR without leaks.
  if (states.back().isLeakFree)
    for (State &state : llvm::drop_end(states))
      state.ir = nullptr;
  if (states.size() <= maxKeptStates)
    return;
  // The last IR with memrefs is kept whatever follows it.
  State &old = states[states.size() - maxKeptStates - 1];
  bool hasMemrefs = old.stage == Stage::Memrefs;
  if (hasMemrefs &&
      std::none_of(states.end() - maxKeptStates, states.end(),
                   [](State &state) { return state.stage == Stage::Memrefs; }))
    return;
  if (hasMemrefs && old.ir && !old.isLeakFree &&
      options.lifetimes.checked.contains(Hazard::Leak))
    checkLeaks(old);
  if (options.failureFolder.empty())
    old.ir = nullptr;
}

/// The pass after the last IR without leaks, or else the first that added
/// frees.
PipelineChecker::State &PipelineChecker::findLeakingPass(State &last) {
  State *next = &last, *freeing = &states.front();
  for (State &state : llvm::reverse(states)) {
    if (state.number >= last.number || state.stage != Stage::Memrefs)
      continue;
    if (!state.leaks && !state.isLeakFree)
      checkLeaks(state);
    if (state.leaks != true)
      return *next;
    if (next->numFrees > state.numFrees)
      freeing = next;
    next = &state;
  }
  return next->number != 0 && next->numFrees != 0 ? *next : *freeing;
}

void PipelineChecker::judgeLeaks() {
  auto last = llvm::find_if(llvm::reverse(states), [](State &state) {
    return state.stage == Stage::Memrefs;
  });
  if (last == states.rend())
    return;
  SourceMap map = makeMap(*last);
  FileReport custom, found;
  reportCustomRules(last->ir.get(), options.levels, map, custom);
  publish(custom, states.front(), &map);
  if (last->isLeakFree || !options.lifetimes.checked.contains(Hazard::Leak))
    return;
  reportLifetimes(checkLeaks(*last), options.levels, map, found);
  publish(found, *last->leaks ? findLeakingPass(*last) : states.front(), &map);
}

void PipelineChecker::finish() {
  if (!stopped)
    judgeLeaks();
  auto passes = llvm::ArrayRef(report.passes).drop_front(numEarlierPasses);
  size_t numSkipped = llvm::count_if(
      passes, [](const PassReport &pass) { return !pass.verdict; });
  if (stopped || numSkipped == 0 ||
      (numSkipped < passes.size() && !options.requireAllSteps))
    return;
  Finding finding;
  finding.rule = "not-checked";
  finding.severity = Severity::Unproved;
  finding.position.path = report.path;
  finding.message =
      numSkipped == passes.size()
          ? "no pass was checked: only passes from memrefs to memrefs can be"
          : std::to_string(numSkipped) + " of the passes could not be checked";
  report.add(std::move(finding));
}
