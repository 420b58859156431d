//===- Inputs.h - The values that a witness gives -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_LIFETIME_ENGINE_INPUTS_H
#define BUFX_CHECKER_LIFETIME_ENGINE_INPUTS_H

#include "checker/lifetime/engine/Run.h"

namespace bufx::engine {

/// Its value, unless the run takes the input as unknown.
std::optional<Integer> getFixedInput(const Run &run, Name name);
Content makeInput(Run &run, Name name, mlir::Type type, bool isSize = false);

/// These two run `Input` and `CallExternal`.
void readInput(Run &run, const Instruction &instruction);
void callExternal(Run &run, const Instruction &instruction);

} // namespace bufx::engine

#endif // BUFX_CHECKER_LIFETIME_ENGINE_INPUTS_H
