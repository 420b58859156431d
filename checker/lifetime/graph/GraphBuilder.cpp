//===- GraphBuilder.cpp - Emitting one function's events ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/graph/GraphBuilder.h"

using namespace bufx;
using namespace bufx::graph;
using llvm::ArrayRef;
using mlir::BaseMemRefType;
using mlir::Type;
using mlir::Value;

/// The buffer, the shift and whether it is partial come before dynamic parts.
static constexpr unsigned numFixedParts = 3;

llvm::SmallVector<Kind, 4> graph::getPartKinds(Type type) {
  if (auto memref = llvm::dyn_cast<BaseMemRefType>(type)) {
    llvm::SmallVector<Kind, 4> kinds = {Kind::Buffer, Kind::Number, Kind::Flag};
    kinds.append(getNumDynamicParts(memref), Kind::Number);
    return kinds;
  }
  if (auto integer = llvm::dyn_cast<mlir::IntegerType>(type))
    return {integer.getWidth() == 1 ? Kind::Flag : Kind::Number};
  if (!isToken(type))
    return {Kind::Number};
  llvm::SmallVector<Kind, 4> kinds = {Kind::Token};
  if (Type payload = getPayloadType(type))
    kinds.append(getPartKinds(payload));
  return kinds;
}

GraphBuilder::GraphBuilder(Program &program, Function &function)
    : op(function.op), program(program), function(function) {}

void GraphBuilder::finish() {
  moveTo(0);
  instructions = std::move(definitions);
  moveTo(0);
}

Parts GraphBuilder::addRegisters(mlir::TypeRange types) {
  Parts registers;
  for (Type type : types)
    for (Kind kind : getPartKinds(type))
      registers.push_back(function.addRegister(kind));
  return registers;
}

BlockId GraphBuilder::addBlockWith(ArrayRef<Register> parameters) {
  Block &block = function.blocks.emplace_back();
  block.op = op;
  block.task = task;
  block.iteration = iteration;
  block.parameters = program.save(parameters);
  return function.blocks.size() - 1;
}

void GraphBuilder::moveTo(BlockId block) {
  Block &left = getBlock();
  if (!instructions.empty())
    left.instructions =
        program.save<Instruction>(left.instructions, instructions);
  if (!edges.empty())
    left.edges = program.save<Edge>(left.edges, edges);
  instructions.clear();
  edges.clear();
  current = block;
}

void GraphBuilder::addEdge(BlockId target, ArrayRef<Register> arguments,
                           Scalar condition, mlir::Block *destination) {
  getBlock().op = op;
  edges.push_back(
      {toRegister(condition), target, program.save(arguments), destination});
}

void GraphBuilder::startBlock() {
  BlockId next = addBlock();
  addEdge(next);
  moveTo(next);
}

Instruction &GraphBuilder::emit(Opcode opcode, ArrayRef<Register> operands,
                                ArrayRef<Register> results, Value subject) {
  return instructions.emplace_back(
      Instruction{.opcode = opcode,
                  .primitive = {},
                  .results = program.save(results),
                  .operands = program.save(operands),
                  .op = op,
                  .subject = subject});
}

Instruction &GraphBuilder::emitValue(Opcode opcode, Kind kind,
                                     ArrayRef<Register> operands,
                                     Value subject) {
  return emit(opcode, operands, function.addRegister(kind), subject);
}

unsigned GraphBuilder::getAllocatorIndex(llvm::StringRef allocator) {
  if (!llvm::is_contained(program.allocators, allocator))
    program.allocators.push_back(allocator);
  return llvm::find(program.allocators, allocator) - program.allocators.begin();
}

Register GraphBuilder::emitAllocation(Value subject, Storage storage,
                                      Register scope, Scalar bytes,
                                      unsigned allocator) {
  Instruction &allocation = emitValue(Opcode::Allocate, Kind::Buffer,
                                      {scope, toRegister(bytes)}, subject);
  allocation.storage = storage;
  allocation.index = allocator;
  return allocation.results[0];
}

void GraphBuilder::emitEscape(Hazard obstacle, Value buffer) {
  Register escaping = 0;
  if (buffer)
    for (Register part : getParts(buffer))
      if (function.getKind(part) == Kind::Buffer)
        escaping = part;
  emit(Opcode::Escape, escaping, {}, buffer).obstacle = obstacle;
}

void GraphBuilder::bind(Value value, ArrayRef<Register> parts) {
  values[value.getImpl()] = program.save(parts);
}

void GraphBuilder::bindAll(mlir::ValueRange bound, ArrayRef<Register> parts) {
  for (Value value : bound) {
    size_t count = getPartKinds(value.getType()).size();
    bind(value, parts.take_front(count));
    parts = parts.drop_front(count);
  }
}

Parts GraphBuilder::makeParts(Type type, Register buffer,
                              const Layout &layout) {
  if (!isStrided(llvm::cast<BaseMemRefType>(type)))
    emit(Opcode::Untrack, buffer);
  Parts parts = {buffer, toRegister(layout.shift),
                 toRegister(layout.isPartial)};
  for (Scalar part : getDynamicParts(llvm::cast<BaseMemRefType>(type), layout))
    parts.push_back(toRegister(part));
  return parts;
}

