//===- Kernel.h - A function as loops, guards and accesses ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The one access model of validation. Calls are inlined, views are resolved,
// copies and linalg ops are loops, and carried values live in registers. Pure
// ops are terms, which have no place, so moving them changes nothing here.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_KERNEL_KERNEL_H
#define BUFX_CHECKER_VALIDATE_KERNEL_KERNEL_H

#include "solver/Expressions.h"

#include "mlir/IR/Operation.h"
#include "llvm/ADT/simple_ilist.h"

namespace bufx::validate {

/// One element of a buffer.
struct Cell {
  /// A buffer's handle, or any term that gives one.
  Term buffer = nullptr;
  mlir::Type type;
  Term position = nullptr;
  /// Its subscripts in the whole buffer, if the views kept them apart.
  std::optional<llvm::SmallVector<Term, 3>> subscripts;
  /// Touching the cell is a fault unless this holds.
  Term isInside = nullptr;
};

struct Statement : llvm::ilist_node<Statement> {
  enum Kind : uint8_t {
    /// Counts its result up from `getFirst` while `scale * it < limit`.
    Loop,
    /// Runs its body if its operand holds.
    Guard,
    /// Faults unless its operand holds.
    Require,
    Load,
    Store,
    /// Gives the handle of a new buffer.
    Allocate,
    Free,
    /// Stack buffers end with the scope that they were made in.
    EnterScope,
    LeaveScope,
    /// Tells the outside world its operands, and gets its results from there.
    Call,
    /// Shows a called function one cell, and gets the cell's next value.
    Exchange,
    /// Its body is a transfer, which is in flight until a wait on its cell.
    Start,
    Wait,
    /// Hands the caller a memref: a buffer, and the shift, the offset and the
    /// strides of its cells there. Their contents are stored separately.
    Return,
    /// An op, region or block of which only the text is known.
    Opaque,
  };

  Kind kind = Guard;
  bool isParallel = false;
  /// Whether a called function may just as well not do it: write a cell, or see
  /// that buffers overlap; or whether a requirement is only a promise. Proofs
  /// allow for it, and counterexamples do without.
  bool isOptional = false;
  mlir::Operation *op = nullptr;
  /// What a `Call` or an `Opaque` does, how an `Allocate` is aligned, which
  /// result a `Return` gives, or the number of an open loop and its test.
  mlir::Attribute signature;
  Cell cell;
  llvm::SmallVector<Term, 1> operands;
  /// The unknowns that it defines.
  llvm::SmallVector<Term, 1> results;
  Statement *parent = nullptr;
  llvm::simple_ilist<Statement> body;

  bool isAccess() const { return kind == Load || kind == Store; }
  /// Whether it is a claim that nothing checks when the program runs.
  bool isPromise() const { return kind == Require && isOptional; }
  /// Whether it has effects beyond cells, so that it may neither move nor go.
  bool isPinned() const { return kind >= Call; }
  /// Whether it is a loop that only its test ends. Its limit is a function that
  /// nothing evaluates, and all after the test is in a guard that leaves out
  /// the last iteration. Proofs hold for every limit.
  bool isOpenLoop() const { return kind == Loop && signature; }
  /// Whether it is the test of such a loop. As a call it may not return, and
  /// must be told the same in both kernels, which then agree on the limit.
  bool isLoopTest() const {
    return kind == Call && signature == parent->signature;
  }
  Term getCounter() const { return results[0]; }
  Term getFirst() const { return operands[0]; }
  Term getScale() const { return operands[1]; }
  Term getLimit() const { return operands[2]; }
  /// What must hold for it not to fault; null if it cannot.
  Term getRequirement() const {
    return kind == Require ? operands[0] : cell.isInside;
  }

  void append(Statement &child) {
    child.parent = this;
    body.push_back(child);
  }
  void insertBefore(Statement &next) {
    parent = next.parent;
    parent->body.insert(next.getIterator(), *this);
  }
  /// Moves the body of `other` to the end of its own.
  void takeBody(Statement &other);
  bool contains(const Statement &other) const;
  /// How many of this kind it is or contains.
  unsigned count(Kind wanted) const;
  /// Visits it and all that it contains, in order.
  void walk(llvm::function_ref<void(Statement &)> visit);
  /// Visits the terms that it uses itself.
  void visitTerms(llvm::function_ref<void(Term &)> visit);
};

/// The condition under which the body of a loop or guard runs. A loop's counter
/// must also be in its own range.
Term getBodyCondition(const Statement &statement, Expressions &terms);

/// The conditions of the loops and guards around `statement` and below `outer`.
Term getContext(const Statement &statement, const Statement *outer,
                Expressions &terms);

/// An upper bound on how many statements a run executes, if one is plain.
std::optional<Integer> estimateSteps(const Statement &statement,
                                     Expressions &terms);

/// Thrown where a function cannot be modelled.
struct Unsupported {
  mlir::Operation *op;
  /// Completes "it ...".
  llvm::StringLiteral reason;
};

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_KERNEL_KERNEL_H
