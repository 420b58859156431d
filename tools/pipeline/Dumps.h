//===- Dumps.h - The --dumps mode -----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_PIPELINE_DUMPS_H
#define BUFX_TOOLS_PIPELINE_DUMPS_H

#include "tools/Options.h"
#include "tools/Source.h"

namespace bufx {

/// Checks, as a pipeline, the log of `--mlir-print-ir-after-all` or the folder
/// of `--mlir-print-ir-tree-dir`. `input`, if any, is the IR before the passes.
void checkDumps(Source *input, const Options &options,
                mlir::MLIRContext &context, FileReport &report);

} // namespace bufx

#endif // BUFX_TOOLS_PIPELINE_DUMPS_H
