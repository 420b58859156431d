//===- Validator.cpp - Proving that a pass kept a program's meaning -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/Validator.h"

#include "checker/validate/Changes.h"
#include "checker/validate/FunctionPair.h"
#include "support/Workers.h"

#include "llvm/Support/TimeProfiler.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

static bool has(ArrayRef<Incident> incidents, Hazard hazard) {
  return llvm::any_of(incidents, [&](const Incident &incident) {
    return incident.hazard == hazard;
  });
}

/// Whether it is proved that no fault of these kinds happens.
static bool isFreeOf(const EntryResult &entry,
                     function_ref<bool(Hazard)> kinds) {
  return !entry.limit && llvm::none_of(entry.confirmed, [&](const Incident &i) {
    return kinds(i.hazard);
  }) && llvm::none_of(entry.open, [&](const Incident &i) {
    return kinds(i.hazard) || (isObstacle(i.hazard) && !isAboutLeaks(i.hazard));
  });
}

static Incident toIncident(const Discrepancy &discrepancy) {
  Incident incident;
  incident.hazard = discrepancy.hazard;
  incident.op = discrepancy.newOp;
  incident.cause = discrepancy.cause;
  incident.witness = std::make_shared<Witness>(discrepancy.witness);
  if (Operation *allocation = discrepancy.cell->op;
      allocation && allocation->getNumResults() != 0)
    incident.origin = allocation->getResult(0);
  for (Value operand : incident.op->getOperands())
    if (!incident.subject && isBuffer(operand.getType()))
      incident.subject = operand;
  if (incident.origin)
    incident.subject = incident.origin;
  incident.storage = discrepancy.hazard == Hazard::StackEscape ||
                             discrepancy.hazard == Hazard::InvalidFree
                         ? Storage::Stack
                         : Storage::Heap;
  return incident;
}

static bool hasTransfers(Operation *root) {
  return root
      ->walk([](Operation *op) {
        return startsTransfer(op) ? WalkResult::interrupt()
                                  : WalkResult::advance();
      })
      .wasInterrupted();
}

/// Whether terms may nest deeper than the usual stack can follow them.
static bool hasLongChains(Operation *root) {
  constexpr unsigned maxLength = 20'000;
  unsigned numOps = 0;
  root->walk([&](Operation *) { ++numOps; });
  if (numOps <= maxLength)
    return false;
  DenseMap<Operation *, unsigned> lengths(numOps);
  // A chain may go on in a callee, so those of all functions add up.
  unsigned total = 0, longest = 0;
  root->walk([&](Operation *op) {
    if (isa<FunctionOpInterface>(op))
      total += std::exchange(longest, 0);
    if (op->getNumResults() == 0)
      return;
    unsigned length = 0;
    for (Value operand : op->getOperands())
      length = std::max(length, lengths.lookup(operand.getDefiningOp()));
    longest = std::max(longest, lengths[op] = length + 1);
  });
  return total > maxLength;
}

namespace {
class Validator {
public:
  Validator(Operation *before, Operation *after,
            const ValidationOptions &options)
      : before(before), after(after), options(options),
        changes(before, after, symbols) {}

  ValidationResult run();

private:
  /// Calls `use` with the entry's two functions, on a fresh budget.
  void withPair(const Changes::Entry &entry,
                function_ref<void(FunctionPair &)> use);
  LifetimeResult checkChanged(Operation *root, LifetimeOptions restricted);
  const EntryResult &getOldLifetimes(Operation *function);
  bool mayFreeArgument(FunctionOpInterface function);
  void validateEntry(const Changes::Entry &entry, EntryResult &lifetimes);
  void keepNewIncidents(FunctionPair &pair, const EntryResult &old,
                        EntryResult &next);

  Operation *before, *after;
  const ValidationOptions &options;
  SymbolTableCollection symbols;
  Changes changes;
  std::optional<DenseMap<Operation *, EntryResult>> oldLifetimes;
  /// The new functions that are proved to free no argument.
  std::optional<DenseSet<Operation *>> leaveArguments;
  /// The functions whose transfers were left to the lifetime engine.
  DenseSet<Operation *> haveOpenTransfers;
  std::optional<bool> needsDeepStack;
  ValidationResult result;
};
} // namespace

void Validator::withPair(const Changes::Entry &entry,
                         function_ref<void(FunctionPair &)> use) {
  auto usesChangedSymbol = [&](Operation *user) {
    return changes.usesChangedSymbol(user);
  };
  auto isOldSafe = [&] {
    return isFreeOf(getOldLifetimes(entry.before), endsPath);
  };
  Surroundings surroundings = {symbols,
                               usesChangedSymbol,
                               isOldSafe,
                               options.lifetimes.argumentsMayAlias,
                               options.checksRaces,
                               options.log};
  auto work = [&] {
    Budget budget(options.lifetimes.steps, options.lifetimes.timeout);
    FunctionPair pair(entry.before, entry.after, surroundings, budget);
    use(pair);
  };
  if (!needsDeepStack)
    needsDeepStack = hasLongChains(before) || hasLongChains(after);
  if (!*needsDeepStack)
    return work();
  // There is only one such stack, and the lifetime engine may want it too.
  if (!oldLifetimes)
    getOldLifetimes(entry.before);
  runOnDeepStack(work);
}

