//===- Slice.cpp - Dropping what no event depends on ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Marks backwards from events and branches, across edges and calls. Buffers
// that may ever be the same form a class, and a class's stores matter only if
// one of its loads does.
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/graph/Passes.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/IntEqClasses.h"

using namespace bufx;
using namespace bufx::graph;
using llvm::ArrayRef;

static bool writesCells(const Instruction &instruction) {
  return llvm::is_contained(
      {Opcode::Store, Opcode::Fill, Opcode::Copy, Opcode::Clobber},
      instruction.opcode);
}

template <typename T, typename Predicate>
static void eraseIf(llvm::MutableArrayRef<T> &array, Predicate predicate) {
  array = array.take_front(llvm::remove_if(array, predicate) - array.begin());
}

namespace {
/// A node stands for a register, the contents of a class, or an external.
class Slicer {
public:
  explicit Slicer(Program &program);
  void run();

private:
  using Node = uint32_t;
  Node getNode(const Function &function, Register reg) const {
    return firstNode[&function - program.functions.data()] + reg;
  }
  Node getContents(const Function &function, Register buffer) const {
    return numRegisters + classes[getNode(function, buffer)];
  }
  Node getExternal(uint32_t index) const {
    return numRegisters + classes.getNumClasses() + index;
  }

  /// Live if the contents of an exposed global are.
  Node getExposed() const { return getExternal(program.externals.size()); }

  /// Calls `visit(to, from, kind)` wherever an edge or a call passes a value.
  template <typename Visit>
  void forEachTransfer(Visit visit);
  template <typename Visit>
  void forEachInstruction(Visit visit);
  void findClasses();
  void untrack(Function &function, Instruction &instruction);
  /// The node whose liveness keeps the instruction, or `always`.
  Node getReason(const Function &function,
                 const Instruction &instruction) const;
  void depend(Node reason, Node needed) {
    if (live.test(reason))
      live.set(needed);
    else
      dependencies.emplace_back(reason, needed);
  }
  void addDependencies(Function &function, Instruction &instruction);
  void propagate();
  void classifyGlobals();
  void sweep(Function &function);
  void compact(Function &function);

  static constexpr Node always = 0;
  Program &program;
  std::vector<Node> firstNode;
  Node numRegisters = 0;
  /// Over registers, then globals, then one for all buffers kept in cells.
  llvm::IntEqClasses classes;
  llvm::BitVector untracked, written, live;
  std::vector<std::pair<Function *, Instruction *>> calls;
  /// If the first is live, so is the second.
  llvm::SmallVector<std::pair<Node, Node>, 0> dependencies;
};
} // namespace

Slicer::Slicer(Program &program) : program(program) {
  for (const Function &function : program.functions) {
    firstNode.push_back(numRegisters);
    numRegisters += function.registers.size();
  }
}

template <typename Visit>
void Slicer::forEachInstruction(Visit visit) {
  for (Function &function : program.functions)
    for (Block &block : function.blocks)
      for (Instruction &instruction : block.instructions)
        visit(function, instruction);
}

template <typename Visit>
void Slicer::forEachTransfer(Visit visit) {
  auto pass = [&](Function &to, ArrayRef<Register> receivers, Function &from,
                  ArrayRef<Register> values) {
    for (auto [receiver, value] : llvm::zip_equal(receivers, values))
      visit(getNode(to, receiver), getNode(from, value), to.getKind(receiver));
  };
  for (Function &function : program.functions)
    for (Block &block : function.blocks)
      for (Edge &edge : block.edges)
        pass(function, function.blocks[edge.target].parameters, function,
             edge.arguments);
  for (auto [caller, call] : calls) {
    Function &callee = program.functions[call->index];
    pass(callee, callee.blocks.front().parameters, *caller, call->operands);
    pass(*caller, call->results, callee, callee.blocks[callee.exit].parameters);
  }
}

