//===- Bdd.cpp - Binary decision diagrams ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "solver/Bdd.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"

using namespace bufx;

/// Marks the cache lines of `simplify`, as no edge is this large.
static constexpr uint32_t simplifyKey = ~0U;
static constexpr size_t maxCacheLines = 1 << 20;

BddManager::BddManager(Budget &budget) : budget(budget), cache(64) {
  // The one leaf is false, and has a variable of its own below all others.
  nodes.push_back({0, 0, 0});
  order.push_back({0, 0, 0});
}

Variable BddManager::addVariable(std::optional<Variable> neighbour) {
  Variable variable = order.size();
  Variable anchor = neighbour ? order[*neighbour].anchor : variable;
  uint32_t place = neighbour ? ++order[anchor].followers : 0;
  order.push_back({uint64_t(anchor) << 32 | place, anchor, 0});
  return variable;
}

BddManager::Edge BddManager::makeNode(Variable variable, Edge low, Edge high) {
  if (low == high)
    return low;
  // A low edge is never negated, which makes negation canonical.
  Edge negated = low & 1;
  low ^= negated;
  high ^= negated;
  auto [entry, isNew] = unique.try_emplace(
      {variable, uint64_t(low) << 32 | high}, nodes.size() * 2);
  if (isNew) {
    nodes.push_back({variable, low, high});
    if (nodes.size() > cache.size() && cache.size() < maxCacheLines)
      cache.assign(cache.size() * 4, {});
  }
  return entry->second ^ negated;
}

BddManager::CacheLine &BddManager::cacheLine(Edge f, Edge g, Edge h) {
  uint64_t hash =
      f * 0x9e3779b97f4a7c15 + g * 0xc2b2ae3d27d4eb4f + h * 0x165667b19e3779f9;
  return cache[(hash >> 32) & (cache.size() - 1)];
}

BddManager::Edge BddManager::select(Edge f, Edge g, Edge h) {
  if (f < 2)
    return f ? g : h;
  if (g / 2 == f / 2)
    g = g == f;
  if (h / 2 == f / 2)
    h = h != f;
  if (g == h)
    return g;
  if (g < 2 && h < 2)
    return f ^ h;
  if (const CacheLine &line = cacheLine(f, g, h);
      line.f == f && line.g == g && line.h == h)
    return line.result;

  budget.spend(2);
  Edge top = rankOf(g) > rankOf(f) ? g : f;
  top = rankOf(h) > rankOf(top) ? h : top;
  uint64_t rank = rankOf(top);
  auto descend = [&](bool value) {
    return select(branchAt(f, rank, value), branchAt(g, rank, value),
                  branchAt(h, rank, value));
  };
  Edge low = descend(false);
  Edge high = descend(true);
  Edge result = makeNode(nodes[top / 2].variable, low, high);
  cacheLine(f, g, h) = {f, g, h, result};
  return result;
}

// The restrict operator of Coudert and Madre.
BddManager::Edge BddManager::simplify(Edge f, Edge care) {
  if (f < 2 || care < 2)
    return f;
  if (f / 2 == care / 2)
    return f == care;
  if (const CacheLine &line = cacheLine(f, care, simplifyKey);
      line.f == f && line.g == care && line.h == simplifyKey)
    return line.result;

  budget.spend(2);
  Edge result;
  uint64_t rank = rankOf(f);
  if (rankOf(care) > rank) {
    result = simplify(f, select(branch(care, false), 1, branch(care, true)));
  } else {
    Edge lowCare = branchAt(care, rank, false);
    Edge highCare = branchAt(care, rank, true);
    Edge low = lowCare ? simplify(branch(f, false), lowCare) : 0;
    Edge high = highCare ? simplify(branch(f, true), highCare) : low;
    result = makeNode(nodes[f / 2].variable, lowCare ? low : high, high);
  }
  cacheLine(f, care, simplifyKey) = {f, care, simplifyKey, result};
  return result;
}

Variable Bdd::getVariable() const { return manager->nodes[edge / 2].variable; }

Bdd Bdd::getBranch(bool value) const {
  return {manager, manager->branch(edge, value)};
}

llvm::SmallVector<Variable> Bdd::getSupport() const {
  llvm::SmallSetVector<Variable, 8> support;
  llvm::SmallDenseSet<uint32_t, 16> seen;
  llvm::SmallVector<Bdd> pending = {*this};
  while (!pending.empty()) {
    Bdd f = pending.pop_back_val();
    if (f.isConstant() || !seen.insert(f.edge / 2).second)
      continue;
    manager->budget.spend();
    support.insert(f.getVariable());
    pending.append({f.getBranch(false), f.getBranch(true)});
  }
  return {support.begin(), support.end()};
}

template <typename Combine>
Bdd Bdd::rebuild(llvm::DenseMap<uint32_t, Bdd> &done, Combine &combine) const {
  if (isConstant())
    return *this;
  if (auto found = done.find(edge); found != done.end())
    return found->second;
  manager->budget.spend();
  Bdd low = getBranch(false).rebuild(done, combine);
  Bdd high = getBranch(true).rebuild(done, combine);
  Bdd result = combine(getVariable(), low, high);
  return done[edge] = result;
}

Bdd Bdd::exists(llvm::function_ref<bool(Variable)> chosen) const {
  auto combine = [&](Variable variable, Bdd low, Bdd high) -> Bdd {
    if (chosen(variable))
      return low | high;
    return {manager, manager->makeNode(variable, low.edge, high.edge)};
  };
  llvm::DenseMap<uint32_t, Bdd> done;
  return rebuild(done, combine);
}

Bdd Bdd::substitute(
    llvm::function_ref<std::optional<Bdd>(Variable)> map) const {
  auto combine = [&](Variable variable, Bdd low, Bdd high) {
    std::optional<Bdd> replacement = map(variable);
    return (replacement ? *replacement : manager->get(variable))
        .select(high, low);
  };
  llvm::DenseMap<uint32_t, Bdd> done;
  return rebuild(done, combine);
}
