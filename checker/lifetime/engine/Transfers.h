//===- Transfers.h - DMAs in flight ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A transfer is a record of its operands, kept in slots that belong to the op
// that started it.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_LIFETIME_ENGINE_TRANSFERS_H
#define BUFX_CHECKER_LIFETIME_ENGINE_TRANSFERS_H

#include "checker/lifetime/engine/Tasks.h"

namespace bufx::engine {

class Transfers {
public:
  Transfers(Run &run, Reporter &reporter, Tasks &tasks)
      : run(run), store(run.store), reporter(reporter), tasks(tasks) {}

  /// Whether any has been started.
  bool hasAny() const { return !records.empty(); }

  void start(const Instruction &instruction);
  void wait(const Instruction &instruction);
  /// Unknown code may wait for the transfers on this tag.
  void doubtWait(Handle tag, Bdd condition);
  /// Where a transfer in flight involves the buffer.
  Bdd getUse(Handle buffer);
  void checkAccess(Handle buffer, Bdd condition, AccessKind kind,
                   const Number &address, unsigned bytes, mlir::Value subject);
  void checkRelease(Handle buffer, Bdd condition, mlir::Value subject);

private:
  Bdd isActive(Slot record) const {
    return store.get(store.get(record + graph::TagBuffer).handle, Fact::Exists);
  }
  Bdd involves(Slot record, Handle buffer) const;
  Name getIteration() const { return store.getName(run.frame->iteration); }
  void end(Slot record, Bdd condition);
  void
  forEachActive(llvm::function_ref<void(Slot, Bdd, mlir::Operation *)> visit);

  Run &run;
  Store &store;
  Reporter &reporter;
  Tasks &tasks;
  /// For each op that starts transfers, the first slot of the newest.
  llvm::DenseMap<const Instruction *, Slot> records;
  /// The same for those ops that may have one in flight.
  llvm::MapVector<const Instruction *, Slot> pending;
  /// The parallel iteration in which each op last started one.
  llvm::DenseMap<mlir::Operation *, Name> startedIn;
};

} // namespace bufx::engine

#endif // BUFX_CHECKER_LIFETIME_ENGINE_TRANSFERS_H
