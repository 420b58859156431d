//===- StackGrowth.cpp - Bounding the allocas that a loop piles up --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/engine/StackGrowth.h"

using namespace bufx;
using namespace bufx::engine;
using llvm::ArrayRef;

static constexpr Integer maxStackBytes = 1 << 20;
/// A count that can reach this is taken to have no bound.
static constexpr Integer unbounded = Integer(1) << 30;

/// A multiple of the periods that tests on a counter are likely to have.
static constexpr Integer commonPeriod = 840;

/// The same condition, some iterations later.
static Bdd shift(Run &run, const ActiveLoop &loop, Bdd condition,
                 Integer iterations) {
  Terms &terms = run.session.terms;
  Number shifted = terms.add(loop.count, terms.constant(iterations));
  return run.formulas.substitute(condition, [&](Term unknown) {
    return unknown == loop.count ? shifted : Number();
  });
}

/// Whether a path that meets `condition` in some iteration of a loop that is
/// being solved can have met it in every `period`th one before. A long period
/// leaves out the first iterations too.
static bool holdsEarlier(Run &run, const ActiveLoop &loop, Bdd condition,
                         Integer period) {
  Terms &terms = run.session.terms;
  auto isLocal = [&](auto item) {
    return run.session.isLocal(item, loop.context);
  };
  auto isCount = [&](Term unknown) {
    return llvm::any_of(
        run.loops, [&](const ActiveLoop &any) { return any.count == unknown; });
  };
  auto isFree = [&](Variable variable) {
    const Formulas::VariableInfo &info = run.formulas.getInfo(variable);
    if (!info.atom)
      return info.role == Role::Input || !isLocal(variable);
    // The bounds of an inner loop must not depend on this one.
    if (llvm::is_contained(info.unknowns, loop.count))
      return llvm::count_if(info.unknowns, isLocal) == 1;
    return llvm::all_of(info.unknowns, [&](Term unknown) {
      return unknown->symbol->role == Role::Input || !isLocal(unknown) ||
             isCount(unknown);
    });
  };
  if (!llvm::all_of(condition.getSupport(), isFree))
    return false;

  // With what was assumed, `i != n` says that `i` is still below `n`.
  condition = run.constraints.conjoin(condition).exists(std::not_fn(isFree));
  Bdd isInRange =
      run.formulas.lessEqual(terms.constant(period - 1), loop.count) &
      run.formulas.lessEqual(loop.count, terms.constant(unbounded));
  return !run.session.solver.isPossible(
      isInRange & shift(run, loop, condition, period) & ~condition);
}

void engine::checkRepetition(Run &run, const ActiveLoop &loop, Bdd again) {
  if (loop.growths.empty())
    return;
  bool isRegular = holdsEarlier(run, loop, again, 1);
  Bdd isReached =
      shift(run, loop, again, -1) |
      run.formulas.lessEqual(loop.count, run.session.terms.constant(0));
  for (const auto &[incident, attained] : loop.growths)
    incident->isEstimate |=
        !isRegular || !run.session.solver.isPossible(attained & isReached);
}

