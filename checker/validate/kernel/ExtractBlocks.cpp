//===- ExtractBlocks.cpp - Extracting branches and loops between blocks ---===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/kernel/Extractor.h"

#include "mlir/Interfaces/ControlFlowInterfaces.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

bool Extractor::isStructured(Region &region) {
  for (Block *block : sortBlocks(region)) {
    if (block->empty())
      return false;
    Operation *last = &block->back();
    if (last->getNumSuccessors() == 0
            ? !isUnreachable(last) && !last->hasTrait<OpTrait::ReturnLike>()
            : !isa<BranchOpInterface>(last))
      return false;
  }
  if (region.empty() || region.front().hasNoSuccessors())
    return true;
  // A loop's header is extracted twice, but an op has only one group.
  std::optional<BlockLoops> loops = findBlockLoops(region, universe);
  return loops && (loops->size() == 1 || !options.groups);
}

Bindings Extractor::extractBlock(Block &block) {
  for (Operation &op : block.without_terminator())
    extractOp(&op);
  return lookup(block.back().getOperands());
}

Bindings Extractor::merge(Term condition, const Bindings &a, const Bindings &b,
                          TypeRange types) {
  if (b.size() != a.size())
    return a.empty() ? b : a;
  Bindings merged;
  for (auto [first, second, type] : llvm::zip(a, b, types))
    merged.push_back(merge(condition, first, second, type));
  return merged;
}

Bindings Extractor::pass(ValueRange values) const {
  if (llvm::is_contained(values, Value()))
    throw Unsupported{currentOp, "makes a value that is not known"};
  return lookup(values);
}

Bindings Extractor::extractRegion(Region &region) {
  return extractBlocks(*findBlockLoops(region, universe), nullptr);
}

/// Leaves the header's values as they are when it ends the loop.
void Extractor::extractLoop(const BlockLoops &loops, Block &header) {
  const BlockLoop &loop = loops.find(&header)->second;
  llvm::SaveAndRestore origin(currentOp, &header.back());
  auto getEntry = [&] { return getBlockEdges(&header.back(), *this).front(); };
  auto getCondition = [&] {
    ControlEdge entry = getEntry();
    if (entry.condition == Scalar::None ||
        entry.target != header.getSuccessor(0))
      throw Unsupported{currentOp, "branches on something that is not known"};
    return unwrap(entry.condition);
  };
  auto extractBody = [&] {
    ControlEdge entry = getEntry();
    if (entry.target == &header)
      return pass(entry.operands);
    bind(entry.target->getArguments(), pass(entry.operands));
    return extractBlocks(loops, &header);
  };
  if (!loop.counter)
    return extractTested(header, getCondition, extractBody);

  unsigned place = loop.counter.getArgNumber();
  SmallVector<Value> carried(header.getArguments());
  carried.erase(carried.begin() + place);
  if (Operation *upper = loop.upper.getDefiningOp();
      upper && upper->hasTrait<OpTrait::ConstantLike>())
    extractOp(upper);
  regions::Counted::Dimension bounds = {get(loop.counter), get(loop.upper),
                                        number(loop.step), loop.counter};
  bind(carried, extractSequential(bounds, lookup(carried), carried, [&] {
         extractBlock(header);
         Bindings next = extractBody();
         next.erase(next.begin() + place);
         return next;
       }));
  bind(loop.counter,
       terms.add(unwrap(bounds.lower),
                 terms.multiply(unwrap(bounds.step), countTrips(bounds))));
  extractBlock(header);
}

/// The values that go back to `header` or, if that is null, that the region
/// yields. The first block's arguments are already bound.
Bindings Extractor::extractBlocks(const BlockLoops &loops, Block *header) {
  struct Arrival {
    Term condition = nullptr;
    Bindings values;
  };
  llvm::SmallDenseMap<Block *, Arrival> arrivals;
  // Where the two ways of a branch meet, its own condition holds again.
  llvm::SmallDenseMap<std::pair<Term, Term>, Term> joins;
  auto arrive = [&](Block *target, Term condition, ValueRange values) {
    Bindings passed = pass(values);
    Arrival &arrival = arrivals[target];
    arrival.values =
        merge(condition, passed, arrival.values, values.getTypes());
    Term joined = joins.lookup({arrival.condition, condition});
    arrival.condition = joined ? joined
                        : arrival.condition
                            ? terms.either(arrival.condition, condition)
                            : condition;
  };
  auto branch = [&](Operation *last, Term rest, ArrayRef<ControlEdge> edges) {
    for (const ControlEdge &edge : edges.drop_back()) {
      if (edge.condition == Scalar::None)
        throw Unsupported{last, "branches on something that is not known"};
      requireDefined(unwrap(edge.condition));
      Term taken = terms.both(rest, unwrap(edge.condition));
      Term other = terms.both(rest, terms.invert(unwrap(edge.condition)));
      joins[{taken, other}] = rest;
      joins[{other, taken}] = rest;
      arrive(edge.target, taken, edge.operands);
      rest = other;
    }
    arrive(edges.back().target, rest, edges.back().operands);
  };

  ArrayRef<Block *> blocks = loops.find(header)->second.blocks;
  arrivals[blocks.front()].condition = terms.flag(true);
  for (Block *block : blocks) {
    Arrival arrival = arrivals[block];
    bind(block->getArguments(), arrival.values);
    emitGuard(arrival.condition, [&] {
      bool isHeader = loops.contains(block);
      if (isHeader)
        extractLoop(loops, *block);
      else
        extractBlock(*block);
      Operation *last = &block->back();
      llvm::SaveAndRestore origin(currentOp, last);
      if (isUnreachable(last))
        return require(terms.flag(false));
      if (last->getNumSuccessors() == 0)
        return arrive(nullptr, arrival.condition, last->getOperands());
      ControlEdges edges = getBlockEdges(last, *this);
      branch(last, arrival.condition, ArrayRef(edges).drop_front(isHeader));
    });
  }
  return arrivals[header].values;
}
