//===- Incident.h - What the lifetime engine finds ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Plain facts about the IR. Wording them is left to the rules.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_LIFETIME_INCIDENT_H
#define BUFX_CHECKER_LIFETIME_INCIDENT_H

#include "checker/model/OpModel.h"

#include <map>
#include <memory>

namespace bufx {

enum class Hazard : uint8_t {
  // Faults, which a witness confirms.
  Leak,
  DoubleFree,
  UseAfterFree,
  InvalidFree,
  MismatchedFree,
  StackEscape,
  InFlight,
  StackGrowth,
  FreesArgument,
  FreesView,
  ReturnsBorrowed,

  // Obstacles, which stand in the way of a proof.
  UnknownOp,
  LoweredAllocation,
  /// A buffer's address is stored, returned or freed as a raw pointer, or a
  /// pointer is made from an integer that may be such an address.
  RawPointer,
  /// A buffer from a function without a body is never freed.
  LentBuffer,
  /// A buffer is freed whose other names are unknown.
  ForeignFree,
  /// A memref is used that nothing has set.
  UnsetBuffer,
  /// A buffer is stored where the engine cannot follow it.
  UntrackedCell,
  /// One iteration of a parallel loop frees a buffer that all share.
  SharedFree,
  TooManyTransfers,
  /// A task may stop for good while the rest of the program goes on.
  EndlessTask,
  /// A recursive function stores buffers or has work in flight.
  StatefulRecursion,
};

inline bool isObstacle(Hazard hazard) { return hazard >= Hazard::UnknownOp; }
/// Whether nothing can be said of a run after it.
inline bool endsPath(Hazard hazard) {
  return hazard > Hazard::Leak && hazard <= Hazard::InFlight;
}
inline bool isAboutLeaks(Hazard hazard) {
  return hazard == Hazard::Leak || hazard == Hazard::LentBuffer;
}

class HazardSet {
public:
  void insert(Hazard hazard) { bits |= 1U << unsigned(hazard); }
  void erase(Hazard hazard) { bits &= ~(1U << unsigned(hazard)); }
  bool contains(Hazard hazard) const {
    return (bits >> unsigned(hazard) & 1) != 0;
  }

private:
  uint32_t bits = 0;
};

/// A branch that a witness takes.
struct Decision {
  mlir::Operation *op = nullptr;
  /// Null if it leaves the op, or skips its regions.
  mlir::Block *target = nullptr;
  /// Whether the first of two edges was taken; unset for a wider choice.
  std::optional<bool> outcome;
  /// For the test of a counted loop, how many iterations have begun.
  std::optional<uint64_t> iterations;
};

/// Inputs of an entry function. Whatever is left out may be zero.
struct Witness {
  /// By position.
  std::map<unsigned, mlir::TypedAttr> arguments;
  /// By position, then by the name of the size, stride or offset.
  std::map<unsigned, std::map<std::string, int64_t>> layouts;
  /// By position, then by the cell's place in its buffer.
  std::map<unsigned, std::map<int64_t, mlir::TypedAttr>> cells;
  /// The scalar results of each function without a body, in call order.
  std::map<llvm::StringRef, llvm::SmallVector<mlir::TypedAttr>> calls;
  /// The arguments that decide the matter, if scalar arguments alone do.
  llvm::SmallVector<unsigned> deciding;
};

struct Incident {
  Hazard hazard = Hazard::Leak;
  /// Where it happens. For a leak, where the last reference ends.
  mlir::Operation *op = nullptr;
  /// The memref as `op` names it.
  mlir::Value subject;
  /// The result or argument that first held the buffer.
  mlir::Value origin;
  Storage storage = Storage::Heap;
  /// The earlier op that makes this one a fault: the free, the end of the
  /// scope, the start of the work in flight, or the loop that repeats an
  /// alloca.
  mlir::Operation *cause = nullptr;
  /// For a leak, whether the path went round `op`.
  bool isSkipped = false;
  /// For work in flight, whether `op` ends the buffer rather than touches it.
  bool isRelease = false;
  /// For stack growth, the most bytes; unset if there is no bound.
  std::optional<uint64_t> bytes;
  /// Whether the growth may be less than that on every input.
  bool isEstimate = false;

  /// The last few calls that lead to `op`, outermost first.
  llvm::SmallVector<mlir::Operation *, 2> calls;
  /// The branches that matter most, in order, and the inputs that take them.
  llvm::SmallVector<Decision, 0> path;
  /// Null if it is only suspected.
  std::shared_ptr<const Witness> witness;
};

/// Incidents with the same key are reported once.
using IncidentKey = std::pair<unsigned, const void *>;

inline IncidentKey getKey(const Incident &incident) {
  bool isOfBuffer = incident.origin && isAboutLeaks(incident.hazard);
  return {unsigned(incident.hazard),
          isOfBuffer ? incident.origin.getAsOpaquePointer() : incident.op};
}

} // namespace bufx

#endif // BUFX_CHECKER_LIFETIME_INCIDENT_H
