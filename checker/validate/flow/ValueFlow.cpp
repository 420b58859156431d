//===- ValueFlow.cpp - Proof by value flow --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/flow/ValueFlow.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

static constexpr unsigned maxMismatches = 8;

static constexpr unsigned allCalls = UINT_MAX;

using CallCounts = DenseMap<const Statement *, unsigned>;

static void countMostCalls(Statement &kernel, CallCounts &counts) {
  unsigned count = 0;
  kernel.walk([&](Statement &statement) {
    if (count != allCalls && statement.kind == Statement::Loop &&
        statement.count(Statement::Call) != 0)
      count = allCalls;
    counts[&statement] = count;
    count += count != allCalls && statement.kind == Statement::Call;
  });
}

static void countFewestCalls(Statement &kernel, CallCounts &counts) {
  const Statement *last = nullptr;
  for (Statement &child : kernel.body)
    if (child.count(Statement::Call) != 0)
      last = &child;
  unsigned count = last ? 0 : allCalls;
  for (Statement &child : kernel.body) {
    child.walk([&](Statement &statement) { counts[&statement] = count; });
    if (&child == last)
      count = allCalls;
    else if (child.kind == Statement::Call)
      ++count;
  }
}

ValueFlow::ValueFlow(Statement &oldKernel, Statement &newKernel,
                     Universe &universe, Prover &prover, Ordering ordering)
    : polyhedra(universe.terms, universe.budget),
      arrays({&oldKernel, &newKernel}, universe, ordering),
      before(oldKernel, arrays, universe, polyhedra),
      after(newKernel, arrays, universe, polyhedra), universe(universe),
      terms(universe.terms), prover(prover), doubt(terms.flag(true)),
      faults(terms.flag(false)) {
  findOutputs();
  countMostCalls(oldKernel, callsBefore);
  countFewestCalls(newKernel, callsBefore);
}

void ValueFlow::findOutputs() {
  llvm::MapVector<const Array *, unsigned> written;
  for (const FlowGraph *graph : {&before, &after})
    for (const Access &access : graph->accesses)
      if (access.isWrite && access.array->isShared())
        written[access.array] = access.cells.getNumOutputs();
  for (auto [array, rank] : written) {
    Relation all = polyhedra.getIdentity(rank).getDomain();
    outputs.emplace_back(&before.addFinalRead(*array, all),
                         &after.addFinalRead(*array, all));
  }
}

Relation ValueFlow::getFailures(const Check &check) {
  return check.scope->domain &
         polyhedra.getSet(check.scope->counters, terms.invert(check.condition));
}

Term ValueFlow::getHypothesis() {
  if (hypothesis)
    return hypothesis;
  DenseSet<std::pair<const Scope *, Term>> seen;
  Term all = terms.flag(true);
  for (const Check &check : before.checks) {
    if (!seen.insert({check.scope, check.condition}).second)
      continue;
    Term fault = polyhedra.getCondition(getFailures(check));
    if (oldFaults.try_emplace(fault, callsBefore.at(check.statement)).second)
      all = terms.both(all, terms.invert(fault));
  }
  return hypothesis = all;
}

Term ValueFlow::getHypothesisAfter(unsigned numCalls) {
  if (getHypothesis(); numCalls == allCalls)
    return hypothesis;
  Term part = terms.flag(true);
  for (auto [fault, calls] : oldFaults)
    if (calls <= numCalls)
      part = terms.both(part, terms.invert(fault));
  return part;
}

bool ValueFlow::isHypothesisExact() const {
  return !before.hasChecksOnData && !before.hasPromisesOnData;
}

Term ValueFlow::suspect(Suspicion suspicion, const Relation &relation) {
  static constexpr StringLiteral purposes[] = {"bounds", "race", "contents"};
  if (relation.isEmpty())
    return terms.flag(false);
  Term condition = polyhedra.getCondition(relation);
  suspicion.when = terms.both(condition, getHypothesis());
  // A call may not return, so a fault after it excuses nothing before it.
  unsigned numCalls = suspicion.kind == Suspicion::Fault
                          ? callsBefore.at(suspicion.check->statement)
                          : 0;
  auto same = oldFaults.find(condition);
  if ((same != oldFaults.end() && same->second <= numCalls) ||
      prover.isImpossible(terms.both(condition, getHypothesisAfter(numCalls)),
                          purposes[suspicion.kind]))
    return terms.flag(false);
  suspicions.push_back(std::move(suspicion));
  return condition;
}

void ValueFlow::checkFaults() {
  DenseSet<std::pair<const Scope *, Term>> seen;
  for (const Check &check : after.checks) {
    // The caveats hold each new promise against the old ones.
    if (check.statement->isPromise() ||
        !seen.insert({check.scope, check.condition}).second)
      continue;
    Relation failures = getFailures(check);
    faults = terms.either(
        faults, suspect({Suspicion::Fault, nullptr, check.statement->op, &check,
                         nullptr, failures},
                        failures));
  }
}

