//===- Worker.h - A thread that takes tasks in order ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// LLVM's thread pools can neither set the size of a stack nor outlive a crash.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_PIPELINE_WORKER_H
#define BUFX_TOOLS_PIPELINE_WORKER_H

#include "llvm/ADT/FunctionExtras.h"
#include "llvm/Support/thread.h"

#include <condition_variable>
#include <deque>
#include <mutex>

namespace bufx {

/// Has the stack that the checkers need. Where crash recovery is enabled, a
/// task may crash, and later ones are then dropped.
class Worker {
public:
  ~Worker() { stop(); }

  /// Waits only while the worker is several tasks behind.
  void add(llvm::unique_function<void()> task);
  /// Waits for all tasks, and returns false if one has crashed.
  bool wait();
  /// The same, and ends the thread until the next task.
  bool stop();

private:
  void serve();

  llvm::thread thread;
  std::mutex mutex;
  std::condition_variable changed;
  /// The first is the one that is running.
  std::deque<llvm::unique_function<void()>> tasks;
  bool isStopping = false, hasCrashed = false;
};

} // namespace bufx

#endif // BUFX_TOOLS_PIPELINE_WORKER_H
