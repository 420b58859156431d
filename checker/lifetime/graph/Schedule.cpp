//===- Schedule.cpp - Ordering blocks and finding loops -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Splits the graph into strongly connected components, orders them, and does
// the same inside each cycle once the edges to its header are cut. A cycle with
// several entries gets a header that dispatches to them.
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/graph/Passes.h"

using namespace bufx;
using namespace bufx::graph;
using llvm::ArrayRef;
using llvm::SmallVector;

namespace {
using Component = SmallVector<BlockId, 1>;

class Scheduler {
public:
  Scheduler(Function &function, Program &program)
      : function(function), program(program) {}
  void run();

private:
  /// The components that `entry` reaches among blocks of the same region,
  /// without going back to it, in topological order.
  std::vector<Component> findComponents(BlockId entry);
  void order(BlockId entry);
  void orderCycle(const Component &cycle, ArrayRef<Edge *> incoming);
  BlockId addBlockLike(BlockId model, bool withParameters);
  BlockId addDispatcher(ArrayRef<BlockId> entries, ArrayRef<Edge *> edges);
  Register getFlag(bool value);

  struct Visit {
    /// Only blocks of the cycle being ordered share its region.
    uint32_t region = 0;
    uint32_t number = 0, lowest = 0, component = noIndex;
  };

  Function &function;
  Program &program;
  std::vector<Visit> visits;
  uint32_t numRegions = 0;
  std::vector<BlockId> ordered;
};
} // namespace

// Tarjan's algorithm. LLVM's wants graph traits that cannot skip edges.
std::vector<Component> Scheduler::findComponents(BlockId entry) {
  std::vector<Component> components;
  SmallVector<BlockId> open;
  SmallVector<std::pair<BlockId, size_t>> path;
  uint32_t count = 0;
  auto discover = [&](BlockId block) {
    visits[block].number = visits[block].lowest = ++count;
    open.push_back(block);
    path.emplace_back(block, function.blocks[block].edges.size());
  };
  discover(entry);
  while (!path.empty()) {
    auto &[block, edgesLeft] = path.back();
    Visit &visit = visits[block];
    // Last edge first, so that the first edge's blocks come first in the end.
    if (edgesLeft != 0) {
      BlockId target = function.blocks[block].edges[--edgesLeft].target;
      if (target == entry || visits[target].region != visit.region)
        continue;
      if (visits[target].number == 0)
        discover(target);
      else if (visits[target].component == noIndex)
        visit.lowest = std::min(visit.lowest, visits[target].number);
      continue;
    }
    if (visit.lowest == visit.number) {
      Component &component = components.emplace_back();
      do {
        component.push_back(open.pop_back_val());
        visits[component.back()].component = components.size();
      } while (component.back() != block);
    }
    path.pop_back();
    if (!path.empty())
      visits[path.back().first].lowest =
          std::min(visits[path.back().first].lowest, visit.lowest);
  }
  std::reverse(components.begin(), components.end());
  return components;
}

BlockId Scheduler::addBlockLike(BlockId model, bool withParameters) {
  Block block;
  block.op = function.blocks[model].op;
  block.task = function.blocks[model].task;
  block.iteration = function.blocks[model].iteration;
  if (withParameters)
    for (Register parameter : function.blocks[model].parameters)
      block.parameters.push_back(
          function.addRegister(function.getKind(parameter)));
  function.blocks.push_back(std::move(block));
  visits.emplace_back();
  return function.blocks.size() - 1;
}

Register Scheduler::getFlag(bool value) {
  Register reg = function.addRegister(Kind::Flag);
  function.blocks.front().instructions.push_back(
      {Opcode::Constant,
       0,
       false,
       uint32_t(program.constants.size()),
       program.save(reg),
       {},
       function.op,
       {}});
  program.constants.push_back(value);
  return reg;
}

