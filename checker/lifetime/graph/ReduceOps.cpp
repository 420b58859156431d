//===- ReduceOps.cpp - Ops as events --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/graph/Reducer.h"

#include "checker/model/Offloading.h"
#include "checker/model/OpTable.h"
#include "checker/model/UserModels.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace bufx;
using namespace bufx::graph;
using llvm::ArrayRef;
using mlir::BaseMemRefType;
using mlir::Operation;
using mlir::OpResult;
using mlir::Type;
using mlir::Value;

void Reducer::reduceOp(Operation *op) {
  llvm::SaveAndRestore currentOp(b.op, op);
  if (op->getNumRegions() != 0 && symbols.getTraits(op).isDefinition)
    return;

  Scheduling scheduling = getScheduling(op);
  Parts dependencies;
  for (Value token : scheduling.dependencies)
    dependencies.push_back(b.getParts(token).front());
  Register outerTask = b.task;
  if (scheduling.token) {
    b.task =
        b.emitValue(Opcode::BeginTask, Kind::Token, dependencies).results[0];
    b.bind(scheduling.token, b.task);
    b.startBlock();
  } else {
    for (Register token : dependencies)
      b.emit(Opcode::Await, {token, 0});
  }

  if (op->getNumRegions() == 0)
    reduceModel(op);
  else
    reduceRegions(op);
  bindRemainingResults();

  if (scheduling.token) {
    b.emit(Opcode::EndTask, std::exchange(b.task, outerTask));
    b.startBlock();
  }
}

void Reducer::reduceModel(Operation *op) {
  OpModel model = describe(op);
  std::visit([&](const auto &kind) { reduce(kind); }, model);
  if (symbols.mayHandOut(op) && symbols.noteReferences(op) &&
      !std::holds_alternative<ops::FunctionReference>(model))
    mayCallBack();
}

void Reducer::bindRemainingResults() {
  for (Value result : b.op->getResults())
    if (!b.isBound(result))
      b.bindUnknown(result, Storage::Unknown);
}

/// The op may change globals, or run a function that the graph does not call.
void Reducer::mayCallBack() {
  program.hasCallbacks = true;
  if (symbols.hasGlobals())
    b.emit(Opcode::ClobberGlobals, {}).isByUnknownCode = true;
}

void Reducer::escapeBuffers(mlir::ValueRange values) {
  for (Value value : values)
    if (llvm::is_contained(getPartKinds(value.getType()), Kind::Buffer))
      b.emitEscape(Hazard::UnknownOp, value);
}

void Reducer::reduce(const ops::Unknown &) {
  escapeBuffers(b.op->getOperands());
  useHandles(b.op->getOperands());
}

void Reducer::reduce(const ops::LoweredAllocation &) {
  b.emitEscape(Hazard::LoweredAllocation);
  for (Value operand : b.op->getOperands())
    if (mayLeadToBuffer(operand.getType()))
      escapePointer(operand, Hazard::RawPointer);
}

void Reducer::allocate(Value memref, Storage storage, const Layout &layout,
                       llvm::StringRef allocator) {
  auto type = llvm::cast<BaseMemRefType>(memref.getType());
  bool isStack = storage == Storage::Stack;
  program.numAllocations += isStack || storage == Storage::Heap;
  Scalar bytes =
      isStack ? b.multiply(getCellCount(layout), b.number(getCellBytes(type)))
              : Scalar::None;
  Register buffer = b.emitAllocation(
      memref, storage, isStack ? stackScope : 0, bytes,
      storage == Storage::Heap ? b.getAllocatorIndex(allocator) : 0);
  b.bind(memref, b.makeParts(type, buffer, layout));
  // One allocation in a special memory may serve all threads.
  if (program.hasBarriers && type.getMemorySpace())
    shareWithTeam(memref);
  if (type.hasRank() && !type.hasStaticShape() &&
      (isStack || storage == Storage::Heap))
    for (Scalar size : layout.sizes)
      b.require(b.lessEqual(b.number(0), size));
}

void Reducer::requireSameSizes(Value first, Value second) {
  auto isDynamic = [](Value memref) {
    return !llvm::cast<BaseMemRefType>(memref.getType()).hasStaticShape();
  };
  if (!isDynamic(first) && !isDynamic(second))
    return;
  Layout one = b.getLayout(first), other = b.getLayout(second);
  for (auto [size, otherSize] : llvm::zip(one.sizes, other.sizes))
    if (size != otherSize)
      b.require(b.equal(size, otherSize));
}

