//===- Returns.h - What an entry function leaves to its caller ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_LIFETIME_ENGINE_RETURNS_H
#define BUFX_CHECKER_LIFETIME_ENGINE_RETURNS_H

#include "checker/lifetime/engine/Transfers.h"

namespace bufx::engine {

/// Runs `Return`.
void checkReturn(Run &run, Reporter &reporter, Tasks &tasks,
                 Transfers &transfers, const Instruction &instruction);

/// For a buffer that an earlier call may have left in a global.
void doubtIfLeftBehind(Run &run, Handle buffer);

} // namespace bufx::engine

#endif // BUFX_CHECKER_LIFETIME_ENGINE_RETURNS_H
