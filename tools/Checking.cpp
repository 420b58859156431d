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

/// A path ends at its first error. If that is silenced, the leaks behind it
/// still have to fail the run.
static void addLeaksBehindErrors(mlir::Operation *root, LifetimeOptions options,
                                 LifetimeResult &result) {
  options.errors = {};
  options.errors.insert(Hazard::Leak);
  options.checked = options.errors;
  llvm::DenseSet<mlir::Operation *> faulty;
  for (const EntryResult &entry : result.entries)
    if (!entry.confirmed.empty() && !entry.limit)
      faulty.insert(entry.function);
  options.select = [&](mlir::Operation *entry, HazardSet &) {
    return faulty.contains(entry);
  };
  llvm::append_range(result.entries, checkLifetimes(root, options).entries);
}

static bool mayHideLeaks(const LifetimeResult &result, mlir::Operation *root,
                         const SourceMap &map, const Options &options) {
  const HazardSet &errors = options.lifetimes.errors;
  auto endsPath = [&](const Incident &incident) {
    return incident.hazard != Hazard::Leak && errors.contains(incident.hazard);
  };
  return errors.contains(Hazard::Leak) &&
         llvm::any_of(result.entries,
                      [&](const EntryResult &entry) {
                        return llvm::any_of(entry.confirmed, endsPath);
                      }) &&
         (!options.baseline.empty() || !options.newBaseline.empty() ||
          hasSuppressions(map, root));
}

void bufx::checkAlone(mlir::Operation *root, const SourceMap &map,
                      const Options &options, FileReport &report) {
  if (failed(checkModels(root, map, report)))
    return;
  size_t first = report.findings.size();
  reportCustomRules(root, options.levels, map, report);
  LifetimeResult result = checkLifetimes(root, options.lifetimes);
  if (mayHideLeaks(result, root, map, options))
    addLeaksBehindErrors(root, options.lifetimes, result);
  reportLifetimes(result, options.levels, map, report);
  reportMissedHoists(root,
                     {options.lifetimes.argumentsMayAlias,
                      options.lifetimes.steps, options.lifetimes.timeout},
                     options.levels, map, report);
  applySuppressions(map, root, options.levels, first, report);
}
