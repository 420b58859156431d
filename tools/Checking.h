//===- Checking.h - Checking one program ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_CHECKING_H
#define BUFX_TOOLS_CHECKING_H

#include "tools/Options.h"
#include "tools/Source.h"

namespace bufx {

/// Adds the findings of every rule that needs no other program, silenced where
/// the source asks for it.
void checkAlone(Source &source, const Options &options, FileReport &report);

} // namespace bufx

#endif // BUFX_TOOLS_CHECKING_H
