//===- Threads.cpp - Threads that can be traced, and can crash ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "support/Threads.h"

#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/TimeProfiler.h"

#include <csignal>
#include <sys/resource.h>

static constexpr unsigned traceGranularityMicroseconds = 100;
static constexpr size_t signalStackSize = 64 << 10;

void bufx::startTrace() {
  llvm::timeTraceProfilerInitialize(traceGranularityMicroseconds, "bufx-lint");
}

void bufx::enableCrashRecovery() {
  llvm::CrashRecoveryContext::Enable();
  struct sigaction action = {};
  sigaction(SIGSEGV, nullptr, &action);
  action.sa_flags |= SA_ONSTACK;
  sigaction(SIGSEGV, &action, nullptr);
}

llvm::thread bufx::startThread(unsigned stackSize, std::function<void()> work) {
  bool isTraced = llvm::timeTraceProfilerEnabled();
  return llvm::thread(
      std::optional(stackSize), [isTraced, work = std::move(work)] {
        auto room = std::make_unique_for_overwrite<char[]>(signalStackSize);
        stack_t own = {}, old = {};
        own.ss_sp = room.get();
        own.ss_size = signalStackSize;
        sigaltstack(&own, &old);
        if (isTraced)
          startTrace();
        work();
        if (isTraced)
          llvm::timeTraceProfilerFinishThread();
        sigaltstack(&old, nullptr);
      });
}

size_t bufx::getAffordableThreads(size_t wanted) {
  // Each takes its stack, and as much again for the allocator's arena.
  if (rlimit space = {}; getrlimit(RLIMIT_AS, &space) == 0)
    wanted = std::min<size_t>(wanted, space.rlim_cur / 4 / 2 / engineStackSize);
  return std::max<size_t>(wanted, 1);
}
