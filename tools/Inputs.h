//===- Inputs.h - Finding and reading files -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_INPUTS_H
#define BUFX_TOOLS_INPUTS_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

#include <vector>

namespace bufx {

/// The path of standard input in reports.
inline constexpr llvm::StringLiteral stdinName = "<stdin>";

bool isMlirFile(llvm::StringRef path);

/// The `.mlir` and `.mlirbc` files under a folder, sorted, or else the path
/// itself; but for the files and folders that are excluded. A folder that
/// cannot be listed is among them, to fail alone when it is read.
llvm::Expected<std::vector<std::string>>
findFiles(llvm::StringRef path,
          llvm::function_ref<bool(llvm::StringRef)> isExcluded = nullptr);

/// Reads a file, or standard input for `-`, unless it is too large.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readFile(llvm::StringRef path);

bool fileStartsWith(llvm::StringRef path, llvm::StringRef text);

/// Looks only at the start, which gives UTF-16 away.
bool mayBeUtf8(llvm::StringRef text);
inline constexpr llvm::StringLiteral notUtf8 =
    "the file is UTF-16, or not text; save it as UTF-8";

llvm::StringRef dropByteOrderMark(llvm::StringRef text);

} // namespace bufx

#endif // BUFX_TOOLS_INPUTS_H
