//===- Annotate.cpp - Where registers die, and what loops do --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The engine runs all blocks in order, each under its own condition. So a
// register is dead after its last use in that order, or after the outermost
// loop around that use that does not define it: no dataflow is needed.
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/graph/Passes.h"

using namespace bufx;
using namespace bufx::graph;

namespace {
class Annotator {
public:
  Annotator(Function &function, Program &program)
      : function(function), program(program), lives(function.registers.size()) {
  }
  void run();

private:
  struct Life {
    const Instruction *definition = nullptr;
    BlockId definedIn = noIndex;
    uint32_t definedInLoop = noIndex;
    /// The end of the life: a place in a block or, if `loop` is set, its end.
    BlockId block = 0;
    uint32_t position = 0, loop = noIndex;
  };

  /// `low < high`, or `low <= high`.
  struct Comparison {
    Register low, high;
    bool isStrict;
  };

  static bool contains(const Loop &loop, BlockId block) {
    return loop.header <= block && block <= loop.latch;
  }
  bool isInvariant(Register reg, const Loop &loop) const {
    return !contains(loop, lives[reg].definedIn);
  }
  const Instruction *getComputation(Register reg, Primitive primitive) const;
  std::optional<Integer> getConstant(Register reg) const;
  void define(Register reg, BlockId block, uint32_t position,
              const Instruction *definition);
  void noteExport(Loop &loop, Register reg) const;
  void use(Register reg, BlockId block, uint32_t position);
  void visit(BlockId id);
  Register resolveAtLatch(Register reg, const Loop &loop) const;
  void findCounters(Loop &loop);
  std::optional<Comparison> findComparison(Register flag) const;
  bool isSureToFail(const Comparison &test, const Loop &loop) const;
  void findTest(Loop &loop) const;
  void findUses(Loop &loop) const;
  void placeDrops();

  Function &function;
  Program &program;
  llvm::SmallVector<Life, 32> lives;
  /// The loops around the current block, outermost first, and all parents.
  llvm::SmallVector<uint32_t> open;
  llvm::SmallVector<uint32_t> parents;
};
} // namespace

void Annotator::define(Register reg, BlockId block, uint32_t position,
                       const Instruction *definition) {
  lives[reg] = {definition, block, open.empty() ? noIndex : open.back(), block,
                position};
}

void Annotator::noteExport(Loop &loop, Register reg) const {
  loop.exportsNumbers |= function.getKind(reg) == Kind::Number;
  loop.exportsValues = true;
}

void Annotator::use(Register reg, BlockId block, uint32_t position) {
  if (!reg)
    return;
  Life &life = lives[reg];
  for (uint32_t index = life.definedInLoop;
       index != noIndex && !contains(function.loops[index], block);
       index = parents[index]) {
    Loop &loop = function.loops[index];
    if (!llvm::is_contained(loop.escaping, reg))
      loop.escaping.push_back(reg);
    noteExport(loop, reg);
    function.registers[reg].escapesLoop = true;
  }
  const uint32_t *outermost = llvm::partition_point(open, [&](uint32_t index) {
    return !isInvariant(reg, function.loops[index]);
  });
  life.block = block;
  life.position = position;
  life.loop = outermost == open.end() ? noIndex : *outermost;
}

void Annotator::visit(BlockId id) {
  Block &block = function.blocks[id];
  if (block.loop != noIndex) {
    parents[block.loop] = open.empty() ? noIndex : open.back();
    open.push_back(block.loop);
  }
  for (Register parameter : block.parameters)
    define(parameter, id, 0, nullptr);
  uint32_t position = 0;
  bool hasBooks = false;
  for (const Instruction &instruction : block.instructions) {
    ++position;
    for (Register operand : instruction.operands)
      use(operand, id, position);
    for (Register result : instruction.results)
      define(result, id, position, &instruction);
    hasBooks |= keepsBooks(instruction, program);
    if (instruction.opcode == Opcode::Allocate && instruction.operands[0])
      for (uint32_t index : open)
        function.loops[index].growsStack |=
            isInvariant(instruction.operands[0], function.loops[index]);
  }
  use(block.task, id, position);
  use(block.iteration, id, position);
  for (uint32_t index : llvm::reverse(open)) {
    if (!hasBooks || function.loops[index].keepsBooks)
      break;
    function.loops[index].keepsBooks = true;
  }

  for (Edge &edge : block.edges) {
    use(edge.condition, id, position + 1);
    for (Register argument : edge.arguments)
      use(argument, id, position + 1);
    for (uint32_t index : llvm::reverse(open)) {
      Loop &loop = function.loops[index];
      if (contains(loop, edge.target))
        break;
      loop.exits.push_back(edge.target);
      edge.leavesLoop = true;
      for (Register argument : edge.arguments)
        if (!isInvariant(argument, loop))
          noteExport(loop, argument);
    }
  }
  while (!open.empty() && function.loops[open.back()].latch == id)
    open.pop_back();
}

