//===- MissedHoist.cpp - The missed-hoist rule ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/MissedHoist.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace bufx;
using namespace mlir;

static bool isLoadOrAllocation(Operation *op) {
  OpModel model = describe(op);
  auto *effects = std::get_if<ops::Effects>(&model);
  return std::holds_alternative<ops::Load>(model) ||
         (effects && !effects->allocations.empty() &&
          effects->accesses.empty());
}

static void check(Operation *op, BufferAnalysis &analysis,
                  const RuleLevels &levels, const SourceMap &source,
                  FileReport &report) {
  auto loop = op->getParentOfType<LoopLikeOpInterface>();
  if (!loop || !isLoadOrAllocation(op))
    return;
  Operation *target = analysis.highestHoistPoint(op);
  if (!target->isAncestor(loop))
    return;
  Finding finding = levels.makeFinding(missedHoistRule, source.locate(op),
                                       source.getName(op->getResult(0)) +
                                           " can be hoisted out of its loop");
  finding.notes.push_back(
      {source.locate(target), "it can stand just before this"});
  if (Operation *dealloc = analysis.canHoist(op, target).dealloc)
    finding.notes.push_back(
        {source.locate(dealloc), "this then moves to just after it"});
  report.add(std::move(finding));
}

void bufx::reportMissedHoists(Operation *root, const QueryOptions &options,
                              const RuleLevels &levels, const SourceMap &source,
                              FileReport &report) {
  if (levels.get(missedHoistRule) == Level::Off)
    return;
  root->walk([&](FunctionOpInterface function) {
    BufferAnalysis analysis(function, options);
    function->walk(
        [&](Operation *op) { check(op, analysis, levels, source, report); });
  });
}

const Rule bufx::missedHoistRule = {
    "missed-hoist", Level::Off,
    "An allocation or a load in a loop could provably be hoisted."};
