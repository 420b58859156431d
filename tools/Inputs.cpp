//===- Inputs.cpp - Finding and reading files -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/Inputs.h"

#include "tools/Paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"

#include <set>

using namespace bufx;
using llvm::StringRef;
namespace fs = llvm::sys::fs;

static constexpr uint64_t maxFileBytes = uint64_t(4) << 30;

bool bufx::isMlirFile(StringRef path) {
  return path.ends_with(".mlir") || path.ends_with(".mlirbc");
}

llvm::Expected<std::vector<std::string>>
bufx::findFiles(StringRef path,
                llvm::function_ref<bool(StringRef)> isExcluded) {
  std::vector<std::string> files;
  if (path == "-" || !fs::is_directory(path))
    return isExcluded && isExcluded(path) ? files : std::vector{path.str()};
  bool hasExcluded = false;
  // Links are followed, so a folder can come round again.
  std::set<fs::UniqueID> seen;
  for (std::set<std::string> folders = {path.str()}; !folders.empty();) {
    std::string folder = std::move(folders.extract(folders.begin()).value());
    if (fs::UniqueID id = {};
        !fs::getUniqueID(folder, id) && !seen.insert(id).second)
      continue;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end;
         !error && entry != end; entry.increment(error)) {
      StringRef name = entry->path();
      bool isFolder = fs::is_directory(name);
      // Reading a pipe might never end.
      if (!isFolder && (!isMlirFile(name) || isSpecialFile(name)))
        continue;
      if (isExcluded && isExcluded(name))
        hasExcluded = true;
      else if (isFolder)
        folders.insert(name.str());
      else
        files.push_back(name.str());
    }
    if (error)
      files.push_back(folder);
  }
  if (files.empty())
    return llvm::createStringError(
        llvm::Twine("this folder has no .mlir or .mlirbc file") +
        (hasExcluded ? " that the config does not exclude" : ""));
  llvm::sort(files);
  return files;
}

llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
bufx::readFile(StringRef path) {
  if (uint64_t size = 0;
      path != "-" && !fs::file_size(path, size) && size > maxFileBytes)
    return llvm::createStringError(
        "the file is larger than the limit of 4 GiB");
  auto contents = llvm::MemoryBuffer::getFileOrSTDIN(path);
  if (!contents)
    return llvm::createStringError("cannot read the file: " +
                                   contents.getError().message());
  // As when the command before it failed, or a list of files came out empty.
  if (path == "-" && (*contents)->getBufferSize() == 0)
    return llvm::createStringError(
        "standard input is empty, so there is nothing to check");
  return std::move(*contents);
}

bool bufx::fileStartsWith(StringRef path, StringRef text) {
  auto file = llvm::MemoryBuffer::getFile(path);
  return file && (*file)->getBuffer().starts_with(text);
}

bool bufx::mayBeUtf8(StringRef text) {
  return !llvm::hasUTF16ByteOrderMark({text.data(), text.size()}) &&
         !text.take_front(2).contains('\0');
}

StringRef bufx::dropByteOrderMark(StringRef text) {
  text.consume_front("\xef\xbb\xbf");
  return text;
}