StackGrowth::Growth StackGrowth::measure(ArrayRef<ActiveLoop> loops,
                                         const Number &size) {
  Formulas &formulas = run.formulas;
  Bdd reached = run.constraints.conjoin(run.getGuard());
  auto findMaximum = [&](Term term, Bdd condition) {
    return term->isConstant()
               ? term->value
               : run.session.solver.findMaximum(term, condition, unbounded);
  };
  Growth growth;
  for (auto [condition, term] : size.getCases())
    growth.bytes =
        std::max(growth.bytes, findMaximum(term, reached & condition));
  if (growth.bytes == 0)
    return growth;
  auto isLocal = [&](auto item) {
    return llvm::any_of(loops, [&](const ActiveLoop &loop) {
      return loop.count && run.session.isLocal(item, loop.context);
    });
  };
  bool varies = llvm::any_of(size.getCases(), [&](const Number::Case &option) {
    return isLocal(option.term) ||
           llvm::any_of(option.condition.getSupport(), isLocal);
  });
  Integer enough = varies ? 1 : std::min(growth.bytes, maxStackBytes);
  Integer needed = maxStackBytes / enough + 1, runs = 1;
  Bdd allocates = growth.attained =
      run.getGuard() & formulas.lessEqual(formulas.constant(enough), size);
  // Only a proof that relates integers confirms growth.
  if (!run.strategy.relatesIntegers)
    growth.attained = {};
  // An iteration that is run as it is has a share of its own.
  for (const ActiveLoop &loop : loops) {
    if (!loop.count)
      continue;
    // The test on the count brings in the invariant, where no guard does.
    Bdd repeats = run.constraints.conjoin(
        reached &
        formulas.lessEqual(run.session.terms.constant(1), loop.count));
    if (!run.session.solver.isPossible(repeats))
      continue;
    Integer trips = findMaximum(loop.count, repeats) + 1;
    runs = std::min(unbounded, runs * trips);
    Integer wanted = std::min(trips, needed);
    needed = (needed + trips - 1) / trips;
    if (!growth.attained.isFalse() && !holdsEarlier(run, loop, allocates, 1)) {
      wanted = (wanted + 1) * commonPeriod;
      if (!holdsEarlier(run, loop, allocates, commonPeriod))
        growth.attained = {};
    }
    growth.attained &=
        formulas.lessEqual(run.session.terms.constant(wanted - 1), loop.count);
  }
  if (varies && needed > 1)
    growth.attained = {};
  growth.bytes = runs == unbounded || growth.bytes >= unbounded
                     ? INT64_MAX
                     : growth.bytes * runs;
  return growth;
}

void StackGrowth::check(const Instruction &instruction, Handle buffer) {
  Register scope = instruction.operands[0];
  size_t outside =
      run.readNumber(scope).getConstant().value_or(run.loops.size());
  if (run.strategy.mode != Strategy::Prove || outside >= run.loops.size() ||
      !run.session.enabled.contains(Hazard::StackGrowth))
    return;
  ArrayRef<ActiveLoop> loops = ArrayRef(run.loops).drop_front(outside);
  // One large alloca is no growth.
  auto mayRepeat = [&](const ActiveLoop &loop) {
    return run.session.solver.isPossible(run.constrain(
        run.getGuard() &
        run.formulas.lessEqual(run.session.terms.constant(1), loop.iteration)));
  };
  Number size = run.readNumber(instruction.operands[1]);
  Growth growth = measure(loops, size);
  // A loop that is being solved comes here again, with a better bound.
  Growth &total = totals[run.store.getName(run.readHandle(scope))];
  total.bytes +=
      growth.bytes - std::exchange(shares[run.makeName()], growth.bytes);
  total.attained &= growth.attained;
  if (total.bytes <= maxStackBytes || llvm::none_of(loops, mayRepeat))
    return;
  if (growth.bytes <= maxStackBytes)
    growth = total;

  std::shared_ptr<Incident> incident =
      reporter.describe(Hazard::StackGrowth, buffer, instruction.subject);
  incident->cause = loops.front().op;
  if (growth.bytes < INT64_MAX)
    incident->bytes = growth.bytes;
  // A summary's callers may pass the limit with other shares of the product.
  bool isProduct = loops.size() > 1 || !size.getConstant();
  incident->isEstimate =
      (reporter.keepsRepeats && isProduct) ||
      !run.session.solver.isPossible(run.constrain(growth.attained));
  for (ActiveLoop &loop : llvm::drop_begin(run.loops, outside))
    if (loop.count && !incident->isEstimate)
      loop.growths.emplace_back(incident, growth.attained);
  reporter.report(incident,
                  incident->isEstimate ? run.getGuard() : growth.attained);
}
