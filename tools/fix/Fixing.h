//===- Fixing.h - The --fix mode ------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_FIX_FIXING_H
#define BUFX_TOOLS_FIX_FIXING_H

#include "tools/Options.h"
#include "tools/Source.h"

namespace bufx {

/// Repairs `file`, and writes the result or leaves it in `report.diff`. The
/// findings in `report` are the result's.
void fixFile(llvm::MemoryBufferRef file, mlir::MLIRContext &context,
             const Options &options, FileReport &report);

/// Gives fix-its to those errors in `source` that have a simple repair.
/// Findings of earlier parts of the file lie above `linesBefore`, and their ops
/// are gone.
void suggestFixes(Source &source, llvm::MemoryBufferRef contents,
                  unsigned linesBefore, FileReport &report);

} // namespace bufx

#endif // BUFX_TOOLS_FIX_FIXING_H
