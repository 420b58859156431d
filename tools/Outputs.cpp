//===- Outputs.cpp - Writing a file whole or not at all -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/Outputs.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Signals.h"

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

/// A device or a pipe is written to, not replaced; nor is the log behind
/// /dev/stdout.
static bool isStream(StringRef path) {
  return path == "-" || (fs::exists(path) && !fs::is_regular_file(path)) ||
         fs::equivalent(path, "/dev/stdout") ||
         fs::equivalent(path, "/dev/stderr");
}

static std::error_code tryToWrite(StringRef path, Writer write) {
  if (isStream(path))
    return writeThrough(path, write);
  fs::file_status old;
  if (fs::status(path, old))
    return replace(path, std::nullopt, write);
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

bool bufx::wouldLoseContents(StringRef path) {
  uint64_t size = 0;
  return !fs::file_size(path, size) && size != 0 && !isStream(path);
}