/// Visits the cells that two accesses touch in different parallel iterations.
static void
visitRaces(const FlowGraph &graph,
           function_ref<void(const Access &, const Access &, const Relation &)>
               visit) {
  for (const Access &other : graph.accesses) {
    const Array &array = *other.array;
    if (other.scope->parallel.empty() || array.kind == Array::Checks ||
        (array.buffer && array.buffer->kind == Buffer::Register))
      continue;
    for (const Access *write : graph.getWrites(array)) {
      for (unsigned depth : write->scope->parallel) {
        if (depth >= other.scope->loops.size() ||
            other.scope->loops[depth] != write->scope->loops[depth])
          continue;
        Relation pairs = write->cells.then(other.cells.invert()).agreeOn(depth);
        pairs =
            pairs.increaseAt(depth) | pairs.invert().increaseAt(depth).invert();
        if (!pairs.isEmpty())
          visit(*write, other,
                write->cells.restrictDomain(pairs.getDomain()).getRange());
      }
    }
  }
}

void ValueFlow::checkRaces() {
  DenseMap<const Array *, Relation> known;
  visitRaces(before,
             [&](const Access &a, const Access &b, const Relation &cells) {
               if (a.isExact && b.isExact)
                 known[a.array] = known[a.array] | cells;
             });
  bool oldHasParallel = llvm::any_of(before.scopes, [](const Scope &scope) {
    return !scope.parallel.empty();
  });
  visitRaces(after,
             [&](const Access &a, const Access &b, const Relation &cells) {
               Relation fresh = cells - known.lookup(a.array);
               bool isCertain = a.isExact && b.isExact && !oldHasParallel;
               faults = terms.either(
                   faults, suspect({Suspicion::Race, nullptr, a.op, nullptr,
                                    a.array, fresh, isCertain ? b.op : nullptr},
                                   fresh));
             });
}

Term ValueFlow::checkValues(const MatchOptions &options, bool &hasGeneralized) {
  SmallVector<std::pair<const Access *, const Access *>> reads;
  for (auto output : outputs)
    if ((output.first->array->kind == Array::Checks) !=
        options.excusesUndefined)
      reads.push_back(output);
  Term failing = terms.flag(false);
  unsigned count = 0;
  auto report = [&](const Claim &mismatch) {
    const Access *old = mismatch.before.access, *next = mismatch.after.access;
    Suspicion suspicion = {
        Suspicion::Value, nullptr, next ? next->op : old ? old->op : nullptr,
        nullptr,          nullptr, {}};
    // The cell that it is stored to is the likeliest to show it.
    if (old && old->array->isShared())
      suspicion.where =
          old->cells.restrictDomain(mismatch.iterations.getDomain()).getRange();
    else if (!old && mismatch.before.array->isShared())
      suspicion.where = mismatch.iterations.getDomain();
    suspicion.array = mismatch.before.array;
    if (old && old->isWrite) {
      suspicion.write = old;
      suspicion.iterations = mismatch.iterations.getDomain();
    }
    Term condition = suspect(suspicion, mismatch.iterations);
    if (!isFalse(condition))
      failing = ++count == maxMismatches ? terms.flag(true)
                                         : terms.either(failing, condition);
    return !isTrue(failing);
  };

  hasGeneralized =
      matchFlow(before, after, reads, universe, polyhedra, options, report);
  return failing;
}

Term ValueFlow::matchAgain(const Match &match) {
  Term failing = match.failing;
  bool ignored;
  if (!isFalse(failing) && universe.functions.hasAssociative()) {
    MatchOptions asBags = match.options;
    asBags.reassociates = true;
    failing = terms.both(failing, checkValues(asBags, ignored));
  }
  if (!isFalse(failing) && match.hasGeneralized) {
    MatchOptions patient = match.options;
    patient.patience = 4;
    failing = terms.both(failing, checkValues(patient, ignored));
  }
  // The closure of a cycle may relate too many iterations.
  if (!isFalse(failing) && hasSkippedCycles()) {
    before.keepCycles();
    after.keepCycles();
    failing = terms.both(failing, checkValues(match.options, ignored));
  }
  return failing;
}

void ValueFlow::prove() {
  checkFaults();
  checkRaces();
  Term open = faults;
  for (bool ofChecks : {false, true}) {
    // Checks that only the old kernel makes can only excuse more.
    if (ofChecks && !after.hasChecksOnData)
      continue;
    Match &match = matches.emplace_back();
    // A subscript from fresh memory may be in bounds on one side only.
    match.options.excusesUndefined = !ofChecks;
    match.failing = checkValues(match.options, match.hasGeneralized);
    open = terms.either(open, match.failing);
  }
  doubt = open;
}

bool ValueFlow::canTryHarder() const {
  return llvm::any_of(matches, [&](const Match &match) {
    return !isFalse(match.failing) &&
           (match.hasGeneralized || universe.functions.hasAssociative() ||
            hasSkippedCycles());
  });
}

void ValueFlow::tryHarder() {
  Term open = faults;
  for (const Match &match : matches)
    open = terms.either(open, matchAgain(match));
  doubt = open;
}
