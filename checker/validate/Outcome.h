//===- Outcome.h - What validation finds ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Plain facts about the two programs. Wording them is left to the rules.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_OUTCOME_H
#define BUFX_CHECKER_VALIDATE_OUTCOME_H

#include "checker/lifetime/Lifetimes.h"

#include <variant>

namespace bufx {

/// A cell, as a user would name it.
struct CellName {
  enum Owner : uint8_t { Argument, Global, Result, ResultSizes, Local };

  Owner owner = Local;
  /// Which argument or result it is in.
  unsigned number = 0;
  /// The global's definition, or the op that allocates the buffer.
  mlir::Operation *op = nullptr;
  llvm::SmallVector<int64_t, 4> subscripts;
};

/// What the two programs did differently when they were evaluated.
struct Discrepancy {
  enum Kind : uint8_t {
    /// `cell` ends with other values. Each op is the store that wrote it last.
    Contents,
    /// The ops call functions without bodies differently.
    Call,
    /// `newOp` touches `cell` outside its buffer.
    Bounds,
    /// `newOp` divides by zero, or fails another requirement.
    Requirement,
    /// `newOp` and `cause` touch `cell` in different parallel iterations.
    Race,
    /// `newOp` meets `hazard`, because of `cause`.
    Lifetime,
  };

  Kind kind = Contents;
  mlir::Operation *oldOp = nullptr, *newOp = nullptr, *cause = nullptr;
  Hazard hazard = Hazard::Leak;
  std::optional<CellName> cell;
  /// Null if they are not numbers.
  mlir::TypedAttr oldValue, newValue;
  /// Whether the new value comes from memory that nothing has written.
  bool isUninitialized = false;

  Witness witness;
  /// Two arguments that the witness makes the same buffer.
  std::optional<std::pair<unsigned, unsigned>> aliased;
};

/// The conditions under which an op may move.
enum class MoveCondition : uint8_t {
  Dominance,
  Invariance,
  Speculation,
  Clobber,
  Race,
};

/// A move that breaks a condition.
struct BadMove {
  MoveCondition condition;
  /// The op at its old place and at its new one.
  mlir::Operation *oldOp, *newOp;
  /// In the old program: the access that it crossed, or the loop or branch that
  /// it left.
  mlir::Operation *other;
};

namespace outcomes {

struct Proved {
  enum Method : uint8_t { Unchanged, Motion, ValueFlow, Cases };
  Method method;
};

struct Refuted {
  Discrepancy discrepancy;
  /// Set if the programs differ by moved ops, and this move explains it.
  std::optional<BadMove> move;
};

struct Unproved {
  /// In either program; null for the function as a whole.
  mlir::Operation *op;
  /// Completes "it ...".
  llvm::StringRef reason;
  std::optional<Limit> limit = std::nullopt;
};

} // namespace outcomes

using Outcome =
    std::variant<outcomes::Proved, outcomes::Refuted, outcomes::Unproved>;

} // namespace bufx

#endif // BUFX_CHECKER_VALIDATE_OUTCOME_H
