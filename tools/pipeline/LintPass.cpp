//===- LintPass.cpp - The bufx-lint pass ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "bufx/Passes.h"

#include "rules/Diagnostics.h"
#include "support/Threads.h"
#include "tools/Checking.h"
#include "tools/Config.h"
#include "tools/pipeline/PassTracker.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/PassManager.h"

using namespace bufx;
using namespace mlir;

/// Returns whether the pipeline may go on.
static LogicalResult conclude(FileReport &report, bool requireProof,
                              MLIRContext *context) {
  report.sort();
  emitFindings(report, requireProof, *context);
  return success(report.getOutcome() <=
                 (requireProof ? Verdict::Proved : Verdict::Unproved));
}

namespace {
/// One run of a pipeline, from its first pass to the one that reports.
struct Watch {
  explicit Watch(const bufx::Options &options)
      : checker(options, nullptr, report), tracker(checker) {}

  FileReport report;
  PipelineChecker checker;
  PassTracker tracker;
};

/// Shared by the pass, its copies, and whatever tells it of the other passes.
struct Watcher {
  bufx::Options options;
  std::optional<Watch> watch;
  bool verifiesSteps = false;

  void restart() {
    watch.emplace(options).checker.verifiesSteps = verifiesSteps;
  }
};

class LintPass final : public PassWrapper<LintPass, OperationPass<ModuleOp>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(LintPass)

  LintPass() = default;
  LintPass(const LintPass &other)
      : PassWrapper(other), watcher(other.watcher),
        isInstrumented(other.isInstrumented) {}
  explicit LintPass(const CheckOptions &given) {
    enable = given.enable;
    disable = given.disable;
    error = given.error;
    config = given.config;
    lifetimesOnly = given.lifetimesOnly;
    argumentsMayAlias = given.argumentsMayAlias;
    requireProof = given.requireProof;
  }

  StringRef getArgument() const override { return "bufx-lint"; }
  StringRef getDescription() const override {
    return "Prove buffer lifetimes safe, or show a fault";
  }
  LogicalResult initialize(MLIRContext *context) override;
  void runOnOperation() override;
  std::unique_ptr<PassInstrumentation> instrument();

private:
  llvm::Error readOptions();

  ListOption<std::string> enable{*this, "enable",
                                 llvm::cl::desc("Rules to turn on")};
  ListOption<std::string> disable{*this, "disable",
                                  llvm::cl::desc("Rules to turn off")};
  ListOption<std::string> error{*this, "error",
                                llvm::cl::desc("Rules to turn on as errors")};
  Option<std::string> config{*this, "config",
                             llvm::cl::desc("A .bufx-lint.yaml to read")};
  Option<bool> eachPass{*this, "each-pass",
                        llvm::cl::desc("Check every pass before this one")};
  Option<bool> lifetimesOnly{
      *this, "lifetimes-only",
      llvm::cl::desc("Check passes only for new lifetime faults")};
  Option<bool> argumentsMayAlias{
      *this, "args-may-alias", llvm::cl::desc("Let memref arguments overlap")};
  Option<bool> requireProof{*this, "require-proof",
                            llvm::cl::desc("Fail on what is unproved")};
  Option<std::string> failureFolder{
      *this, "save-failure",
      llvm::cl::desc("A folder for the IR around a faulty pass")};

  std::shared_ptr<Watcher> watcher = std::make_shared<Watcher>();
  bool isInstrumented = false;
};
} // namespace

static bool isLintPass(const Pass &pass) {
  return pass.getTypeID() == TypeID::get<LintPass>();
}

llvm::Error LintPass::readOptions() {
  // The checks of an earlier run may still be reading the options.
  watcher->watch.reset();
  bufx::Options &options = watcher->options = {};
  for (auto [names, level] :
       {std::pair(ArrayRef<std::string>(*disable), Level::Off),
        std::pair(ArrayRef<std::string>(*enable), Level::Warning),
        std::pair(ArrayRef<std::string>(*error), Level::Error)})
    for (StringRef name : names)
      if (llvm::Error unknown = options.levels.request(name, level))
        return unknown;
  options.lifetimesOnly = lifetimesOnly;
  options.lifetimes.argumentsMayAlias = argumentsMayAlias;
  options.failureFolder = failureFolder;
  return llvm::Error::success();
}

