//===- Accesses.h - A kernel as affine reads and writes -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What is not affine becomes an unknown function of data. A buffer with such a
// subscript is one cell that holds all its contents. A store under such a guard
// chooses between the new value and the old. Calls, and checks that depend on
// data, each update a cell of their own, so their order is a value too.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_FLOW_ACCESSES_H
#define BUFX_CHECKER_VALIDATE_FLOW_ACCESSES_H

#include "checker/validate/kernel/Universe.h"
#include "solver/Relations.h"

namespace bufx::validate {

/// Cells that are named by tuples.
struct Array {
  enum Kind : uint8_t {
    /// A buffer, cell by cell.
    Cells,
    /// One cell for a whole buffer, or for all that may overlap.
    Whole,
    Calls,
    Checks,
  };

  Kind kind;
  /// Null unless it stands for just one buffer.
  const Buffer *buffer = nullptr;

  /// Whether both kernels have it, and what it holds at the end matters.
  bool isShared() const { return !buffer || buffer->isShared(); }
  bool startsUndefined() const { return buffer && !buffer->isInput(); }
};

/// The iterations of one place in a kernel.
struct Scope {
  llvm::SmallVector<Term, 4> counters;
  llvm::SmallVector<unsigned, 4> loops;
  /// The depths of the parallel loops.
  llvm::SmallVector<unsigned, 1> parallel;
  Relation domain;
};

/// The pairs of iterations in which one statement runs before another, given
/// their scopes and their places in the text.
Relation getEarlier(const Scope &first, unsigned firstOrder,
                    const Scope &second, unsigned secondOrder);

struct Access {
  mlir::Operation *op;
  const Scope *scope;
  const Array *array;
  /// From iterations to cells. A local buffer's tuples begin with the iteration
  /// that allocated it.
  Relation cells;
  unsigned order;
  bool isWrite;
  /// Whether the program touches just these cells in just these iterations.
  bool isExact;
  /// What a write stores, or the unknown that a read defines.
  Term value;
  /// The start of the transfer that it is a part of, or null.
  const Statement *transfer = nullptr;
};

/// A start, a wait, a free or the end of a scope.
struct Milestone {
  Statement *statement;
  const Scope *scope;
  unsigned order;
  /// False if it also depends on data whether it runs.
  bool isCertain;
  /// How many loops are around the allocation of its tag, or of what it frees.
  unsigned allocationDepth;
  /// From iterations to cells, if it has a tag and that is affine.
  Relation tag;
};

/// An affine condition that must hold in each iteration.
struct Check {
  const Statement *statement;
  const Scope *scope;
  Term condition;
};

/// Whether to keep orders that do not matter. Each way proves other pairs.
enum class Ordering : uint8_t {
  Kept,
  /// Affine checks under a guard on data have a cell for each place that they
  /// may fail at, and a copy of a buffer that is one cell is one assignment.
  Dropped,
};

/// How the buffers of the kernels under comparison are modelled.
class Arrays {
public:
  /// Rewrites the kernels' terms. Throws `Unsupported`.
  Arrays(llvm::ArrayRef<Statement *> kernels, Universe &universe,
         Ordering ordering = Ordering::Kept);

  /// Null if nothing writes the buffer.
  const Array *get(const Buffer &buffer) const {
    return arrays.lookup(&buffer);
  }
  /// The value of a cell of a buffer that nothing writes.
  Term getContents(const Cell &cell);
  /// The buffer whose cell, by subscripts, a term is the value of; or null.
  const Buffer *findContents(Term term) const {
    return contents.lookup(term->function);
  }

  /// The checks on the cells of a buffer, by their subscripts.
  const Array &getChecks(const Buffer &buffer) {
    return cellChecks.try_emplace(&buffer, checks).first->second;
  }

  const Array calls = {Array::Calls}, checks = {Array::Checks};
  const Ordering ordering;

private:
  Universe &universe;
  std::deque<Array> storage;
  std::map<const Buffer *, Array> cellChecks;
  llvm::DenseMap<const Buffer *, Array *> arrays;
  llvm::DenseMap<const TermFunction *, const Buffer *> contents;
};

struct Accesses {
  std::deque<Scope> scopes;
  /// In the order of the text.
  std::deque<Access> accesses;
  std::vector<Check> checks;
  std::vector<Milestone> milestones;
  unsigned nextOrder = 0;
  /// Whether it depends on data if a check fails, so that `checks` lacks it.
  bool hasChecksOnData = false;
  /// The same for promises, which proofs leave to the caveats.
  bool hasPromisesOnData = false;
  /// Whether `Ordering::Dropped` made a difference.
  bool hasDroppedOrder = false;
};

/// Throws `Unsupported`.
void collectAccesses(Statement &kernel, Arrays &arrays, Universe &universe,
                     Polyhedra &polyhedra, Accesses &result);

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_FLOW_ACCESSES_H
