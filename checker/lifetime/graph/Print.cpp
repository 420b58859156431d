//===- Print.cpp - The event graph as text, for debugging -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/graph/Passes.h"

#include "llvm/Support/InterleavedRange.h"

using namespace bufx;
using namespace bufx::graph;
using llvm::raw_ostream;

static llvm::StringRef getName(Opcode opcode) {
  switch (opcode) {
#define OPCODE(name)                                                           \
  case Opcode::name:                                                           \
    return #name;
    OPCODE(Constant)
    OPCODE(Compute)
    OPCODE(Evaluate)
    OPCODE(Opaque)
    OPCODE(Choose)
    OPCODE(Input)
    OPCODE(CallExternal)
    OPCODE(Address)
    OPCODE(Assume)
    OPCODE(Prefer)
    OPCODE(Allocate)
    OPCODE(Global)
    OPCODE(DefineGlobal)
    OPCODE(MayOverlap)
    OPCODE(Free)
    OPCODE(FreeUnlessRetained)
    OPCODE(Use)
    OPCODE(Return)
    OPCODE(Keep)
    OPCODE(Escape)
    OPCODE(EscapePointer)
    OPCODE(MakePointer)
    OPCODE(Load)
    OPCODE(Store)
    OPCODE(Fill)
    OPCODE(Copy)
    OPCODE(Clobber)
    OPCODE(ClobberGlobals)
    OPCODE(Untrack)
    OPCODE(EnterScope)
    OPCODE(ExitScope)
    OPCODE(BeginTask)
    OPCODE(EndTask)
    OPCODE(Await)
    OPCODE(AddToGroup)
    OPCODE(StartTransfer)
    OPCODE(WaitTransfer)
    OPCODE(Call)
#undef OPCODE
  }
  llvm_unreachable("unknown opcode");
}

namespace {
class Printer {
public:
  Printer(const Program &program, const Function &function, raw_ostream &out)
      : program(program), function(function), out(out) {}
  void print(BlockId id);

private:
  void print(const Instruction &instruction);
  /// Each register is a letter for its kind, and its number.
  std::string spell(llvm::ArrayRef<Register> registers) const {
    return llvm::interleaved(llvm::map_range(registers, [&](Register reg) {
      return reg ? "fnbt"[unsigned(function.getKind(reg))] + std::to_string(reg)
                 : "_";
    }));
  }

  const Program &program;
  const Function &function;
  raw_ostream &out;
};
} // namespace

void Printer::print(const Instruction &instruction) {
  out << "    ";
  if (!instruction.results.empty())
    out << spell(instruction.results) << " = ";
  out << getName(instruction.opcode) << '(' << spell(instruction.operands)
      << ')';
  if (instruction.opcode == Opcode::Compute)
    out << " primitive " << unsigned(instruction.primitive);
  else if (instruction.opcode == Opcode::Allocate)
    out << " storage " << unsigned(instruction.storage);
  if (instruction.opcode == Opcode::Constant)
    out << ' ' << toString(program.constants[instruction.index]);
  else if (instruction.index != 0 || instruction.opcode == Opcode::Call)
    out << " index " << instruction.index;
  out << " // " << instruction.op->getName() << '\n';
}

void Printer::print(BlockId id) {
  const Block &block = function.blocks[id];
  out << "  block " << id << '(' << spell(block.parameters) << ')';
  if (block.loop != noIndex)
    out << " loops from " << function.loops[block.loop].latch;
  out << '\n';
  llvm::ArrayRef<Drop> drops = block.drops;
  auto printDrops = [&](uint32_t position) {
    for (; !drops.empty() && drops.front().position == position;
         drops = drops.drop_front())
      out << "    drop " << spell(drops.front().reg) << '\n';
  };
  printDrops(0);
  for (auto [index, instruction] : llvm::enumerate(block.instructions)) {
    print(instruction);
    printDrops(index + 1);
  }
  for (const Edge &edge : block.edges) {
    out << "    to " << edge.target << '(' << spell(edge.arguments) << ')';
    if (edge.condition)
      out << " if " << spell(edge.condition);
    out << '\n';
  }
  printDrops(block.instructions.size() + 1);
}

void graph::print(const Program &program, raw_ostream &out) {
  for (auto [number, function] : llvm::enumerate(program.functions)) {
    out << "function " << number;
    if (auto name = function.op->getAttrOfType<mlir::StringAttr>(
            mlir::SymbolTable::getSymbolAttrName()))
      out << ' ' << name;
    out << (function.isInlined ? " in place\n" : "\n");
    Printer printer(program, function, out);
    for (BlockId id = 0; id < function.blocks.size(); ++id)
      printer.print(id);
  }
}
