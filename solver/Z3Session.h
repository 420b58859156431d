//===- Z3Session.h - Z3 within a budget -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_SOLVER_Z3SESSION_H
#define BUFX_SOLVER_Z3SESSION_H

#include "solver/Budget.h"

#include <z3++.h>

namespace bufx {

class Z3Session {
public:
  /// `resourceLimit` bounds each query, in Z3's own count of work.
  Z3Session(Budget &budget, unsigned resourceLimit);

  /// Checks `query` within the budget.
  z3::check_result check(const z3::expr &query, bool keepsModel = true);

protected:
  /// The value in the last model.
  z3::expr getValue(const z3::expr &expression) const {
    return model.eval(expression, /*model_completion=*/true);
  }

  z3::context context;
  z3::solver solver;

private:
  z3::model model;
  Budget &budget;
};

} // namespace bufx

#endif // BUFX_SOLVER_Z3SESSION_H
