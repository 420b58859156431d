//===- Paths.h - Where a path leads ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_PATHS_H
#define BUFX_TOOLS_PATHS_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace bufx {

/// The same place, from the root and without `.` or `..`. Links stay, unless a
/// `..` follows them.
std::string getAbsolutePath(llvm::StringRef path);

/// The same with all links resolved, as far as the path exists.
std::string getRealPath(llvm::StringRef path);

/// The real path of the folder that holds `path`.
std::string getRealFolder(llvm::StringRef path);

/// The way from `folder`, a real path, to `path`. Links are resolved, unless
/// they lead out of the folder.
std::string getRelativePath(llvm::StringRef path, llvm::StringRef folder);

/// Whether the path leads to something other than a regular file.
bool isSpecialFile(llvm::StringRef path);

/// The nearest of `folder` and those above it that has `name`; or empty.
llvm::StringRef findFolderWith(llvm::StringRef name, llvm::StringRef folder);

} // namespace bufx

#endif // BUFX_TOOLS_PATHS_H
