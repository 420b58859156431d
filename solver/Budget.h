//===- Budget.h - A limit on the work of one proof ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_SOLVER_BUDGET_H
#define BUFX_SOLVER_BUDGET_H

#include <chrono>
#include <cstddef>
#include <cstdint>

namespace bufx {

/// Thrown when a budget runs out, so that a half-finished result can never be
/// mistaken for an answer. Catch it before returning into MLIR.
struct BudgetExceeded {
  bool timedOut;
};

/// Thrown instead when the work has recursed too deep for its stack.
struct StackExhausted {};

/// Counts work in steps, so that verdicts repeat, with a deadline as backstop.
class Budget {
public:
  Budget(uint64_t steps, std::chrono::milliseconds time);

  void spend(uint64_t steps = 1) {
    spent += steps;
    if (spent >= nextCheck)
      check();
  }

  uint64_t getSpent() const { return spent; }
  uint64_t getLeft() const { return spent < limit ? limit - spent : 0; }
  std::chrono::milliseconds getTimeLeft() const;

  /// Allows at most `steps` more until the innermost `Scope` ends.
  void limitTo(uint64_t steps);

  /// Allows the work to take most of `bytes` of stack, from here down.
  void limitStack(size_t bytes);

  /// Confines `limitTo` to one stage of the work.
  class Scope {
  public:
    explicit Scope(Budget &budget) : budget(budget), outer(budget.limit) {}
    Scope(const Scope &) = delete;
    ~Scope() { budget.limit = outer; }

  private:
    Budget &budget;
    uint64_t outer;
  };

private:
  void check();

  uint64_t spent = 0;
  uint64_t limit;
  uint64_t nextCheck = 0;
  uintptr_t stackEnd = 0;
  std::chrono::steady_clock::time_point deadline;
};

} // namespace bufx

#endif // BUFX_SOLVER_BUDGET_H
