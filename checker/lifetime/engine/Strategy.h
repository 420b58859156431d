//===- Strategy.h - What a run makes of inputs, loops and calls -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_LIFETIME_ENGINE_STRATEGY_H
#define BUFX_CHECKER_LIFETIME_ENGINE_STRATEGY_H

#include "checker/lifetime/engine/Names.h"
#include "solver/Solver.h"

namespace bufx::engine {

struct Strategy {
  enum Mode : uint8_t {
    /// Covers every path, and perhaps more: loops by invariants.
    Prove,
    /// Follows real paths on unknown inputs, a few iterations deep.
    Search,
    /// Follows the path of given inputs.
    Replay,
  };

  Mode mode = Prove;
  /// Whether comparisons are related through Z3, or each taken as a coin.
  bool relatesIntegers = false;
  /// Prove: loops that end by themselves this soon are run as they are.
  unsigned maxPeeled = 0;

  /// Search: how often a loop or a recursion may go on by an input's choice.
  unsigned maxForks = 0;
  /// Whether cells that are data rather than bookkeeping are left unknown, and
  /// a search or a replay steps over loops that change only numbers.
  bool forgetsNumbers = false;
  /// How many transfers of one op can be in flight.
  unsigned maxTransfers = 2;
  /// Replay: all inputs. Search: those that are fixed.
  const Assignment *inputs = nullptr;
  /// Search: unless empty, functions without a body give zero outside the loops
  /// with these names.
  llvm::ArrayRef<Name> focus;
  /// If not zero, the steps that are left once a fault is suspected, and once
  /// as many are as a proof expects.
  uint64_t stepsAfterSuspect = 0, stepsAfterExpected = 0;
  size_t numExpected = SIZE_MAX;
};

} // namespace bufx::engine

#endif // BUFX_CHECKER_LIFETIME_ENGINE_STRATEGY_H
