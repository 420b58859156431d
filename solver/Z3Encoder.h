//===- Z3Encoder.h - Conditions and terms in Z3 ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Private to this library: nothing outside it sees Z3.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_SOLVER_Z3ENCODER_H
#define BUFX_SOLVER_Z3ENCODER_H

#include "solver/Formulas.h"
#include "solver/Z3Session.h"

#include "llvm/ADT/SmallPtrSet.h"

#include <unordered_map>

namespace bufx {

class Z3Encoder : public Z3Session {
public:
  explicit Z3Encoder(Formulas &formulas);

  /// `condition`, and that the terms in it keep to their ranges. Asserting
  /// every range once and for all would make each query slower than the last.
  z3::expr makeQuery(Bdd condition);
  z3::expr encode(Bdd condition);
  z3::expr encode(Term term);
  z3::expr encode(Integer value);

  /// Values in the last model.
  bool evaluate(Bdd condition);
  std::optional<Integer> evaluate(Term term);

private:
  z3::expr build(Term term);
  void addRanges(Term term, llvm::SmallPtrSetImpl<Term> &seen,
                 z3::expr_vector &ranges);

  Formulas &formulas;
  std::unordered_map<uint32_t, z3::expr> conditions;
  std::unordered_map<uint32_t, z3::expr> terms;
  llvm::DenseMap<const TermFunction *, unsigned> functionNumbers;
};

} // namespace bufx

#endif // BUFX_SOLVER_Z3ENCODER_H