void Reducer::access(const ops::Effects &effects) {
  for (auto [buffer, kind] : effects.accesses) {
    useCells(buffer, kind);
    if (kind == AccessKind::Write && effects.contents &&
        isBuffer(effects.contents.getType()) && !isTable(buffer.getType()))
      requireSameSizes(effects.contents, buffer);
  }
  for (auto [buffer, kind] : effects.accesses)
    if (kind != AccessKind::Read)
      overwrite(buffer, effects.contents);
    else if (buffer != effects.contents && effects.accesses.size() > 1)
      escapeCopiedTable(buffer);
}

void Reducer::reduce(const ops::Effects &effects) {
  access(effects);
  for (auto [result, storage, allocator] : effects.allocations) {
    allocate(result, storage, buildAllocationLayout(result, b), allocator);
    if (effects.contents)
      overwrite(result, effects.contents);
  }
  for (auto [buffer, allocator] : effects.frees) {
    ArrayRef<Register> parts = b.getParts(buffer);
    b.emit(Opcode::Free, {parts[0], parts[2]}, {}, buffer).index =
        b.getAllocatorIndex(allocator);
  }
  for (auto [result, source] : effects.views) {
    Register buffer = b.getBuffer(source);
    if (!keepsCells(result, source))
      b.emit(Opcode::Untrack, buffer);
    b.bind(result, b.makeParts(result.getType(), buffer,
                               buildViewLayout(result, source, b)));
    if (keepsSizes(result))
      requireSameSizes(result, source);
  }
  followPointers(effects);
  computeResults(effects.isPure);
  if (b.op->getNumResults() == 0 && neverReturns(b.op))
    endProgram();
}

void Reducer::reduce(const ops::Select &select) {
  Parts parts;
  for (auto [onTrue, onFalse] :
       llvm::zip(b.getParts(select.onTrue), b.getParts(select.onFalse)))
    parts.push_back(
        onTrue == onFalse
            ? onTrue
            : toRegister(b.select(b.get(select.condition), toScalar(onTrue),
                                  toScalar(onFalse))));
  b.bind(b.op->getResult(0), parts);
}

void Reducer::reduce(const ops::AddressOf &address) {
  b.bind(b.op->getResult(0),
         b.emitValue(Opcode::Address, Kind::Number,
                     b.getParts(address.buffer).take_front(2))
             .results);
}

void Reducer::reduce(const ops::GlobalReference &reference) {
  OpResult result = b.op->getResult(0);
  uint32_t index = symbols.getGlobal(b.op, reference.symbol);
  if (index == noIndex)
    return;
  Instruction &global = b.emitValue(Opcode::Global, Kind::Buffer, {}, result);
  global.index = index;
  b.getFunction().globals.push_back(index);
  Register buffer = global.results[0];
  b.bind(result, b.makeParts(result.getType(), buffer,
                             buildAllocationLayout(result, b)));
}

void Reducer::reduce(const ops::FunctionReference &reference) {
  program.hasCallbacks = true;
  // A function's value is its number; all without a body share one.
  std::optional<FunctionId> function =
      symbols.findFunction(b.op, reference.symbol);
  b.bind(b.op->getResult(0), toRegister(b.number(function.value_or(noIndex))));
}

void Reducer::reduce(const ops::Poison &) {
  Parts parts;
  for (Kind kind : getPartKinds(b.op->getResult(0).getType()))
    parts.push_back(b.emitOpaque(kind));
  b.bind(b.op->getResult(0), parts);
}

void Reducer::reduce(const ops::Assertion &assertion) {
  b.emit(Opcode::Assume, toRegister(b.get(assertion.condition)));
}

void Reducer::reduce(const ops::FreeUnlessRetained &free) {
  Parts operands, results;
  for (mlir::ValueRange group : {free.buffers, free.conditions, free.retained})
    for (Value value : group)
      operands.push_back(b.getParts(value).front());
  for (size_t i = 0; i < free.retained.size(); ++i)
    results.push_back(b.getFunction().addRegister(Kind::Flag));
  b.emit(Opcode::FreeUnlessRetained, operands, results).index =
      free.buffers.size();
  b.bindAll(b.op->getResults(), results);
}

Parts Reducer::callFunction(FunctionId callee, ArrayRef<Register> arguments,
                            mlir::TypeRange resultTypes) {
  Parts results = b.addRegisters(resultTypes);
  b.emit(Opcode::Call, arguments, results).index = callee;
  b.getFunction().callees.push_back(callee);
  return results;
}

