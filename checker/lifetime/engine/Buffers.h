//===- Buffers.h - Allocating, using and freeing buffers ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_LIFETIME_ENGINE_BUFFERS_H
#define BUFX_CHECKER_LIFETIME_ENGINE_BUFFERS_H

#include "checker/lifetime/engine/Cells.h"
#include "checker/lifetime/engine/StackGrowth.h"
#include "checker/lifetime/engine/Transfers.h"

namespace bufx::engine {

class Buffers {
public:
  Buffers(Run &run, Reporter &reporter, Tasks &tasks, Transfers &transfers,
          Cells &cells)
      : run(run), store(run.store), reporter(reporter), tasks(tasks),
        transfers(transfers), cells(cells) {}

  void allocate(const Instruction &instruction);
  void readGlobal(const Instruction &instruction);
  void adoptResult(Handle buffer, llvm::ArrayRef<Handle> passed);
  void overlap(llvm::ArrayRef<Register> buffers);

  void use(const Instruction &instruction);
  void escapePointer(Handle buffer, Hazard obstacle);
  void checkPointer(const Content &address);

  void free(Handle buffer, Bdd condition, uint32_t allocator,
            mlir::Value subject);
  void freeUnlessRetained(const Instruction &instruction);
  /// What follows from a free that is known to be valid.
  void markFreed(Handle buffer, Bdd condition, mlir::Value subject);

  void enterScope(const Instruction &instruction);
  void exitScope(const Content &scope);

private:
  void checkAlive(Handle buffer, Bdd condition, mlir::Value subject);
  void checkNotInFlight(Handle buffer, Bdd condition, mlir::Value subject) {
    tasks.checkRelease(buffer, condition, subject);
    transfers.checkRelease(buffer, condition, subject);
  }

  Run &run;
  Store &store;
  Reporter &reporter;
  Tasks &tasks;
  Transfers &transfers;
  Cells &cells;
  StackGrowth stackGrowth{run, reporter};
};

} // namespace bufx::engine

#endif // BUFX_CHECKER_LIFETIME_ENGINE_BUFFERS_H
