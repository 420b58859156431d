//===- ValidationRules.h - From what validation found to findings ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_RULES_VALIDATION_VALIDATIONRULES_H
#define BUFX_RULES_VALIDATION_VALIDATIONRULES_H

#include "checker/validate/Validator.h"
#include "rules/Rule.h"
#include "rules/SourceMap.h"

namespace bufx {

/// The two programs of a comparison, and where they came from.
struct SourcePair {
  mlir::Operation *before;
  const SourceMap &beforeMap, &afterMap;

  const SourceMap &getMap(mlir::Operation *op) const {
    return before->isAncestor(op) ? beforeMap : afterMap;
  }
};

/// Empty if `root` verifies.
std::vector<mlir::Diagnostic> getVerifierErrors(mlir::Operation *root);

/// Runs the verifier on the new program, and reports why it fails if it does.
mlir::LogicalResult verifyNewProgram(mlir::Operation *root,
                                     const SourceMap &source,
                                     FileReport &report);

void reportValidation(const ValidationResult &result, const RuleLevels &levels,
                      const SourcePair &sources, FileReport &report);

} // namespace bufx

#endif // BUFX_RULES_VALIDATION_VALIDATIONRULES_H
