//===- PassRunner.cpp - The --pass-pipeline mode --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/pipeline/PassRunner.h"

#include "rules/validation/ValidationRules.h"
#include "tools/pipeline/PassTracker.h"
#include "tools/pipeline/Rerun.h"

#include "mlir/Pass/PassManager.h"
#include "mlir/Support/StorageUniquer.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/CrashRecoveryContext.h"

using namespace bufx;
using namespace mlir;

/// Lets several threads make types and attributes. The passes still see a
/// context without threads, and so run on the one that can survive a crash.
static void lockUniquers(MLIRContext &context, bool locks) {
  for (StorageUniquer *uniquer :
       {&context.getAffineUniquer(), &context.getAttributeUniquer(),
        &context.getTypeUniquer()})
    uniquer->disableMultithreading(!locks);
}

/// Runs `work` away from the passes' heap. Returns false if it crashes.
static bool survives(function_ref<void()> work) {
  Worker worker;
  worker.add(work);
  return worker.stop();
}

namespace {
/// On the heap, as a crash must leave it all as it is.
class PassRun {
public:
  PassRun(Source &source, const Options &given, FileReport &report)
      : source(source), root(source.getRoot()), options(given), report(report),
        checker(options, &source.getMap(), report), tracker(checker),
        manager(root->getName(), PassManager::Nesting::Implicit) {}

  PassOutcome run();

private:
  LogicalResult addPasses();
  /// Only while the checker is idle, as it uses the same map.
  std::vector<Note> getErrors() const;
  LogicalResult reject(const Twine &message, std::vector<Note> notes = {});
  PassOutcome reportOwnCrash();
  PassOutcome reportFailure(const PassLabel &pass);
  PassOutcome reportCrash(const PassLabel &pass, StringRef how);

  Source &source;
  Operation *root;
  Options options;
  FileReport &report;
  PipelineChecker checker;
  PassTracker tracker;
  PassManager manager;
  /// Of the passes and the verifier. Printing one may crash, which must not
  /// happen in a handler, under the context's lock.
  std::vector<Diagnostic> errors;
};
} // namespace

std::vector<Note> PassRun::getErrors() const {
  std::vector<Note> notes;
  for (const Diagnostic &error : errors)
    notes.push_back({source.getMap().locate(error.getLocation()), error.str()});
  return notes;
}

LogicalResult PassRun::reject(const Twine &message, std::vector<Note> notes) {
  report.reject({report.path}, message).notes = std::move(notes);
  return failure();
}

LogicalResult PassRun::addPasses() {
  // The command line's parser and the passes' options are the process's.
  static std::mutex mutex;
  std::scoped_lock lock(mutex);
  if (failed(options.passes->addToPipeline(manager, [&](const Twine &message) {
        return reject(StringRef(message.str()).rtrim(), getErrors());
      })))
    return failure();
  (void)applyPassManagerCLOptions(manager);
  return success();
}

PassOutcome PassRun::reportOwnCrash() {
  (void)reject("bufx-lint crashed while it checked the passes");
  return PassOutcome::Crashed;
}

/// A copy of `ir`, if the verifier alone is behind `errors`. MLIR reads all of
/// it first, so that IR which is unsafe to read crashes here.
static Snapshot copyIfInvalid(Operation *ir, ArrayRef<Note> errors) {
  std::vector<Diagnostic> complaints = getVerifierErrors(ir);
  if (complaints.empty() || complaints.front().str() != errors.front().message)
    return nullptr;
  llvm::raw_null_ostream nowhere;
  ir->print(nowhere, OpPrintingFlags().printGenericOpForm());
  return ir->clone();
}

