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
class Scheduler {
public:
  Scheduler(Function &function, Program &program)
      : function(function), program(program) {}
  void run();

private:
  /// The blocks of the same region that `entry` reaches without going back to
  /// it, by component, in topological order.
  SmallVector<BlockId> findComponents(BlockId entry);
  void order(BlockId entry);
  void orderCycle(ArrayRef<BlockId> cycle, ArrayRef<Edge *> incoming);
  llvm::MutableArrayRef<Register> copyParameters(BlockId block);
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
  SmallVector<Visit, 16> visits;
  uint32_t numRegions = 0;
  Register flags[2] = {};
  SmallVector<BlockId, 16> ordered;
};
} // namespace

// Tarjan's algorithm. LLVM's wants graph traits that cannot skip edges.
SmallVector<BlockId> Scheduler::findComponents(BlockId entry) {
  SmallVector<BlockId> finished, open;
  SmallVector<std::pair<BlockId, uint32_t>, 16> path;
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
      size_t first = finished.size();
      do {
        finished.push_back(open.pop_back_val());
        visits[finished.back()].component = visit.number;
      } while (finished.back() != block);
      std::reverse(finished.begin() + first, finished.end());
    }
    path.pop_back();
    if (!path.empty())
      visits[path.back().first].lowest =
          std::min(visits[path.back().first].lowest, visit.lowest);
  }
  std::reverse(finished.begin(), finished.end());
  return finished;
}

/// New registers of the same kinds.
llvm::MutableArrayRef<Register> Scheduler::copyParameters(BlockId block) {
  auto copies = program.save(function.blocks[block].parameters);
  for (Register &reg : copies)
    reg = function.addRegister(function.getKind(reg));
  return copies;
}

BlockId Scheduler::addBlockLike(BlockId model, bool withParameters) {
  Block block;
  block.op = function.blocks[model].op;
  block.task = function.blocks[model].task;
  block.iteration = function.blocks[model].iteration;
  if (withParameters)
    block.parameters = copyParameters(model);
  function.blocks.push_back(block);
  visits.emplace_back();
  return function.blocks.size() - 1;
}

Register Scheduler::getFlag(bool value) {
  if (flags[value])
    return flags[value];
  flags[value] = function.addRegister(Kind::Flag);
  Instruction constant{Opcode::Constant, {}};
  constant.index = program.constants.size();
  constant.results = program.save(flags[value]);
  constant.op = function.op;
  program.constants.push_back(value);
  Block &first = function.blocks.front();
  first.instructions = program.save<Instruction>(first.instructions, constant);
  return flags[value];
}

/// Sends `edges`, which all go to `entries`, through one new block. It takes
/// the parameters of every entry, and a flag for each that says it is meant.
BlockId Scheduler::addDispatcher(ArrayRef<BlockId> entries,
                                 ArrayRef<Edge *> edges) {
  BlockId id = function.blocks.size();
  for (Edge *edge : edges) {
    SmallVector<Register, 2> arguments;
    for (BlockId entry : entries) {
      arguments.push_back(getFlag(edge->target == entry));
      if (edge->target == entry) {
        llvm::append_range(arguments, edge->arguments);
        continue;
      }
      // A flag without a value could not be told from one that is false.
      for (Register parameter : function.blocks[entry].parameters)
        arguments.push_back(
            function.getKind(parameter) == Kind::Flag ? getFlag(false) : 0);
    }
    edge->arguments = program.save(arguments);
    edge->target = id;
  }
  addBlockLike(entries.front(), /*withParameters=*/false);
  SmallVector<Edge> choices;
  SmallVector<Register> parameters;
  for (BlockId entry : entries) {
    parameters.push_back(function.addRegister(Kind::Flag));
    choices.push_back({parameters.back(), entry, copyParameters(entry)});
    llvm::append_range(parameters, choices.back().arguments);
  }
  choices.back().condition = 0;
  Block &dispatcher = function.blocks[id];
  dispatcher.op = nullptr;
  dispatcher.parameters = program.save(parameters);
  dispatcher.edges = program.save<Edge>(choices);
  return id;
}

void Scheduler::orderCycle(ArrayRef<BlockId> cycle, ArrayRef<Edge *> incoming) {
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
    function.blocks[latch].edges =
        program.save<Edge>(Edge{0, header, function.blocks[latch].parameters});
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
  SmallVector<BlockId> blocks = findComponents(entry);
  auto getComponent = [&](BlockId block) { return visits[block].component; };
  auto forEachEdge = [&](auto visit) {
    for (BlockId block : blocks)
      for (Edge &edge : function.blocks[block].edges)
        if (edge.target != entry &&
            visits[edge.target].region == visits[block].region)
          visit(edge, getComponent(edge.target) == getComponent(block));
  };
  // For each cycle, the edges into it.
  llvm::SmallDenseMap<uint32_t, SmallVector<Edge *, 1>> cycles;
  forEachEdge([&](Edge &edge, bool staysWithin) {
    if (staysWithin)
      cycles.try_emplace(getComponent(edge.target));
  });
  if (!cycles.empty())
    forEachEdge([&](Edge &edge, bool staysWithin) {
      auto cycle = cycles.find(getComponent(edge.target));
      if (!staysWithin && cycle != cycles.end())
        cycle->second.push_back(&edge);
    });

  for (ArrayRef<BlockId> rest = blocks; !rest.empty();) {
    uint32_t number = getComponent(rest.front());
    ArrayRef<BlockId> component = rest.take_while(
        [&](BlockId block) { return getComponent(block) == number; });
    rest = rest.drop_front(component.size());
    if (auto cycle = cycles.find(number); cycle != cycles.end())
      orderCycle(component, cycle->second);
    else if (component.front() != function.exit)
      ordered.push_back(component.front());
  }
}

void Scheduler::run() {
  visits.resize(function.blocks.size());
  order(0);
  ordered.push_back(function.exit);

  // Blocks that nothing reaches go to the end, and are cut off.
  SmallVector<BlockId, 16> position(function.blocks.size(), noIndex);
  for (auto [index, block] : llvm::enumerate(ordered))
    position[block] = index;
  BlockId next = ordered.size();
  for (BlockId &place : position)
    place = place == noIndex ? next++ : place;
  for (Block &block : function.blocks)
    for (Edge &edge : block.edges)
      edge.target = position[edge.target];
  for (BlockId id = 0; id < position.size(); ++id)
    while (position[id] != id) {
      std::swap(function.blocks[id], function.blocks[position[id]]);
      std::swap(position[id], position[position[id]]);
    }
  function.blocks.truncate(ordered.size());
  function.exit = ordered.size() - 1;
}

void graph::schedule(Function &function, Program &program) {
  Scheduler(function, program).run();
}
