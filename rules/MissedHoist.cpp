//===- MissedHoist.cpp - The missed-hoist rule ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/MissedHoist.h"

#include "rules/Witnesses.h"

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

static std::optional<Finding> check(Operation *op, BufferAnalysis &analysis,
                                    const SourceMap &source) {
  auto loop = op->getParentOfType<LoopLikeOpInterface>();
  if (!loop || !isLoadOrAllocation(op))
    return std::nullopt;
  Operation *target = analysis.highestHoistPoint(op);
  if (!target->isAncestor(loop))
    return std::nullopt;
  Finding finding;
  finding.rule = missedHoistRule.name;
  finding.function = getFunctionName(op);
  finding.position = source.locate(op);
  finding.message =
      source.getName(op->getResult(0)) + " can be hoisted out of its loop";
  finding.notes.push_back(
      {source.locate(target), "it can stand just before this"});
  if (Operation *dealloc = analysis.canHoist(op, target).dealloc)
    finding.notes.push_back(
        {source.locate(dealloc), "this then moves to just after it"});
  return finding;
}

void bufx::reportMissedHoists(Operation *root, const QueryOptions &options,
                              const RuleLevels &levels, const SourceMap &source,
                              FileReport &report) {
  Level level = levels.get(missedHoistRule);
  if (level == Level::Off)
    return;
  root->walk([&](FunctionOpInterface function) {
    BufferAnalysis analysis(function, options);
    function->walk([&](Operation *op) {
      if (std::optional<Finding> finding = check(op, analysis, source)) {
        finding->severity =
            level == Level::Error ? Severity::Error : Severity::Warning;
        report.add(std::move(*finding));
      }
    });
  });
}

const Rule bufx::missedHoistRule = {
    "missed-hoist", Level::Off,
    "An allocation or a load in a loop could provably be hoisted."};
