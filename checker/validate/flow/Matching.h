//===- Matching.h - Showing that two flow graphs compute the same ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A goal says that two terms are equal in related iterations. It holds if they
// apply the same function and the goals for their operands hold. A goal that
// keeps coming back with new iterations is generalized to their affine hull
// (Verdoolaege, Janssens, Bruynooghe 2009). Every value depends only on earlier
// ones, so a set of goals that leads to no other is proved by induction.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_FLOW_MATCHING_H
#define BUFX_CHECKER_VALIDATE_FLOW_MATCHING_H

#include "checker/validate/flow/FlowGraph.h"

namespace bufx::validate {

/// A term in the iterations of an access. Without an access, what an array
/// starts with, cell by cell.
struct Site {
  const Access *access = nullptr;
  const Array *array = nullptr;
  Term term = nullptr;
};

inline Site getSite(const Source &source) {
  return {source.write, source.array,
          source.write ? source.write->value : nullptr};
}

/// That two sites are equal in related iterations.
struct Claim {
  Site before, after;
  /// From old iterations to new ones.
  Relation iterations;
};

struct MatchOptions {
  /// How often a goal is followed exactly before it is generalized.
  unsigned patience = 1;
  /// Whether what the old kernel takes from fresh memory matches anything.
  bool excusesUndefined = true;
  /// Whether sums are compared as bags of addends.
  bool reassociates = false;
};

/// Follows the goals that two final reads give the same values. `report` hears
/// of each that fails, and returns false to stop. The reads agree for all
/// parameters that no mismatch has. Returns whether a goal was generalized.
bool matchFlow(FlowGraph &before, FlowGraph &after,
               llvm::ArrayRef<std::pair<const Access *, const Access *>> reads,
               Universe &universe, Polyhedra &polyhedra,
               const MatchOptions &options,
               llvm::function_ref<bool(const Claim &)> report);

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_FLOW_MATCHING_H
