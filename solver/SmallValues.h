//===- SmallValues.h - Satisfying a condition by trial --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_SOLVER_SMALLVALUES_H
#define BUFX_SOLVER_SMALLVALUES_H

#include "solver/Formulas.h"

namespace bufx {

/// Values of unknowns, and of the atoms that they decide.
struct Valuation {
  llvm::SmallDenseMap<Term, Integer, 4> unknowns;
  llvm::SmallDenseMap<Variable, bool, 8> atoms;
};

/// Tries a few hundred valuations, smallest first, on a condition over atoms.
/// It is quicker than starting Z3, and can evaluate uninterpreted functions.
std::optional<Valuation> trySmallValues(Formulas &formulas, Bdd condition);

} // namespace bufx

#endif // BUFX_SOLVER_SMALLVALUES_H
