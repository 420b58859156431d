//===- Diagnostics.h - Findings as MLIR diagnostics -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_RULES_DIAGNOSTICS_H
#define BUFX_RULES_DIAGNOSTICS_H

#include "rules/Finding.h"

#include "mlir/IR/MLIRContext.h"
#include "llvm/Support/SourceMgr.h"

namespace bufx {

/// Emits each finding that is not silenced. What is unproved is an error if
/// `requiresProof`, and otherwise a warning.
void emitFindings(const FileReport &report, bool requiresProof,
                  mlir::MLIRContext &context);

/// The note's message, and its IR if that is in no file to point at.
std::string getFullMessage(const Note &note);

/// A message of LLVM's about a text, as an error.
Finding toFinding(const llvm::SMDiagnostic &diagnostic);

} // namespace bufx

#endif // BUFX_RULES_DIAGNOSTICS_H