const Instruction *Annotator::getComputation(Register reg,
                                             Primitive primitive) const {
  const Instruction *definition = lives[reg].definition;
  return definition && definition->opcode == Opcode::Compute &&
                 definition->primitive == primitive
             ? definition
             : nullptr;
}

std::optional<Integer> Annotator::getConstant(Register reg) const {
  const Instruction *definition = lives[reg].definition;
  if (!definition || definition->opcode != Opcode::Constant)
    return std::nullopt;
  return program.constants[definition->index];
}

/// Looks through the parameters of blocks that always get the same register.
Register Annotator::resolveAtLatch(Register reg, const Loop &loop) const {
  while (reg && !lives[reg].definition && lives[reg].definedIn > loop.header &&
         lives[reg].definedIn <= loop.latch) {
    BlockId target = lives[reg].definedIn;
    const Block &block = function.blocks[target];
    size_t index = llvm::find(block.parameters, reg) - block.parameters.begin();
    llvm::SmallSetVector<Register, 2> passed;
    for (BlockId id = loop.header; id <= loop.latch && passed.size() < 2; ++id)
      for (const Edge &edge : function.blocks[id].edges)
        if (edge.target == target)
          passed.insert(edge.arguments[index]);
    if (passed.size() != 1)
      break;
    reg = passed.front();
  }
  return reg;
}

void Annotator::findCounters(Loop &loop) {
  for (auto [parameter, passed] :
       llvm::zip_equal(function.blocks[loop.header].parameters,
                       function.blocks[loop.latch].edges.front().arguments)) {
    if (function.getKind(parameter) != Kind::Number)
      continue;
    Register next = resolveAtLatch(passed, loop);
    unsigned width = 0;
    if (const Instruction *wrap = getComputation(next, Primitive::Wrap)) {
      width = getConstant(wrap->operands[1]).value_or(0);
      next = wrap->operands[0];
    }
    const Instruction *sum = getComputation(next, Primitive::Add);
    const Instruction *change =
        sum ? sum : getComputation(next, Primitive::Subtract);
    if (!change)
      continue;
    Register counted = change->operands[0], step = change->operands[1];
    if (sum && isInvariant(counted, loop))
      std::swap(counted, step);
    if (isInvariant(step, loop) && resolveAtLatch(counted, loop) == parameter)
      loop.counters.push_back({parameter, step, width, /*isDescending=*/!sum});
  }
}

static bool isNarrow(const Loop::Counter &counter) {
  return counter.width != 0 && counter.width < minUnwrappedWidth;
}

std::optional<Annotator::Comparison>
Annotator::findComparison(Register flag) const {
  if (const Instruction *test = getComputation(flag, Primitive::LessEqual))
    return Comparison{test->operands[0], test->operands[1], false};
  const Instruction *negation = getComputation(flag, Primitive::Xor);
  if (!negation || getConstant(negation->operands[1]) != 1)
    return std::nullopt;
  std::optional<Comparison> opposite = findComparison(negation->operands[0]);
  if (!opposite)
    return std::nullopt;
  return Comparison{opposite->high, opposite->low, !opposite->isStrict};
}

