//===- Hoisting.cpp - When a statement may move up ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/motion/Hoisting.h"

#include "checker/model/OpModel.h"

#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

/// Whether it may touch any cell, or keep what follows it from running.
static bool isBarrier(const Statement &statement) {
  return statement.kind == Statement::Opaque &&
         (!statement.op->isRegistered() || statement.op->getNumRegions() != 0 ||
          !isMemoryEffectFree(statement.op));
}

/// Whether it is an opaque op that may free its operands.
static bool mayFreeUnseen(const Statement &statement) {
  if (!isBarrier(statement) || statement.operands.empty())
    return false;
  OpModel model = describe(statement.op);
  if (auto *effects = std::get_if<ops::Effects>(&model))
    return !effects->frees.empty();
  return std::holds_alternative<ops::Call>(model) ||
         std::holds_alternative<ops::Unknown>(model);
}

namespace {
class Hoist {
public:
  Hoist(Statement &moved, Statement &target, Universe &universe,
        Prover &prover);

  SmallVector<Objection, 1> check();

private:
  bool checkMovable();
  bool checkOperands();
  bool mayOutlastIteration(const Statement &work) const;
  void checkAllocation(const Statement &allocation);
  void checkSpeculation();
  void checkCalls();
  void checkSpeculativeLoad(const Statement &load, Term isSkipped);
  void checkCrossing(const Statement &access);
  void checkOverlap(const Statement &access, const Statement &other);
  /// A transfer that may be in conflict with the access while in flight.
  const Statement *findTransfer(const Statement &access) const;

  /// Objects unless `when` is impossible. True if it did.
  bool refute(MoveCondition condition, const Statement &subject,
              const Statement &other, Term when);

  Statement &moved, &target;
  Universe &universe;
  Expressions &terms;
  Prover &prover;

  /// The loops and guards that it leaves, innermost first.
  SmallVector<Statement *> left;
  Statement *outermostLoop = nullptr;
  SmallVector<Statement *> inside, crossed;
  /// So many of `crossed` stand before it, and the rest later in its loops.
  size_t numEarlier = 0;
  /// Gives what is defined from the target on the names of a second instance.
  TermMap renaming;
  SmallVector<Objection, 1> objections;
};
} // namespace

Hoist::Hoist(Statement &moved, Statement &target, Universe &universe,
             Prover &prover)
    : moved(moved), target(target), universe(universe), terms(universe.terms),
      prover(prover) {
  for (Statement *around = moved.parent; around != target.parent;
       around = around->parent) {
    left.push_back(around);
    if (around->kind == Statement::Loop)
      outermostLoop = around;
  }
  bool isPassed = false;
  for (auto next = target.getIterator(); !isPassed; ++next) {
    next->walk([&](Statement &statement) {
      universe.budget.spend();
      if (&statement == &moved)
        isPassed = true, numEarlier = crossed.size();
      if (isPassed && moved.contains(statement))
        inside.push_back(&statement);
      else if (!isPassed ||
               (outermostLoop && outermostLoop->contains(statement)))
        crossed.push_back(&statement);
    });
  }
}

bool Hoist::refute(MoveCondition condition, const Statement &subject,
                   const Statement &other, Term when) {
  StringRef purpose =
      condition == MoveCondition::Clobber ? "clobber" : "speculation";
  Prover::Answer answer = prover.check(when, purpose);
  if (answer == Prover::Impossible)
    return false;
  // An open loop may never make as many trips as the solver chose.
  bool isKnown = answer == Prover::Possible &&
                 llvm::none_of(crossed, std::mem_fn(&Statement::isOpenLoop));
  objections.push_back({condition, &subject, &other, isKnown ? when : nullptr});
  return true;
}

bool Hoist::checkMovable() {
  for (Statement *around : left)
    if (around->kind != Statement::Loop && around->kind != Statement::Guard)
      objections.push_back(
          {MoveCondition::Speculation, &moved, around, nullptr});
  for (Statement *statement : inside)
    if (statement->kind == Statement::Free || statement->isPinned())
      objections.push_back(
          {MoveCondition::Clobber, statement, &target, nullptr});
  return objections.empty();
}

bool Hoist::checkOperands() {
  SmallVector<Term> used;
  for (Statement *statement : inside)
    statement->visitTerms([&](Term &term) { used.push_back(term); });
  llvm::SmallSetVector<Term, 4> unknowns = getUnknowns(used);
  for (Statement *definition : crossed) {
    if (llvm::none_of(definition->results,
                      [&](Term result) { return unknowns.contains(result); }))
      continue;
    objections.push_back({definition->kind == Statement::Loop
                              ? MoveCondition::Invariance
                              : MoveCondition::Dominance,
                          &moved, definition, terms.flag(true)});
    return false;
  }
  return true;
}

