//===- Matching.cpp - Showing that two flow graphs compute the same -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/flow/Matching.h"

#include "checker/validate/flow/Reductions.h"

#include <set>

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

static constexpr unsigned maxFoldingDepth = 8;

static Site with(Site site, Term term) {
  site.term = term;
  return site;
}

namespace {
class Matcher {
public:
  Matcher(FlowGraph &before, FlowGraph &after, Universe &universe,
          Polyhedra &polyhedra, const MatchOptions &options,
          function_ref<bool(const Claim &)> report)
      : before(before), after(after), universe(universe), terms(universe.terms),
        polyhedra(polyhedra), options(options), report(report) {}

  void compare(const Site &a, const Site &b, const Relation &pairs);
  void run();

  bool hasGeneralized = false;

private:
  struct Goal {
    Site before, after;
    /// All iterations that it was asked for, and those not yet followed.
    Relation covered, pending;
    unsigned visits = 0;
  };
  /// Orders goals by their place in the text.
  using Key = std::tuple<unsigned, unsigned, uint32_t, uint32_t>;
  using Visited = DenseSet<std::pair<Term, Term>>;

  void follow(const Site &a, const Site &b, const Relation &pairs);
  void followNew(const Site &a, const Site &b, const Relation &pairs);
  void addGoal(const Site &a, const Site &b, const Relation &pairs);
  void compare(const Site &a, const Site &b, const Relation &pairs,
               Visited &visited);
  Relation whereOldIsDefined(const Site &a, const Relation &pairs);
  void failWhereNewIsPoison(const Site &a, const Site &b,
                            const Relation &pairs);
  bool splitChoice(const Site &a, const Site &b, const Relation &pairs);
  bool compareOperands(const Site &a, const Site &b, const Relation &pairs,
                       Visited &visited);
  bool compareSums(const Site &a, const Site &b, const Relation &pairs,
                   Visited &visited);
  void compareAffine(const Site &a, const Site &b, const Relation &pairs);
  bool compareBags(const Site &a, const Site &b, const Relation &pairs);
  bool resemble(Term a, Term b);
  Term foldConstants(FlowGraph &graph, Term term, unsigned depth);
  void fail(const Site &a, const Site &b, const Relation &pairs);

  FlowGraph &before, &after;
  Universe &universe;
  Expressions &terms;
  Polyhedra &polyhedra;
  const MatchOptions &options;
  function_ref<bool(const Claim &)> report;

  std::map<Key, Goal> goals;
  std::set<Key> pending;
  DenseMap<const Array *, unsigned> arrayNumbers;
  bool isStopped = false;
};
} // namespace

void Matcher::fail(const Site &a, const Site &b, const Relation &pairs) {
  if (!isStopped && !pairs.isEmpty())
    isStopped = !report({a, b, pairs});
}

/// Steps from reads to their origins, once on each side.
void Matcher::follow(const Site &a, const Site &b, const Relation &pairs) {
  if (isStopped || pairs.isEmpty())
    return;
  const Access *read = before.findRead(a.term);
  if (!read)
    return followNew(a, b, pairs);
  for (const Source &origin : before.getOrigins(*read)) {
    Relation next =
        origin.iterations.padInputs(pairs.getNumInputs()).invert().then(pairs);
    if (!isStopped && !next.isEmpty())
      followNew(getSite(origin), b, next);
  }
}

void Matcher::followNew(const Site &a, const Site &b, const Relation &pairs) {
  if (options.excusesUndefined && !a.access && a.array->startsUndefined())
    return;
  const Access *read = after.findRead(b.term);
  if (!read)
    return addGoal(a, b, pairs);
  for (const Source &origin : after.getOrigins(*read)) {
    Relation next =
        pairs.then(origin.iterations.padInputs(pairs.getNumOutputs()));
    if (!isStopped && !next.isEmpty())
      addGoal(a, getSite(origin), next);
  }
}

void Matcher::addGoal(const Site &a, const Site &b, const Relation &pairs) {
  auto isLeaf = [&](const Site &site, FlowGraph &graph) {
    return !site.term || llvm::none_of(getUnknowns(site.term), [&](Term t) {
      return graph.findRead(t);
    });
  };
  auto getPlace = [](const Site &site) {
    return site.access ? site.access->order + 1 : 0;
  };
  auto getName = [&](const Site &site) {
    return site.access
               ? site.term->id
               : arrayNumbers.try_emplace(site.array, arrayNumbers.size())
                     .first->second;
  };
  Key key = {getPlace(a), getPlace(b), getName(a), getName(b)};
  Goal &goal = goals.try_emplace(key, Goal{a, b, {}, {}}).first->second;
  if (pairs.isSubsetOf(goal.covered))
    return;
  if (isLeaf(a, before) && isLeaf(b, after)) {
    goal.covered = pairs;
    return compare(a, b, pairs);
  }
  goal.covered = goal.covered | pairs;
  goal.pending = goal.pending | pairs;
  pending.insert(key);
}

