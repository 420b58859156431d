//===- Cells.h - Flags, numbers and buffers kept in memory ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Each handle has its own table of the cells that were stored to, and a store
// updates the tables of all aliases. Any other cell is a function of the
// table's source, which changes when the buffer gets unknown contents.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_LIFETIME_ENGINE_CELLS_H
#define BUFX_CHECKER_LIFETIME_ENGINE_CELLS_H

#include "checker/lifetime/engine/Tasks.h"

namespace bufx::engine {

class Cells {
public:
  /// The most cells of one buffer that a loop is unrolled for.
  static constexpr size_t maxBookCells = 4096;

  /// Where the initial contents of cells come from.
  struct Source {
    mlir::BlockArgument argument;
    mlir::ElementsAttr values;
  };

  Cells(Run &run, Reporter &reporter, Tasks &tasks)
      : run(run), store(run.store), reporter(reporter), tasks(tasks) {}

  void setSource(Handle buffer, Term source);
  void addSource(Handle buffer, Source source);
  void defineGlobal(const Instruction &instruction);
  /// The contents of a cell that was never stored to.
  Content getInitial(const Number &source, Term position, Kind kind);

  /// Runs `Load`, `Store`, `Fill`, `Copy` or `Clobber`.
  void access(const Instruction &instruction);
  /// The buffer's flags and numbers become unknown.
  void clobber(Handle buffer, Bdd condition);
  /// A witness may have a function without a body leave them alone, but not
  /// unknown code.
  void clobberExposedGlobals(bool isByUnknownCode);
  void dropHeldBuffers(Handle buffer, Bdd condition);
  /// Anything may happen to the buffer, and to those that its cells hold.
  void escape(Handle buffer, Bdd condition);

  /// Counts accesses to cells that are unknown, or too many to be bookkeeping.
  unsigned getNumDataAccesses() const { return numDataAccesses; }

private:
  Content readSource(Term source, Term position, Kind kind);
  Content loadCell(Handle buffer, const Number &position, Kind kind);
  bool skipData(const Instruction &instruction);
  Bdd getRacingStores(Handle buffer) const;
  Bdd getUnseenStores(Handle buffer) const;
  void load(const Instruction &instruction);
  void writeCell(Handle buffer, int64_t position, const Content &value,
                 Bdd condition);
  void storeCell(const Instruction &instruction);
  void storeRange(const Instruction &instruction);
  void overwriteUnknown(Handle buffer, Bdd condition, bool holdsBuffers,
                        mlir::Value subject);

  Run &run;
  Store &store;
  Reporter &reporter;
  Tasks &tasks;
  /// A constant source is an index into these.
  llvm::SmallVector<Source, 0> sources;
  unsigned numDataAccesses = 0;
};

} // namespace bufx::engine

#endif // BUFX_CHECKER_LIFETIME_ENGINE_CELLS_H
