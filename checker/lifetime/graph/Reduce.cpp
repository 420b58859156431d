//===- Reduce.cpp - Functions and their harnesses as events ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/graph/Passes.h"
#include "checker/lifetime/graph/Reducer.h"

using namespace bufx;
using namespace bufx::graph;
using mlir::BlockArgument;
using mlir::MemRefType;
using mlir::Operation;
using mlir::Type;
using mlir::TypeRange;
using mlir::Value;

static llvm::ArrayRef<Type> getResultTypes(Operation *op) {
  auto function = llvm::dyn_cast<mlir::FunctionOpInterface>(op);
  return function ? function.getResultTypes() : llvm::ArrayRef<Type>();
}

static llvm::SmallVector<BlockArgument> getPassedArguments(Operation *op) {
  return llvm::filter_to_vector(op->getRegion(0).getArguments(),
                                std::not_fn(isScratchArgument));
}

void Reducer::returnValues(mlir::ValueRange results) {
  for (Value result : results)
    for (Register part : b.getParts(result))
      if (b.getFunction().getKind(part) == Kind::Buffer)
        b.emit(Opcode::Return, part, {}, result);
  useTensors(results);
  for (Value result : results) {
    Operation *maker = result.getDefiningOp();
    if (isRawPointer(result.getType()))
      escapeRawPointers(result, /*onlyFromEntry=*/true);
    if (mayLeadToBuffer(result.getType()))
      b.emit(Opcode::Return, toRegister(b.get(result)), {}, result).isExact =
          maker && viewsAsTensor(maker);
  }
}

void Reducer::reduceBody() {
  Operation *function = b.op;
  mlir::Region &body = function->getRegion(0);
  llvm::SmallVector<BlockArgument> arguments = getPassedArguments(function);
  mlir::ValueRange passed = llvm::ArrayRef(arguments);
  b.moveTo(b.addBlock(passed.getTypes()));
  b.bindAll(passed, b.getParameters(0));
  if (runsAsTeam(function)) {
    program.hasTeams = true;
    for (Value argument : passed)
      shareWithTeam(argument);
  }
  TypeRange resultTypes = getResultTypes(function);
  // A summary would lose what such a memref holds.
  b.getFunction().hasHiddenState = llvm::any_of(passed.getTypes(), isTable) ||
                                   llvm::any_of(resultTypes, isTable);
  BlockId exit = b.getFunction().exit = b.addBlock(resultTypes);
  b.startBlock();
  Register scope = stackScope = enterScope(/*isIteration=*/false);

  reduceBlocks(body, [&](Operation *terminator) {
    if (terminator)
      returnValues(terminator->getOperands());
    b.emit(Opcode::Return, Register());
    b.emit(Opcode::ExitScope, scope);
    yieldTo(exit, resultTypes, terminator);
  });
  b.finish();
}

/// Gives each cell of a small memref of memrefs a buffer of its own.
void Reducer::fillWithHeldBuffers(Register buffer, Type type, Value subject) {
  auto container = llvm::dyn_cast<MemRefType>(type);
  if (!container || !isBuffer(container.getElementType()) ||
      !container.hasStaticShape() || !container.getLayout().isIdentity() ||
      container.getNumElements() > maxSelectedCells)
    return;
  for (int64_t cell = 0; cell < container.getNumElements(); ++cell) {
    Parts held =
        b.makeUnknownParts(container.getElementType(), subject, Storage::Held);
    storeCell(buffer, container, b.number(cell), held);
  }
}

Parts Reducer::makeArgument(BlockArgument argument) {
  Type type = argument.getType();
  auto emitInput = [&](Kind kind, Input input) {
    Instruction &instruction = b.emitValue(Opcode::Input, kind);
    instruction.index = program.inputs.size();
    program.inputs.push_back(std::move(input));
    return instruction.results[0];
  };
  unsigned number = argument.getArgNumber();
  if (getNumberWidth(type) != 0)
    return {emitInput(getPartKinds(type).front(), {number, "", type})};
  auto memref = llvm::dyn_cast<mlir::BaseMemRefType>(type);
  if (!memref)
    return b.makeUnknownParts(type, argument, Storage::Argument);

  llvm::SmallVector<std::string> names = getDynamicPartNames(memref);
  size_t next = 0;
  Layout layout = buildLayout(memref, b, [&] {
    bool isSize = memref.hasRank() && next < memref.getNumDynamicDims();
    return toScalar(emitInput(
        Kind::Number, {number, names[next++],
                       mlir::IndexType::get(type.getContext()), isSize}));
  });
  Register buffer =
      b.emitAllocation(argument, Storage::Argument, 0, Scalar::None,
                       isKernel(b.op) ? LentByLaunch : LentByCaller);
  fillWithHeldBuffers(buffer, type, argument);
  return b.makeParts(type, buffer, layout);
}

void Reducer::buildHarness(FunctionId entry) {
  Operation *function = b.op;
  b.moveTo(b.addBlock());
  b.startBlock();
  auto keepBuffers = [&](llvm::ArrayRef<Register> parts) {
    for (Register part : parts)
      if (b.getFunction().getKind(part) == Kind::Buffer)
        b.emit(Opcode::Keep, part);
  };

  Parts shared;
  for (uint32_t global : getReachableGlobals(program, entry)) {
    b.op = program.globals[global].op;
    Register buffer = b.emitAllocation({}, Storage::Global);
    shared.push_back(buffer);
    b.emit(Opcode::DefineGlobal, buffer).index = global;
    fillWithHeldBuffers(buffer, program.globals[global].model.type, {});
  }
  b.op = function;
  Parts arguments;
  for (BlockArgument argument : getPassedArguments(function))
    arguments.append(makeArgument(argument));
  for (Register part : arguments) {
    if (!program.argumentsMayAlias ||
        b.getFunction().getKind(part) != Kind::Buffer)
      continue;
    shared.insert(shared.begin(), part);
    b.emit(Opcode::MayOverlap, shared);
  }
  keepBuffers(arguments);
  keepBuffers(callFunction(entry, arguments, getResultTypes(function)));
  b.startBlock();
  b.getFunction().exit = b.getFunction().blocks.size() - 1;
  b.finish();
}

void graph::reduce(const Unit &unit, mlir::SymbolTableCollection &tables,
                   Program &program) {
  Symbols symbols(unit, tables, program);
  for (Function &function : program.functions)
    Reducer(program, symbols, function).reduceBody();

  for (FunctionId entry : symbols.findEntries()) {
    program.entries.push_back({entry, FunctionId(program.functions.size())});
    Function &harness = program.functions.emplace_back();
    harness.op = program.functions[entry].op;
    Reducer(program, symbols, harness).buildHarness(entry);
  }
}