void Matcher::run() {
  // The latest goal first, so that a loop is done with before what feeds it.
  while (!pending.empty() && !isStopped) {
    Goal &goal = goals.at(pending.extract(std::prev(pending.end())).value());
    if (goal.visits++ >= options.patience) {
      Relation hull = goal.covered.getAffineHull();
      if (goal.before.access)
        hull = hull.restrictDomain(goal.before.access->scope->domain);
      if (goal.after.access)
        hull = hull.restrictRange(goal.after.access->scope->domain);
      // Keeping what was asked for outside the domains makes this an upper
      // bound in every case.
      if (!goal.covered.isSubsetOf(hull))
        hull = hull | goal.covered;
      goal.covered = goal.pending = hull;
      hasGeneralized = true;
    }
    compare(goal.before, goal.after, std::exchange(goal.pending, {}));
  }
}

void Matcher::compare(const Site &a, const Site &b, const Relation &pairs) {
  Visited visited;
  compare(a, b, pairs, visited);
}

/// The pairs in which the affine term of `a` is no poison. In the others any
/// new value will do.
Relation Matcher::whereOldIsDefined(const Site &a, const Relation &pairs) {
  Term isDefined = universe.poison.getDefinedness(a.term);
  if (isTrue(isDefined))
    return pairs;
  return pairs.restrictDomain(
      polyhedra.getSet(a.access->scope->counters, isDefined));
}

void Matcher::failWhereNewIsPoison(const Site &a, const Site &b,
                                   const Relation &pairs) {
  Term isDefined = universe.poison.getDefinedness(b.term);
  if (!isTrue(isDefined))
    fail(a, b,
         pairs.restrictRange(polyhedra.getSet(b.access->scope->counters,
                                              terms.invert(isDefined))));
}

/// Takes each way of an affine choice for the iterations that make it.
bool Matcher::splitChoice(const Site &a, const Site &b, const Relation &pairs) {
  for (const Site *site : {&a, &b}) {
    Term term = site->term;
    if (!term || getConnective(term) != Connective::Select ||
        !terms.isAffine(term->operands[0]))
      continue;
    Term condition = term->operands[0];
    Relation defined = pairs;
    if (site == &a)
      defined = whereOldIsDefined(with(a, condition), pairs);
    else
      failWhereNewIsPoison(a, with(b, condition), pairs);
    for (unsigned way : {1, 2}) {
      Relation taken =
          polyhedra.getSet(site->access->scope->counters,
                           way == 1 ? condition : terms.invert(condition));
      Site chosen = with(*site, term->operands[way]);
      if (site == &a)
        follow(chosen, b, defined.restrictDomain(taken));
      else
        follow(a, chosen, pairs.restrictRange(taken));
    }
    return true;
  }
  return false;
}

void Matcher::compareAffine(const Site &a, const Site &b,
                            const Relation &pairs) {
  if (a.term == b.term && terms.getDependence(a.term) == Dependence::Fixed)
    return;
  failWhereNewIsPoison(a, b, whereOldIsDefined(a, pairs));
  Relation equal =
      polyhedra.getFunction(a.access->scope->counters, a.term)
          .then(polyhedra.getFunction(b.access->scope->counters, b.term)
                    .invert());
  if (!pairs.isSubsetOf(equal))
    fail(a, b, pairs - equal);
}

bool Matcher::compareSums(const Site &a, const Site &b, const Relation &pairs,
                          Visited &visited) {
  using Addends = SmallVector<std::pair<Integer, Term>, 2>;
  auto separate = [&](Term sum, Addends &data) {
    Addends all = {{1, sum}};
    if (sum->kind == TermNode::Sum)
      all = llvm::to_vector_of<Addends::value_type, 2>(
          llvm::map_range(llvm::seq(sum->operands.size()), [&](size_t i) {
            return std::pair(sum->coefficients[i], sum->operands[i]);
          }));
    for (auto [count, addend] : all) {
      if (terms.isAffine(addend) && !isUninterpreted(addend))
        continue;
      data.emplace_back(count, addend);
      sum = terms.subtract(sum, terms.multiply(terms.constant(count), addend));
    }
    llvm::sort(data, [](auto x, auto y) {
      return std::tie(x.first, x.second->id) < std::tie(y.first, y.second->id);
    });
    return sum;
  };
  Addends first, second;
  Term firstRest = separate(a.term, first),
       secondRest = separate(b.term, second);
  if (!llvm::equal(llvm::make_first_range(first),
                   llvm::make_first_range(second)))
    return false;
  compareAffine(with(a, firstRest), with(b, secondRest), pairs);
  for (auto [x, y] : llvm::zip(first, second))
    compare(with(a, x.second), with(b, y.second), pairs, visited);
  return true;
}

