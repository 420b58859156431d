//===- Transfers.cpp - Proving that transfers are waited for in time ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/flow/Transfers.h"

#include "checker/validate/flow/Accesses.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

template <typename First, typename Second>
static Relation precedes(const First &first, const Second &second) {
  return getEarlier(*first.scope, first.order, *second.scope, second.order);
}

namespace {
class Transfer {
public:
  Transfer(const Milestone &start, const Accesses &kernel, Universe &universe);

  bool isAwaited() const;

private:
  /// Whether a wait lies within each of these pairs that is in order.
  template <typename Later>
  bool isAwaitedBefore(const Later &later, const Relation &pairs) const;
  bool survives(const Milestone &release) const;

  const Milestone &start;
  const Accesses &kernel;
  Universe &universe;
  SmallVector<const Access *, 2> moves;
  SmallVector<Term, 3> buffers;
  /// From the start's iterations to those of later waits on its tag.
  SmallVector<std::pair<const Milestone *, Relation>> waits;
};
} // namespace

Transfer::Transfer(const Milestone &start, const Accesses &kernel,
                   Universe &universe)
    : start(start), kernel(kernel), universe(universe) {
  for (const Access &access : kernel.accesses)
    if (access.transfer == start.statement)
      moves.push_back(&access);
  start.statement->walk([&](Statement &statement) {
    if (statement.cell.buffer)
      buffers.push_back(statement.cell.buffer);
  });
  for (const Milestone &wait : kernel.milestones)
    if (wait.statement->kind == Statement::Wait && wait.isCertain && wait.tag &&
        start.tag &&
        wait.statement->cell.buffer == start.statement->cell.buffer)
      waits.emplace_back(&wait, start.tag.then(wait.tag.invert()) &
                                    precedes(start, wait));
}

template <typename Later>
bool Transfer::isAwaitedBefore(const Later &later,
                               const Relation &pairs) const {
  Relation open = pairs & precedes(start, later), covered;
  if (open.isEmpty())
    return true;
  for (const auto &[wait, iterations] : waits)
    covered = covered | iterations.then(precedes(*wait, later));
  return open.isSubsetOf(covered);
}

bool Transfer::survives(const Milestone &release) const {
  Relation all = start.scope->domain.then(release.scope->domain.invert());
  const Statement &statement = *release.statement;
  return llvm::all_of(buffers, [&](Term buffer) {
    if (statement.kind == Statement::LeaveScope)
      return universe.findBuffer(buffer)->kind != Buffer::Stack ||
             isAwaitedBefore(release, all);
    if (statement.operands[0] == buffer)
      return isAwaitedBefore(release, all.agreeOn(release.allocationDepth));
    return !universe.mayOverlap(statement.operands[0], buffer) ||
           isAwaitedBefore(release, all);
  });
}

bool Transfer::isAwaited() const {
  Relation awaited;
  for (const auto &[wait, iterations] : waits)
    awaited = awaited | iterations.getDomain();
  if (!start.scope->domain.isSubsetOf(awaited))
    return false;

  for (const Access *move : moves) {
    unsigned depth = start.scope->counters.size();
    Relation cells = start.scope->domain.then(move->scope->domain.invert())
                         .agreeOn(depth)
                         .then(move->cells);
    for (const Access &other : kernel.accesses) {
      if (other.array != move->array || (!other.isWrite && !move->isWrite))
        continue;
      Relation pairs = cells.then(other.cells.invert());
      // A transfer's own cells may meet only if its two sides are one buffer.
      if (other.transfer == start.statement) {
        if (other.isWrite != move->isWrite && !pairs.agreeOn(depth).isEmpty())
          return false;
        pairs = pairs - pairs.agreeOn(depth);
      }
      if (!isAwaitedBefore(other, pairs))
        return false;
    }
  }
  return llvm::all_of(kernel.milestones, [&](const Milestone &milestone) {
    Statement::Kind kind = milestone.statement->kind;
    return kind == Statement::Start || kind == Statement::Wait ||
           survives(milestone);
  });
}

bool validate::areTransfersAwaited(const Statement &kernel,
                                   Universe &universe) {
  Statement *copy = &universe.copy(kernel);
  Polyhedra polyhedra(universe.terms, universe.budget);
  Arrays arrays(copy, universe);
  Accesses accesses;
  collectAccesses(*copy, arrays, universe, polyhedra, accesses);
  return llvm::all_of(accesses.milestones, [&](const Milestone &milestone) {
    // A wait in another parallel iteration need not come later.
    return milestone.statement->kind != Statement::Start ||
           (milestone.scope->parallel.empty() && milestone.tag &&
            Transfer(milestone, accesses, universe).isAwaited());
  });
}
