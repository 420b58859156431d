//===- PassRunner.cpp - The --pass-pipeline mode --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/pipeline/PassRunner.h"

#include "tools/pipeline/PassTracker.h"

#include "mlir/Pass/PassManager.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/CrashRecoveryContext.h"

using namespace bufx;
using namespace mlir;

namespace {
/// On the heap, as a crash must leave it all as it is.
struct PassRun {
  PassRun(Source &source, const Options &options, FileReport &report)
      : checker(options, &source.getMap(), report), tracker(checker),
        manager(source.getRoot()->getName(), PassManager::Nesting::Implicit) {}

  PipelineChecker checker;
  PassTracker tracker;
  PassManager manager;
};
} // namespace

PassOutcome bufx::runPasses(Source &source, const Options &options, bool isLast,
                            FileReport &report) {
  Operation *root = source.getRoot();
  auto run = std::make_unique<PassRun>(source, options, report);
  std::vector<Note> errors;
  ScopedDiagnosticHandler handler(
      root->getContext(), [&](Diagnostic &diagnostic) {
        if (diagnostic.getSeverity() == DiagnosticSeverity::Error)
          errors.push_back({source.getMap().locate(diagnostic.getLocation()),
                            diagnostic.str()});
      });
  auto reject = [&](const Twine &message) {
    Finding finding;
    finding.position.path = report.path;
    finding.message = message.str();
    finding.notes = errors;
    report.reject(std::move(finding));
    return failure();
  };
  if (failed(options.passes->addToPipeline(run->manager, reject)))
    return PassOutcome::Failed;
  (void)applyPassManagerCLOptions(run->manager);
  run->manager.addInstrumentation(run->tracker.createInstrumentation());

  bool hasRun = false;
  llvm::CrashRecoveryContext::Enable();
  bool hasCrashed = !llvm::CrashRecoveryContext().RunSafely(
      [&] { hasRun = succeeded(run->manager.run(root)); });
  llvm::CrashRecoveryContext::Disable();

  std::optional<PassLabel> pass = run->tracker.getUnfinishedPass();
  if (hasRun && !run->checker.getCurrent())
    run->checker.start(root->clone());
  if (hasRun)
    run->checker.finish();
  else if (!pass)
    (void)reject(hasCrashed ? "bufx-lint crashed while it checked the passes"
                            : "the passes could not be started");
  else if (hasCrashed)
    run->checker.fail(*pass, "crashed");
  else if (!run->checker.blameInvalidIr(*pass, root, errors))
    run->checker.fail(*pass, "failed", errors);

  if (hasCrashed || isLast)
    llvm::BuryPointer(std::move(run));
  return hasCrashed ? PassOutcome::Crashed
         : hasRun   ? PassOutcome::Finished
                    : PassOutcome::Failed;
}
