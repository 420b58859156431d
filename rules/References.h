//===- References.h - The symbols that code depends on --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_RULES_REFERENCES_H
#define BUFX_RULES_REFERENCES_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/SetVector.h"

namespace bufx {

/// Adds the symbols that the ops name, those that these name, and so on. A
/// nested module is added whole.
void addReferencedSymbols(llvm::SetVector<mlir::Operation *> &ops);

} // namespace bufx

#endif // BUFX_RULES_REFERENCES_H
