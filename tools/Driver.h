//===- Driver.h - The bufx-lint command -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_DRIVER_H
#define BUFX_TOOLS_DRIVER_H

#include "mlir/IR/DialectRegistry.h"

namespace bufx {

/// Runs the command on the dialects of `registry`, and returns its exit status.
/// The process should end afterwards: the last module is not taken down.
int runCommand(int argc, char **argv, const mlir::DialectRegistry &registry);

} // namespace bufx

#endif // BUFX_TOOLS_DRIVER_H