bool Matcher::compareBags(const Site &a, const Site &b, const Relation &pairs) {
  for (Term term : {a.term, b.term}) {
    const ScalarFunction *function =
        term ? universe.functions.lookup(term->function) : nullptr;
    if (!function || !function->isAssociative())
      continue;
    auto claims = pairAddends({a, b, pairs}, *function, before, after, universe,
                              polyhedra);
    if (!claims)
      return false;
    for (const Claim &claim : *claims)
      follow(claim.before, claim.after, claim.iterations);
    return true;
  }
  return false;
}

/// A guess at whether two terms can be equal, from their outermost functions.
bool Matcher::resemble(Term a, Term b) {
  auto getHeads = [](FlowGraph &graph, Term term) {
    SmallVector<const void *> heads;
    if (const Access *read = graph.findRead(term))
      for (const Source &origin : graph.getOrigins(*read))
        heads.push_back(origin.write ? origin.write->value->function
                                     : static_cast<const void *>(origin.array));
    else
      heads.push_back(term->function);
    return heads;
  };
  SmallVector<const void *> heads = getHeads(before, a);
  return llvm::any_of(getHeads(after, b), [&](const void *head) {
    return llvm::is_contained(heads, head);
  });
}

bool Matcher::compareOperands(const Site &a, const Site &b,
                              const Relation &pairs, Visited &visited) {
  if (a.term->kind == TermNode::Sum || b.term->kind == TermNode::Sum)
    return compareSums(a, b, pairs, visited);
  ArrayRef<Term> x = a.term->operands;
  SmallVector<Term, 3> y(b.term->operands);
  if (a.term->kind != b.term->kind || a.term->function != b.term->function ||
      x.size() != y.size() || x.empty())
    return false;
  const ScalarFunction *function = universe.functions.lookup(a.term->function);
  if ((a.term->kind == TermNode::Product ||
       (function && function->isCommutative())) &&
      !(resemble(x[0], y[0]) && resemble(x[1], y[1])) && resemble(x[0], y[1]) &&
      resemble(x[1], y[0]))
    std::swap(y[0], y[1]);
  for (auto [first, second] : llvm::zip(x, y))
    compare(with(a, first), with(b, second), pairs, visited);
  return true;
}

/// The term's one value in all iterations, if its reads always find the same
/// fixed values; otherwise null.
Term Matcher::foldConstants(FlowGraph &graph, Term term, unsigned depth) {
  universe.budget.spend();
  if (terms.getDependence(term) == Dependence::Fixed)
    return term;
  if (const Access *read = graph.findRead(term)) {
    Term common = nullptr;
    for (const Source &origin : graph.getOrigins(*read)) {
      Term value = origin.write && depth < maxFoldingDepth
                       ? foldConstants(graph, origin.write->value, depth + 1)
                       : nullptr;
      if (!value || (common && value != common))
        return nullptr;
      common = value;
    }
    return common;
  }
  SmallVector<Term> operands;
  for (Term operand : term->operands)
    if (!operands.emplace_back(foldConstants(graph, operand, depth)))
      return nullptr;
  if (operands.empty())
    return nullptr;
  Term folded = terms.rebuild(term, operands);
  return universe.poison.isLost(operands, folded) ? nullptr : folded;
}

void Matcher::compare(const Site &a, const Site &b, const Relation &pairs,
                      Visited &visited) {
  universe.budget.spend(10);
  if (isStopped || !visited.insert({a.term, b.term}).second ||
      (a.term == universe.undefined && options.excusesUndefined))
    return;
  if (before.findRead(a.term) || after.findRead(b.term))
    return follow(a, b, pairs);
  if (!a.access && !b.access && a.array == b.array &&
      !a.array->startsUndefined()) {
    Relation same = polyhedra.getIdentity(pairs.getNumInputs());
    return fail(a, b, pairs - same);
  }
  bool areTerms = a.access && b.access;
  bool areCalls = areTerms && isUninterpreted(a.term) && a.term != b.term &&
                  a.term->function == b.term->function;
  if (areTerms && !areCalls && terms.isAffine(a.term) && terms.isAffine(b.term))
    return compareAffine(a, b, pairs);
  if (splitChoice(a, b, pairs) ||
      (options.reassociates && compareBags(a, b, pairs)) ||
      (areTerms && compareOperands(a, b, pairs, visited)))
    return;
  if (areTerms)
    if (Term value = foldConstants(before, a.term, 0))
      if (value == foldConstants(after, b.term, 0))
        return;
  fail(a, b, pairs);
}

bool validate::matchFlow(
    FlowGraph &before, FlowGraph &after,
    ArrayRef<std::pair<const Access *, const Access *>> reads,
    Universe &universe, Polyhedra &polyhedra, const MatchOptions &options,
    function_ref<bool(const Claim &)> report) {
  Matcher matcher(before, after, universe, polyhedra, options, report);
  for (auto [a, b] : reads)
    matcher.compare({a, a->array, a->value}, {b, b->array, b->value}, a->cells);
  matcher.run();
  return matcher.hasGeneralized;
}
