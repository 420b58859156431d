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

/// The `.mlir` and `.mlirbc` files under a folder, sorted, or else the path
/// itself.
llvm::Expected<std::vector<std::string>> findFiles(llvm::StringRef path);

/// Reads a file, or standard input for `-`, unless it is too large.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readFile(llvm::StringRef path);

} // namespace bufx

#endif // BUFX_TOOLS_INPUTS_H
