//===- Tasks.h - Work that runs in the background -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A task's body is run where it is started, and the task then counts as using
// its buffers until something waits for it.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_LIFETIME_ENGINE_TASKS_H
#define BUFX_CHECKER_LIFETIME_ENGINE_TASKS_H

#include "checker/lifetime/engine/Reporter.h"

namespace bufx::engine {

class Tasks {
public:
  Tasks(Run &run, Reporter &reporter)
      : run(run), store(run.store), reporter(reporter) {}

  void begin(const Instruction &instruction);
  void addToGroup(Handle group, Handle token, Bdd hasRoom);
  void await(Handle token, Bdd condition);
  /// Nothing refers to `handle` any more. Returns false to keep it.
  bool retire(Handle handle);

  /// The current task, if there is one, uses the buffer.
  void noteUse(Handle buffer, Bdd condition);
  Bdd getConcurrentUse(Handle buffer) const;
  void doubtAccess(Handle buffer, Bdd condition, mlir::Value subject);
  void checkRelease(Handle buffer, Bdd condition, mlir::Value subject);

private:
  void orderAfter(Handle later, Handle token, Bdd condition);
  void follow(Handle task, Handle token, Bdd condition);
  void retireStackBuffer(Handle buffer);
  bool retireTask(Handle task);

  Run &run;
  Store &store;
  Reporter &reporter;
};

} // namespace bufx::engine

#endif // BUFX_CHECKER_LIFETIME_ENGINE_TASKS_H