LogicalResult LintPass::initialize(MLIRContext *context) {
  if (llvm::Error failure = readOptions())
    return emitError(UnknownLoc::get(context),
                     "bufx-lint: " + llvm::toString(std::move(failure)));
  if (FileReport report;
      failed(applyConfig(config, *context, watcher->options, report)))
    return conclude(report, requireProof, context);
  // An action sees a pass before the verifier does.
  watcher->verifiesSteps = !isInstrumented;
  watcher->restart();
  if (!eachPass || isInstrumented)
    return success();

  // A plugin's pass cannot reach its manager, but can watch the context.
  context->registerActionHandler([weak = std::weak_ptr(watcher)](
                                     function_ref<void()> act,
                                     const tracing::Action &action) {
    const auto *execution = dyn_cast<PassExecutionAction>(&action);
    std::shared_ptr<Watcher> watcher =
        execution && !isLintPass(execution->getPass()) ? weak.lock() : nullptr;
    if (watcher)
      watcher->watch->tracker.notePassStart(execution->getPass(),
                                            execution->getOp());
    act();
    if (watcher)
      watcher->watch->tracker.notePassEnd(execution->getPass(),
                                          execution->getOp());
  });
  return success();
}

std::unique_ptr<PassInstrumentation> LintPass::instrument() {
  struct Instrumentation final : PassInstrumentation {
    explicit Instrumentation(std::shared_ptr<Watcher> watcher)
        : watcher(std::move(watcher)) {}
    void runBeforePass(Pass *pass, Operation *op) override {
      if (!isLintPass(*pass))
        watcher->watch->tracker.notePassStart(*pass, op);
    }
    void runAfterPass(Pass *pass, Operation *op) override {
      if (!isLintPass(*pass))
        watcher->watch->tracker.notePassEnd(*pass, op);
    }
    void runAfterPassFailed(Pass *pass, Operation *op) override {
      watcher->watch->tracker.notePassEnd(*pass, op, /*hasFailed=*/true);
      // The run ends here, before the pass that would have started afresh.
      if (watcher->watch->tracker.hasEnded(op))
        watcher->restart();
    }
    std::shared_ptr<Watcher> watcher;
  };
  isInstrumented = true;
  eachPass = true;
  return std::make_unique<Instrumentation>(watcher);
}

void LintPass::runOnOperation() {
  markAllAnalysesPreserved();
  const bufx::Options &options = watcher->options;
  FileReport report;
  // The host may recover from crashes, but must not take one for a proof.
  if (!watcher->watch->tracker.finish()) {
    emitError(getOperation().getLoc(),
              "bufx-lint crashed while it checked the passes");
    return signalPassFailure();
  }
  auto check = [&] {
    if (eachPass && watcher->watch->checker.getCurrent()) {
      watcher->watch->checker.finish();
      report = std::move(watcher->watch->report);
      return;
    }
    checkAlone(getOperation(), SourceMap::byLocations(), options, report);
  };
  startThread(engineStackSize, check).join();
  if (eachPass)
    watcher->restart();
  if (failed(conclude(report, requireProof, &getContext())))
    signalPassFailure();
}

std::unique_ptr<Pass> bufx::createLintPass(const CheckOptions &options) {
  return std::make_unique<LintPass>(options);
}

void bufx::checkEachPass(PassManager &manager, const CheckOptions &options) {
  auto pass = std::make_unique<LintPass>(options);
  manager.addInstrumentation(pass->instrument());
  manager.addPass(std::move(pass));
}

void bufx::registerLintPass() { PassRegistration<LintPass>(); }
