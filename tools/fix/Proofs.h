//===- Proofs.h - Checking trials within one budget -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_FIX_PROOFS_H
#define BUFX_TOOLS_FIX_PROOFS_H

#include "checker/lifetime/Lifetimes.h"

namespace bufx::fix {

/// Runs the checks of one search, and counts their cost against `steps`.
class Proofs {
public:
  explicit Proofs(uint64_t steps) : steps(steps) {}

  /// Can miss warnings, and leaves long proofs undecided.
  LifetimeResult checkBriefly(mlir::Operation *root, LifetimeOptions asked);
  LifetimeResult prove(mlir::Operation *root, const LifetimeOptions &asked);
  /// For writing and parsing a trial.
  void chargeForText(size_t bytes);

  uint64_t getSpent() const { return spent; }
  bool isLate() const { return spent >= steps; }
  /// The steps that may go into making a repair this much smaller.
  uint64_t getWorth(unsigned lines) const;

private:
  LifetimeResult check(mlir::Operation *root, const LifetimeOptions &asked);

  uint64_t steps, spent = 0;
};

/// Whether each entry function is refuted, or has nothing left to suspect.
bool isDecided(const LifetimeResult &result, HazardSet errors);
/// The first entry function that met a limit, or null.
const EntryResult *findOverBudget(const LifetimeResult &result);

} // namespace bufx::fix

#endif // BUFX_TOOLS_FIX_PROOFS_H
