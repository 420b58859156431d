//===- Lifetimes.h - Proving buffer lifetimes -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The way into the lifetime engine.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_LIFETIME_LIFETIMES_H
#define BUFX_CHECKER_LIFETIME_LIFETIMES_H

#include "checker/lifetime/Incident.h"

#include <chrono>

namespace bufx {

struct LifetimeOptions {
  /// The faults to look for, and those of them that make a program faulty.
  HazardSet checked, errors;
  /// If set, may narrow `checked` for one entry function, or skip it by
  /// returning false. It is called on the caller's thread.
  std::function<bool(mlir::Operation *, HazardSet &)> select;
  /// Tries only the quickest proof, so that every suspected fault is left open.
  bool onlyProves = false;
  /// Whether memref arguments of an entry function may be one buffer.
  bool argumentsMayAlias = false;
  /// How many threads may check entry functions; with one, none is started.
  unsigned threads = 1;
  /// The budget of each entry function. A large one gets more steps.
  uint64_t steps = 100'000'000;
  std::chrono::milliseconds timeout{10'000};
  /// If set, gets the event graph after each stage. It needs one thread.
  llvm::raw_ostream *graphDump = nullptr;
};

enum class Limit : uint8_t { Steps, Time };

enum class Assumption : uint8_t {
  IndexDoesNotWrap,
  AddressesDiffer,
  ArgumentsAreDisjoint,
  HeldBuffersAreAlive,
  ExternalsFollowConvention,
  ExternalsLeaveGlobals,
  NoDataRace,
  GroupsAreFilled,
  InterfacesAreTrue,
};

/// An entry function is proved if it has no confirmed error, nothing open and
/// has met no limit.
struct EntryResult {
  mlir::Operation *function = nullptr;
  /// Faults, each with a witness that was replayed.
  std::vector<Incident> confirmed;
  /// Obstacles, and suspected errors without a witness.
  std::vector<Incident> open;
  std::optional<Limit> limit;
  uint64_t stepsSpent = 0;
  /// Whether it may leave a buffer in a global that is freed, is there twice,
  /// or does not go back by `memref.dealloc`.
  bool leavesOddBuffer = false;
};

struct LifetimeResult {
  std::vector<EntryResult> entries;
  std::vector<Assumption> assumptions;
  unsigned numFunctions = 0, numAllocations = 0, numFrees = 0;
  bool usesBuffers = false;
};

/// Checks the functions under `root`, which must verify.
LifetimeResult checkLifetimes(mlir::Operation *root,
                              const LifetimeOptions &options);

} // namespace bufx

#endif // BUFX_CHECKER_LIFETIME_LIFETIMES_H
