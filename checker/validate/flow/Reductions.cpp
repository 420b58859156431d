//===- Reductions.cpp - Matching sums in any order ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/flow/Reductions.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

static constexpr size_t maxParts = 64;
static constexpr unsigned maxRounds = 32;

/// Adds `part` to `whole`, unless they overlap.
static bool addDisjoint(Relation &whole, const Relation &part) {
  if (whole && !(whole & part).isEmpty())
    return false;
  whole = whole | part;
  return true;
}

namespace {
/// One operand of a partial sum, in some of its iterations.
struct Operand {
  size_t user;
  Site site;
  /// From the user's iterations to the site's.
  Relation iterations;
};

struct Addend : Operand {
  /// From the root's iterations to those of the user.
  Relation occurrences;
  /// What it reads, and which cells of that in each iteration of the user.
  SmallVector<const void *> shape;
  Relation cells;
};

/// The addends of one site.
class Bag {
public:
  Bag(FlowGraph &graph, const ScalarFunction &function, Universe &universe,
      Polyhedra &polyhedra)
      : graph(graph), function(function), terms(universe.terms),
        polyhedra(polyhedra) {}

  /// False unless each occurrence of an addend is listed exactly once.
  bool collect(const Site &root, const Relation &iterations);

  SmallVector<Addend, 2> addends;

private:
  bool isSum(const Site &site) const {
    return site.term && site.term->function == &function;
  }
  size_t getPartialSum(const Site &site);
  bool addOperands(size_t user, Term term);
  bool guessTree(const Relation &start);
  bool isTree(const Relation &start) const;
  void describe(const Site &site, Term term, Addend &addend);

  FlowGraph &graph;
  const ScalarFunction &function;
  Expressions &terms;
  Polyhedra &polyhedra;
  /// The root comes first.
  SmallVector<Site> partialSums;
  /// For each of those, from the root's iterations to its own below them.
  SmallVector<Relation> tree;
  SmallVector<Operand> operands;
};
} // namespace

size_t Bag::getPartialSum(const Site &site) {
  auto *found = llvm::find_if(partialSums, [&](const Site &other) {
    return other.access == site.access && other.term == site.term;
  });
  if (found != partialSums.end())
    return found - partialSums.begin();
  partialSums.push_back(site);
  return partialSums.size() - 1;
}

bool Bag::addOperands(size_t user, Term term) {
  Site site = partialSums[user];
  if (operands.size() > maxParts)
    return false;
  if (term->function == &function)
    return addOperands(user, term->operands[0]) &&
           addOperands(user, term->operands[1]);
  unsigned depth = site.access->scope->counters.size();
  const Access *read = graph.findRead(term);
  if (!read) {
    operands.push_back(
        {user, {site.access, site.array, term}, polyhedra.getIdentity(depth)});
    return true;
  }
  // Origins may be too many, and counting needs them exact.
  Relation covered;
  for (const Source &origin : graph.getOrigins(*read)) {
    if (!origin.iterations.isFunction() ||
        !addDisjoint(covered, origin.iterations.getDomain()))
      return false;
    operands.push_back(
        {user, getSite(origin), origin.iterations.padInputs(depth)});
    if (isSum(operands.back().site))
      getPartialSum(operands.back().site);
  }
  return true;
}

bool Bag::guessTree(const Relation &start) {
  const Access &root = *partialSums[0].access;
  tree.resize(partialSums.size());
  tree[0] = start;
  for (unsigned round = 0; round < maxRounds; ++round) {
    bool hasGrown = false;
    for (const Operand &operand : operands) {
      if (!isSum(operand.site) || !tree[operand.user])
        continue;
      Relation reached = tree[operand.user].then(operand.iterations);
      size_t index = getPartialSum(operand.site);
      Relation &known = tree[index];
      if (reached.isSubsetOf(known))
        continue;
      hasGrown = true;
      if (!known) {
        known = reached;
        continue;
      }
      const Access &sum = *operand.site.access;
      known =
          (known | reached).getAffineHull().restrictDomain(start.getDomain()) &
          getEarlier(*sum.scope, sum.order, *root.scope, root.order).invert();
      if (index == 0)
        known = known | start;
    }
    if (!hasGrown)
      return true;
  }
  return false;
}

/// A guess is the true tree if all but the root have exactly one user in it,
/// since users come later and so lead up to the root.
bool Bag::isTree(const Relation &start) const {
  for (auto [index, site] : llvm::enumerate(partialSums)) {
    Relation used = index == 0 ? start : Relation();
    for (const Operand &operand : operands) {
      const Relation &users = tree[operand.user];
      if (operand.site.access != site.access ||
          operand.site.term != site.term || !users)
        continue;
      if (!operand.iterations.restrictDomain(users.getRange())
               .invert()
               .isFunction() ||
          !addDisjoint(used, users.then(operand.iterations)))
        return false;
    }
    if (!tree[index].isSubsetOf(used))
      return false;
  }
  return true;
}

