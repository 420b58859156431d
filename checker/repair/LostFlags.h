//===- LostFlags.h - Where an ownership flag is not heeded ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_REPAIR_LOSTFLAGS_H
#define BUFX_CHECKER_REPAIR_LOSTFLAGS_H

#include "checker/repair/Edits.h"
#include "checker/repair/Essentials.h"
#include "checker/repair/Family.h"

namespace bufx::repair {

/// A guess for each place where a memref has an ownership flag, and is handed
/// on with another or ends without a free.
std::vector<Repair> guessLostFlags(const Family &family, Flows &flows,
                                   const Essentials &essentials);

} // namespace bufx::repair

#endif // BUFX_CHECKER_REPAIR_LOSTFLAGS_H
