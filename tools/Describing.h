//===- Describing.h - What the command says of itself ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_DESCRIBING_H
#define BUFX_TOOLS_DESCRIBING_H

#include "tools/Options.h"

namespace bufx {

/// Prints the rules, one rule's page or the config, as `options.action` asks.
llvm::Error describeSetup(const Options &options, llvm::raw_ostream &os);

} // namespace bufx

#endif // BUFX_TOOLS_DESCRIBING_H
