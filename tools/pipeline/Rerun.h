//===- Rerun.h - Running one pass again, in a new process -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A pass that reads freed memory crashes on one heap and miscompiles on
// another. Only a new process has a heap that owes nothing to the checks.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_PIPELINE_RERUN_H
#define BUFX_TOOLS_PIPELINE_RERUN_H

#include "tools/pipeline/PipelineChecker.h"

#include "mlir/Pass/PassManager.h"

namespace bufx {

/// Runs `pass` on `ir` in new processes of this program, each with another
/// kind of heap. Gives `take` each valid result, until it returns true.
void rerunPass(const PassLabel &pass, mlir::Operation *ir,
               const Options &options, llvm::function_ref<bool(Snapshot)> take);

/// Whether this is such a process.
bool isRerun();
/// Does its job: runs the passes unchecked, hands their result back, and exits.
[[noreturn]] void serveRerun(mlir::PassManager &manager, mlir::Operation *root);

} // namespace bufx

#endif // BUFX_TOOLS_PIPELINE_RERUN_H
