//===- Checking.cpp - Checking one program --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/Checking.h"

#include "rules/CustomRules.h"
#include "rules/MissedHoist.h"
#include "rules/ModelCheck.h"
#include "rules/Suppressions.h"
#include "rules/lifetime/LifetimeRules.h"

using namespace bufx;

void bufx::checkAlone(Source &source, const Options &options,
                      FileReport &report) {
  mlir::Operation *root = source.getRoot();
  const SourceMap &map = source.getMap();
  if (failed(checkModels(root, map, report)))
    return;
  size_t first = report.findings.size();
  reportCustomRules(root, options.levels, map, report);
  reportLifetimes(checkLifetimes(root, options.lifetimes), options.levels, map,
                  report);
  reportMissedHoists(root,
                     {options.argumentsMayAlias, options.lifetimes.steps,
                      options.lifetimes.timeout},
                     options.levels, map, report);
  applySuppressions(map, root, options.levels, first, report);
}