void Slicer::findClasses() {
  Node stored = numRegisters + program.globals.size();
  classes.grow(stored + 1);
  llvm::SmallVector<Node> untrackable;
  forEachInstruction([&](Function &function, Instruction &instruction) {
    auto join = [&](Register reg, Node other) {
      if (function.getKind(reg) == Kind::Buffer)
        classes.join(getNode(function, reg), other);
    };
    switch (instruction.opcode) {
    case Opcode::Compute:
      if (function.getKind(instruction.results[0]) == Kind::Buffer)
        for (Register operand : instruction.operands)
          join(operand, getNode(function, instruction.results[0]));
      return;
    case Opcode::Global:
      return join(instruction.results[0], numRegisters + instruction.index);
    case Opcode::DefineGlobal:
      return join(instruction.operands[0], numRegisters + instruction.index);
    case Opcode::Load:
      return join(instruction.results[0], stored);
    case Opcode::Store:
      return join(instruction.operands[2], stored);
    case Opcode::MayOverlap:
      for (Register operand : instruction.operands)
        join(operand, getNode(function, instruction.operands[0]));
      return;
    case Opcode::Untrack:
      return untrackable.push_back(getNode(function, instruction.operands[0]));
    case Opcode::Call:
      return calls.push_back({&function, &instruction});
    default:
      return;
    }
  });
  forEachTransfer([&](Node to, Node from, Kind kind) {
    if (kind == Kind::Buffer)
      classes.join(to, from);
  });
  classes.compress();
  for (llvm::BitVector *nodes : {&untracked, &written, &live})
    nodes->resize(getExposed() + 1);
  for (Node buffer : untrackable)
    untracked.set(numRegisters + classes[buffer]);
  for (auto [index, global] : llvm::enumerate(program.globals))
    if (program.hasTeams && !global.model.isConstant)
      untracked.set(numRegisters + classes[numRegisters + index]);
}

/// Rewrites an access to a class whose cells cannot be tracked.
void Slicer::untrack(Function &function, Instruction &instruction) {
  auto isUntracked = [&](size_t operand) {
    return untracked.test(getContents(function, instruction.operands[operand]));
  };
  bool isLoad = instruction.opcode == Opcode::Load;
  if (isLoad && isUntracked(0)) {
    instruction.opcode = Opcode::Opaque;
    instruction.operands = {};
  } else if (writesCells(instruction) &&
             (isUntracked(0) ||
              (instruction.opcode == Opcode::Copy && isUntracked(3)))) {
    bool storesBuffer = instruction.holdsBuffers;
    size_t escaping = instruction.opcode == Opcode::Store  ? 2
                      : instruction.opcode == Opcode::Copy ? 3
                                                           : 0;
    instruction.operands =
        instruction.operands.slice(storesBuffer ? escaping : 0, 1);
    instruction.opcode = storesBuffer ? Opcode::Escape : Opcode::Clobber;
    instruction.obstacle = Hazard::UntrackedCell;
  }
}

Slicer::Node Slicer::getReason(const Function &function,
                               const Instruction &instruction) const {
  if (writesCells(instruction))
    return instruction.holdsBuffers
               ? always
               : getContents(function, instruction.operands[0]);
  switch (instruction.opcode) {
  case Opcode::Constant:
  case Opcode::Compute:
  case Opcode::Evaluate:
  case Opcode::Opaque:
  case Opcode::Choose:
  case Opcode::Input:
  case Opcode::Address:
  case Opcode::Load:
  case Opcode::Global:
    return getNode(function, instruction.results[0]);
  case Opcode::EnterScope:
    return instruction.isIteration ? always
                                   : getNode(function, instruction.results[0]);
  case Opcode::ClobberGlobals:
    return getExposed();
  case Opcode::ExitScope:
    return getNode(function, instruction.operands[0]);
  case Opcode::CallExternal:
    // A witness counts calls, so those of one function stay or go together.
    return getExternal(instruction.index);
  default:
    return always;
  }
}

void Slicer::addDependencies(Function &function, Instruction &instruction) {
  untrack(function, instruction);
  // The caller of an entry function can write too, and whoever gets an address
  // or a handle.
  if (writesCells(instruction) || instruction.opcode == Opcode::Keep ||
      instruction.opcode == Opcode::Address)
    written.set(getContents(function, instruction.operands[0]));
  if (instruction.opcode == Opcode::Evaluate)
    for (Register operand : instruction.operands)
      if (function.getKind(operand) == Kind::Buffer)
        written.set(getContents(function, operand));
  Node reason = getReason(function, instruction);
  if (instruction.opcode == Opcode::Call ||
      instruction.opcode == Opcode::Untrack)
    return;
  for (Register operand : instruction.operands)
    if (operand)
      depend(reason, getNode(function, operand));
  if (instruction.opcode == Opcode::Load)
    depend(reason, getContents(function, instruction.operands[0]));
  if (instruction.opcode == Opcode::Copy)
    depend(reason, getContents(function, instruction.operands[3]));
  if (instruction.opcode == Opcode::CallExternal)
    for (Register result : instruction.results)
      depend(getNode(function, result), reason);
  if (instruction.opcode == Opcode::EnterScope)
    depend(reason, getNode(function, instruction.results[0]));
}

