//===- Solver.h - Deciding conditions over the integers -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Z3 is started only for questions that decision diagrams, difference bounds
// and a few small values cannot settle. Whatever it leaves open counts as
// possible.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_SOLVER_SOLVER_H
#define BUFX_SOLVER_SOLVER_H

#include "solver/Formulas.h"

#include <memory>

namespace bufx {

class Z3Encoder;

/// Values of input flags and unknowns, by tag. Those left out are zero.
using Assignment = llvm::DenseMap<uint32_t, Integer>;

class Solver {
public:
  explicit Solver(Formulas &formulas);
  ~Solver();

  /// False only if no integers make `condition` hold.
  bool isPossible(Bdd condition);
  /// Inputs, as near to zero as can be, that make `condition` hold.
  std::optional<Assignment> findSmallestInputs(Bdd condition);
  /// Eliminates the `chosen` variables, and keeps what their atoms imply about
  /// the other atoms.
  Bdd project(Bdd condition, llvm::function_ref<bool(Variable)> chosen);
  /// The largest value of `term` where `condition` holds, between 0 and `cap`.
  Integer findMaximum(Term term, Bdd condition, Integer cap);

private:
  Z3Encoder &getZ3();
  /// What `condition` says about its atoms alone.
  Bdd dropFlags(Bdd condition);

  Formulas &formulas;
  std::unique_ptr<Z3Encoder> z3;
  llvm::DenseMap<uint32_t, bool> possible;
};

} // namespace bufx

#endif // BUFX_SOLVER_SOLVER_H
