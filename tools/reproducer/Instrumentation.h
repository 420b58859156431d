//===- Instrumentation.h - Making a program's faults visible --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_REPRODUCER_INSTRUMENTATION_H
#define BUFX_TOOLS_REPRODUCER_INSTRUMENTATION_H

#include "tools/reproducer/Plan.h"
#include "tools/reproducer/Program.h"

namespace bufx::reproducer {

/// Rewrites what a CPU cannot run, and what would hide the fault from its
/// detector. The result calls functions of the files in `runtime/`. `suspect`
/// is the program under `module` that has the fault.
void instrument(mlir::ModuleOp module, const Program &suspect,
                const Plan &plan);

} // namespace bufx::reproducer

#endif // BUFX_TOOLS_REPRODUCER_INSTRUMENTATION_H