void Bag::describe(const Site &site, Term term, Addend &addend) {
  ArrayRef<Term> counters = site.access->scope->counters;
  if (const Access *read = graph.findRead(term)) {
    addend.shape.push_back(read->array->isShared() ? read->array : nullptr);
    addend.cells =
        addend.cells.appendOutputs(read->cells.padInputs(counters.size()));
  } else if (terms.isAffine(term) &&
             (term->kind != TermNode::Call || isAffineOperation(term))) {
    addend.cells =
        addend.cells.appendOutputs(polyhedra.getFunction(counters, term));
  } else if (addend.shape.size() < maxParts) {
    addend.shape.push_back(term->function);
    for (Term operand : term->operands)
      describe(site, operand, addend);
  }
}

bool Bag::collect(const Site &root, const Relation &iterations) {
  Relation start = polyhedra.getIdentity(iterations.getNumInputs())
                       .restrictDomain(iterations);
  if (isSum(root)) {
    partialSums.push_back(root);
    for (size_t next = 0; next < partialSums.size(); ++next)
      if (!addOperands(next, partialSums[next].term))
        return false;
    if (!guessTree(start) || !isTree(start))
      return false;
  } else {
    tree.push_back(start);
    operands.push_back({0, root, start});
  }

  for (const Operand &operand : operands) {
    const Site &site = operand.site;
    if (isSum(site) || !tree[operand.user] ||
        (site.term && site.term->isConstant() &&
         findUnchangedOperand(function, {std::nullopt, site.term->value}) ==
             0U))
      continue;
    Addend addend = {
        operand,
        tree[operand.user].restrictRange(operand.iterations.getDomain()),
        {},
        {}};
    addend.cells = polyhedra.getIdentity(operand.iterations.getNumOutputs());
    if (site.access) {
      addend.cells = addend.cells.getDomain();
      describe(site, site.term, addend);
    } else {
      addend.shape.push_back(site.array);
    }
    addend.cells = operand.iterations.then(addend.cells);
    addends.push_back(addend);
  }
  return true;
}

std::optional<SmallVector<Claim>>
validate::pairAddends(const Claim &claim, const ScalarFunction &function,
                      FlowGraph &before, FlowGraph &after, Universe &universe,
                      Polyhedra &polyhedra) {
  const Relation &roots = claim.iterations;
  Bag old(before, function, universe, polyhedra),
      next(after, function, universe, polyhedra);
  if (!old.collect(claim.before, roots.getDomain()) ||
      !next.collect(claim.after, roots.getRange()))
    return std::nullopt;

  // An occurrence is a pair of roots followed by an iteration of the user.
  auto getAll = [&](unsigned size) {
    return polyhedra.getIdentity(size).getDomain();
  };
  unsigned numRoots = roots.getNumInputs() + roots.getNumOutputs();
  SmallVector<Relation> oldOccurrences, newOccurrences;
  for (const Addend &addend : old.addends)
    oldOccurrences.push_back(
        addend.occurrences.beside(getAll(roots.getNumOutputs()))
            .restrictDomain(roots.flatten())
            .flatten());
  for (const Addend &addend : next.addends)
    newOccurrences.push_back(getAll(roots.getNumInputs())
                                 .beside(addend.occurrences)
                                 .restrictDomain(roots.flatten())
                                 .flatten());

  SmallVector<Claim> claims;
  SmallVector<Relation> newPaired(next.addends.size());
  for (auto [a, aAll] : llvm::zip(old.addends, oldOccurrences)) {
    Relation aPaired;
    for (auto [b, bAll, bPaired] :
         llvm::zip(next.addends, newOccurrences, newPaired)) {
      if (a.shape != b.shape ||
          a.cells.getNumOutputs() != b.cells.getNumOutputs())
        continue;
      Relation pairs = polyhedra.getIdentity(numRoots)
                           .beside(a.cells.then(b.cells.invert()))
                           .restrictDomain(aAll)
                           .restrictRange(bAll);
      if (!pairs.isFunction() || !pairs.invert().isFunction() ||
          !addDisjoint(aPaired, pairs.getDomain()) ||
          !addDisjoint(bPaired, pairs.getRange()))
        return std::nullopt;
      claims.push_back({a.site, b.site,
                        getAll(numRoots)
                            .beside(a.iterations)
                            .invert()
                            .then(pairs)
                            .then(getAll(numRoots).beside(b.iterations))});
    }
    if (!aAll.isSubsetOf(aPaired))
      return std::nullopt;
  }
  for (auto [all, paired] : llvm::zip(newOccurrences, newPaired))
    if (!all.isSubsetOf(paired))
      return std::nullopt;
  return claims;
}
