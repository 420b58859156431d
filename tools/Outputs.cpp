//===- Outputs.cpp - Writing a file whole or not at all -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/Outputs.h"

#include "tools/Paths.h"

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

static std::error_code replace(StringRef path, Writer write) {
  fs::file_status old;
  bool exists = !fs::status(path, old);
  std::string target = exists ? getRealPath(path) : path.str();
  // A rename would not heed that the file is read-only.
  std::error_code error;
  if (exists && (error = fs::access(path, fs::AccessMode::Write)))
    return error;
  // Apart from the folder, in which a `%` would be replaced too.
  llvm::SmallString<32> name;
  fs::createUniquePath(".bufx-%%%%%%%%.tmp", name, /*MakeAbsolute=*/false);
  std::string temporary = (getRealFolder(target) + "/" + name).str();
  int descriptor = 0;
  if ((error = fs::openFileForWrite(temporary, descriptor, fs::CD_CreateNew)))
    return error;
  llvm::raw_fd_ostream os(descriptor, /*shouldClose=*/true);
  llvm::FileRemover remover(temporary);
  llvm::sys::RemoveFileOnSignal(temporary);
  if (exists) {
    // Only root may, as in a container that repairs a user's checkout.
    std::ignore =
        fs::changeFileOwnership(descriptor, old.getUser(), old.getGroup());
    if ((error = fs::setPermissions(descriptor, old.permissions())))
      return error;
  }
  write(os);
  // Some file systems tell only now that they are full.
  os.close();
  error = takeError(os);
  return error ? error : fs::rename(temporary, target);
}

/// A device or a pipe is written to, not replaced; nor is the log behind
/// /dev/stdout.
static bool isStream(StringRef path) {
  return path == "-" || isSpecialFile(path) ||
         fs::equivalent(path, "/dev/stdout") ||
         fs::equivalent(path, "/dev/stderr");
}

llvm::Error bufx::writeFile(StringRef path, Writer write) {
  if (std::error_code error =
          isStream(path) ? writeThrough(path, write) : replace(path, write))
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

llvm::Error bufx::refuseToReplace(StringRef path, StringRef reason) {
  return llvm::createStringError("will not write over " + path + ", " + reason);
}
