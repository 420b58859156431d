//===- StackGrowth.h - Bounding the allocas that a loop piles up ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_LIFETIME_ENGINE_STACKGROWTH_H
#define BUFX_CHECKER_LIFETIME_ENGINE_STACKGROWTH_H

#include "checker/lifetime/engine/Reporter.h"

namespace bufx::engine {

/// For the `Allocate` that has just made the stack buffer.
void checkStackGrowth(Run &run, Reporter &reporter,
                      const Instruction &instruction, Handle buffer);

} // namespace bufx::engine

#endif // BUFX_CHECKER_LIFETIME_ENGINE_STACKGROWTH_H
