//===- LifetimeRules.h - From the engine's results to findings ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_RULES_LIFETIME_LIFETIMERULES_H
#define BUFX_RULES_LIFETIME_LIFETIMERULES_H

#include "checker/lifetime/Lifetimes.h"
#include "rules/Rule.h"
#include "rules/SourceMap.h"

namespace bufx {

/// Asks for the faults of the rules that are on.
void selectHazards(const RuleLevels &levels, LifetimeOptions &options);

void reportLifetimes(const LifetimeResult &result, const RuleLevels &levels,
                     const SourceMap &source, FileReport &report);

} // namespace bufx

#endif // BUFX_RULES_LIFETIME_LIFETIMERULES_H
