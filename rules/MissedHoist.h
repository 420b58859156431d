//===- MissedHoist.h - The missed-hoist rule ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_RULES_MISSEDHOIST_H
#define BUFX_RULES_MISSEDHOIST_H

#include "bufx/Queries.h"
#include "rules/Rule.h"
#include "rules/SourceMap.h"

namespace bufx {

/// Does nothing while the rule is off.
void reportMissedHoists(mlir::Operation *root, const QueryOptions &options,
                        const RuleLevels &levels, const SourceMap &source,
                        FileReport &report);

} // namespace bufx

#endif // BUFX_RULES_MISSEDHOIST_H
