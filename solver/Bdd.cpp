//===- Bdd.cpp - Binary decision diagrams ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "solver/Bdd.h"

using namespace bufx;

/// Marks the cache lines of `simplify`, as no edge is this large.
static constexpr uint32_t simplifyKey = ~0U;
/// The cache outgrows the first size only for diagrams that are hard, not just
/// long: those that take many operations for each variable.
static constexpr size_t nearCacheLines = 1 << 12, maxCacheLines = 1 << 20;
static constexpr size_t easyMissesPerVariable = 32;

BddManager::BddManager(Budget &budget) : budget(budget), cache(256) {
  // The one leaf is false, and has a variable of its own below all others.
  order.reserve(32);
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
  return 2 * nodes.intern({variable, low, high}) ^ negated;
}

BddManager::CacheLine &BddManager::cacheLine(Edge f, Edge g, Edge h) {
  uint64_t hash = f * 0x9e3779b97f4a7c15U + g * 0xc2b2ae3d27d4eb4fU +
                  h * 0x165667b19e3779f9U;
  return cache[(hash >> 32) & (cache.size() - 1)];
}

BddManager::Edge BddManager::remember(CacheLine line) {
  bool isHard = ++numMisses > easyMissesPerVariable * order.size();
  if (nodes.size() > cache.size() &&
      cache.size() < (isHard ? maxCacheLines : nearCacheLines))
    cache.assign(cache.size() * 4, {});
  cacheLine(line.f, line.g, line.h) = line;
  return line.result;
}

/// The part of `select` that has to look at nodes.
BddManager::Edge BddManager::expand(Edge f, Edge g, Edge h) {
  // Spellings that differ only by negations share one line.
  if (f & 1) {
    f ^= 1;
    std::swap(g, h);
  }
  Edge negated = h & 1;
  g ^= negated;
  h ^= negated;
  if (const CacheLine &line = cacheLine(f, g, h);
      line.f == f && line.g == g && line.h == h)
    return line.result ^ negated;

  budget.spend(2);
  uint64_t fRank = rankOf(f), gRank = rankOf(g), hRank = rankOf(h);
  uint64_t rank = std::max({fRank, gRank, hRank});
  auto descend = [&](bool value) {
    return select(fRank == rank ? branch(f, value) : f,
                  gRank == rank ? branch(g, value) : g,
                  hRank == rank ? branch(h, value) : h);
  };
  Edge low = descend(false);
  Edge high = descend(true);
  Edge top = fRank == rank ? f : gRank == rank ? g : h;
  return remember({f, g, h, makeNode(variableOf(top), low, high)}) ^ negated;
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
    result = makeNode(variableOf(f), lowCare ? low : high, high);
  }
  return remember({f, care, simplifyKey, result});
}

llvm::SmallVector<Variable> BddManager::getSupport(Edge root) {
  ++numWalks;
  lastWalks.resize(nodes.size());
  auto isNew = [&](uint32_t &lastWalk) {
    return std::exchange(lastWalk, numWalks) != numWalks;
  };
  llvm::SmallVector<Variable> support;
  llvm::SmallVector<Edge, 32> pending = {root};
  while (!pending.empty()) {
    Edge f = pending.pop_back_val();
    if (f < 2 || !isNew(lastWalks[f / 2]))
      continue;
    budget.spend();
    if (isNew(order[variableOf(f)].lastWalk))
      support.push_back(variableOf(f));
    pending.push_back(branch(f, false));
    pending.push_back(branch(f, true));
  }
  return support;
}

llvm::SmallVector<Variable> Bdd::getSupport() const {
  return isConstant() ? llvm::SmallVector<Variable>()
                      : manager->getSupport(edge);
}

template <typename Combine>
Bdd Bdd::rebuild(Rebuilt &done, Combine &combine) const {
  if (isConstant())
    return *this;
  if (auto found = done.find(edge); found != done.end())
    return {manager, found->second};
  manager->budget.spend();
  Bdd low = getBranch(false).rebuild(done, combine);
  Bdd high = getBranch(true).rebuild(done, combine);
  Bdd result = combine(getVariable(), low, high);
  done[edge] = result.edge;
  return result;
}

Bdd Bdd::exists(llvm::function_ref<bool(Variable)> chosen) const {
  if (isConstant())
    return *this;
  auto combine = [&](Variable variable, Bdd low, Bdd high) -> Bdd {
    if (chosen(variable))
      return low | high;
    return {manager, manager->makeNode(variable, low.edge, high.edge)};
  };
  Rebuilt done;
  return rebuild(done, combine);
}

Bdd Bdd::substitute(
    llvm::function_ref<std::optional<Bdd>(Variable)> map) const {
  if (isConstant())
    return *this;
  auto combine = [&](Variable variable, Bdd low, Bdd high) {
    std::optional<Bdd> replacement = map(variable);
    return (replacement ? *replacement : manager->get(variable))
        .select(high, low);
  };
  Rebuilt done;
  return rebuild(done, combine);
}
