//===- Constraints.cpp - A conjunction kept in factors --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "solver/Constraints.h"

#include "llvm/ADT/DenseSet.h"

using namespace bufx;

/// The nearest factors are so many, or as many as so many steps multiply.
static constexpr unsigned nearestFactors = 8, nearestSteps = 4000;

/// This many factors are multiplied one by one, and the rest in batches.
static constexpr size_t maxSingleFactors = 32;

/// By halves, as each step of a long chain would rebuild all before it.
static Bdd multiply(llvm::ArrayRef<Bdd> factors) {
  if (factors.size() <= 1)
    return factors.empty() ? Bdd::constant(true) : factors.front();
  size_t half = factors.size() / 2;
  Bdd first = multiply(factors.take_front(half));
  return first & multiply(factors.drop_front(half));
}

Constraints::Keys Constraints::getKeys(Bdd condition) const {
  llvm::SmallSetVector<Term, 8> unknowns;
  Keys keys;
  for (Variable variable : condition.getSupport()) {
    keys.push_back(variable);
    if (linkAtoms)
      for (Term unknown : formulas.getInfo(variable).unknowns)
        if (unknowns.insert(unknown))
          keys.push_back(uint64_t(1) << 32 | unknown->id);
  }
  return keys;
}

void Constraints::add(Bdd condition) {
  if (condition.isTrue() || isContradictory())
    return;
  if (condition.isFalse())
    firstFalse = active.size();
  factors.push_front({condition, getSnapshot(), getKeys(condition)});
  for (uint64_t key : factors.front().keys)
    mentions[key].push_back(active.size());
  active.push_back(&factors.front());
}

void Constraints::truncate(size_t size) {
  for (; active.size() > size; active.pop_back())
    for (uint64_t key : active.back()->keys)
      mentions[key].pop_back();
  if (firstFalse >= size)
    firstFalse = SIZE_MAX;
}

void Constraints::visitConnected(Bdd condition, size_t first, size_t end,
                                 llvm::ArrayRef<Bdd> related,
                                 llvm::function_ref<bool(Bdd)> visit) const {
  if (end <= first)
    return;
  // Each cursor walks the factors of one key from the newest back. They take
  // turns, so that a key with many factors cannot crowd out the others.
  llvm::SmallVector<llvm::ArrayRef<uint32_t>, 32> cursors;
  llvm::SmallDenseSet<uint64_t, 16> seenKeys;
  llvm::SmallDenseSet<uint32_t, 16> seenFactors;
  auto follow = [&](llvm::ArrayRef<uint64_t> keys) {
    for (uint64_t key : keys)
      if (auto found = mentions.find(key);
          found != mentions.end() && seenKeys.insert(key).second)
        cursors.emplace_back(found->second.begin(),
                             llvm::lower_bound(found->second, end));
  };
  follow(getKeys(condition));
  for (Bdd other : related)
    follow(getKeys(other));
  for (size_t next = 0; next < cursors.size(); ++next) {
    formulas.getBudget().spend();
    llvm::ArrayRef<uint32_t> cursor = cursors[next];
    if (cursor.empty() || cursor.back() < first)
      continue;
    if (seenFactors.insert(cursor.back()).second) {
      const Factor *factor = active[cursor.back()];
      if (!visit(factor->condition))
        return;
      follow(factor->keys);
    }
    cursors.push_back(cursor.drop_back());
  }
}

Bdd Constraints::conjoin(Bdd condition, size_t first,
                         llvm::ArrayRef<Bdd> related) const {
  if (condition.isFalse() || isContradictory())
    return {};
  if (first >= active.size())
    return condition;
  llvm::SmallVector<Bdd> batch;
  size_t numDone = 0;
  visitConnected(condition, first, active.size(), related, [&](Bdd factor) {
    batch.push_back(factor);
    if (numDone >= maxSingleFactors && batch.size() < numDone)
      return true;
    numDone += batch.size();
    condition &= multiply(batch);
    batch.clear();
    return !condition.isFalse();
  });
  return condition & multiply(batch);
}

Bdd Constraints::addNearest(Bdd product, llvm::ArrayRef<Bdd> conditions,
                            size_t end, unsigned maxFactors) const {
  Budget &budget = formulas.getBudget();
  uint64_t start = budget.getSpent();
  visitConnected({}, 0, end, conditions, [&](Bdd factor) {
    product &= factor;
    return !product.isFalse() && --maxFactors != 0 &&
           budget.getSpent() - start < nearestSteps;
  });
  return product;
}

Bdd Constraints::conjoinNearest(Bdd condition) const {
  if (condition.isFalse() || isContradictory())
    return {};
  return addNearest(condition, condition, active.size(), 2 * nearestFactors);
}

Bdd Constraints::conjoinAll(Bdd condition, const Factor *snapshot) {
  llvm::SmallVector<Bdd> factors;
  for (; snapshot; snapshot = snapshot->previous)
    factors.push_back(snapshot->condition);
  return condition & multiply(factors);
}

Bdd Constraints::getConsequences(llvm::ArrayRef<Bdd> conditions,
                                 size_t count) const {
  Bdd known =
      addNearest(Bdd::constant(true), conditions, count, nearestFactors);
  if (known.isConstant())
    return known;
  llvm::SmallDenseSet<Variable, 32> kept;
  for (Bdd condition : conditions)
    kept.insert_range(condition.getSupport());
  return known.exists([&](Variable other) { return !kept.contains(other); });
}
