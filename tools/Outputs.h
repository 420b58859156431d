//===- Outputs.h - Writing a file whole or not at all ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_OUTPUTS_H
#define BUFX_TOOLS_OUTPUTS_H

#include "llvm/Support/Error.h"

namespace bufx {

/// Replaces the file at `path` once all of it is written, or else leaves it as
/// it was. It keeps its permissions, its owner where that is allowed, and
/// symbolic links to it. `-` is standard output.
llvm::Error writeFile(llvm::StringRef path,
                      llvm::function_ref<void(llvm::raw_ostream &)> write);
llvm::Error writeFile(llvm::StringRef path, llvm::StringRef contents);

/// Whether that would replace a file which is not empty.
bool wouldLoseContents(llvm::StringRef path);
llvm::Error refuseToReplace(llvm::StringRef path, llvm::StringRef reason);

} // namespace bufx

#endif // BUFX_TOOLS_OUTPUTS_H