void Slicer::propagate() {
  // The dependencies of each node, as linked lists.
  std::vector<uint32_t> first(live.size(), noIndex), next(dependencies.size());
  for (auto [index, dependency] : llvm::enumerate(dependencies))
    next[index] = std::exchange(first[dependency.first], index);

  std::vector<Node> pending;
  for (auto [reason, needed] : dependencies)
    if (live.test(reason) && !live.test(needed)) {
      live.set(needed);
      pending.push_back(needed);
    }
  while (!pending.empty()) {
    uint32_t index = first[pending.back()];
    for (pending.pop_back(); index != noIndex; index = next[index])
      if (Node node = dependencies[index].second; !live.test(node)) {
        live.set(node);
        pending.push_back(node);
      }
  }
}

void Slicer::classifyGlobals() {
  written.set(numRegisters + classes[numRegisters + program.globals.size()]);
  for (auto [index, global] : llvm::enumerate(program.globals)) {
    Node contents = numRegisters + classes[numRegisters + index];
    bool isPrivate = !global.model.isShared;
    global.isFixed =
        global.model.isConstant || (isPrivate && !written.test(contents));
    global.isExposed = !global.isFixed && (!isPrivate || program.hasCallbacks);
    if (global.isExposed)
      depend(contents, getExposed());
  }
}

void Slicer::sweep(Function &function) {
  // Keeps the values whose receivers, which are not swept yet, are live.
  auto keepLive = [&](llvm::MutableArrayRef<Register> values,
                      const Function &owner, ArrayRef<Register> receivers) {
    size_t kept = 0;
    for (auto [value, receiver] : llvm::zip_equal(values, receivers))
      if (live.test(getNode(owner, receiver)))
        values[kept++] = value;
    return values.take_front(kept);
  };
  for (Block &block : function.blocks) {
    for (Edge &edge : block.edges)
      edge.arguments = keepLive(edge.arguments, function,
                                function.blocks[edge.target].parameters);
    eraseIf(block.instructions, [&](const Instruction &instruction) {
      return instruction.opcode == Opcode::Untrack ||
             !live.test(getReason(function, instruction));
    });
    for (Instruction &instruction : block.instructions) {
      if (instruction.opcode == Opcode::Allocate)
        program.tracksCells |= instruction.tracksCells =
            live.test(getContents(function, instruction.results[0]));
      if (instruction.opcode == Opcode::Call) {
        const Function &callee = program.functions[instruction.index];
        instruction.operands = keepLive(instruction.operands, callee,
                                        callee.blocks.front().parameters);
        instruction.results = keepLive(instruction.results, callee,
                                       callee.blocks[callee.exit].parameters);
      }
      for (Register result : instruction.results)
        live.set(getNode(function, result));
    }
  }
}

/// Numbers the live registers anew, as each costs the engine a slot.
void Slicer::compact(Function &function) {
  llvm::SmallVector<Register, 64> numbers(function.registers.size());
  Register count = 1;
  for (Register reg = 1; reg < numbers.size(); ++reg)
    if (live.test(getNode(function, reg))) {
      function.registers[count] = function.registers[reg];
      numbers[reg] = count++;
    }
  function.registers.truncate(count);

  auto renumber = [&](llvm::MutableArrayRef<Register> registers) {
    for (Register &reg : registers)
      reg = numbers[reg];
  };
  for (Block &block : function.blocks) {
    renumber(block.parameters);
    eraseIf(block.parameters, [](Register reg) { return reg == 0; });
    renumber(block.task);
    renumber(block.iteration);
    for (Instruction &instruction : block.instructions) {
      renumber(instruction.results);
      renumber(instruction.operands);
    }
    for (Edge &edge : block.edges) {
      renumber(edge.condition);
      renumber(edge.arguments);
    }
  }
}

void Slicer::run() {
  findClasses();
  live.set(always);
  forEachInstruction([&](Function &function, Instruction &instruction) {
    addDependencies(function, instruction);
  });
  // A buffer stays with its holders even if nothing uses it, so that a leak is
  // reported where the last one ends.
  forEachTransfer([&](Node to, Node from, Kind kind) {
    depend(to, from);
    if (kind == Kind::Buffer)
      depend(always, to);
  });
  for (Function &function : program.functions)
    for (Block &block : function.blocks)
      for (Edge &edge : block.edges)
        if (edge.condition)
          depend(always, getNode(function, edge.condition));
  classifyGlobals();
  propagate();

  for (Function &function : program.functions)
    sweep(function);
  for (Function &function : program.functions)
    compact(function);
}

void graph::slice(Program &program) {
  if (!program.functions.empty())
    Slicer(program).run();
}
