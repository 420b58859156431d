//===- Reproducer.h - A program that shows a fault ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_REPRODUCER_REPRODUCER_H
#define BUFX_TOOLS_REPRODUCER_REPRODUCER_H

#include "rules/Finding.h"
#include "tools/Options.h"

namespace bufx {

/// Writes a program that runs `root` on the witness of the first error, beside
/// `old` unless that is null.
void writeReproducer(mlir::Operation *root, mlir::Operation *old,
                     const Options &options, FileReport &report);

/// Whether the file was written so, and may therefore be replaced.
bool isReproducer(llvm::StringRef path);

} // namespace bufx

#endif // BUFX_TOOLS_REPRODUCER_REPRODUCER_H
