//===- Forwarding.cpp - Dropping loads whose values are at hand -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/kernel/Forwarding.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

namespace {
class Forwarder {
public:
  /// Earlier accesses whose cells still hold their values.
  using Available = SmallVector<const Statement *>;

  Forwarder(Universe &universe, bool forwardsStores)
      : universe(universe), terms(universe.terms),
        forwardsStores(forwardsStores) {}

  void visitBody(Statement &parent, Available available);

  bool hasChanged = false;

private:
  bool forward(Statement &load, const Available &available);
  bool mayOverlap(const Cell &a, const Cell &b);
  void forgetOverwritten(Statement &root, Available &available);

  Universe &universe;
  Expressions &terms;
  bool forwardsStores;
  TermMap replacements;
};
} // namespace

bool Forwarder::forward(Statement &load, const Available &available) {
  auto getKey = [](const Cell &cell) {
    return std::tie(cell.buffer, cell.type, cell.position, cell.isInside);
  };
  universe.budget.spend(available.size());
  for (const Statement *earlier : available) {
    if (getKey(earlier->cell) != getKey(load.cell))
      continue;
    replacements[load.results[0]] = earlier->kind == Statement::Load
                                        ? earlier->results[0]
                                        : earlier->operands[0];
    return hasChanged = true;
  }
  return false;
}

bool Forwarder::mayOverlap(const Cell &a, const Cell &b) {
  if (a.buffer == b.buffer && universe.findBuffer(a.buffer) && a.type == b.type)
    return !isFalse(terms.equal(a.position, b.position));
  return universe.mayOverlap(a.buffer, b.buffer);
}

/// Whether cells may change in it, or next to it, by other means than stores.
static bool isBarrier(const Statement &statement) {
  return statement.kind == Statement::Opaque ||
         statement.kind == Statement::Start ||
         statement.kind == Statement::Wait;
}

void Forwarder::forgetOverwritten(Statement &root, Available &available) {
  root.walk([&](Statement &statement) {
    universe.budget.spend(available.size());
    if (isBarrier(statement))
      available.clear();
    if (statement.kind == Statement::Store)
      llvm::erase_if(available, [&](const Statement *earlier) {
        return mayOverlap(earlier->cell, statement.cell);
      });
  });
}

void Forwarder::visitBody(Statement &parent, Available available) {
  for (Statement &statement : llvm::make_early_inc_range(parent.body)) {
    statement.visitTerms(
        [&](Term &term) { term = universe.rewrite(term, replacements); });
    if (statement.kind == Statement::Load && forward(statement, available)) {
      parent.body.remove(statement);
      continue;
    }
    // Another body may run again, after its own stores.
    if (statement.kind == Statement::Guard)
      visitBody(statement, available);
    forgetOverwritten(statement, available);
    if (statement.kind != Statement::Guard && !statement.body.empty())
      visitBody(statement, available);
    if (statement.kind == Statement::Load ||
        (statement.kind == Statement::Store && forwardsStores &&
         !statement.isOptional))
      available.push_back(&statement);
  }
}

bool validate::forwardLoads(Statement &kernel, Universe &universe) {
  // An opaque op may start a task, and only the loads show a race with it.
  Forwarder forwarder(universe,
                      /*forwardsStores=*/kernel.count(Statement::Opaque) == 0);
  forwarder.visitBody(kernel, {});
  return forwarder.hasChanged;
}
