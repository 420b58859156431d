//===- Workers.cpp - Threads for the engine -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/Workers.h"

#include "checker/lifetime/Lifetimes.h"

#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Support/thread.h"

#include <atomic>
#include <mutex>
#include <sys/resource.h>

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
  constexpr unsigned traceGranularityMicroseconds = 500;
  bool traces = llvm::timeTraceProfilerEnabled();
  threads.emplace_back(std::optional(stackSize), [this, traces, work] {
    if (traces)
      llvm::timeTraceProfilerInitialize(traceGranularityMicroseconds, "engine");
    run(work);
    if (traces)
      llvm::timeTraceProfilerFinishThread();
  });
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

/// How many threads fit in a quarter of the address space. Each takes its
/// stack, and as much again for the allocator's arena.
static size_t getAffordableThreads() {
  rlimit space = {};
  if (getrlimit(RLIMIT_AS, &space) != 0 || space.rlim_cur == RLIM_INFINITY)
    return SIZE_MAX;
  return space.rlim_cur / 4 / (size_t(2) * engineStackSize);
}

void bufx::forEachIndex(mlir::MLIRContext *context, unsigned threads,
                        size_t count, llvm::function_ref<void(size_t)> work) {
  size_t numThreads = std::min<size_t>(threads, count);
  if (numThreads > 1)
    numThreads = std::min(numThreads, getAffordableThreads());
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
