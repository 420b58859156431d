//===- Nesting.h - Refusing what would exhaust the stack ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_NESTING_H
#define BUFX_TOOLS_NESTING_H

#include "mlir/IR/Block.h"

namespace bufx {

inline constexpr llvm::StringLiteral tooDeep =
    "nesting is deeper than the limit of 1,000 levels";

/// Where brackets of one kind first nest too deep for a recursive parser, or
/// null. A zero byte must follow `text`.
const char *findExcessNesting(llvm::StringRef text);

/// Whether regions do, in IR that was not read from text.
bool nestsTooDeep(mlir::Block &block, unsigned depth = 0);

} // namespace bufx

#endif // BUFX_TOOLS_NESTING_H
