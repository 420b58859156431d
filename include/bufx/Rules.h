//===- Rules.h - Rules of your own ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_RULES_H
#define BUFX_RULES_H

#include "mlir/IR/Operation.h"

namespace bufx {

enum class Level : uint8_t { Off, Warning, Error };

/// Reports a finding at an op.
using ReportFunction =
    llvm::function_ref<void(mlir::Operation *, const llvm::Twine &)>;
/// Looks at a whole module, which it must not change.
using CheckFunction = void (*)(mlir::Operation *module, ReportFunction report);

/// Adds a rule that users can turn on and off like any other. It runs on each
/// file, and on the last IR of a pipeline that has memrefs. Call this before
/// any checking starts.
void registerRule(llvm::StringLiteral name, Level defaultLevel,
                  llvm::StringLiteral summary, CheckFunction check);

} // namespace bufx

#endif // BUFX_RULES_H
