//===- CustomRules.cpp - Running the rules that a host has registered -----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/CustomRules.h"

#include "rules/Witnesses.h"

using namespace bufx;

void bufx::reportCustomRules(mlir::Operation *root, const RuleLevels &levels,
                             const SourceMap &source, FileReport &report) {
  for (const Rule *rule : getRules()) {
    if (!rule->check || levels.get(*rule) == Level::Off)
      continue;
    rule->check(root, [&](mlir::Operation *op, const llvm::Twine &message) {
      Finding finding;
      finding.rule = rule->name;
      finding.severity = levels.get(*rule) == Level::Error ? Severity::Error
                                                           : Severity::Warning;
      finding.function = getFunctionName(op);
      finding.position = source.locate(op);
      finding.message = message.str();
      report.add(std::move(finding));
    });
  }
}
