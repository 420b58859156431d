//===- Paths.cpp - Where a path leads -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/Paths.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <filesystem>

using llvm::StringRef;
using Path = std::filesystem::path;

std::string bufx::getAbsolutePath(StringRef path) {
  std::error_code ignored;
  Path result;
  for (const Path &name :
       std::filesystem::absolute(Path(".") / path.str(), ignored)) {
    if (name == "..") {
      if (std::filesystem::is_symlink(result, ignored))
        result = std::filesystem::canonical(result, ignored);
      result = result.parent_path();
    } else if (name != "." && !name.empty()) {
      result /= name;
    }
  }
  return result;
}

std::string bufx::getRealPath(StringRef path) {
  std::string absolute = getAbsolutePath(path);
  std::error_code error;
  std::string real = std::filesystem::weakly_canonical(absolute, error);
  return error ? absolute : real;
}

std::string bufx::getRealFolder(StringRef path) {
  return getRealPath(llvm::sys::path::parent_path(path));
}

std::string bufx::getRelativePath(StringRef path, StringRef folder) {
  std::string real = Path(getRealPath(path)).lexically_relative(folder.str());
  std::string given =
      Path(getAbsolutePath(path)).lexically_relative(folder.str());
  return real.starts_with("../") && !given.starts_with("../") ? given : real;
}

bool bufx::isSpecialFile(StringRef path) {
  return llvm::sys::fs::exists(path) && !llvm::sys::fs::is_regular_file(path);
}

StringRef bufx::findFolderWith(StringRef name, StringRef folder) {
  while (!folder.empty() && !llvm::sys::fs::exists(folder + "/" + name))
    folder = llvm::sys::path::parent_path(folder);
  return folder;
}
