//===- FlowGraph.cpp - Where each read's value comes from -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/flow/FlowGraph.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

FlowGraph::FlowGraph(Statement &kernel, Arrays &arrays, Universe &universe,
                     Polyhedra &polyhedra)
    : universe(universe), polyhedra(polyhedra) {
  collectAccesses(kernel, arrays, universe, polyhedra, *this);
  for (const Access &access : accesses) {
    if (access.isWrite)
      writes[access.array].push_back(&access);
    else
      reads[access.value] = &access;
  }
}

ArrayRef<const Access *> FlowGraph::getWrites(const Array &array) const {
  auto found = writes.find(&array);
  return found == writes.end() ? ArrayRef<const Access *>() : found->second;
}

const Access &FlowGraph::addFinalRead(const Array &array,
                                      const Relation &cells) {
  Scope &scope = scopes.emplace_back();
  scope.domain = cells;
  while (scope.counters.size() < cells.getNumInputs())
    scope.counters.push_back(universe.createUnknown(Role::Derived));
  const Access &read = accesses.emplace_back(
      Access{nullptr, &scope, &array,
             polyhedra.getIdentity(cells.getNumInputs()).restrictDomain(cells),
             nextOrder++, /*isWrite=*/false, /*isExact=*/false,
             universe.createUnknown(Role::Opaque)});
  reads[read.value] = &read;
  return read;
}

const Sources &FlowGraph::getSources(const Access &read) {
  if (auto known = sources.find(read.order); known != sources.end())
    return known->second;
  auto describe = [](const Access *access) {
    return OrderedAccess{access->cells, access->scope->loops, access->order};
  };
  // Leaving out the writes that cannot matter saves isl most of its time.
  SmallVector<const Access *> candidates;
  for (const Access *write : getWrites(*read.array)) {
    ArrayRef<unsigned> a = read.scope->loops, b = write->scope->loops;
    if (write->order < read.order || (!a.empty() && !b.empty() && a[0] == b[0]))
      candidates.push_back(write);
  }
  universe.budget.spend(2000 * candidates.size());
  LastWrites last = polyhedra.findLastWrites(
      describe(&read), llvm::map_to_vector<4>(candidates, describe));
  Sources found;
  for (auto [write, iterations] : llvm::zip(candidates, last.writes))
    if (iterations)
      found.push_back({write, read.array, iterations});
  if (!last.unwritten.isEmpty())
    found.push_back({nullptr, read.array, last.unwritten});
  return sources[read.order] = found;
}

static void merge(Sources &sources, const Source &source) {
  if (source.iterations.isEmpty())
    return;
  auto *same = llvm::find_if(sources, [&](const Source &other) {
    return other.write == source.write && other.array == source.array;
  });
  if (same == sources.end())
    sources.push_back(source);
  else
    same->iterations = same->iterations | source.iterations;
}

/// Replaces each copy that is not open by what it copied.
Sources FlowGraph::skipCopies(const Sources &direct) {
  Sources result;
  for (const Source &source : direct) {
    if (!source.write || !findRead(source.write->value) ||
        openCopies.contains(source.write)) {
      merge(result, source);
      continue;
    }
    for (const Source &next : getCopied(*source.write))
      merge(result,
            {next.write, next.array, source.iterations.then(next.iterations)});
  }
  return result;
}

/// Eliminates one copy from the graph, as one does a state of an automaton.
const Sources &FlowGraph::getCopied(const Access &copy) {
  // What was open when this was worked out may have been closed since.
  if (auto known = copied.find(copy.order); known != copied.end())
    return known->second = skipCopies(Sources(known->second));

  Sources direct = getSources(*findRead(copy.value));
  for (Source &source : direct)
    source.iterations = source.iterations.padInputs(copy.scope->counters.size())
                            .restrictDomain(copy.scope->domain);
  openCopies.insert(&copy);
  Sources found = skipCopies(direct);
  openCopies.erase(&copy);

  auto *cycle = llvm::find_if(
      found, [&](const Source &source) { return source.write == &copy; });
  if (cycle != found.end()) {
    Relation around = cycle->iterations.getClosure();
    found.erase(cycle);
    cycles.push_back(&copy);
    for (Source &source : found)
      source.iterations = source.iterations | around.then(source.iterations);
  }
  return copied[copy.order] = found;
}

void FlowGraph::keepCycles() {
  openCopies.insert_range(std::exchange(cycles, {}));
  origins.clear();
  copied.clear();
}

const Sources &FlowGraph::getOrigins(const Access &read) {
  if (auto known = origins.find(read.order); known != origins.end())
    return known->second;
  Sources found = skipCopies(getSources(read));
  return origins[read.order] = found;
}
