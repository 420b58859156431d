//===- Checking.h - Checking one program ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_CHECKING_H
#define BUFX_TOOLS_CHECKING_H

#include "rules/SourceMap.h"
#include "tools/Options.h"

namespace bufx {

/// Adds the findings of every rule that needs no other program, silenced where
/// the source asks for it. Returns the engine's facts behind them.
LifetimeResult checkAlone(mlir::Operation *root, const SourceMap &map,
                          const Options &options, FileReport &report);

/// Options under which only a leak ends the search. A path ends at its first
/// error; if that may be silenced it goes on, as the leaks behind it still have
/// to fail the run.
LifetimeOptions lookForLeaks(const Options &options, bool hasSuppressions);

} // namespace bufx

#endif // BUFX_TOOLS_CHECKING_H
