//===- Prover.h - Deciding expressions with Z3 ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Each question is written as SMT-LIB and Z3 reads that very text, so a saved
// question lets another solver check the answer.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_SOLVER_PROVER_H
#define BUFX_SOLVER_PROVER_H

#include "solver/Budget.h"
#include "solver/Expressions.h"

#include "llvm/ADT/StringMap.h"

#include <memory>

namespace bufx {

/// Values of unknowns.
using Model = llvm::SmallDenseMap<Term, Integer, 8>;

/// Receives each question's purpose and its SMT-LIB text.
using QuestionLog = std::function<void(llvm::StringRef, llvm::StringRef)>;

class Prover {
public:
  enum Answer : uint8_t { Impossible, Possible, Undecided };

  explicit Prover(Budget &budget, QuestionLog log = {});
  ~Prover();

  /// Whether unknowns within their ranges can make `condition` hold.
  Answer check(Term condition, llvm::StringRef purpose);
  bool isImpossible(Term condition, llvm::StringRef purpose) {
    return check(condition, purpose) == Impossible;
  }
  /// Values of the `Role::Input` unknowns, near zero, that let it hold.
  std::optional<Model> findSmallest(Term condition);

private:
  class Session;
  Session &getSession();

  Budget &budget;
  QuestionLog log;
  std::unique_ptr<Session> session;
  llvm::StringMap<Answer> answers;
};

} // namespace bufx

#endif // BUFX_SOLVER_PROVER_H
