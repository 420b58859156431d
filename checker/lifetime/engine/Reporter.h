//===- Reporter.h - Recording what may go wrong ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_LIFETIME_ENGINE_REPORTER_H
#define BUFX_CHECKER_LIFETIME_ENGINE_REPORTER_H

#include "checker/lifetime/engine/Run.h"
#include "checker/lifetime/engine/SuspectList.h"

namespace bufx::engine {

/// Keeps the hazards that a run meets, and ends the paths that fault or abort.
class Reporter {
public:
  /// A point to which `rollBack` can return.
  struct Mark {
    size_t numSuspects, numLosses;
  };

  explicit Reporter(Run &run) : run(run), store(run.store) {}

  llvm::ArrayRef<Suspect> getSuspects() const { return suspects.getAll(); }
  /// Conditions that keep a run from failing for other reasons.
  llvm::ArrayRef<Bdd> getPreferences() const { return preferences; }
  /// Whether some path may abort, or never end.
  bool mayStop() const { return hasStops; }
  /// Whether the result of a loop that was stepped over decides that.
  bool mayStopOnLoopResult() const { return hasStopOnLoopResult; }

  std::shared_ptr<Incident> describe(Hazard hazard, Handle handle,
                                     mlir::Value subject);
  void report(Hazard hazard, Bdd condition, Handle handle, mlir::Value subject);
  void report(const SharedIncident &incident, Bdd condition,
              Trace::Time madeAt = 0, Trace::Time time = 0);
  void reportInFlight(bool isRelease, Bdd condition, Handle buffer,
                      mlir::Value subject, mlir::Operation *start);
  void prefer(Bdd condition);

  /// No memref refers to `handle` any more, so its buffer may be lost.
  void noteUnheld(Handle handle);
  /// An address has kept `buffer` reachable after all.
  void forgetLosses(Handle buffer, Bdd condition);
  size_t getNumLosses() const { return losses.size(); }
  void settleLosses(size_t first, Bdd guard);
  void suspectLosses(Bdd guard);
  void dropLosses(size_t first) { losses.truncate(first); }

  void noteStop(Bdd condition);
  void abortWhere(Bdd condition);
  /// Ends the paths on which the current op has faulted.
  void endFaultyPaths() {
    if (!faulted.isFalse())
      run.assume(~std::exchange(faulted, {}));
  }
  /// Whether the rest of the run can be left out.
  bool stopIfOver() {
    // With no path left, what the rest would free is no leak.
    if (run.isExact() && run.session.budget.getSpent() >= stopAt)
      run.assume({});
    return run.isExact() && run.constraints.isContradictory();
  }

  Mark getMark() const { return {suspects.size(), losses.size()}; }
  void rollBack(Mark mark) {
    suspects.truncate(mark.numSuspects);
    losses.truncate(mark.numLosses);
  }

  /// Whether every occurrence is kept, as a summary needs.
  bool keepsRepeats = false;
  /// Whether values are dying because their block is passed over.
  bool isSkipping = false;
  /// The paths on which losses are of interest.
  Bdd watchedPaths = Bdd::constant(true);

private:
  /// A buffer that is unreachable; a leak unless the path aborts first.
  struct Loss {
    SharedIncident incident;
    Bdd condition;
    Trace::Time madeAt, lostAt;
    /// The last handle, which an address may keep alive.
    Name handle;
  };

  bool isCertain(Bdd condition);
  void stopAfter(uint64_t steps);

  Run &run;
  Store &store;
  SuspectList suspects;
  llvm::SmallVector<Loss, 0> losses;
  Bdd faulted;
  llvm::SmallVector<Bdd> preferences;
  llvm::DenseSet<uint32_t> preferenceIds;
  /// The step at which the run has found enough.
  uint64_t stopAt = UINT64_MAX;
  bool hasStops = false, hasStopOnLoopResult = false;
};

} // namespace bufx::engine

#endif // BUFX_CHECKER_LIFETIME_ENGINE_REPORTER_H
