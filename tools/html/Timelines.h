//===- Timelines.h - Over which lines each buffer lives -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A picture, not a verdict: it follows the text from top to bottom, and a
// buffer lives until the last op that may free or return it.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_HTML_TIMELINES_H
#define BUFX_TOOLS_HTML_TIMELINES_H

#include "rules/Listing.h"
#include "rules/SourceMap.h"

namespace bufx {

/// One for each function that makes a buffer. `root` must verify.
std::vector<Timeline> buildTimelines(mlir::Operation *root,
                                     const SourceMap &source);

} // namespace bufx

#endif // BUFX_TOOLS_HTML_TIMELINES_H
