//===- Threads.h - Threads that can be traced, and can crash --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_SUPPORT_THREADS_H
#define BUFX_SUPPORT_THREADS_H

#include "llvm/Support/thread.h"

#include <functional>

namespace bufx {

/// The stack to give the engine. If calls nest deeper, it makes a larger one.
inline constexpr unsigned engineStackSize = 64 << 20;

/// Records this thread, and those that it starts, in LLVM's time trace.
void startTrace();

/// Lets `llvm::CrashRecoveryContext` survive a crash, and on the threads below
/// the end of the stack too.
void enableCrashRecovery();

llvm::thread startThread(unsigned stackSize, std::function<void()> work);

/// Lowers `wanted` to as many threads with `engineStackSize` as fit in a
/// quarter of the address space, but not below one.
size_t getAffordableThreads(size_t wanted);

} // namespace bufx

#endif // BUFX_SUPPORT_THREADS_H
