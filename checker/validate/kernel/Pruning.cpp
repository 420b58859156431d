//===- Pruning.cpp - Dropping statements that nothing can see -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/kernel/Pruning.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

namespace {
/// Marks what the seen statements depend on. A live handle keeps the buffer's
/// stores alive.
class Liveness {
public:
  Liveness(Statement &kernel, Universe &universe);

  Statement &copyLive(const Statement &statement);

private:
  bool isSeen(const Statement &statement) const;
  void mark(Statement *statement);
  void mark(Term term);

  Universe &universe;
  DenseMap<Term, Statement *> definitions;
  DenseMap<Term, SmallVector<Statement *, 1>> stores;
  DenseSet<const Statement *> live;
  DenseSet<Term> liveTerms;
  SmallVector<Statement *> pendingStatements;
  SmallVector<Term> pendingTerms;
};
} // namespace

static bool mayRace(const Statement &statement) {
  for (Statement *outer = statement.parent; outer; outer = outer->parent)
    if (outer->isParallel || outer->kind == Statement::Start)
      return true;
  return false;
}

bool Liveness::isSeen(const Statement &statement) const {
  switch (statement.kind) {
  case Statement::Load:
  case Statement::Store: {
    const Buffer *buffer = universe.findBuffer(statement.cell.buffer);
    if (buffer && buffer->kind == Buffer::Register)
      return false;
    return !isTrue(statement.cell.isInside) || mayRace(statement) ||
           (statement.kind == Statement::Store &&
            (!buffer || buffer->isShared()));
  }
  case Statement::Require:
    return !isTrue(statement.operands[0]);
  default:
    return statement.isPinned();
  }
}

void Liveness::mark(Statement *statement) {
  if (statement && live.insert(statement).second)
    pendingStatements.push_back(statement);
}

void Liveness::mark(Term term) {
  if (term->opaque && liveTerms.insert(term).second)
    pendingTerms.push_back(term);
}

Liveness::Liveness(Statement &kernel, Universe &universe) : universe(universe) {
  mark(&kernel);
  kernel.walk([&](Statement &statement) {
    for (Term result : statement.results)
      definitions[result] = &statement;
    if (statement.kind == Statement::Store)
      stores[statement.cell.buffer].push_back(&statement);
    if (isSeen(statement))
      mark(&statement);
  });
  while (!pendingStatements.empty() || !pendingTerms.empty()) {
    if (!pendingStatements.empty()) {
      Statement *statement = pendingStatements.pop_back_val();
      mark(statement->parent);
      statement->visitTerms([&](Term &term) { mark(term); });
      continue;
    }
    Term term = pendingTerms.pop_back_val();
    for (Term operand : term->operands)
      mark(operand);
    mark(definitions.lookup(term));
    if (auto found = stores.find(term); found != stores.end())
      for (Statement *store : found->second)
        mark(store);
  }
}

Statement &Liveness::copyLive(const Statement &statement) {
  Statement &head = universe.copyHead(statement);
  for (const Statement &child : statement.body)
    if (live.contains(&child) &&
        !(child.kind == Statement::Guard && isFalse(child.operands[0])))
      head.append(copyLive(child));
  return head;
}

Statement &validate::prune(Statement &kernel, Universe &universe) {
  return Liveness(kernel, universe).copyLive(kernel);
}
