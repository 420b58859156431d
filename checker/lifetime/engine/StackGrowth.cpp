//===- StackGrowth.cpp - Bounding the allocas that a loop piles up --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/engine/Executor.h"

using namespace bufx;
using namespace bufx::engine;
using llvm::ArrayRef;

static constexpr Integer maxStackBytes = 1 << 20;
/// A count that can reach this is taken to have no bound.
static constexpr Integer unbounded = Integer(1) << 30;

void Executor::checkStackGrowth(const Instruction &instruction, Handle buffer) {
  size_t outside =
      readNumber(instruction.operands[0]).getConstant().value_or(loops.size());
  if (strategy.mode != Strategy::Prove || outside >= loops.size() ||
      !session.enabled.contains(Hazard::StackGrowth))
    return;
  Bdd reached = constraints.conjoin(frame->guard);
  auto findMaximum = [&](Term term, Bdd condition) {
    return term->isConstant()
               ? term->value
               : session.solver.findMaximum(term, condition, unbounded);
  };
  Number size = readNumber(instruction.operands[1]);
  Integer count = 1, bytes = 0;
  for (auto [condition, term] : size.getCases())
    bytes = std::max(bytes, findMaximum(term, reached & condition));
  if (bytes == 0)
    return;
  // Alongside the bound, a condition on which the limit is passed.
  Integer needed = maxStackBytes / std::min(bytes, maxStackBytes) + 1;
  Bdd exceeds = frame->guard &
                formulas.lessEqual(
                    formulas.constant(std::min(bytes, maxStackBytes)), size);
  for (const ActiveLoop &loop : ArrayRef(loops).drop_front(outside)) {
    Integer trips = findMaximum(loop.iteration, reached) + 1;
    count = std::min(unbounded, count * trips);
    exceeds &= formulas.lessEqual(
        session.terms.constant(std::min(trips, needed) - 1), loop.iteration);
    needed = (needed + trips - 1) / trips;
  }
  if (count == 1 || count * bytes <= maxStackBytes)
    return;
  std::shared_ptr<Incident> incident =
      describe(Hazard::StackGrowth, buffer, instruction.subject);
  incident->cause = loops[outside].op;
  if (count < unbounded && bytes < unbounded)
    incident->bytes = count * bytes;
  report(incident, isPossible(exceeds) ? exceeds : frame->guard);
}
