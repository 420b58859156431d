//===- Obstacles.h - Why a proof stopped ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_RULES_LIFETIME_OBSTACLES_H
#define BUFX_RULES_LIFETIME_OBSTACLES_H

#include "checker/lifetime/Lifetimes.h"
#include "rules/lifetime/IncidentWriter.h"

namespace bufx {

/// Words an obstacle, and returns the name that it is reported under.
llvm::StringRef wordObstacle(const Incident &incident, IncidentWriter &writer);

Finding describeLimit(Limit limit, mlir::Operation *function,
                      const SourceMap &source);

} // namespace bufx

#endif // BUFX_RULES_LIFETIME_OBSTACLES_H
