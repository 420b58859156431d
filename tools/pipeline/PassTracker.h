//===- PassTracker.h - Following a running pass manager -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_PIPELINE_PASSTRACKER_H
#define BUFX_TOOLS_PIPELINE_PASSTRACKER_H

#include "tools/pipeline/Digest.h"
#include "tools/pipeline/NestedPasses.h"
#include "tools/pipeline/Worker.h"

#include "mlir/Pass/PassInstrumentation.h"

namespace bufx {

/// Turns the starts and ends of passes, on any thread, into steps of a checker.
/// Other threads copy and check the module. That keeps them out of the passes'
/// heap, on which a faulty pass may depend.
class PassTracker {
public:
  explicit PassTracker(PipelineChecker &checker) : checker(checker) {}

  /// The next pass runs while the last is checked, if the context has threads.
  /// This asks the same of one that only makes its types under locks.
  bool overlaps = false;

  void notePassStart(const mlir::Pass &pass, mlir::Operation *op);
  void notePassEnd(const mlir::Pass &pass, mlir::Operation *op,
                   bool hasFailed = false);
  std::unique_ptr<mlir::PassInstrumentation> createInstrumentation();

  /// Waits until the checker has had each pass that ended, and is free for
  /// other threads. Returns false if the tracker or the checker has crashed.
  bool finish();

  /// Whether a pass on `op` that has just failed was the outermost.
  bool hasEnded(mlir::Operation *op) const {
    return op == root && running.empty();
  }
  /// The pass that failed or, failing that, one that has not ended.
  const PassLabel *getUnfinishedPass() const;

private:
  /// A pass that is running on the module, or on one of its ops.
  struct Running {
    const mlir::Pass *pass;
    mlir::Operation *op;
    const PassLabel *label;
  };

  /// The module's op that contains `op`, or the module itself.
  mlir::Operation *getUnit(mlir::Operation *op) const;
  bool isStep(const mlir::Pass &pass, mlir::Operation *op) const;
  const PassLabel &getLabel(const mlir::Pass &pass, mlir::Operation *op);
  const Running *getUnfinished() const;
  Snapshot copyModule();
  void check(llvm::unique_function<void()> task);
  void checkNestedPasses();

  PipelineChecker &checker;
  std::mutex mutex;
  /// Stays set if the thread that holds the mutex crashes.
  bool isTracking = false;
  mlir::Operation *root = nullptr;
  llvm::DenseMap<mlir::Operation *, Running> running;
  std::optional<Running> failed;
  /// By pass, and by the name of the op that it runs on.
  std::map<std::pair<const void *, const void *>, PassLabel> labels;
  /// Of the module, or of its ops, as the last pass on them left them.
  llvm::DenseMap<mlir::Operation *, std::optional<Digest>> digests;
  /// While passes run on the module's ops: their positions, and their results.
  llvm::DenseMap<mlir::Operation *, size_t> positions;
  NestedPasses nested;
  Worker copying, checking;
};

} // namespace bufx

#endif // BUFX_TOOLS_PIPELINE_PASSTRACKER_H
