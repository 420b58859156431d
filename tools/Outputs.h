//===- Outputs.h - Writing files, and naming them -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_OUTPUTS_H
#define BUFX_TOOLS_OUTPUTS_H

#include "llvm/Support/Error.h"

namespace bufx {

/// Replaces the file at `path` once all of it is written, or else leaves it as
/// it was. It keeps its permissions, and links to it. `-` is standard output.
llvm::Error writeFile(llvm::StringRef path,
                      llvm::function_ref<void(llvm::raw_ostream &)> write);
llvm::Error writeFile(llvm::StringRef path, llvm::StringRef contents);

/// The way from `folder`, a real path, to `path`. Links are resolved, unless
/// they lead out of the folder.
std::string getRelativePath(llvm::StringRef path, llvm::StringRef folder);

/// The root of the git checkout around the current folder, or else that folder.
std::string findRepositoryRoot();

} // namespace bufx

#endif // BUFX_TOOLS_OUTPUTS_H