Parts GraphBuilder::makeUnknownParts(Type type, Value subject,
                                     Storage storage) {
  if (auto memref = llvm::dyn_cast<BaseMemRefType>(type)) {
    if (storage == Storage::Unknown)
      emitEscape(Hazard::UnknownOp);
    Register buffer = emitAllocation(subject, storage);
    return makeParts(type, buffer, buildLayout(memref, *this, [&] {
                       return unknownNumber();
                     }));
  }
  Parts parts = {emitOpaque(getPartKinds(type).front())};
  if (Type payload = getPayloadType(type))
    parts.append(makeUnknownParts(payload, subject, storage));
  return parts;
}

void GraphBuilder::bindUnknown(Value value, Storage storage) {
  bind(value, makeUnknownParts(value.getType(), value, storage));
}

ArrayRef<Register> GraphBuilder::getParts(Value value) {
  if (auto found = values.find(value.getImpl()); found != values.end())
    return found->second;
  // Only a graph region can use a value before its definition.
  return program.save(
      makeUnknownParts(value.getType(), value, Storage::Unknown));
}

Parts GraphBuilder::getParts(mlir::ValueRange several) {
  Parts parts;
  for (Value value : several)
    llvm::append_range(parts, getParts(value));
  return parts;
}

Scalar GraphBuilder::get(Value value) {
  return toScalar(getParts(value).front());
}

Layout GraphBuilder::getLayout(Value memref) {
  ArrayRef<Register> parts = getParts(memref);
  size_t next = numFixedParts;
  Layout layout = buildLayout(llvm::cast<BaseMemRefType>(memref.getType()),
                              *this, [&] { return toScalar(parts[next++]); });
  layout.shift = toScalar(parts[1]);
  layout.isPartial = toScalar(parts[2]);
  return layout;
}

Scalar GraphBuilder::addConstant(Kind kind, Integer value) {
  // Constants go into the first block, which dominates all others.
  emitValue(Opcode::Constant, kind);
  Instruction &constant = definitions.emplace_back(instructions.pop_back_val());
  constant.index = program.constants.size();
  program.constants.push_back(value);
  constants.resize(function.registers.size());
  constants[constant.results[0]] = constant.index + 1;
  return toScalar(constant.results[0]);
}

std::optional<Integer> GraphBuilder::getConstant(Scalar scalar) const {
  Register reg = toRegister(scalar);
  if (reg >= constants.size() || constants[reg] == 0)
    return std::nullopt;
  return program.constants[constants[reg] - 1];
}

Scalar GraphBuilder::number(Integer value) {
  // The offset keeps the key clear of the map's reserved values.
  Scalar &known = value >= 0 && value < Integer(std::size(smallNumbers))
                      ? smallNumbers[value]
                      : numbers[{uint64_t(value), uint64_t(value >> 64) + 4}];
  return known != Scalar::None ? known
                               : known = addConstant(Kind::Number, value);
}

Scalar GraphBuilder::flag(bool value) {
  Scalar &known = flags[value];
  return known != Scalar::None ? known : known = addConstant(Kind::Flag, value);
}

Scalar GraphBuilder::unknownNumber() {
  return toScalar(emitOpaque(Kind::Number));
}

/// Folds what static layouts and constant divisors are made of. The rest is
/// left to the engine, which knows more.
Scalar GraphBuilder::fold(Primitive primitive, ArrayRef<Scalar> operands) {
  std::optional<Integer> a = getConstant(operands[0]);
  std::optional<Integer> b = getConstant(operands[1]);
  auto isSmall = [](std::optional<Integer> x) {
    return x && *x == int64_t(*x);
  };
  bool bothSmall = isSmall(a) && isSmall(b);
  switch (primitive) {
  case Primitive::Add:
    if (a == 0 || b == 0)
      return operands[a == 0];
    return bothSmall ? number(*a + *b) : Scalar::None;
  case Primitive::Multiply:
    if (a == 1 || b == 1)
      return operands[a == 1];
    return bothSmall ? number(*a * *b) : Scalar::None;
  case Primitive::LessEqual:
    return a && b ? flag(*a <= *b) : Scalar::None;
  case Primitive::Equal:
    return a && b ? flag(*a == *b) : Scalar::None;
  case Primitive::Xor:
    return a && b ? flag(*a != *b) : Scalar::None;
  case Primitive::And:
    return a == 1 ? operands[1] : Scalar::None;
  case Primitive::Select:
    return a ? operands[*a != 0 ? 1 : 2] : Scalar::None;
  default:
    return Scalar::None;
  }
}

Scalar GraphBuilder::apply(Primitive primitive, ArrayRef<Scalar> operands) {
  if (Scalar folded = fold(primitive, operands); folded != Scalar::None)
    return folded;
  Kind kind = primitive <= Primitive::Wrap ? Kind::Number : Kind::Flag;
  if (primitive == Primitive::Select)
    kind = function.getKind(toRegister(operands[1]));
  Instruction &compute = emitValue(
      Opcode::Compute, kind, llvm::map_to_vector<3>(operands, toRegister));
  compute.primitive = primitive;
  return toScalar(compute.results[0]);
}

void GraphBuilder::require(Scalar condition) {
  if (!getConstant(condition))
    emit(Opcode::Prefer, toRegister(condition)).isRequired = true;
}

void GraphBuilder::prefer(Scalar condition) {
  if (!getConstant(condition))
    emit(Opcode::Prefer, toRegister(condition));
}
