//===- PassRunner.h - The --pass-pipeline mode ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_PIPELINE_PASSRUNNER_H
#define BUFX_TOOLS_PIPELINE_PASSRUNNER_H

#include "tools/Options.h"
#include "tools/Source.h"

namespace bufx {

enum class PassOutcome : uint8_t {
  Finished,
  Failed,
  /// The context and the module must not be touched again.
  Crashed,
};

/// Runs the command line's passes on `source`, and checks each. If this
/// `isLast`, the copies of the IR are left for the process's end to free. Crash
/// recovery must be enabled. Other threads may do the same in other contexts.
PassOutcome runPasses(Source &source, const Options &options, bool isLast,
                      FileReport &report);

} // namespace bufx

#endif // BUFX_TOOLS_PIPELINE_PASSRUNNER_H
