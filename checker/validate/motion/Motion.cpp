//===- Motion.cpp - Proof by replaying moves ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/motion/Motion.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

static constexpr unsigned maxSuspects = 8;

static bool isPinned(Statement &root) {
  bool found = false;
  root.walk([&](Statement &statement) { found |= statement.isPinned(); });
  return found;
}

/// Whether leaving it out can only remove faults.
static bool isDispensable(Statement &root) {
  return !isPinned(root) && root.count(Statement::Store) == 0;
}

namespace {
class Replay {
public:
  Replay(Universe &universe, Prover &prover)
      : universe(universe), terms(universe.terms), prover(prover) {}

  /// Allocations look alike, so they pair up by the order of their first use.
  void rankBuffers(Statement &kernel);
  /// False if no moves can make the bodies the same.
  bool matchBodies(Statement &old, Statement &next);

  SmallVector<SuspectMove, 1> suspects;

private:
  using Place = llvm::simple_ilist<Statement>::iterator;

  Term rename(Term term) { return terms.rewrite(term, oldNames); }
  bool isSame(Statement &old, Statement &next);
  Statement *find(Place first, Place last,
                  function_ref<bool(Statement &)> isWanted);
  bool isHarmless(Statement &next, Statement &oldParent);
  void suspectInvariance(Place first, Place last, Statement &next);

  Universe &universe;
  Expressions &terms;
  Prover &prover;
  /// From the new kernel's unknowns to the old one's.
  TermMap oldNames;
  DenseMap<Term, unsigned> ranks;
};
} // namespace

void Replay::rankBuffers(Statement &kernel) {
  unsigned next = 1;
  kernel.walk([&](Statement &statement) {
    const Buffer *buffer = universe.findBuffer(statement.cell.buffer);
    if (buffer && !buffer->isShared() &&
        ranks.try_emplace(buffer->handle, next).second)
      ++next;
  });
}

bool Replay::isSame(Statement &old, Statement &next) {
  universe.budget.spend();
  auto isRenamed = [&](Term a, Term b) { return a == rename(b); };
  if (old.kind != next.kind || old.signature != next.signature ||
      (next.isParallel && !old.isParallel) ||
      old.results.size() != next.results.size() ||
      !llvm::equal(old.operands, next.operands, isRenamed))
    return false;
  if (old.kind == Statement::Allocate) {
    const Buffer &a = *universe.findBuffer(old.results[0]);
    const Buffer &b = *universe.findBuffer(next.results[0]);
    return ranks.lookup(a.handle) == ranks.lookup(b.handle) &&
           a.cellType == b.cellType &&
           (a.kind == Buffer::Register) == (b.kind == Buffer::Register);
  }
  if (old.kind == Statement::Loop || old.kind == Statement::Guard)
    return old.count(Statement::Store) == next.count(Statement::Store);
  return !old.cell.buffer ||
         (old.cell.type == next.cell.type &&
          isRenamed(old.cell.buffer, next.cell.buffer) &&
          isRenamed(old.cell.position, next.cell.position) &&
          isRenamed(old.cell.isInside, next.cell.isInside));
}

Statement *Replay::find(Place first, Place last,
                        function_ref<bool(Statement &)> isWanted) {
  for (Statement &statement : llvm::make_range(first, last)) {
    if (isWanted(statement))
      return &statement;
    if (statement.kind == Statement::Loop || statement.kind == Statement::Guard)
      if (Statement *inner =
              find(statement.body.begin(), statement.body.end(), isWanted))
        return inner;
  }
  return nullptr;
}

/// Whether a statement that only the new kernel has is a check that holds.
bool Replay::isHarmless(Statement &next, Statement &oldParent) {
  if (next.kind != Statement::Require)
    return false;
  Term context = terms.both(getContext(oldParent, nullptr, terms),
                            getBodyCondition(oldParent, terms));
  return prover.isImpossible(
      terms.both(context, terms.invert(rename(next.operands[0]))),
      "speculation");
}

/// Looks for an access like `next` whose cell varies with a loop, while that of
/// `next` no longer does.
void Replay::suspectInvariance(Place first, Place last, Statement &next) {
  Statement *old = find(first, last, [&](Statement &candidate) {
    return next.isAccess() && candidate.kind == next.kind &&
           candidate.cell.buffer == rename(next.cell.buffer);
  });
  if (!old)
    return;
  auto before = getUnknowns(old->cell.position);
  auto after = getUnknowns(rename(next.cell.position));
  for (Statement *loop = old->parent; loop; loop = loop->parent) {
    if (loop->kind == Statement::Loop && before.contains(loop->getCounter()) &&
        !after.contains(loop->getCounter())) {
      suspects.push_back(
          {{MoveCondition::Invariance, old->op, next.op, loop->op}, nullptr});
      return;
    }
  }
}

bool Replay::matchBodies(Statement &old, Statement &next) {
  // All before this place is already as in the new kernel.
  Place place = old.body.begin();
  for (Statement &wanted : next.body) {
    Statement *found = find(place, old.body.end(), [&](Statement &candidate) {
      return isSame(candidate, wanted);
    });
    if (!found && isHarmless(wanted, old))
      continue;
    if (!found || suspects.size() >= maxSuspects) {
      suspectInvariance(place, old.body.end(), wanted);
      return false;
    }
    // Promises may be dropped, and then stand in nothing's way.
    if (Place kept = std::find_if_not(place, old.body.end(),
                                      std::mem_fn(&Statement::isPromise));
        kept != place && kept == found->getIterator() && isPinned(*found))
      place = kept;
    size_t numEarlier = suspects.size();
    bool isMoved = found != &*place;
    if (!isMoved) {
      ++place;
    } else if (isPinned(*found)) {
      return false;
    } else {
      for (auto [condition, subject, other, when] :
           findObjections(*found, *place, universe, prover))
        suspects.push_back(
            {{condition, subject->op, wanted.op, other->op}, when});
      found->parent->body.remove(*found);
      found->parent = &old;
      old.body.insert(place, *found);
    }
    for (auto [oldName, name] : llvm::zip(found->results, wanted.results))
      oldNames[name] = oldName;
    if (!matchBodies(*found, wanted)) {
      // It only looked like the statement that moved.
      if (isMoved)
        suspects.truncate(numEarlier);
      return false;
    }
  }
  return std::all_of(place, old.body.end(), isDispensable);
}

MotionResult validate::proveByMotion(Statement &before, Statement &after,
                                     Universe &universe, Prover &prover) {
  auto haveAsMany = [&](Statement::Kind kind) {
    return before.count(kind) == after.count(kind);
  };
  // A loop that lost all its statements is gone from the new kernel.
  unsigned oldLoops = before.count(Statement::Loop),
           newLoops = after.count(Statement::Loop);
  if (!haveAsMany(Statement::Store) || oldLoops < newLoops)
    return {};
  Replay replay(universe, prover);
  replay.rankBuffers(before);
  replay.rankBuffers(after);
  MotionResult result;
  bool isMatched = replay.matchBodies(before, after);
  result.isProved = isMatched && replay.suspects.empty();
  if (haveAsMany(Statement::Load) && (isMatched || oldLoops == newLoops))
    result.suspects = std::move(replay.suspects);
  return result;
}
