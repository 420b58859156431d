//===- Retries.cpp - Proofs on rewritten kernels --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/Retries.h"

#include "checker/validate/flow/AffineLoops.h"
#include "checker/validate/flow/CellTypes.h"
#include "checker/validate/flow/Steps.h"
#include "checker/validate/flow/ValueFlow.h"
#include "checker/validate/kernel/Choices.h"
#include "checker/validate/kernel/Coalescing.h"
#include "checker/validate/kernel/Forwarding.h"
#include "checker/validate/kernel/FreshBuffers.h"
#include "checker/validate/kernel/Pruning.h"
#include "checker/validate/kernel/Subscripts.h"
#include "checker/validate/motion/Motion.h"

#include "llvm/Support/TimeProfiler.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;
using outcomes::Proved;

/// The old kernel may reduce in the order of its loops, if the new one takes no
/// such liberty. False if this changes nothing.
static bool fixReductionOrder(Statement &old, Statement &next,
                              Universe &universe) {
  auto findSteps = [&, anyOrder = &universe.getAnyOrder()](Statement &kernel) {
    SmallVector<Term *> steps;
    kernel.walk([&](Statement &store) {
      if (store.kind == Statement::Store &&
          store.operands[0]->function == anyOrder)
        steps.push_back(store.operands.data());
    });
    return steps;
  };
  if (!findSteps(next).empty())
    return false;
  SmallVector<Term *> steps = findSteps(old);
  for (Term *step : steps)
    *step = (*step)->operands[0];
  return !steps.empty();
}

static std::optional<Proved> prove(ValueFlow &flow) {
  flow.prove();
  flow.tryHarder();
  if (!isFalse(flow.getDoubt()))
    return std::nullopt;
  return Proved{Proved::ValueFlow};
}

std::optional<Proved> validate::proveSimplified(Statement &old, Statement &next,
                                                Universe &universe,
                                                Prover &prover) {
  llvm::TimeTraceScope scope("Simplified kernels");
  bool isRewritten = fixReductionOrder(old, next, universe);
  isRewritten |= splitCoalescedLoops(next, universe);
  isRewritten |= guessSubscripts(next, universe);
  for (Statement *kernel : {&old, &next}) {
    isRewritten |= stackFreshBuffers(*kernel, universe);
    isRewritten |= forwardLoads(*kernel, universe);
    isRewritten |= splitChosenStores(*kernel, universe);
  }
  if (!isRewritten)
    return std::nullopt;
  if (proveByMotion(prune(old, universe), prune(next, universe), universe,
                    prover)
          .isProved)
    return Proved{Proved::Motion};
  ValueFlow flow(prune(old, universe), prune(next, universe), universe, prover);
  return prove(flow);
}

std::optional<Proved> validate::proveRemodelled(Statement &old, Statement &next,
                                                Universe &universe,
                                                Prover &prover) {
  llvm::TimeTraceScope scope("Remodelled kernels");
  bool isRewritten = false;
  for (Statement *kernel : {&old, &next}) {
    separateCellTypes(*kernel, universe);
    isRewritten |= joinTiles(*kernel, /*isNew=*/kernel == &next, universe);
  }
  isRewritten |= divideBySteps(old, next, universe);
  for (Statement *kernel : {&old, &next})
    isRewritten |= expandShortProducts(*kernel, universe);
  isRewritten |= guardIrregularLoops({&old, &next}, universe);
  ValueFlow flow(old, next, universe, prover, Ordering::Dropped);
  if (!isRewritten && !flow.before.hasDroppedOrder &&
      !flow.after.hasDroppedOrder)
    return std::nullopt;
  return prove(flow);
}
