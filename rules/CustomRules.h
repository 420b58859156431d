//===- CustomRules.h - Running the rules that a host has registered -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_RULES_CUSTOMRULES_H
#define BUFX_RULES_CUSTOMRULES_H

#include "rules/Rule.h"
#include "rules/SourceMap.h"

namespace bufx {

void reportCustomRules(mlir::Operation *root, const RuleLevels &levels,
                       const SourceMap &source, FileReport &report);

} // namespace bufx

#endif // BUFX_RULES_CUSTOMRULES_H