PassOutcome PassRun::reportFailure(const PassLabel &pass) {
  std::vector<Note> notes;
  Snapshot invalid;
  if (!survives([&] {
        notes = getErrors();
        if (!notes.empty() && !checker.hasStopped())
          invalid = copyIfInvalid(root, notes);
      }))
    return reportCrash(pass, "left IR that is unsafe to read");
  bool isChecked = true;
  checker.verifiesSteps = true;
  if (invalid && checker.keepIfFaulty([&] {
        return isChecked =
                   survives([&] { checker.step(pass, std::move(invalid)); });
      }))
    return PassOutcome::Failed;
  if (!isChecked)
    return reportCrash(pass, "left invalid IR, on which bufx-lint crashed");
  checker.fail(pass, "failed", std::move(notes));
  return PassOutcome::Failed;
}

// A run that ends may show what is wrong with the pass, but never clears it.
PassOutcome PassRun::reportCrash(const PassLabel &pass, StringRef how) {
  // A crash leaves behind the handlers of the frames that it skipped.
  ScopedDiagnosticHandler shield(root->getContext(), [](Diagnostic &) {});
  bool hasEnded = false, isFaulty = false;
  auto tryResult = [&](Snapshot result) {
    hasEnded = true;
    return isFaulty = checker.keepIfFaulty([&] {
      return survives([&] { checker.step(pass, std::move(result)); });
    });
  };
  if (!checker.hasStopped())
    survives(
        [&] { rerunPass(pass, checker.getCurrent(), options, tryResult); });

  Position file = {report.path};
  if (!isFaulty) {
    std::vector<Note> notes;
    if (hasEnded)
      notes.push_back({file, "alone in a new process it ran to its end, so its "
                             "result varies or its memory was damaged before"});
    checker.fail(pass, how, std::move(notes));
    return PassOutcome::Crashed;
  }
  report.passes.back().detail = ("also " + how).str();
  for (Finding &finding : report.findings)
    if (finding.passNumber == report.passes.size() &&
        finding.severity == Severity::Error)
      finding.notes.push_back({file, ("the pass " + how +
                                      " at first, and gave this in a new "
                                      "process: its result varies")
                                         .str()});
  return PassOutcome::Crashed;
}

PassOutcome PassRun::run() {
  MLIRContext &context = *root->getContext();
  ScopedDiagnosticHandler handler(&context, [&](Diagnostic &diagnostic) {
    if (diagnostic.getSeverity() == DiagnosticSeverity::Error)
      errors.push_back(std::move(diagnostic));
  });
  if (failed(addPasses()))
    return PassOutcome::Failed;
  if (isRerun())
    serveRerun(manager, root);
  manager.addInstrumentation(tracker.createInstrumentation());

  // With any -j, so that the passes meet the same heap.
  lockUniquers(context, true);
  // The engine's own threads would change the context under a running pass.
  tracker.overlaps = std::exchange(options.lifetimes.threads, 1) > 1;
  bool hasRun = false;
  bool hasCrashed = !llvm::CrashRecoveryContext().RunSafely(
      [&] { hasRun = succeeded(manager.run(root)); });
  if (!tracker.finish())
    return reportOwnCrash();
  lockUniquers(context, context.isMultithreadingEnabled());

  if (const PassLabel *pass = tracker.getUnfinishedPass())
    return hasCrashed ? reportCrash(*pass, "crashed") : reportFailure(*pass);
  if (hasCrashed) {
    (void)reject("the pass manager crashed outside any pass");
    return PassOutcome::Crashed;
  }
  if (!hasRun) {
    (void)reject("the passes could not be started", getErrors());
    return PassOutcome::Failed;
  }
  if (!llvm::CrashRecoveryContext().RunSafely([&] {
        if (!checker.getCurrent())
          checker.start(root->clone());
        checker.finish();
      }))
    return reportOwnCrash();
  return PassOutcome::Finished;
}

PassOutcome bufx::runPasses(Source &source, const Options &options, bool isLast,
                            FileReport &report) {
  auto run = std::make_unique<PassRun>(source, options, report);
  PassOutcome outcome = run->run();
  if (outcome == PassOutcome::Crashed || isLast)
    llvm::BuryPointer(std::move(run));
  return outcome;
}
