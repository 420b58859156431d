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

void engine::checkStackGrowth(Run &run, Reporter &reporter,
                              const Instruction &instruction, Handle buffer) {
  Session &session = run.session;
  Formulas &formulas = run.formulas;
  size_t outside = run.readNumber(instruction.operands[0])
                       .getConstant()
                       .value_or(run.loops.size());
  if (run.strategy.mode != Strategy::Prove || outside >= run.loops.size() ||
      !session.enabled.contains(Hazard::StackGrowth))
    return;
  Bdd reached = run.constraints.conjoin(run.getGuard());
  auto findMaximum = [&](Term term, Bdd condition) {
    return term->isConstant()
               ? term->value
               : session.solver.findMaximum(term, condition, unbounded);
  };
  Number size = run.readNumber(instruction.operands[1]);
  Integer count = 1, bytes = 0;
  for (auto [condition, term] : size.getCases())
    bytes = std::max(bytes, findMaximum(term, reached & condition));
  if (bytes == 0)
    return;
  // Alongside the bound, a condition on which the limit is passed.
  Integer needed = maxStackBytes / std::min(bytes, maxStackBytes) + 1;
  Bdd exceeds = run.getGuard() &
                formulas.lessEqual(
                    formulas.constant(std::min(bytes, maxStackBytes)), size);
  for (const ActiveLoop &loop : ArrayRef(run.loops).drop_front(outside)) {
    Integer trips = findMaximum(loop.iteration, reached) + 1;
    count = std::min(unbounded, count * trips);
    exceeds &= formulas.lessEqual(
        session.terms.constant(std::min(trips, needed) - 1), loop.iteration);
    needed = (needed + trips - 1) / trips;
  }
  if (count == 1 || count * bytes <= maxStackBytes)
    return;
  std::shared_ptr<Incident> incident =
      reporter.describe(Hazard::StackGrowth, buffer, instruction.subject);
  incident->cause = run.loops[outside].op;
  if (count < unbounded && bytes < unbounded)
    incident->bytes = count * bytes;
  reporter.report(incident, run.isPossible(exceeds) ? exceeds : run.getGuard());
}
