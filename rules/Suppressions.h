//===- Suppressions.h - Silencing a rule in one place ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_RULES_SUPPRESSIONS_H
#define BUFX_RULES_SUPPRESSIONS_H

#include "rules/Rule.h"
#include "rules/SourceMap.h"

namespace bufx {

/// The op, or the nearest one around it, whose `bufx.ignore` attribute names
/// the finding's rule; or null.
mlir::Operation *findSuppressingOp(const Finding &finding);

bool hasSuppressions(const SourceMap &source, mlir::Operation *root);

/// Silences the findings that a `// bufx-ignore:` comment in the source names,
/// from number `first` on. Given `root`, which those findings must be about,
/// also reports each comment and attribute that silences nothing.
void applySuppressions(const SourceMap &source, mlir::Operation *root,
                       const RuleLevels &levels, size_t first,
                       FileReport &report);

} // namespace bufx

#endif // BUFX_RULES_SUPPRESSIONS_H
