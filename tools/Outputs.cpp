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
static llvm::Error fill(llvm::raw_fd_ostream &os, Writer write) {
  write(os);
  os.flush();
  std::error_code error = os.error();
  os.clear_error();
  return llvm::errorCodeToError(error);
}

static llvm::Error replace(StringRef path, Writer write) {
  fs::file_status old;
  bool exists = path != "-" && !fs::status(path, old);
  // A device or a pipe is written to, not replaced.
  if (path == "-" || (exists && !fs::is_regular_file(old))) {
    std::error_code error;
    llvm::raw_fd_ostream os(path, error);
    return error ? llvm::errorCodeToError(error) : fill(os, write);
  }
  llvm::SmallString<256> target(path);
  if (std::error_code error =
          exists ? fs::real_path(path, target) : std::error_code())
    return llvm::errorCodeToError(error);

  // A `%` in the model would be replaced, even in the name of a folder.
  llvm::SmallString<16> suffix;
  fs::createUniquePath(".%%%%%%%%.tmp", suffix, /*MakeAbsolute=*/false);
  std::string temporary = (target + suffix).str();
  std::error_code error;
  llvm::raw_fd_ostream os(temporary, error, fs::CD_CreateNew);
  if (error)
    return llvm::errorCodeToError(error);
  llvm::FileRemover remover(temporary);
  llvm::sys::RemoveFileOnSignal(temporary);
  if (exists)
    error = fs::setPermissions(temporary, old.permissions());
  if (llvm::Error failure =
          error ? llvm::errorCodeToError(error) : fill(os, write))
    return failure;
  return llvm::errorCodeToError(fs::rename(temporary, target));
}

llvm::Error bufx::writeFile(StringRef path, Writer write) {
  if (llvm::Error error = replace(path, write))
    return llvm::createStringError("cannot write " + path + ": " +
                                   llvm::toString(std::move(error)));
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