LifetimeResult Validator::checkChanged(Operation *root,
                                       LifetimeOptions restricted) {
  bool isNew = root == after, mayTransfer = hasTransfers(root);
  DenseMap<Operation *, const Changes::Entry *> wanted;
  for (const Changes::Entry &entry : changes.entries)
    if (entry.isChanged && entry.after)
      wanted[isNew ? entry.after : entry.before] = &entry;
  restricted.select = [&](Operation *function, HazardSet &checked) {
    const Changes::Entry *entry = wanted.lookup(function);
    if (!entry || !entry->before || !mayTransfer ||
        !checked.contains(Hazard::InFlight))
      return entry != nullptr;
    // Sets settle rotating slots more surely than the engine's invariants.
    bool isSettled = false;
    withPair(*entry, [&](FunctionPair &pair) {
      // The engine would use up its budget on a kernel that is wrong anyway.
      isSettled = pair.awaitsTransfers(isNew) ||
                  (isNew && !options.lifetimesOnly && pair.isTooLongToRun() &&
                   std::holds_alternative<outcomes::Refuted>(pair.compare()));
    });
    if (isSettled)
      checked.erase(Hazard::InFlight);
    else
      haveOpenTransfers.insert(function);
    return true;
  };
  return checkLifetimes(root, restricted);
}

const EntryResult &Validator::getOldLifetimes(Operation *function) {
  if (!oldLifetimes) {
    LifetimeOptions all = options.lifetimes;
    for (auto hazard = unsigned(Hazard::DoubleFree); endsPath(Hazard(hazard));
         ++hazard) {
      all.checked.insert(Hazard(hazard));
      all.errors.insert(Hazard(hazard));
    }
    oldLifetimes.emplace();
    for (EntryResult &entry : checkChanged(before, all).entries)
      (*oldLifetimes)[entry.function] = std::move(entry);
  }
  // Of a function that the engine did not take for an entry, nothing is known.
  return oldLifetimes
      ->try_emplace(function, EntryResult{function, {}, {}, Limit::Steps})
      .first->second;
}

bool Validator::mayFreeArgument(FunctionOpInterface function) {
  if (llvm::none_of(function.getArgumentTypes(), holdsBuffer))
    return false;
  if (!leaveArguments) {
    // As an error, it stays open unless it is ruled out.
    LifetimeOptions strict = options.lifetimes;
    strict.checked = {};
    strict.checked.insert(Hazard::FreesArgument);
    strict.errors = strict.checked;
    leaveArguments.emplace();
    for (EntryResult &entry : checkChanged(after, strict).entries)
      if (isFreeOf(entry, [](Hazard hazard) {
            return hazard == Hazard::FreesArgument;
          }))
        leaveArguments->insert(entry.function);
  }
  return !leaveArguments->contains(function);
}

void Validator::keepNewIncidents(FunctionPair &pair, const EntryResult &old,
                                 EntryResult &next) {
  if (has(old.confirmed, Hazard::Leak) || has(old.open, Hazard::LentBuffer))
    llvm::erase_if(next.open,
                   [](const Incident &i) { return isAboutLeaks(i.hazard); });
  for (Incident &incident : std::exchange(next.confirmed, {})) {
    Hazard hazard = incident.hazard;
    if (!endsPath(hazard) && has(old.confirmed, hazard))
      continue;
    if (!endsPath(hazard) && hazard != Hazard::Leak) {
      next.confirmed.push_back(incident);
      continue;
    }
    // The witness counts only if the old function gets through it.
    bool isNew = hazard != Hazard::Leak || isFreeOf(old, isAboutLeaks);
    std::optional<Witness> witness = *incident.witness;
    FunctionPair::Run run = pair.runOld(*witness);
    if (!isNew) {
      witness.reset();
    } else if (run == FunctionPair::Run::Faults ||
               (run == FunctionPair::Run::Unknown &&
                !isFreeOf(old, endsPath))) {
      incident.path.clear();
      std::optional<Discrepancy> fault = pair.findFault(hazard);
      witness = fault ? std::optional(fault->witness) : std::nullopt;
      if (fault && hazard != Hazard::Leak)
        incident = toIncident(*fault);
    }
    incident.witness = witness ? std::make_shared<Witness>(*witness) : nullptr;
    (incident.witness ? next.confirmed : next.open).push_back(incident);
  }

  // A run may show what the engine only suspects.
  if (!next.confirmed.empty() || !haveOpenTransfers.contains(next.function))
    return;
  if (std::optional<Discrepancy> fault = pair.findFault(Hazard::InFlight)) {
    next.open.clear();
    next.confirmed.push_back(toIncident(*fault));
  }
}

