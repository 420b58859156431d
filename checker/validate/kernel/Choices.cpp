//===- Choices.cpp - Stores of values from chosen buffers -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/kernel/Choices.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

static constexpr unsigned maxSplits = 3;

namespace {
class Splitter {
public:
  explicit Splitter(Universe &universe)
      : universe(universe), terms(universe.terms) {}

  void noteLoad(const Statement &load);
  /// False if it leaves the store as it is.
  bool split(Statement &store, unsigned depth);

private:
  /// The condition of a choice between loads in the term, or null.
  Term findChoice(Term value);
  void assume(Statement &store, Term condition, bool holds, unsigned depth);

  Universe &universe;
  Expressions &terms;
  /// The condition of the guard right around each load that has one.
  TermMap guards;
};
} // namespace

void Splitter::noteLoad(const Statement &load) {
  if (load.parent->kind == Statement::Guard)
    guards[load.results[0]] = load.parent->operands[0];
}

Term Splitter::findChoice(Term value) {
  llvm::SmallSetVector<Term, 8> parts;
  parts.insert(value);
  for (size_t next = 0; next < parts.size(); ++next) {
    universe.budget.spend();
    ArrayRef<Term> operands = parts[next]->operands;
    if (getConnective(parts[next]) == Connective::Select &&
        guards.lookup(operands[1]) == operands[0] &&
        (guards.contains(operands[2]) ||
         getConnective(operands[2]) == Connective::Select) &&
        terms.isAffine(operands[0]) && !universe.poison.mayReach(operands[0]))
      return operands[0];
    parts.insert_range(operands);
  }
  return nullptr;
}

void Splitter::assume(Statement &store, Term condition, bool holds,
                      unsigned depth) {
  TermMap known = {{condition, terms.flag(holds)}};
  store.operands[0] = universe.rewrite(store.operands[0], known);
  split(store, depth + 1);
}

bool Splitter::split(Statement &store, unsigned depth) {
  Term condition = depth < maxSplits ? findChoice(store.operands[0]) : nullptr;
  if (!condition)
    return false;
  Term opposite = terms.invert(condition);
  for (Statement *around = store.parent; around; around = around->parent) {
    if (around->kind == Statement::Guard &&
        llvm::is_contained({condition, opposite}, around->operands[0])) {
      assume(store, condition, around->operands[0] == condition, depth);
      return true;
    }
  }
  for (Term way : {condition, opposite})
    assume(universe.copyUnderGuard(store, way), condition, way == condition,
           depth);
  store.parent->body.remove(store);
  return true;
}

bool validate::splitChosenStores(Statement &kernel, Universe &universe) {
  Splitter splitter(universe);
  SmallVector<Statement *> stores;
  kernel.walk([&](Statement &statement) {
    if (statement.kind == Statement::Load)
      splitter.noteLoad(statement);
    if (statement.kind == Statement::Store)
      stores.push_back(&statement);
  });
  bool hasSplit = false;
  for (Statement *store : stores)
    hasSplit |= splitter.split(*store, 0);
  return hasSplit;
}