/// Whether it is a task or a transfer that its own iteration need not await.
bool Hoist::mayOutlastIteration(const Statement &work) const {
  if (work.kind == Statement::Opaque) {
    Value token = getScheduling(work.op).token;
    return token && llvm::none_of(token.getUsers(), [&](Operation *user) {
             return user->getBlock() == work.op->getBlock() &&
                    std::holds_alternative<ops::Await>(describe(user));
           });
  }
  if (work.kind != Statement::Start)
    return false;
  Term context = getContext(work, target.parent, terms);
  return std::none_of(
      llvm::find(crossed, &work), crossed.end(), [&](const Statement *wait) {
        return wait->kind == Statement::Wait &&
               wait->cell.buffer == work.cell.buffer &&
               wait->cell.position == work.cell.position &&
               getContext(*wait, target.parent, terms) == context;
      });
}

/// Iterations may share a buffer if each is done with it before the next.
void Hoist::checkAllocation(const Statement &allocation) {
  Term handle = allocation.results[0];
  auto parallel = llvm::find_if(
      left, [](const Statement *around) { return around->isParallel; });
  for (Statement *user : crossed) {
    if (user->kind != Statement::Free &&
        getUnknowns(user->operands).contains(handle)) {
      objections.push_back({MoveCondition::Invariance, &allocation,
                            outermostLoop, terms.flag(true)});
      return;
    }
    if (!user->cell.buffer || !getUnknowns(user->cell.buffer).contains(handle))
      continue;
    if (parallel != left.end() && user->kind != Statement::Load) {
      objections.push_back(
          {MoveCondition::Race, &allocation, *parallel, terms.flag(true)});
      return;
    }
    for (Statement *work = user; work != target.parent; work = work->parent) {
      if (mayOutlastIteration(*work)) {
        objections.push_back({MoveCondition::Race, &allocation, work, nullptr});
        return;
      }
    }
  }
}

/// A load that runs where it did not may meet a transfer, a free or a parallel
/// store.
void Hoist::checkSpeculativeLoad(const Statement &load, Term isSkipped) {
  auto mayMeet = [&](Term buffer) {
    return universe.mayOverlap(load.cell.buffer, buffer);
  };
  auto mayFree = [&](const Statement &other) {
    if (other.kind == Statement::Free)
      return mayMeet(other.operands[0]);
    return mayFreeUnseen(other) &&
           llvm::any_of(getUnknowns(other.operands), [&](Term unknown) {
             return universe.findBuffer(unknown) && mayMeet(unknown);
           });
  };
  auto mayWrite = [&](const Statement &other) {
    return other.kind == Statement::Store && mayMeet(other.cell.buffer);
  };
  auto visit = [&](Statement &scope, auto isInTheWay, MoveCondition condition) {
    scope.walk([&](Statement &other) {
      universe.budget.spend();
      if (objections.empty() && isInTheWay(other))
        objections.push_back({condition, &load, &other, nullptr});
    });
  };
  if (prover.isImpossible(isSkipped, "speculation"))
    return;
  if (const Statement *start = findTransfer(load))
    objections.push_back({MoveCondition::Speculation, &load, start, nullptr});
  for (Statement *place = &target; place->parent; place = place->parent) {
    Statement &around = *place->parent;
    if (around.kind == Statement::Opaque)
      objections.push_back({MoveCondition::Race, &load, &around, nullptr});
    if (around.isParallel)
      visit(around, mayWrite, MoveCondition::Race);
    for (Statement &sibling : around.body) {
      if (&sibling == place && around.kind != Statement::Loop)
        break;
      if (around.kind != Statement::Loop || !sibling.contains(moved))
        visit(sibling, mayFree, MoveCondition::Speculation);
    }
  }
}

/// The old place is reached if it is in the first iteration of each loop.
void Hoist::checkSpeculation() {
  Term isReached = terms.flag(true);
  TermMap firstIteration;
  const Statement *blamed = nullptr;
  for (Statement *around : llvm::reverse(left)) {
    Term enters = around->operands[0];
    if (around->kind == Statement::Loop)
      enters =
          terms.less(terms.multiply(around->getScale(), around->getFirst()),
                     around->getLimit());
    enters = terms.rewrite(enters, firstIteration);
    if (around->kind == Statement::Loop) {
      Term first = terms.rewrite(around->getFirst(), firstIteration);
      firstIteration[around->getCounter()] = first;
    }
    isReached = terms.both(isReached, enters);
    if (!isTrue(enters))
      blamed = around;
  }
  for (const Statement *earlier : ArrayRef(crossed).take_front(numEarlier))
    if (isBarrier(*earlier))
      isReached = terms.flag(false), blamed = earlier;
  if (!blamed)
    return;

  Term isSkipped =
      terms.both(getContext(target, nullptr, terms), terms.invert(isReached));
  DenseSet<Term> ownBuffers;
  for (Statement *statement : inside) {
    if (statement->kind == Statement::Allocate)
      ownBuffers.insert(statement->results[0]);
    Term isHarmless = statement->getRequirement();
    if (!isHarmless)
      continue;
    bool isOwn = ownBuffers.contains(statement->cell.buffer);
    if (statement->kind == Statement::Store && !isOwn)
      isHarmless = terms.flag(false);
    Term runs =
        terms.both(isSkipped, getContext(*statement, moved.parent, terms));
    if (refute(MoveCondition::Speculation, *statement, *blamed,
               terms.both(runs, terms.invert(isHarmless)))) {
      if (blamed->kind == Statement::Opaque)
        objections.back().when = nullptr;
      return;
    }
    if (statement->kind == Statement::Load && !isOwn)
      checkSpeculativeLoad(*statement, runs);
  }
}

