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

bool isMlirFile(llvm::StringRef path);

/// The `.mlir` and `.mlirbc` files under a folder, sorted, or else the path
/// itself; but for the files and folders that are excluded.
llvm::Expected<std::vector<std::string>>
findFiles(llvm::StringRef path,
          llvm::function_ref<bool(llvm::StringRef)> isExcluded = nullptr);

/// Reads a file, or standard input for `-`, unless it is too large.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readFile(llvm::StringRef path);

llvm::StringRef dropByteOrderMark(llvm::StringRef text);

} // namespace bufx

#endif // BUFX_TOOLS_INPUTS_H
