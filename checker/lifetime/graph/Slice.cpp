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
  void forEachTransfer(llvm::function_ref<void(Node, Node, Kind)> visit);
  void
  forEachInstruction(llvm::function_ref<void(Function &, Instruction &)> visit);
  void findClasses();
  void untrack(Function &function, Instruction &instruction);
  /// The node whose liveness keeps the instruction, or `always`.
  Node getReason(const Function &function,
                 const Instruction &instruction) const;
  void addDependencies(Function &function, Instruction &instruction);
  void propagate();
  void classifyGlobals();
  void sweep(Function &function);

  static constexpr Node always = 0;
  Program &program;
  std::vector<Node> firstNode;
  Node numRegisters = 0;
  /// Over registers, then globals, then one for all buffers kept in cells.
  llvm::IntEqClasses classes;
  llvm::BitVector reinterpreted, live;
  /// If the first is live, so is the second.
  std::vector<std::pair<Node, Node>> dependencies;
};
} // namespace

Slicer::Slicer(Program &program) : program(program) {
  for (const Function &function : program.functions) {
    firstNode.push_back(numRegisters);
    numRegisters += function.registers.size();
  }
}

void Slicer::forEachInstruction(
    llvm::function_ref<void(Function &, Instruction &)> visit) {
  for (Function &function : program.functions)
    for (Block &block : function.blocks)
      for (Instruction &instruction : block.instructions)
        visit(function, instruction);
}

void Slicer::forEachTransfer(llvm::function_ref<void(Node, Node, Kind)> visit) {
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
  forEachInstruction([&](Function &caller, Instruction &call) {
    if (call.opcode != Opcode::Call)
      return;
    Function &callee = program.functions[call.index];
    pass(callee, callee.blocks.front().parameters, caller, call.operands);
    pass(caller, call.results, callee, callee.blocks[callee.exit].parameters);
  });
}

void Slicer::findClasses() {
  Node stored = numRegisters + program.globals.size();
  classes.grow(stored + 1);
  forEachTransfer([&](Node to, Node from, Kind kind) {
    if (kind == Kind::Buffer)
      classes.join(to, from);
  });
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
    default:
      return;
    }
  });
  classes.compress();
  reinterpreted.resize(getExternal(0));
  forEachInstruction([&](Function &function, Instruction &instruction) {
    if (instruction.opcode == Opcode::Reinterpret)
      reinterpreted.set(getContents(function, instruction.operands[0]));
  });
}

/// Rewrites an access to a class whose cells cannot be tracked.
void Slicer::untrack(Function &function, Instruction &instruction) {
  auto isUntracked = [&](size_t operand) {
    return reinterpreted.test(
        getContents(function, instruction.operands[operand]));
  };
  bool isLoad = instruction.opcode == Opcode::Load;
  if (isLoad && isUntracked(0)) {
    instruction.opcode = Opcode::Opaque;
    instruction.operands = {};
  } else if (writesCells(instruction) &&
             (isUntracked(0) ||
              (instruction.opcode == Opcode::Copy && isUntracked(3)))) {
    bool storesBuffer = instruction.detail != 0;
    size_t escaping = instruction.opcode == Opcode::Store  ? 2
                      : instruction.opcode == Opcode::Copy ? 3
                                                           : 0;
    instruction.operands =
        instruction.operands.slice(storesBuffer ? escaping : 0, 1);
    instruction.opcode = storesBuffer ? Opcode::Escape : Opcode::Clobber;
    instruction.detail = storesBuffer ? uint8_t(Hazard::UntrackedCell) : 0;
  }
}

