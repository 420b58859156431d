//===- Bdd.h - Binary decision diagrams -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Canonical Boolean functions. Each proof owns a manager, so proofs can run on
// several threads and stop at their own budgets, which BuDDy does not allow.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_SOLVER_BDD_H
#define BUFX_SOLVER_BDD_H

#include "solver/Budget.h"
#include "solver/Interner.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <optional>
#include <tuple>
#include <vector>

namespace bufx {

class BddManager;
using Variable = uint32_t;

/// A Boolean function. Equal functions compare equal; the default is false.
class Bdd {
public:
  Bdd() = default;
  static Bdd constant(bool value) { return {nullptr, value}; }

  bool isFalse() const { return edge == 0; }
  bool isTrue() const { return edge == 1; }
  bool isConstant() const { return edge < 2; }
  /// Identifies the function within its manager.
  uint32_t getId() const { return edge; }

  bool operator==(Bdd other) const { return edge == other.edge; }
  bool operator!=(Bdd other) const { return edge != other.edge; }
  Bdd operator~() const { return {manager, edge ^ 1}; }
  Bdd operator&(Bdd other) const { return select(other, constant(false)); }
  Bdd operator|(Bdd other) const { return select(constant(true), other); }
  Bdd operator^(Bdd other) const { return select(~other, other); }
  Bdd &operator&=(Bdd other) { return *this = *this & other; }
  Bdd &operator|=(Bdd other) { return *this = *this | other; }
  Bdd iff(Bdd other) const { return select(other, ~other); }
  bool implies(Bdd other) const { return (*this & ~other).isFalse(); }
  /// `onTrue` where this holds, and `onFalse` elsewhere.
  inline Bdd select(Bdd onTrue, Bdd onFalse) const;
  /// A function, usually simpler, that agrees with this wherever `care` holds.
  inline Bdd simplifyUnder(Bdd care) const;

  /// The top decision of a function that is not constant.
  inline Variable getVariable() const;
  inline Bdd getBranch(bool value) const;

  /// The variables that the function depends on.
  llvm::SmallVector<Variable> getSupport() const;
  /// Quantifies the chosen variables existentially.
  Bdd exists(llvm::function_ref<bool(Variable)> chosen) const;
  /// Replaces all variables at once; no answer keeps a variable.
  Bdd substitute(llvm::function_ref<std::optional<Bdd>(Variable)> map) const;

private:
  friend class BddManager;
  Bdd(BddManager *manager, uint32_t edge) : manager(manager), edge(edge) {}

  using Rebuilt = llvm::SmallDenseMap<uint32_t, uint32_t, 64>;
  template <typename Combine>
  Bdd rebuild(Rebuilt &done, Combine &combine) const;

  BddManager *manager = nullptr;
  /// A node's index times two, plus one if it is negated.
  uint32_t edge = 0;
};

class BddManager {
public:
  explicit BddManager(Budget &budget);
  BddManager(const BddManager &) = delete;

  /// A new variable is decided first, which keeps the conditions of sequential
  /// code linear in size. With a `neighbour` it goes just above that one.
  Variable addVariable(std::optional<Variable> neighbour = std::nullopt);
  Bdd get(Variable variable) { return {this, makeNode(variable, 0, 1)}; }

private:
  friend class Bdd;
  using Edge = uint32_t;

  /// Variables are ordered by `rank`; `anchor` is the one that heads the group
  /// of neighbours, and counts them in `followers`.
  struct Position {
    uint64_t rank;
    Variable anchor;
    uint32_t followers;
    uint32_t lastWalk = 0;
  };
  struct CacheLine {
    Edge f = 0, g = 0, h = 0, result = 0;
  };

  Edge makeNode(Variable variable, Edge low, Edge high);
  Edge select(Edge f, Edge g, Edge h);
  Edge expand(Edge f, Edge g, Edge h);
  Edge simplify(Edge f, Edge care);
  llvm::SmallVector<Variable> getSupport(Edge root);
  Variable variableOf(Edge f) const { return nodes[f / 2].first; }
  uint64_t rankOf(Edge f) const { return order[variableOf(f)].rank; }
  Edge branch(Edge f, bool value) const {
    return (value ? nodes[f / 2].third : nodes[f / 2].second) ^ (f & 1);
  }
  Edge branchAt(Edge f, uint64_t rank, bool value) const {
    return rankOf(f) == rank ? branch(f, value) : f;
  }
  CacheLine &cacheLine(Edge f, Edge g, Edge h);
  Edge remember(CacheLine line);

  Budget &budget;
  /// A node is its variable, its low edge and its high edge.
  Interner nodes;
  std::vector<Position> order;
  std::vector<CacheLine> cache;
  size_t numMisses = 0;
  /// For each node, the last walk that saw it. A set would take far longer.
  std::vector<uint32_t> lastWalks;
  uint32_t numWalks = 0;
};

inline BddManager::Edge BddManager::select(Edge f, Edge g, Edge h) {
  if (f < 2)
    return f ? g : h;
  if (g / 2 == f / 2)
    g = g == f;
  if (h / 2 == f / 2)
    h = h != f;
  if (g == h)
    return g;
  return g < 2 && h < 2 ? f ^ h : expand(f, g, h);
}

Bdd Bdd::select(Bdd onTrue, Bdd onFalse) const {
  if (isConstant() || onTrue == onFalse)
    return isTrue() ? onTrue : onFalse;
  return {manager, manager->select(edge, onTrue.edge, onFalse.edge)};
}

Bdd Bdd::simplifyUnder(Bdd care) const {
  if (isConstant() || care.isConstant())
    return *this;
  return {manager, manager->simplify(edge, care.edge)};
}

Variable Bdd::getVariable() const { return manager->variableOf(edge); }

Bdd Bdd::getBranch(bool value) const {
  return {manager, manager->branch(edge, value)};
}

} // namespace bufx

#endif // BUFX_SOLVER_BDD_H
