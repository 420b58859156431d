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

LifetimeOptions bufx::lookForLeaks(const Options &options,
                                   bool hasSuppressions) {
  LifetimeOptions leaks = options.lifetimes;
  leaks.errors = {};
  leaks.errors.insert(Hazard::Leak);
  if (hasSuppressions || !options.baseline.empty() ||
      !options.newBaseline.empty())
    leaks.checked = leaks.errors;
  return leaks;
}

static void addLeaksBehindErrors(mlir::Operation *root, const SourceMap &map,
                                 const Options &options,
                                 LifetimeResult &result) {
  const HazardSet &errors = options.lifetimes.errors;
  llvm::DenseSet<mlir::Operation *> cutShort;
  std::optional<LifetimeOptions> leaks;
  for (const EntryResult &entry : result.entries) {
    for (const Incident &incident : entry.confirmed) {
      if (!leaks)
        leaks = lookForLeaks(options, hasSuppressions(map, root));
      if (errors.contains(incident.hazard) &&
          !leaks->checked.contains(incident.hazard))
        cutShort.insert(entry.function);
    }
  }
  if (cutShort.empty())
    return;
  leaks->select = [&](mlir::Operation *entry, HazardSet &) {
    return cutShort.contains(entry);
  };
  llvm::append_range(result.entries, checkLifetimes(root, *leaks).entries);
}

LifetimeResult bufx::checkAlone(mlir::Operation *root, const SourceMap &map,
                                const Options &options, FileReport &report) {
  if (failed(checkModels(root, map, report)))
    return {};
  size_t first = report.findings.size();
  reportCustomRules(root, options.levels, map, report);
  LifetimeResult result = checkLifetimes(root, options.lifetimes);
  if (options.lifetimes.errors.contains(Hazard::Leak))
    addLeaksBehindErrors(root, map, options, result);
  reportLifetimes(result, options.levels, map, report);
  reportMissedHoists(root,
                     {options.lifetimes.argumentsMayAlias,
                      options.lifetimes.steps, options.lifetimes.timeout},
                     options.levels, map, report);
  applySuppressions(map, root, options.levels, first, report);
  return result;
}
