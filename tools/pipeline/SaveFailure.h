//===- SaveFailure.h - A bug report for a faulty pass ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_PIPELINE_SAVEFAILURE_H
#define BUFX_TOOLS_PIPELINE_SAVEFAILURE_H

#include "tools/pipeline/PipelineChecker.h"

namespace bufx {

/// Writes the IR on both sides of the pass, cut down to what the finding
/// involves, and a script that shows the finding again.
llvm::Error saveFailure(const Options &options, const PassLabel &pass,
                        mlir::Operation *before, mlir::Operation *after,
                        const Finding &finding);

/// Those that it writes.
std::array<std::string, 3> getFailureFiles(const std::string &folder);

} // namespace bufx

#endif // BUFX_TOOLS_PIPELINE_SAVEFAILURE_H
