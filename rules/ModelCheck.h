//===- ModelCheck.h - Holding users' models against the IR ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_RULES_MODELCHECK_H
#define BUFX_RULES_MODELCHECK_H

#include "rules/SourceMap.h"

namespace bufx {

/// Lists as assumptions the models that apply under `root`. Fails, and rejects
/// `report`, if one names an operand or a result that is no buffer there.
mlir::LogicalResult checkModels(mlir::Operation *root, const SourceMap &source,
                                FileReport &report);

} // namespace bufx

#endif // BUFX_RULES_MODELCHECK_H