/// Returns the parts for `values`, which are results of the call.
Parts Reducer::callExternal(llvm::StringRef name, mlir::ValueRange arguments,
                            mlir::ValueRange values) {
  for (Value argument : arguments)
    if (isBuffer(argument.getType()) && !isRawAllocator(name))
      useCells(argument, AccessKind::Unspecified);
    else
      escapeBuffers(argument);
  for (Value argument : arguments)
    if (isBuffer(argument.getType()))
      overwrite(argument);
  useHandles(arguments);
  program.callsExternals = true;
  if (symbols.hasGlobals())
    b.emit(Opcode::ClobberGlobals, {});
  if (endsProgram(name))
    endProgram();

  Parts results, scalars;
  llvm::SmallVector<Type> types;
  for (Value result : values) {
    Type type = result.getType();
    // A witness gives results by counting calls.
    if (name.empty() || symbols.isValue(name) || getNumberWidth(type) == 0) {
      results.append(b.makeUnknownParts(type, result, Storage::Lent));
      continue;
    }
    scalars.push_back(b.getFunction().addRegister(getPartKinds(type).front()));
    results.push_back(scalars.back());
    types.push_back(type);
  }
  if (!scalars.empty())
    b.emit(Opcode::CallExternal, {}, scalars).index =
        symbols.getExternal(name, types);
  return results;
}

void Reducer::callModelled(llvm::StringRef name, const OpModel &model) {
  std::visit([&](const auto &kind) { reduce(kind); }, model);
  // A model speaks only of buffers: the scalar results are still inputs.
  llvm::SmallVector<Value> scalars;
  for (Value result : b.op->getResults())
    if (getNumberWidth(result.getType()) != 0)
      scalars.push_back(result);
  b.bindAll(scalars, callExternal(name, {}, scalars));
}

void Reducer::callIndirect(const ops::Call &call) {
  Parts arguments = b.getParts(call.arguments);
  BlockId done = b.addBlock(b.op->getResultTypes());
  for (FunctionId target : symbols.getIndirectTargets()) {
    auto callee =
        llvm::cast<mlir::FunctionOpInterface>(program.functions[target].op);
    if (callee.getFunctionType() != call.target.getType())
      continue;
    BlockId matched = b.addBlock(), other = b.addBlock();
    b.addEdge(matched, {}, b.equal(b.get(call.target), b.number(target)),
              &callee.front());
    b.addEdge(other);
    b.moveTo(matched);
    b.addEdge(done, callFunction(target, arguments, b.op->getResultTypes()));
    b.moveTo(other);
  }
  // Functions without a body share one value, so no one model can be picked.
  if (symbols.hasModelledTarget(call.target.getType())) {
    reduce(ops::Unknown());
    callExternal({}, {}, {});
    yieldTo(done, b.op->getResultTypes(), nullptr);
  } else {
    b.addEdge(done, callExternal({}, call.arguments, b.op->getResults()));
  }
  b.moveTo(done);
  b.bindAll(b.op->getResults(), b.getParameters(done));
}

void Reducer::reduce(const ops::Call &call) {
  if (!call.symbol)
    return callIndirect(call);
  std::optional<FunctionId> callee = symbols.findFunction(b.op, call.symbol);
  if (!callee) {
    llvm::StringRef name = call.symbol.getLeafReference();
    mlir::ResultRange results = b.op->getResults();
    if (const OpBehaviour *behaviour = findFunctionModel(call.symbol))
      return callModelled(
          name, applyFunctionModel(*behaviour, call.arguments, results));
    b.bindAll(results, callExternal(name, call.arguments, results));
    if (Operation *declaration = symbols.find(b.op, call.symbol);
        declaration && neverReturns(declaration))
      endProgram();
    return;
  }
  auto function =
      llvm::cast<mlir::FunctionOpInterface>(program.functions[*callee].op);
  if (function.getArgumentTypes() != call.arguments.getTypes() ||
      function.getResultTypes() != b.op->getResultTypes()) {
    symbols.noteReferences(b.op);
    mayCallBack();
    return escapeBuffers(call.arguments);
  }
  b.bindAll(b.op->getResults(),
            callFunction(*callee, b.getParts(call.arguments),
                         b.op->getResultTypes()));
}

void Reducer::reduce(const ops::Await &await) {
  ArrayRef<Register> parts = b.getParts(await.token);
  b.emit(Opcode::Await, {parts.front(), 0});
  b.bindAll(b.op->getResults(), parts.drop_front());
}

void Reducer::reduce(const ops::CreateGroup &) {
  Instruction &group = b.emitValue(Opcode::BeginTask, Kind::Token);
  group.isGroup = true;
  b.bind(b.op->getResult(0), group.results);
}

void Reducer::reduce(const ops::AddToGroup &addition) {
  b.emit(Opcode::AddToGroup,
         {b.getParts(addition.group).front(),
          b.getParts(addition.token).front(),
          toRegister(hasRoomForAll(addition.group)
                         ? b.flag(true)
                         : toScalar(b.emitOpaque(Kind::Flag)))});
}
