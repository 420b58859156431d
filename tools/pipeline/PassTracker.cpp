//===- PassTracker.cpp - Following a running pass manager -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/pipeline/PassTracker.h"

#include "mlir/Pass/Pass.h"
#include "llvm/Support/thread.h"

using namespace bufx;
using namespace mlir;

void bufx::runOnLargeStack(function_ref<void()> work) {
  static thread_local bool isOnLargeStack = false;
  if (isOnLargeStack)
    return work();
  llvm::thread(std::optional(engineStackSize), [&] {
    isOnLargeStack = true;
    work();
  }).join();
}

/// Whether the pass only runs others on nested ops. Its class is private.
static bool isAdaptor(const Pass &pass) {
  return pass.getName().ends_with("OpToOpPassAdaptor");
}

Operation *PassTracker::getUnit(Operation *op) const {
  while (op && op != root && op->getParentOp() != root)
    op = op->getParentOp();
  return op;
}

/// With threads, passes below a unit run side by side, and the unit cannot be
/// copied until all are done. They then count as one.
bool PassTracker::isStep(const Pass &pass, Operation *op) const {
  return !isAdaptor(pass) ||
         (op != root && op->getContext()->isMultithreadingEnabled());
}

PassLabel PassTracker::describe(const Pass &pass, Operation *op) const {
  PassLabel info;
  llvm::raw_string_ostream text(info.pipeline);
  // Printing changes nothing, but is not const.
  const_cast<Pass &>(pass).printAsTextualPipeline(text);
  info.name = isAdaptor(pass)              ? info.pipeline
              : pass.getArgument().empty() ? pass.getName().str()
                                           : pass.getArgument().str();
  for (Operation *anchor = op; anchor != root->getParentOp();
       anchor = anchor->getParentOp())
    info.pipeline =
        (anchor->getName().getStringRef() + "(" + info.pipeline + ")").str();
  return info;
}

void PassTracker::notePassStart(const Pass &pass, Operation *op) {
  std::scoped_lock lock(mutex);
  if (!root) {
    root = op;
    runOnLargeStack([&] { checker.start(root->clone()); });
  }
  // Passes that a pass runs for itself are part of it.
  if (running.contains(root))
    return;
  Operation *unit = getUnit(op);
  if (!unit || running.contains(unit))
    return;
  if (isStep(pass, op)) {
    running.try_emplace(unit, Running{&pass, op, OperationFingerPrint(unit)});
  } else if (op == root) {
    positions.clear();
    for (auto [position, child] : llvm::enumerate(root->getRegion(0).front()))
      positions[&child] = position;
  }
}

void PassTracker::notePassEnd(const Pass &pass, Operation *op, bool hasFailed) {
  std::scoped_lock lock(mutex);
  if (op == root && isAdaptor(pass) && !running.contains(root))
    return runOnLargeStack([&] { nested.flush(checker); });
  auto entry = running.find(running.contains(root) ? root : getUnit(op));
  if (entry == running.end() || entry->second.pass != &pass ||
      entry->second.op != op)
    return;
  Operation *unit = entry->first;
  bool hasChanged = !checker.hasStopped() &&
                    entry->second.before != OperationFingerPrint(unit);
  running.erase(entry);
  PassLabel info = describe(pass, op);
  if (hasFailed) {
    failedPass = failedPass.value_or(info);
    return;
  }
  Snapshot result = hasChanged ? unit->clone() : nullptr;
  if (unit == root)
    runOnLargeStack([&] { checker.step(info, std::move(result)); });
  else
    nested.add(positions.lookup(unit), pass.getThreadingSiblingOrThis(), info,
               std::move(result));
}

std::optional<PassLabel> PassTracker::getUnfinishedPass() const {
  if (failedPass || running.empty())
    return failedPass;
  const Running &any = running.begin()->second;
  return describe(*any.pass, any.op);
}

std::unique_ptr<PassInstrumentation> PassTracker::createInstrumentation() {
  struct Instrumentation final : PassInstrumentation {
    explicit Instrumentation(PassTracker &tracker) : tracker(tracker) {}
    void runBeforePass(Pass *pass, Operation *op) override {
      tracker.notePassStart(*pass, op);
    }
    void runAfterPass(Pass *pass, Operation *op) override {
      tracker.notePassEnd(*pass, op);
    }
    void runAfterPassFailed(Pass *pass, Operation *op) override {
      tracker.notePassEnd(*pass, op, /*hasFailed=*/true);
    }
    PassTracker &tracker;
  };
  return std::make_unique<Instrumentation>(*this);
}
