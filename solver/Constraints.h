//===- Constraints.h - A conjunction kept in factors ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What is known along a path. Multiplied out it could be exponential, and most
// questions need only the few factors that share a variable with them.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_SOLVER_CONSTRAINTS_H
#define BUFX_SOLVER_CONSTRAINTS_H

#include "solver/Formulas.h"

#include <forward_list>

namespace bufx {

class Constraints {
public:
  /// Variables and unknowns.
  using Keys = llvm::SmallVector<uint64_t, 8>;

  /// One factor and, through `previous`, all that came before it. Factors
  /// outlive `truncate`, so a pointer to one is a snapshot.
  struct Factor {
    Bdd condition;
    const Factor *previous;
    Keys keys;
  };

  /// With `linkAtoms`, atoms that share an unknown count as connected.
  Constraints(Formulas &formulas, bool linkAtoms)
      : formulas(formulas), linkAtoms(linkAtoms) {}

  void add(Bdd condition);
  size_t size() const { return active.size(); }
  void truncate(size_t size);
  const Factor *getSnapshot() const {
    return active.empty() ? nullptr : active.back();
  }
  /// Whether a factor is false, so that no path is left.
  bool isContradictory() const { return firstFalse < active.size(); }

  /// `condition` and the factors, from index `first` on, that are connected to
  /// it or to one of `related`.
  Bdd conjoin(Bdd condition, size_t first = 0,
              llvm::ArrayRef<Bdd> related = {}) const;
  /// `condition` and the few factors that are nearest to it.
  Bdd conjoinNearest(Bdd condition) const;
  bool seemsPossible(Bdd condition) const {
    return !conjoinNearest(condition).isFalse();
  }
  /// `condition` and every factor of a snapshot.
  static Bdd conjoinAll(Bdd condition, const Factor *snapshot);
  /// What the nearest of the first `count` factors imply about the variables of
  /// `conditions`.
  Bdd getConsequences(llvm::ArrayRef<Bdd> conditions, size_t count) const;

private:
  Keys getKeys(Bdd condition) const;
  Bdd addNearest(Bdd product, llvm::ArrayRef<Bdd> conditions, size_t end,
                 unsigned maxFactors) const;
  /// Visits connected factors, nearest first, while `visit` returns true.
  void visitConnected(Bdd condition, size_t first, size_t end,
                      llvm::ArrayRef<Bdd> related,
                      llvm::function_ref<bool(Bdd)> visit) const;

  Formulas &formulas;
  bool linkAtoms;
  std::forward_list<Factor> factors;
  std::vector<const Factor *> active;
  size_t firstFalse = SIZE_MAX;
  /// For each variable or unknown, the active factors that mention it.
  llvm::SmallDenseMap<uint64_t, llvm::SmallVector<uint32_t, 2>, 4> mentions;
};

} // namespace bufx

#endif // BUFX_SOLVER_CONSTRAINTS_H
