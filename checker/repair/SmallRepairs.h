//===- SmallRepairs.h - Edits to one free that may cure a fault -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_REPAIR_SMALLREPAIRS_H
#define BUFX_CHECKER_REPAIR_SMALLREPAIRS_H

#include "checker/lifetime/Incident.h"
#include "checker/repair/Edits.h"
#include "checker/repair/Essentials.h"
#include "checker/repair/Family.h"

namespace bufx::repair {

/// Guesses, the likeliest first, that add, remove, move or guard one free of
/// the family. Only a proof tells which of them work. `culprit` is the op that
/// loses the buffer, or the free that is at fault.
std::vector<Repair> guessSmallRepairs(const Family &family, Hazard hazard,
                                      mlir::Operation *culprit, Flows &flows,
                                      const Essentials &essentials);

} // namespace bufx::repair

#endif // BUFX_CHECKER_REPAIR_SMALLREPAIRS_H
