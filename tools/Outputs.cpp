//===- Outputs.cpp - Writing files, and naming them -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/Outputs.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"

#include <filesystem>

using namespace bufx;
using llvm::StringRef;
namespace fs = llvm::sys::fs;

using Writer = llvm::function_ref<void(llvm::raw_ostream &)>;

/// A stream that still has an error when it goes would end the process.
static std::error_code takeError(llvm::raw_fd_ostream &os) {
  std::error_code error = os.error();
  os.clear_error();
  return error;
}

static std::error_code writeThrough(StringRef path, Writer write) {
  std::error_code error;
  llvm::raw_fd_ostream os(path, error, fs::OF_Append);
  if (error)
    return error;
  write(os);
  os.flush();
  return takeError(os);
}

static std::error_code
replace(StringRef path, std::optional<fs::perms> permissions, Writer write) {
  // Apart from the path, in which a `%` would be replaced too.
  llvm::SmallString<16> suffix;
  fs::createUniquePath(".%%%%%%%%.tmp", suffix, /*MakeAbsolute=*/false);
  std::string temporary = (path + suffix).str();
  std::error_code error;
  llvm::raw_fd_ostream os(temporary, error, fs::CD_CreateNew);
  if (error)
    return error;
  llvm::FileRemover remover(temporary);
  llvm::sys::RemoveFileOnSignal(temporary);
  if (permissions && (error = fs::setPermissions(temporary, *permissions)))
    return error;
  write(os);
  // Some file systems tell only now that they are full.
  os.close();
  error = takeError(os);
  return error ? error : fs::rename(temporary, path);
}

static std::error_code tryToWrite(StringRef path, Writer write) {
  fs::file_status old;
  if (path != "-" && fs::status(path, old))
    return replace(path, std::nullopt, write);
  // A device or a pipe is written to, not replaced; nor is the log behind
  // /dev/stdout.
  if (!fs::is_regular_file(old) || fs::equivalent(path, "/dev/stdout") ||
      fs::equivalent(path, "/dev/stderr"))
    return writeThrough(path, write);
  llvm::SmallString<256> target;
  std::error_code error = fs::real_path(path, target);
  return error ? error : replace(target, old.permissions(), write);
}

llvm::Error bufx::writeFile(StringRef path, Writer write) {
  if (std::error_code error = tryToWrite(path, write))
    return llvm::createStringError("cannot write " + path + ": " +
                                   error.message());
  return llvm::Error::success();
}

llvm::Error bufx::writeFile(StringRef path, StringRef contents) {
  return writeFile(path, [&](llvm::raw_ostream &os) { os << contents; });
}

std::string bufx::getRelativePath(StringRef path, StringRef folder) {
  std::error_code ignored;
  std::filesystem::path given = std::filesystem::absolute(path.str(), ignored);
  std::string resolved = std::filesystem::weakly_canonical(given, ignored)
                             .lexically_relative(folder.str());
  std::string literal =
      given.lexically_normal().lexically_relative(folder.str());
  return resolved.empty() ||
                 (resolved.starts_with("../") && !literal.starts_with("../"))
             ? literal
             : resolved;
}

std::string bufx::findRepositoryRoot() {
  llvm::SmallString<256> current;
  if (fs::real_path(".", current))
    return "/";
  for (StringRef folder = current; !folder.empty();
       folder = llvm::sys::path::parent_path(folder))
    if (fs::exists(folder + "/.git"))
      return folder.str();
  return std::string(current);
}
