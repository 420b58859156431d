//===- Z3Session.cpp - Z3 within a budget ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "solver/Z3Session.h"

#include <algorithm>

using namespace bufx;

static constexpr unsigned stepsPerQuery = 4'000;
static constexpr unsigned stepsPerFailure = 10'000'000;

Z3Session::Z3Session(Budget &budget, unsigned resourceLimit)
    : solver(context, z3::solver::simple()), model(context), budget(budget) {
  // Z3 4.8 honours neither limit reliably without the other.
  z3::params limits(context);
  limits.set("rlimit", resourceLimit);
  limits.set("timeout", unsigned(std::clamp<int64_t>(
                            budget.getTimeLeft().count() / 2, 1, INT32_MAX)));
  solver.set(limits);
}

z3::check_result Z3Session::check(const z3::expr &query, bool keepsModel) {
  budget.spend(stepsPerQuery);
  z3::check_result result = z3::unknown;
  solver.push();
  try {
    solver.add(query);
    result = solver.check();
    if (result == z3::sat && keepsModel)
      model = solver.get_model();
  } catch (const z3::exception &) {
    // Z3 reports some exhausted limits as errors.
    result = z3::unknown;
  }
  solver.pop();
  if (result == z3::unknown)
    budget.spend(stepsPerFailure);
  return result;
}