/// Sends `edges`, which all go to `entries`, through one new block. It takes
/// the parameters of every entry, and a flag for each that says it is meant.
BlockId Scheduler::addDispatcher(ArrayRef<BlockId> entries,
                                 ArrayRef<Edge *> edges) {
  Register flags[] = {getFlag(false), getFlag(true)};
  BlockId id = function.blocks.size();
  for (Edge *edge : edges) {
    SmallVector<Register, 2> arguments;
    for (BlockId entry : entries) {
      arguments.push_back(flags[edge->target == entry]);
      if (edge->target == entry)
        arguments.append(edge->arguments);
      else
        arguments.append(function.blocks[entry].parameters.size(), 0);
    }
    edge->arguments = arguments;
    edge->target = id;
  }
  addBlockLike(entries.front(), /*withParameters=*/false);
  Block &dispatcher = function.blocks[id];
  dispatcher.op = nullptr;
  for (BlockId entry : entries) {
    Edge &edge = dispatcher.edges.emplace_back();
    edge.target = entry;
    edge.condition = function.addRegister(Kind::Flag);
    for (Register parameter : function.blocks[entry].parameters)
      edge.arguments.push_back(
          function.addRegister(function.getKind(parameter)));
    dispatcher.parameters.push_back(edge.condition);
    dispatcher.parameters.append(edge.arguments);
  }
  dispatcher.edges.back().condition = 0;
  return id;
}

void Scheduler::orderCycle(const Component &cycle, ArrayRef<Edge *> incoming) {
  llvm::SmallSetVector<BlockId, 2> entries;
  for (Edge *edge : incoming)
    entries.insert(edge->target);
  SmallVector<Edge *> back;
  BlockId lastSource = 0;
  for (BlockId block : cycle)
    for (Edge &edge : function.blocks[block].edges)
      if (entries.contains(edge.target)) {
        back.push_back(&edge);
        lastSource = block;
      }

  BlockId header = entries.front();
  if (entries.size() > 1)
    header = addDispatcher(
        entries.getArrayRef(),
        llvm::to_vector(llvm::concat<Edge *const>(incoming, back)));
  BlockId latch = lastSource;
  if (back.size() > 1 || function.blocks[latch].edges.size() > 1) {
    latch = addBlockLike(header, /*withParameters=*/true);
    function.blocks[latch].op = function.blocks[lastSource].op;
    function.blocks[latch].edges.push_back(
        {0, header, function.blocks[latch].parameters, nullptr});
    for (Edge *edge : back)
      edge->target = latch;
  }

  Visit fresh{++numRegions};
  for (BlockId block : cycle)
    visits[block] = fresh;
  visits[header] = visits[latch] = fresh;
  size_t index = function.blocks[header].loop = function.loops.size();
  function.loops.emplace_back().header = ordered.size();
  order(header);
  function.loops[index].latch = ordered.size() - 1;
}

void Scheduler::order(BlockId entry) {
  std::vector<Component> components = findComponents(entry);
  // Numbered from the back, as `findComponents` leaves them.
  std::vector<SmallVector<Edge *, 1>> incoming(components.size() + 1);
  std::vector<bool> isCycle(components.size() + 1);
  for (const Component &component : components)
    for (BlockId block : component)
      for (Edge &edge : function.blocks[block].edges) {
        const Visit &target = visits[edge.target];
        if (edge.target == entry || target.region != visits[block].region)
          continue;
        if (target.component == visits[block].component)
          isCycle[target.component] = true;
        else
          incoming[target.component].push_back(&edge);
      }
  for (auto [index, component] : llvm::enumerate(components)) {
    size_t number = components.size() - index;
    if (isCycle[number])
      orderCycle(component, incoming[number]);
    else if (component.front() != function.exit)
      ordered.push_back(component.front());
  }
}

void Scheduler::run() {
  // Edges are held by pointer, and each block gives rise to at most two more.
  function.blocks.reserve(3 * function.blocks.size());
  visits.resize(function.blocks.size());
  order(0);
  ordered.push_back(function.exit);

  std::vector<BlockId> position(function.blocks.size());
  for (auto [index, block] : llvm::enumerate(ordered))
    position[block] = index;
  SmallVector<Block, 0> blocks;
  blocks.reserve(ordered.size());
  for (BlockId block : ordered)
    for (Edge &edge :
         blocks.emplace_back(std::move(function.blocks[block])).edges)
      edge.target = position[edge.target];
  function.blocks = std::move(blocks);
  function.exit = ordered.size() - 1;
}

void graph::schedule(Function &function, Program &program) {
  Scheduler(function, program).run();
}