void Validator::validateEntry(const Changes::Entry &entry,
                              EntryResult &lifetimes) {
  if (!lifetimes.confirmed.empty() || !lifetimes.open.empty() ||
      lifetimes.limit)
    withPair(entry, [&](FunctionPair &pair) {
      keepNewIncidents(pair, getOldLifetimes(entry.before), lifetimes);
    });
  // What a function computes after such a fault means nothing.
  if (options.lifetimesOnly ||
      llvm::any_of(lifetimes.confirmed, [&](const Incident &incident) {
        return endsPath(incident.hazard) &&
               options.lifetimes.errors.contains(incident.hazard);
      }))
    return;

  Outcome outcome = outcomes::Unproved{nullptr, "was not compared"};
  Operation *indirectFree = nullptr;
  withPair(entry, [&](FunctionPair &pair) {
    outcome = pair.compare();
    if (std::holds_alternative<outcomes::Proved>(outcome))
      indirectFree = pair.findIndirectFree();
  });
  if (indirectFree && mayFreeArgument(entry.after))
    outcome = outcomes::Unproved{
        indirectFree, "may free an argument whose contents are a result"};
  if (std::holds_alternative<outcomes::Proved>(outcome) &&
      !isLinkedAlike(entry.before, entry.after))
    outcome = outcomes::Unproved{
        nullptr, "is less visible than before, or is linked in another way"};
  auto *refuted = std::get_if<outcomes::Refuted>(&outcome);
  if (refuted && refuted->discrepancy.kind == Discrepancy::Lifetime) {
    const Discrepancy &fault = refuted->discrepancy;
    if (options.lifetimes.errors.contains(fault.hazard)) {
      llvm::erase_if(lifetimes.open, [&](const Incident &i) {
        return i.hazard == fault.hazard;
      });
      lifetimes.confirmed.push_back(toIncident(fault));
      return;
    }
    outcome = outcomes::Unproved{fault.newOp, "has a new lifetime fault"};
  }
  result.functions.push_back({entry.before, entry.after, outcome});
}

ValidationResult Validator::run() {
  using outcomes::Proved;
  using outcomes::Unproved;
  DenseMap<Operation *, size_t> places;
  std::set<Assumption> assumptions;
  if (llvm::any_of(changes.entries,
                   [](auto entry) { return entry.isChanged; })) {
    result.lifetimes = checkChanged(after, options.lifetimes);
    for (auto [index, entry] : llvm::enumerate(result.lifetimes.entries))
      places[entry.function] = index;
    assumptions.insert(result.lifetimes.assumptions.begin(),
                       result.lifetimes.assumptions.end());
    if (!options.lifetimesOnly) {
      assumptions.insert(
          {Assumption::IndexDoesNotWrap, Assumption::InterfacesAreTrue});
      if (!options.lifetimes.argumentsMayAlias)
        assumptions.insert(Assumption::ArgumentsAreDisjoint);
      if (assumptions.contains(Assumption::ExternalsFollowConvention) &&
          changes.hasGlobals())
        assumptions.insert(Assumption::ExternalsLeaveGlobals);
    }
  }
  result.lifetimes.assumptions.assign(assumptions.begin(), assumptions.end());
  result.lifetimes.numFunctions = changes.getNumFunctions();

  // A function that is now called has been checked through its callers.
  auto getNewLifetimes = [&](Operation *function) -> EntryResult & {
    if (places.contains(function))
      return result.lifetimes.entries[places[function]];
    return result.lifetimes.entries.emplace_back(
        EntryResult{function, {}, {}, {}});
  };
  for (const Changes::Entry &entry : changes.entries) {
    if (!entry.isChanged)
      result.functions.push_back(
          {entry.before, entry.after, Proved{Proved::Unchanged}});
    else if (entry.before && entry.after)
      validateEntry(entry, getNewLifetimes(entry.after));
    else if (entry.before && !options.lifetimesOnly)
      result.functions.push_back(
          {entry.before, nullptr,
           Unproved{entry.before, "is no longer defined"}});
  }
  if (changes.otherChange && !options.lifetimesOnly)
    result.functions.push_back(
        {nullptr, nullptr,
         Unproved{changes.otherChange, "changed, and is not in a function"}});
  return std::move(result);
}

ValidationResult bufx::validatePass(Operation *before, Operation *after,
                                    const ValidationOptions &options) {
  llvm::TimeTraceScope scope("Validate");
  return Validator(before, after, options).run();
}
