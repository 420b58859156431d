//===- Workers.cpp - Threads for the engine -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "support/Workers.h"

#include "llvm/Support/CrashRecoveryContext.h"

#include <atomic>
#include <mutex>

using namespace bufx;
using llvm::CrashRecoveryContext;

namespace {
/// Threads that work for the one that makes this.
class Team {
public:
  void start(unsigned stackSize, llvm::function_ref<void()> work);
  /// Does a share of the work on this thread.
  void run(llvm::function_ref<void()> work);
  void join();
  bool hasFailed() const { return failed; }
  /// Does not return after a failure.
  void passOnFailure();

private:
  CrashRecoveryContext *recovery = CrashRecoveryContext::GetCurrent();
  std::vector<llvm::thread> threads;
  /// Whoever sets this records the failure.
  std::atomic<bool> failed = false;
  std::exception_ptr exception;
  int crashCode = 0;
};
} // namespace

void Team::start(unsigned stackSize, llvm::function_ref<void()> work) {
  threads.push_back(startThread(stackSize, [this, work] { run(work); }));
}

void Team::run(llvm::function_ref<void()> work) {
  auto catching = [&] {
    try {
      work();
    } catch (...) {
      if (!failed.exchange(true))
        exception = std::current_exception();
    }
  };
  if (!recovery)
    return catching();
  CrashRecoveryContext own;
  if (!own.RunSafely(catching) && !failed.exchange(true))
    crashCode = own.RetCode;
}

void Team::join() {
  for (llvm::thread &thread : std::exchange(threads, {}))
    thread.join();
}

void Team::passOnFailure() {
  if (exception)
    std::rethrow_exception(exception);
  if (failed)
    recovery->HandleExit(crashCode);
}

void bufx::forEachIndex(mlir::MLIRContext *context, unsigned threads,
                        size_t count, llvm::function_ref<void(size_t)> work) {
  size_t numThreads = getAffordableThreads(std::min<size_t>(threads, count));
  // The engine makes attributes, which needs the context's locks.
  bool lendsLocks = numThreads > 1 && !context->isMultithreadingEnabled();
  if (lendsLocks)
    context->enableMultithreading();
  if (numThreads <= 1 || !context->isMultithreadingEnabled()) {
    llvm::for_each(llvm::seq(count), work);
    return;
  }

  Team team;
  std::atomic<size_t> next = 0;
  auto takeWork = [&] {
    for (size_t index = next++; index < count && !team.hasFailed();
         index = next++)
      work(index);
  };
  for (size_t started = 1; started < numThreads; ++started)
    team.start(engineStackSize, takeWork);
  team.run(takeWork);
  team.join();
  if (lendsLocks)
    context->disableMultithreading();
  team.passOnFailure();
}

void bufx::runOnDeepStack(llvm::function_ref<void()> work) {
  static std::mutex mutex;
  Team team;
  {
    std::scoped_lock lock(mutex);
    team.start(deepStackSize, work);
    team.join();
  }
  team.passOnFailure();
}
