//===- Budget.cpp - A limit on the work of one proof ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "solver/Budget.h"

#include "llvm/Support/ProgramStack.h"

#include <algorithm>

using namespace bufx;
using Clock = std::chrono::steady_clock;

static constexpr uint64_t stepsBetweenChecks = 1 << 13;
/// More than those steps and the callers above can take.
static constexpr size_t stackReserve = 16 << 20;

Budget::Budget(uint64_t steps, std::chrono::milliseconds time)
    : limit(steps), deadline(Clock::now() + time) {}

std::chrono::milliseconds Budget::getTimeLeft() const {
  return std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
}

void Budget::limitTo(uint64_t steps) {
  limit = std::min(limit, spent + steps);
  nextCheck = std::min(nextCheck, limit);
}

void Budget::limitStack(size_t bytes) {
  stackEnd = llvm::getStackPointer() - (bytes - stackReserve);
}

void Budget::check() {
  if (llvm::getStackPointer() < stackEnd)
    throw StackExhausted();
  if (spent >= limit)
    throw BudgetExceeded{/*timedOut=*/false};
  if (Clock::now() >= deadline)
    throw BudgetExceeded{/*timedOut=*/true};
  nextCheck = std::min(limit, spent + stepsBetweenChecks);
}
