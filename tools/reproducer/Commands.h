//===- Commands.h - How to build and run a reproducer ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_REPRODUCER_COMMANDS_H
#define BUFX_TOOLS_REPRODUCER_COMMANDS_H

#include "tools/reproducer/Plan.h"

#include "llvm/ADT/StringSet.h"

namespace bufx::reproducer {

inline constexpr llvm::StringLiteral firstLine =
    "// A reproducer for this finding of bufx-lint:";

/// The comment at the top of the file `path`: the finding, and the commands for
/// a program that uses these dialects.
std::string writeHeader(const Plan &plan, llvm::StringRef path,
                        const llvm::StringSet<> &dialects);

} // namespace bufx::reproducer

#endif // BUFX_TOOLS_REPRODUCER_COMMANDS_H
