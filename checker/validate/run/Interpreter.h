//===- Interpreter.h - Running a kernel -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_RUN_INTERPRETER_H
#define BUFX_CHECKER_VALIDATE_RUN_INTERPRETER_H

#include "checker/validate/run/Evaluator.h"
#include "checker/validate/run/Input.h"

namespace bufx::validate {

/// One buffer of a run.
struct Memory {
  struct Touch {
    uint64_t time = 0;
    const Statement *statement = nullptr;
  };
  struct Slot {
    Datum value;
    Touch write, read;
    /// The transfers in flight that write it, and that read it.
    uint32_t arrivals = 0, departures = 0;
  };

  const Buffer *buffer;
  llvm::SmallVector<int64_t, 3> sizes;
  /// The type that its cells have been accessed as.
  mlir::Type type;
  /// The free, or the end of its scope.
  const Statement *end = nullptr;
  llvm::DenseMap<int64_t, Slot> slots;

  CellName nameCell(int64_t position) const;
};

/// What a run told the outside world.
struct Event {
  const Statement *statement;
  llvm::SmallVector<Datum, 1> operands;
};

struct Run {
  /// The first fault, which ended it.
  std::optional<Discrepancy> fault;
  /// Where it ended because it was too long or could not be evaluated.
  const Statement *stuckAt = nullptr;
  /// The symbol on which it could not decide there.
  Term undecided = nullptr;
  uint64_t steps = 0;

  /// Shared buffers come first, in the same order in each run.
  std::deque<Memory> memories;
  std::vector<Event> events;
  /// By memory and position; one stands for all in buffers that are not shared.
  std::map<std::pair<size_t, int64_t>, Discrepancy> races;
  /// The allocation of a heap buffer that was neither freed nor returned.
  mlir::Operation *leaked = nullptr;

  /// Whether the input may break a promise, and so shows nothing.
  bool mayBreakPromise = false;
  /// Whether parallel iterations made calls, whose order is then open.
  bool hasUnorderedCalls = false;

  std::set<InputCell> cellsRead;
  decltype(Witness::calls) answers;

  bool isFinished() const { return !fault && !stuckAt; }
};

/// The key of the race that stands for all in buffers that are not shared.
inline constexpr std::pair<size_t, int64_t> localRace = {SIZE_MAX, 0};

class Interpreter {
public:
  Interpreter(Universe &universe, const Input &input);
  /// Cells and the results of calls are symbols, and parameters are these.
  Interpreter(Universe &universe, const TermMap &parameters);

  Run run(const Statement &kernel, uint64_t maxSteps);
  /// What a cell held before any store.
  Datum getInitial(const Run &run, size_t memory, int64_t position,
                   mlir::Type type);

private:
  struct Stop {};
  struct Transfer {
    const Statement *start;
    std::pair<size_t, int64_t> tag;
    llvm::SmallVector<std::tuple<size_t, int64_t, bool>, 0> cells;
  };
  struct ParallelLoop {
    uint64_t start, iterationStart;
  };

  void execute(const Statement &statement);
  void executeBody(const Statement &statement);
  void executeLoop(const Statement &loop);
  void executeOpenLoop(const Statement &loop);
  void executeAccess(const Statement &access);
  void executeCall(const Statement &call);
  void executeStart(const Statement &start);
  void executeWait(const Statement &wait);
  void allocate(const Buffer &buffer);
  void leaveFunction();
  void release(const Statement &statement, size_t memory);

  int64_t decide(const Statement &statement, const Datum &datum);
  int64_t decide(const Statement &statement, Term term) {
    return decide(statement, evaluator.evaluate(term));
  }
  /// The memory and the position of a statement's cell, which must be usable.
  std::pair<size_t, int64_t> locate(const Statement &statement);
  void checkRace(const Statement &access, size_t memory, int64_t position,
                 Memory::Slot &slot);
  bool isConcurrent(uint64_t time) const;
  const Statement *findTransfer(size_t memory,
                                std::optional<int64_t> position) const;
  Datum makeSymbol(Interval range, Integer first, Integer second);
  [[noreturn]] void getStuck(const Statement &statement);
  [[noreturn]] void fail(const Statement &statement, Discrepancy fault);
  [[noreturn]] void fail(const Statement &statement, Hazard hazard,
                         const Statement *cause, size_t memory);

  Universe &universe;
  Input input;
  bool isSymbolic;
  Evaluator evaluator;
  /// Keeps the fresh memory of one run apart from that of another.
  unsigned numRuns = 0;

  Run state;
  uint64_t stepLimit = 0, lastCallTime = 0;
  llvm::SmallVector<llvm::SmallVector<size_t>> scopes;
  llvm::SmallVector<ParallelLoop> parallelLoops;
  std::vector<Transfer> transfers;
  std::optional<Transfer> starting;
  /// The memories that are results, and the statement that returns each.
  llvm::DenseMap<size_t, const Statement *> returned;
};

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_RUN_INTERPRETER_H
