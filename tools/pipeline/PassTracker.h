//===- PassTracker.h - Following a running pass manager -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_PIPELINE_PASSTRACKER_H
#define BUFX_TOOLS_PIPELINE_PASSTRACKER_H

#include "tools/pipeline/NestedPasses.h"

#include "mlir/Pass/PassInstrumentation.h"

#include <mutex>

namespace bufx {

/// Turns the starts and ends of passes, on any thread, into steps of a checker.
class PassTracker {
public:
  explicit PassTracker(PipelineChecker &checker) : checker(checker) {}

  void notePassStart(const mlir::Pass &pass, mlir::Operation *op);
  void notePassEnd(const mlir::Pass &pass, mlir::Operation *op,
                   bool hasFailed = false);
  std::unique_ptr<mlir::PassInstrumentation> createInstrumentation();

  /// Whether a pass on `op` that has just failed was the outermost.
  bool hasEnded(mlir::Operation *op) const {
    return op == root && running.empty();
  }
  /// The pass that failed or, failing that, one that has not ended.
  std::optional<PassLabel> getUnfinishedPass() const;

private:
  /// A pass that is running on the module, or on one of its ops.
  struct Running {
    const mlir::Pass *pass;
    mlir::Operation *op;
    mlir::OperationFingerPrint before;
  };

  /// The module's op that contains `op`, or the module itself.
  mlir::Operation *getUnit(mlir::Operation *op) const;
  bool isStep(const mlir::Pass &pass, mlir::Operation *op) const;
  PassLabel describe(const mlir::Pass &pass, mlir::Operation *op) const;

  PipelineChecker &checker;
  std::mutex mutex;
  mlir::Operation *root = nullptr;
  llvm::DenseMap<mlir::Operation *, Running> running;
  /// While passes run on the module's ops: their positions, and their results.
  llvm::DenseMap<mlir::Operation *, size_t> positions;
  NestedPasses nested;
  std::optional<PassLabel> failedPass;
};

/// The checkers recurse deeply, so a host's thread must not run them itself.
void runOnLargeStack(llvm::function_ref<void()> work);

} // namespace bufx

#endif // BUFX_TOOLS_PIPELINE_PASSTRACKER_H
