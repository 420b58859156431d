//===- Witnesses.h - Showing an input -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_RULES_WITNESSES_H
#define BUFX_RULES_WITNESSES_H

#include "checker/lifetime/Incident.h"
#include "rules/SourceMap.h"

namespace bufx {

/// The symbol name of the function that is or contains `op`.
std::string getFunctionName(mlir::Operation *op);

/// The nested modules around a function, outermost first. Each is its name, or
/// else its number among the unnamed ones beside it.
llvm::json::Array getModulePath(mlir::Operation *function);

/// Such as `true`, `-3` or `0.5`.
std::string formatScalar(mlir::TypedAttr value);

/// Gives `finding` the witness, for people and for programs.
void attachWitness(Finding &finding, const Witness &witness,
                   mlir::Operation *entry, const SourceMap &source);

} // namespace bufx

#endif // BUFX_RULES_WITNESSES_H
