//===- PoisonUses.cpp - Where poison is a fault ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/kernel/PoisonUses.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

/// From each unknown that may be poison to its test.
static TermMap findPoisonedUnknowns(Statement &kernel, Universe &universe) {
  Poison &poison = universe.poison;
  TermMap tests;
  // A cell with an arbitrary number is no worse than fresh memory.
  if (!poison.isProper())
    return tests;
  // An opaque op may pass poison on to its results and to any cell.
  bool hasOpaque = kernel.count(Statement::Opaque) != 0;
  llvm::SmallSetVector<Term, 4> buffers;
  auto mayHoldPoison = [&](Term buffer) {
    universe.budget.spend(buffers.size());
    return hasOpaque || llvm::any_of(buffers, [&](Term other) {
             return universe.mayOverlap(buffer, other);
           });
  };
  for (size_t numKnown = SIZE_MAX; numKnown != buffers.size();) {
    numKnown = buffers.size();
    TermMap known = tests;
    kernel.walk([&](Statement &statement) {
      if (statement.kind == Statement::Store &&
          !isTrue(poison.getDefinedness(statement.operands[0], known)))
        buffers.insert(statement.cell.buffer);
      if (statement.kind == Statement::Opaque ||
          (statement.kind == Statement::Load &&
           mayHoldPoison(statement.cell.buffer)))
        for (Term result : statement.results)
          known[result] = tests[result] = poison.getTest(result);
    });
  }
  return tests;
}

/// Also removes the guards that this empties, but not the groups of ops.
static void remove(Statement &statement) {
  Statement &parent = *statement.parent;
  parent.body.remove(statement);
  if (parent.kind == Statement::Guard && parent.body.empty() &&
      !isTrue(parent.operands[0]))
    remove(parent);
}

void validate::narrowPoisonTests(Statement &kernel, Universe &universe) {
  SmallVector<Statement *> uses;
  kernel.walk([&](Statement &statement) {
    if (statement.kind == Statement::Require &&
        universe.poison.isTest(statement.operands[0]))
      uses.push_back(&statement);
  });
  if (uses.empty())
    return;
  TermMap known = findPoisonedUnknowns(kernel, universe);
  for (Statement *use : uses) {
    Term &condition = use->operands[0];
    condition = universe.poison.getDefinedness(condition->operands[0], known);
    if (isTrue(condition))
      remove(*use);
  }
}
