//===- CustomRules.cpp - Running the rules that a host has registered -----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/CustomRules.h"

using namespace bufx;

void bufx::reportCustomRules(mlir::Operation *root, const RuleLevels &levels,
                             const SourceMap &source, FileReport &report) {
  for (const Rule *rule : getRules()) {
    if (!rule->check || levels.get(*rule) == Level::Off)
      continue;
    rule->check(root, [&](mlir::Operation *op, const llvm::Twine &message) {
      report.add(levels.makeFinding(*rule, source.locate(op), message));
    });
  }
}
