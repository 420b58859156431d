//===- Workers.h - Threads for the engine ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Once all threads have stopped, an exception or a crash on one of them goes on
// in the caller, so that its `llvm::CrashRecoveryContext` sees it.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_SUPPORT_WORKERS_H
#define BUFX_SUPPORT_WORKERS_H

#include "support/Threads.h"

#include "mlir/IR/MLIRContext.h"

namespace bufx {

/// Calls `work` on each index below `count`, on this thread and on at most
/// `threads - 1` new ones with `engineStackSize` of stack.
void forEachIndex(mlir::MLIRContext *context, unsigned threads, size_t count,
                  llvm::function_ref<void(size_t)> work);

inline constexpr unsigned deepStackSize = 512 << 20;

/// Runs `work` on a stack of that size, of which there is only one at a time.
void runOnDeepStack(llvm::function_ref<void()> work);

} // namespace bufx

#endif // BUFX_SUPPORT_WORKERS_H
