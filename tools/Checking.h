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
/// the source asks for it.
void checkAlone(mlir::Operation *root, const SourceMap &map,
                const Options &options, FileReport &report);

} // namespace bufx

#endif // BUFX_TOOLS_CHECKING_H