/// Whether one side is a counter that closes in on the other, and cannot wrap
/// past it.
bool Annotator::isSureToFail(const Comparison &test, const Loop &loop) const {
  return llvm::any_of(loop.counters, [&](const Loop::Counter &counter) {
    Integer step = getConstant(counter.step).value_or(0);
    step = counter.isDescending ? -step : step;
    auto [moving, bound] = step > 0 ? std::pair(test.low, test.high)
                                    : std::pair(test.high, test.low);
    if (step == 0 || moving != counter.parameter || !isInvariant(bound, loop))
      return false;
    Integer overshoot = step - (!test.isStrict ? 0 : step > 0 ? 1 : -1);
    std::optional<Integer> limit = getConstant(bound);
    if (counter.width == 0)
      return true;
    return limit ? Interval::signedBits(counter.width)
                       .contains(*limit + overshoot)
                 : !isNarrow(counter) && overshoot == 0;
  });
}

void Annotator::findTest(Loop &loop) const {
  const Block &header = function.blocks[loop.header];
  // A structured loop's counter is its last parameter.
  loop.isCounted = header.testsCounter &&
                   llvm::none_of(loop.counters, [&](const Loop::Counter &c) {
                     return c.parameter == header.parameters.back() &&
                            isNarrow(c) && getConstant(c.step) != 1;
                   });
  if (header.edges.size() != 2 || contains(loop, header.edges[1].target))
    return;
  std::optional<Comparison> test = findComparison(header.edges[0].condition);
  if (!test)
    return;
  for (const Loop::Counter &counter : loop.counters)
    if (test->isStrict && counter.parameter == test->low &&
        !counter.isDescending && isInvariant(test->high, loop)) {
      loop.test = {counter.parameter, test->high, counter.step};
      loop.isCounted |= !isNarrow(counter) && getConstant(counter.step) > 0;
    }
  loop.isCounted |= isSureToFail(*test, loop);
}

/// Inner loops must have been seen to first.
void Annotator::findUses(Loop &loop) const {
  if (!loop.isCounted || loop.exits.size() != 1 || !loop.escaping.empty() ||
      !function.blocks[loop.exits.front()].parameters.empty())
    return;
  llvm::SmallSetVector<Register, 4> used;
  for (BlockId id = loop.header; id <= loop.latch; ++id) {
    const Block &block = function.blocks[id];
    if (id != loop.header && block.loop != noIndex) {
      const Loop &inner = function.loops[block.loop];
      if (!inner.onlyUses)
        return;
      used.insert_range(*inner.onlyUses);
      id = inner.latch;
      continue;
    }
    for (const Instruction &instruction : block.instructions) {
      if (instruction.opcode == Opcode::Use)
        used.insert(instruction.operands[0]);
      else if (!onlyComputes(instruction.opcode))
        return;
    }
  }
  if (llvm::all_of(used, [&](Register reg) {
        return isInvariant(reg, loop) && function.getKind(reg) == Kind::Buffer;
      }))
    loop.onlyUses = std::move(used);
}

void Annotator::placeDrops() {
  llvm::SmallVector<Register, 32> dying;
  llvm::SmallVector<uint32_t, 16> counts(function.blocks.size());
  for (auto [reg, life] : llvm::enumerate(lives)) {
    // Flags refer to nothing, so there is no need to drop them.
    if (life.definedIn == noIndex || life.definedIn == function.exit ||
        function.getKind(reg) == Kind::Flag ||
        (life.definition && life.definition->opcode == Opcode::Constant))
      continue;
    if (life.loop != noIndex) {
      function.loops[life.loop].drops.push_back(reg);
    } else {
      dying.push_back(reg);
      ++counts[life.block];
    }
  }
  for (auto [block, count] : llvm::zip_equal(function.blocks, counts))
    block.drops = {program.allocator.Allocate<Drop>(count), count};
  for (Register reg : llvm::reverse(dying)) {
    const Life &life = lives[reg];
    function.blocks[life.block].drops[--counts[life.block]] = {life.position,
                                                               reg};
  }
  for (Block &block : function.blocks)
    std::sort(block.drops.begin(), block.drops.end(), [](Drop a, Drop b) {
      return std::tie(a.position, a.reg) < std::tie(b.position, b.reg);
    });
}

void Annotator::run() {
  parents.resize(function.loops.size());
  for (BlockId id = 0; id < function.blocks.size(); ++id)
    visit(id);
  for (Loop &loop : llvm::reverse(function.loops)) {
    findCounters(loop);
    findTest(loop);
    findUses(loop);
  }
  placeDrops();
}

void graph::annotate(Function &function, Program &program) {
  Annotator(function, program).run();
}
