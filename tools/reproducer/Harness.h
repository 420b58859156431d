//===- Harness.h - Calling a program on a witness -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_REPRODUCER_HARNESS_H
#define BUFX_TOOLS_REPRODUCER_HARNESS_H

#include "tools/reproducer/Plan.h"
#include "tools/reproducer/Program.h"

namespace bufx::reproducer {

/// The text of `@main`, and of a stub for each function without a body. `old`
/// may be null. Throws `Unsupported`.
std::string writeHarness(const Program &suspect, const Program *old,
                         const Plan &plan, bool hasTransfers);

/// Whether one witness can call both: `next` takes the arguments of `old`,
/// and then only buffers that `old` returns.
bool takeSameInputs(mlir::FunctionType old, mlir::FunctionType next);

} // namespace bufx::reproducer

#endif // BUFX_TOOLS_REPRODUCER_HARNESS_H
