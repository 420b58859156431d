//===- Trace.cpp - What a replay has read and where it went ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/engine/Trace.h"

using namespace bufx;
using namespace bufx::engine;

/// How many branches a finding shows from before and after the allocation.
static constexpr size_t maxBranchesBefore = 2, maxBranchesAfter = 6;

llvm::SmallVector<Decision, 0> Trace::getPath(mlir::Value origin, Time madeAt,
                                              Time end) const {
  mlir::Block *home = origin ? origin.getParentBlock() : nullptr;
  auto leadsHome = [&](mlir::Block *target) {
    return home && target &&
           (target == home ||
            target->findAncestorOpInBlock(*home->getParentOp()));
  };
  llvm::SmallVector<Decision, 0> path;
  llvm::SmallPtrSet<const graph::Block *, 8> seen;
  size_t before = 0, earliest = madeAt - std::min<size_t>(madeAt, 1000);
  for (size_t index = end; index-- > earliest && before < maxBranchesBefore;) {
    if (index >= madeAt && path.size() >= maxBranchesAfter)
      continue;
    auto [block, edge, iteration] = branches[index];
    mlir::Block *target = block->edges[edge].destination;
    if (!seen.insert(block).second || (index < madeAt && !leadsHome(target)))
      continue;
    before += index < madeAt;
    Decision &decision = path.emplace_back(Decision{block->op, target, {}, {}});
    if (block->edges.size() == 2)
      decision.outcome = edge == 0;
    if (block->testsCounter)
      decision.iterations = iteration + (edge == 0);
  }
  std::reverse(path.begin(), path.end());
  return path;
}
