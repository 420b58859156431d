//===- Protection.h - Refusing outputs that would cost a file -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_PROTECTION_H
#define BUFX_TOOLS_PROTECTION_H

#include "tools/Jobs.h"

namespace bufx {

/// Fails if an output would replace a file that the run reads, another output,
/// or a file of another kind, as after a slip such as `--output *.mlir`.
llvm::Error protectFiles(const Options &options, const Plan &plan,
                         const ConfigFinder &configs);

} // namespace bufx

#endif // BUFX_TOOLS_PROTECTION_H
