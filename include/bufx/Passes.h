//===- Passes.h - Checking inside a pass pipeline -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Findings become diagnostics: errors fail the pipeline, and whatever is
// unproved is a warning.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_PASSES_H
#define BUFX_PASSES_H

#include "mlir/Pass/Pass.h"

namespace bufx {

struct CheckOptions {
  /// Names of rules to turn on, off, and on as errors.
  llvm::SmallVector<std::string> enable, disable, error;
  /// A `.bufx-lint.yaml` to read.
  std::string config;
  /// Checks passes only for new lifetime faults.
  bool lifetimesOnly = false;
  bool argumentsMayAlias = false;
  /// Makes what is unproved an error.
  bool requireProof = false;
};

/// Checks the lifetimes of the module that it runs on.
std::unique_ptr<mlir::Pass> createLintPass(const CheckOptions &options = {});

/// Checks every pass of `manager` against the IR before it. Call this after the
/// last pass is added: it adds an instrumentation, and a pass that reports.
void checkEachPass(mlir::PassManager &manager,
                   const CheckOptions &options = {});

/// Registers the pass `bufx-lint`.
void registerLintPass();

} // namespace bufx

#endif // BUFX_PASSES_H