Slicer::Node Slicer::getReason(const Function &function,
                               const Instruction &instruction) const {
  if (writesCells(instruction))
    return instruction.detail != 0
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
    return instruction.detail != 0 ? always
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
  Node reason = getReason(function, instruction);
  if (instruction.opcode == Opcode::Call ||
      instruction.opcode == Opcode::Reinterpret)
    return;
  for (Register operand : instruction.operands)
    if (operand)
      dependencies.emplace_back(reason, getNode(function, operand));
  if (instruction.opcode == Opcode::Load)
    dependencies.emplace_back(reason,
                              getContents(function, instruction.operands[0]));
  if (instruction.opcode == Opcode::Copy)
    dependencies.emplace_back(reason,
                              getContents(function, instruction.operands[3]));
  if (instruction.opcode == Opcode::CallExternal)
    for (Register result : instruction.results)
      dependencies.emplace_back(getNode(function, result), reason);
  if (instruction.opcode == Opcode::EnterScope)
    dependencies.emplace_back(reason,
                              getNode(function, instruction.results[0]));
}

void Slicer::propagate() {
  // The dependencies of each node, as linked lists.
  live.resize(getExposed() + 1);
  std::vector<uint32_t> first(live.size(), noIndex), next(dependencies.size());
  for (auto [index, dependency] : llvm::enumerate(dependencies))
    next[index] = std::exchange(first[dependency.first], index);

  std::vector<Node> pending = {always};
  live.set(always);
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
  llvm::BitVector written(getExternal(0));
  forEachInstruction([&](Function &function, Instruction &instruction) {
    if (writesCells(instruction))
      written.set(getContents(function, instruction.operands[0]));
    // So can the caller of an entry function, and whoever gets an address.
    if (instruction.opcode == Opcode::Keep ||
        instruction.opcode == Opcode::Address)
      written.set(getContents(function, instruction.operands[0]));
  });
  written.set(numRegisters + classes[numRegisters + program.globals.size()]);
  for (auto [index, global] : llvm::enumerate(program.globals)) {
    Node contents = numRegisters + classes[numRegisters + index];
    bool isPrivate = mlir::SymbolTable::getSymbolVisibility(global.op) ==
                     mlir::SymbolTable::Visibility::Private;
    global.isFixed =
        global.model.isConstant || (isPrivate && !written.test(contents));
    global.isExposed = !global.isFixed && (!isPrivate || program.hasCallbacks);
    if (global.isExposed)
      dependencies.emplace_back(contents, getExposed());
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
    return kept;
  };
  for (Block &block : function.blocks) {
    for (Edge &edge : block.edges)
      edge.arguments.truncate(keepLive(
          edge.arguments, function, function.blocks[edge.target].parameters));
    llvm::erase_if(block.instructions, [&](const Instruction &instruction) {
      return instruction.opcode == Opcode::Reinterpret ||
             !live.test(getReason(function, instruction));
    });
    for (Instruction &instruction : block.instructions) {
      if (instruction.opcode != Opcode::Call)
        continue;
      const Function &callee = program.functions[instruction.index];
      instruction.operands = instruction.operands.take_front(keepLive(
          instruction.operands, callee, callee.blocks.front().parameters));
      instruction.results = instruction.results.take_front(keepLive(
          instruction.results, callee, callee.blocks[callee.exit].parameters));
    }
  }
}

void Slicer::run() {
  findClasses();
  forEachInstruction([&](Function &function, Instruction &instruction) {
    addDependencies(function, instruction);
  });
  // A buffer stays with its holders even if nothing uses it, so that a leak is
  // reported where the last one ends.
  forEachTransfer([&](Node to, Node from, Kind kind) {
    dependencies.emplace_back(to, from);
    if (kind == Kind::Buffer)
      dependencies.emplace_back(always, to);
  });
  for (Function &function : program.functions)
    for (Block &block : function.blocks)
      for (Edge &edge : block.edges)
        if (edge.condition)
          dependencies.emplace_back(always, getNode(function, edge.condition));
  classifyGlobals();
  propagate();

  forEachInstruction([&](Function &function, Instruction &instruction) {
    if (instruction.opcode == Opcode::Allocate)
      program.tracksCells |= instruction.tracksCells =
          live.test(getContents(function, instruction.results[0]));
  });
  for (Function &function : program.functions)
    sweep(function);
  for (Function &function : program.functions)
    for (Block &block : function.blocks)
      llvm::erase_if(block.parameters, [&](Register reg) {
        return !live.test(getNode(function, reg));
      });
}

void graph::slice(Program &program) {
  if (!program.functions.empty())
    Slicer(program).run();
}
