//===- Worker.cpp - A thread that takes tasks in order --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/pipeline/Worker.h"

#include "checker/lifetime/Lifetimes.h"
#include "support/Threads.h"

#include "llvm/Support/CrashRecoveryContext.h"

using namespace bufx;

/// Each task may hold a copy of a module.
static constexpr size_t maxBacklog = 6;

void Worker::serve() {
  std::unique_lock lock(mutex);
  while (true) {
    changed.wait(lock, [&] { return isStopping || !tasks.empty(); });
    if (tasks.empty())
      return;
    llvm::unique_function<void()> task = std::move(tasks.front());
    lock.unlock();
    bool hasEnded = !hasCrashed && llvm::CrashRecoveryContext().RunSafely(
                                       [&] { std::exchange(task, nullptr)(); });
    lock.lock();
    hasCrashed = !hasEnded;
    tasks.pop_front();
    changed.notify_all();
  }
}

void Worker::add(llvm::unique_function<void()> task) {
  std::unique_lock lock(mutex);
  changed.wait(lock, [&] { return tasks.size() < maxBacklog; });
  tasks.push_back(std::move(task));
  changed.notify_all();
  if (thread.joinable())
    return;
  isStopping = false;
  thread = startThread(engineStackSize, [this] { serve(); });
}

bool Worker::wait() {
  std::unique_lock lock(mutex);
  changed.wait(lock, [&] { return tasks.empty(); });
  return !hasCrashed;
}

bool Worker::stop() {
  {
    std::scoped_lock lock(mutex);
    isStopping = true;
    changed.notify_all();
  }
  if (thread.joinable())
    thread.join();
  return !hasCrashed;
}
