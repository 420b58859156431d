//===- PassTracker.cpp - Following a running pass manager -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/pipeline/PassTracker.h"

#include "mlir/Pass/Pass.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/TimeProfiler.h"

using namespace bufx;
using namespace mlir;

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

const PassLabel &PassTracker::getLabel(const Pass &pass, Operation *op) {
  PassLabel &label = labels[{pass.getThreadingSiblingOrThis(),
                             op->getName().getAsOpaquePointer()}];
  if (!label.pipeline.empty())
    return label;
  llvm::raw_string_ostream text(label.pipeline);
  // Printing changes nothing, but is not const.
  const_cast<Pass &>(pass).printAsTextualPipeline(text);
  label.name = isAdaptor(pass)              ? label.pipeline
               : pass.getArgument().empty() ? pass.getName().str()
                                            : pass.getArgument().str();
  for (Operation *anchor = op; anchor != root->getParentOp();
       anchor = anchor->getParentOp())
    label.pipeline =
        (anchor->getName().getStringRef() + "(" + label.pipeline + ")").str();
  return label;
}

Snapshot PassTracker::copyModule() {
  Snapshot copy;
  copying.add([&] {
    llvm::TimeTraceScope scope("Copy the module");
    copy = root->clone();
  });
  copying.wait();
  return copy;
}

void PassTracker::check(llvm::unique_function<void()> task) {
  if (!copying.wait())
    return;
  checking.add(std::move(task));
  if (!overlaps)
    checking.wait();
}

void PassTracker::checkNestedPasses() {
  digests.clear();
  if (const Running *unfinished = getUnfinished())
    nested.dropFrom(unfinished->pass->getThreadingSiblingOrThis());
  if (!nested.empty())
    check([this, passes = std::exchange(nested, {})]() mutable {
      passes.flush(checker);
    });
}

void PassTracker::notePassStart(const Pass &pass, Operation *op) {
  std::scoped_lock lock(mutex);
  llvm::SaveAndRestore tracking(isTracking, true);
  if (!root) {
    root = op;
    overlaps |= op->getContext()->isMultithreadingEnabled();
    check([this, copy = copyModule()]() mutable {
      checker.start(std::move(copy));
    });
  }
  // Passes that a pass runs for itself are part of it.
  if (running.contains(root))
    return;
  Operation *unit = getUnit(op);
  if (!unit || running.contains(unit))
    return;
  if (isStep(pass, op)) {
    running.try_emplace(unit, Running{&pass, op, &getLabel(pass, op)});
    if (!digests[unit] && !checker.hasStopped())
      digests[unit] = getDigest(unit);
  } else if (op == root) {
    positions.clear();
    digests.clear();
    for (auto [position, child] : llvm::enumerate(root->getRegion(0).front()))
      positions[&child] = position;
  }
}

void PassTracker::notePassEnd(const Pass &pass, Operation *op, bool hasFailed) {
  std::scoped_lock lock(mutex);
  llvm::SaveAndRestore tracking(isTracking, true);
  if (op == root && isAdaptor(pass) && !running.contains(root))
    return checkNestedPasses();
  auto entry = running.find(running.contains(root) ? root : getUnit(op));
  if (entry == running.end() || entry->second.pass != &pass ||
      entry->second.op != op)
    return;
  Operation *unit = entry->first;
  Running ended = entry->second;
  running.erase(entry);
  if (hasFailed) {
    failed = failed.value_or(ended);
    return;
  }
  bool hasChanged = false;
  if (!checker.hasStopped()) {
    Digest now = getDigest(unit);
    hasChanged = std::exchange(digests[unit], now) != now;
  }
  if (unit != root)
    return nested.add(positions.lookup(unit), pass.getThreadingSiblingOrThis(),
                      *ended.label, hasChanged ? unit->clone() : nullptr);
  check([this, label = ended.label,
         copy = hasChanged ? copyModule() : Snapshot()]() mutable {
    checker.step(*label, std::move(copy));
  });
}

bool PassTracker::finish() {
  // A crash leaves the passes before it on the module's ops.
  if (!isTracking)
    checkNestedPasses();
  bool hasCopied = copying.stop(), hasChecked = checking.stop();
  return hasCopied && hasChecked && !isTracking;
}

const PassTracker::Running *PassTracker::getUnfinished() const {
  return failed            ? &*failed
         : running.empty() ? nullptr
                           : &running.begin()->second;
}

const PassLabel *PassTracker::getUnfinishedPass() const {
  const Running *unfinished = getUnfinished();
  return unfinished ? unfinished->label : nullptr;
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