/// A call may not return, so what passes one must not fault.
void Hoist::checkCalls() {
  for (const Statement *call : ArrayRef(crossed).take_front(numEarlier)) {
    if (call->kind != Statement::Call)
      continue;
    for (Statement *statement : inside) {
      Term isHarmless = statement->getRequirement();
      if (!isHarmless)
        continue;
      Term runs = terms.both(getContext(*call, nullptr, terms),
                             getContext(*statement, moved.parent, terms));
      if (!prover.isImpossible(terms.both(runs, terms.invert(isHarmless)),
                               "speculation")) {
        objections.push_back(
            {MoveCondition::Speculation, statement, call, nullptr});
        return;
      }
    }
  }
}

void Hoist::checkOverlap(const Statement &access, const Statement &other) {
  const Cell &mine = access.cell, &theirs = other.cell;
  if (!universe.mayOverlap(mine.buffer, theirs.buffer))
    return;
  bool areAlike = mine.buffer == theirs.buffer &&
                  universe.findBuffer(mine.buffer) && mine.type == theirs.type;
  // A lone access uses nothing that it crosses, so its cell needs no renaming.
  if (areAlike && &access == &moved &&
      isFalse(terms.equal(mine.position, theirs.position)))
    return;
  if (renaming.empty())
    for (Statement *statement : llvm::concat<Statement *>(inside, crossed))
      for (Term result : statement->results)
        renaming[result] =
            universe.createUnknown(result->symbol->role, result->range);
  auto rename = [&](Term term) { return terms.rewrite(term, renaming); };

  Term isSame = terms.flag(true);
  if (areAlike) {
    auto first = universe.getSubscripts(mine);
    auto second = universe.getSubscripts(theirs);
    if (!first || !second)
      isSame = terms.equal(mine.position, rename(theirs.position));
    else
      for (auto [a, b] : llvm::zip(*first, *second))
        isSame = terms.both(isSame, terms.equal(a, rename(b)));
  }
  if (isFalse(isSame))
    return;
  Term runs = terms.both(getContext(access, nullptr, terms), mine.isInside);
  Term otherRuns = rename(
      terms.both(getContext(other, target.parent, terms), theirs.isInside));
  refute(MoveCondition::Clobber, access, other,
         terms.both(isSame, terms.both(runs, otherRuns)));
}

const Statement *Hoist::findTransfer(const Statement &access) const {
  Statement *root = &target;
  while (root->parent)
    root = root->parent;
  const Statement *found = nullptr;
  root->walk([&](Statement &start) {
    universe.budget.spend();
    if (start.kind == Statement::Start)
      start.walk([&](Statement &other) {
        if (other.isAccess() &&
            (access.kind == Statement::Store ||
             other.kind == Statement::Store) &&
            universe.mayOverlap(access.cell.buffer, other.cell.buffer))
          found = &start;
      });
  });
  return found;
}

void Hoist::checkCrossing(const Statement &access) {
  bool isStore = access.kind == Statement::Store;
  const Buffer *buffer = universe.findBuffer(access.cell.buffer);
  bool isRegister = buffer && buffer->kind == Buffer::Register;
  size_t known = objections.size();
  for (auto [index, other] : llvm::enumerate(crossed)) {
    // A load that followed the store sees it either way.
    if (other->kind == Statement::Store ||
        (other->kind == Statement::Load && isStore && index < numEarlier))
      checkOverlap(access, *other);
    else if (other->kind == Statement::Wait && findTransfer(access))
      objections.push_back(
          {MoveCondition::Clobber, &access, other, terms.flag(true)});
    else if (isBarrier(*other) && !isRegister)
      objections.push_back({MoveCondition::Clobber, &access, other, nullptr});
    if (objections.size() != known)
      return;
  }
  // Running once must do what running many times did.
  bool isOwn = llvm::any_of(inside, [&](const Statement *statement) {
    return llvm::is_contained(statement->results, access.cell.buffer);
  });
  if (!isStore && outermostLoop && !isOwn)
    for (Statement *other : inside)
      if (other->kind == Statement::Store && objections.size() == known)
        checkOverlap(access, *other);
}

SmallVector<Objection, 1> Hoist::check() {
  if (!checkOperands() || !checkMovable())
    return objections;
  for (Statement *statement : inside) {
    if (statement->kind == Statement::Allocate && outermostLoop)
      checkAllocation(*statement);
    if (statement->isAccess())
      checkCrossing(*statement);
  }
  checkSpeculation();
  if (objections.empty())
    checkCalls();
  return objections;
}

SmallVector<Objection, 1> validate::findObjections(Statement &moved,
                                                   Statement &target,
                                                   Universe &universe,
                                                   Prover &prover) {
  if (&moved == &target)
    return {};
  return Hoist(moved, target, universe, prover).check();
}
