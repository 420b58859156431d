//===- Expectations.h - The --verify-diagnostics mode ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_EXPECTATIONS_H
#define BUFX_TOOLS_EXPECTATIONS_H

#include "rules/Finding.h"
#include "tools/Options.h"

#include "llvm/Support/MemoryBufferRef.h"

namespace bufx {

/// A report whose errors are the differences between the findings in `report`
/// and the `expected-*` comments in `file`.
FileReport matchExpectations(llvm::MemoryBufferRef file,
                             const FileReport &report, Verification level);

} // namespace bufx

#endif // BUFX_TOOLS_EXPECTATIONS_H
