//===- Comparing.h - The --before mode ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_COMPARING_H
#define BUFX_TOOLS_COMPARING_H

#include "tools/Options.h"
#include "tools/Source.h"

namespace bufx {

/// Validates `after`, which need not verify, against `before`.
void compareSources(Source &before, Source &after, const Options &options,
                    FileReport &report);

} // namespace bufx

#endif // BUFX_TOOLS_COMPARING_H
