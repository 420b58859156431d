//===- Main.h - The bufx-lint command, for your own dialects --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_MAIN_H
#define BUFX_MAIN_H

#include "mlir/IR/DialectRegistry.h"

namespace bufx {

/// Runs the command line of bufx-lint on the dialects of `registry` and the
/// registered passes, and returns its exit status. Call it once, from `main`.
///
/// Registering passes takes time, so `registerPasses` is called only if the
/// command line may name one.
// NOLINTNEXTLINE(readability-identifier-naming): named after MlirOptMain.
int BufxLintMain(int argc, char **argv, mlir::DialectRegistry &registry,
                 llvm::function_ref<void()> registerPasses = {});

} // namespace bufx

#endif // BUFX_MAIN_H
