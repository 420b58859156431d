//===- ParseAdvice.h - The way out of a parse error -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_PARSEADVICE_H
#define BUFX_TOOLS_PARSEADVICE_H

#include "llvm/Support/MemoryBufferRef.h"

#include <string>

namespace bufx {

/// The likely cause of an error that MLIR gave for `file`, and what to do about
/// it; or an empty string if the error says it all.
std::string adviseOnError(llvm::StringRef error, llvm::MemoryBufferRef file);

} // namespace bufx

#endif // BUFX_TOOLS_PARSEADVICE_H
