//===- Differences.h - Deciding comparisons of the form x - y <= c --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Most questions about loop counters and bounds have this form. A search of the
// decision diagram settles them in a hundredth of the time that Z3 takes. It
// keeps values that satisfy the path so far, and lowers them for each new bound
// (Cotton and Maler, 2006).
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_SOLVER_DIFFERENCES_H
#define BUFX_SOLVER_DIFFERENCES_H

#include "solver/Formulas.h"

#include <bitset>

namespace bufx {

class Differences {
public:
  /// Unset if an atom has another form, or there are too many.
  static std::optional<Differences> create(Formulas &formulas,
                                           llvm::ArrayRef<Variable> atoms);

  /// Whether integers make `condition` hold, which may mention only those
  /// atoms. Unset if that takes long to tell.
  std::optional<bool> solve(Bdd condition);
  /// The value of an atom in the last solution.
  bool evaluate(Variable atom) const { return holds(getBound(atom, true)); }

private:
  static constexpr size_t maxAtoms = 128;
  /// Two bits for each atom: whether it is taken to fail, and to hold.
  using Literals = std::bitset<2 * maxAtoms>;
  /// The number of an unknown. The first stands for zero.
  using Point = unsigned;

  /// `lesser - greater <= limit`.
  struct Bound {
    Point lesser, greater;
    Integer limit;
    /// Unset for one that always holds.
    std::optional<unsigned> literal = std::nullopt;
  };

  explicit Differences(Budget &budget) : budget(budget) {}
  Point addPoint(Term unknown);
  bool addAtom(Variable variable, Term atom);
  Bound getBound(Variable atom, bool value) const;
  bool holds(const Bound &bound) const {
    return values[bound.lesser] - values[bound.greater] <= bound.limit;
  }
  /// These give the literals that rule it out, if any do.
  std::optional<Literals> impose(const Bound &bound);
  std::optional<Literals> refute(Bdd condition, const Literals &taken);

  Budget &budget;
  llvm::SmallDenseMap<Term, Point, 8> points;
  llvm::SmallDenseMap<Variable, Bound, 16> atoms;
  llvm::SmallVector<Bound> imposed;
  /// For each point. They satisfy all that is imposed.
  llvm::SmallVector<Integer, 8> values{0};
  /// By the id of a condition, literals under which it cannot hold.
  llvm::DenseMap<uint32_t, Literals> refutations;
  unsigned numVisits = 0;
};

} // namespace bufx

#endif // BUFX_SOLVER_DIFFERENCES_H
