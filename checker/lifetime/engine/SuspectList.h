//===- SuspectList.h - The hazards that a run has met ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_LIFETIME_ENGINE_SUSPECTLIST_H
#define BUFX_CHECKER_LIFETIME_ENGINE_SUSPECTLIST_H

#include "checker/lifetime/Incident.h"
#include "solver/Constraints.h"

namespace bufx::engine {

/// Shared, as a summary hands its incidents to every caller.
using SharedIncident = std::shared_ptr<const Incident>;

/// A hazard that some path may meet. In a replay, one that it does meet.
struct Suspect {
  SharedIncident incident;
  Bdd condition;
  /// The same with the constraints that bear on it, and a snapshot of them all.
  Bdd constrained;
  const Constraints::Factor *constraints = nullptr;
};

class SuspectList {
public:
  llvm::ArrayRef<Suspect> getAll() const { return suspects; }
  size_t size() const { return suspects.size(); }

  /// The latest suspect with this key, unless it has been taken back.
  const Suspect *find(IncidentKey key) const {
    size_t index = indices.lookup(key);
    return index < size() && getKey(*suspects[index].incident) == key
               ? &suspects[index]
               : nullptr;
  }
  void add(Suspect suspect) {
    indices[getKey(*suspect.incident)] = size();
    suspects.push_back(std::move(suspect));
  }
  void truncate(size_t count) { suspects.truncate(count); }

private:
  llvm::SmallVector<Suspect, 0> suspects;
  llvm::DenseMap<IncidentKey, uint32_t> indices;
};

} // namespace bufx::engine

#endif // BUFX_CHECKER_LIFETIME_ENGINE_SUSPECTLIST_H
