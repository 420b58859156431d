//===- ReducePointers.cpp - Pointers, handles and tensors of buffers ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/graph/Reducer.h"

#include "checker/model/UserModels.h"

using namespace bufx;
using namespace bufx::graph;
using mlir::OpResult;
using mlir::Type;
using mlir::Value;

bool Reducer::mayLeadToBuffer(Type type) const {
  return fitsAddress(type) ? symbols.hasAddresses()
                           : isTensorView(type) || isPointerLike(type);
}

void Reducer::escapePointer(Value value, Hazard obstacle, bool onlyFromEntry) {
  Instruction &escape = b.emit(Opcode::EscapePointer, toRegister(b.get(value)));
  escape.obstacle = obstacle;
  escape.onlyFromEntry = onlyFromEntry;
}

void Reducer::escapeAll(mlir::ValueRange values) {
  escapeBuffers(values);
  for (Value value : values)
    if (mayLeadToBuffer(value.getType()))
      escapePointer(value, Hazard::UnknownOp);
}

void Reducer::escapeRawPointers(mlir::ValueRange values, bool onlyFromEntry) {
  if (!symbols.hasAddresses())
    return;
  for (Value value : values)
    if (isRawPointer(value.getType()) || fitsAddress(value.getType()))
      escapePointer(value, Hazard::RawPointer, onlyFromEntry);
}

bool Reducer::isTensorView(Type type) const {
  return symbols.hasTensorViews() && llvm::isa<mlir::TensorType>(type);
}

void Reducer::useTensors(mlir::ValueRange values) {
  for (Value value : values)
    if (isTensorView(value.getType()))
      useHandles(value);
}

void Reducer::useHandles(mlir::ValueRange values) {
  for (Value value : values) {
    if (isToken(value.getType()))
      b.emit(Opcode::Await,
             {b.getParts(value).front(), b.emitOpaque(Kind::Flag)});
    else if (mayLeadToBuffer(value.getType()))
      emitUse(value, AccessKind::Unspecified, Scalar::None, Scalar::None);
  }
}

void Reducer::followPointers(const ops::Effects &effects) {
  mlir::OperandRange operands = b.op->getOperands();
  for (Value operand : operands)
    if (!effects.isPure || isToken(operand.getType()) ||
        isTensorView(operand.getType()))
      useHandles(operand);
  if (effects.isPure && symbols.hasAddresses() && makesPointer(b.op))
    b.emit(Opcode::MakePointer, toRegister(b.get(operands.front())));
  // A buffer that is made from a tensor may be the one that it stands for, and
  // a symbol may keep the tensor.
  if (!effects.allocations.empty() || freesTensor(b.op) ||
      (!effects.isPure && symbols.mayHandOut(b.op)))
    for (Value operand : operands)
      if (isTensorView(operand.getType()))
        escapePointer(operand, Hazard::UnknownOp);
  if (effects.isPure)
    return;

  // An unregistered op may free a pointer, or be a terminator that passes
  // anything on.
  if (!b.op->isRegistered() && !findOpModel(b.op)) {
    if (b.op->getNextNode())
      escapeRawPointers(operands);
    else
      escapeAll(operands);
    return;
  }
  // With one pointer to go through, the op could store or load another.
  size_t numPointers = llvm::count_if(operands.getTypes(), isRawPointer) +
                       llvm::any_of(b.op->getResultTypes(), isRawPointer);
  for (Value operand : operands)
    if (numPointers > size_t(isRawPointer(operand.getType())))
      escapeRawPointers(operand);
}

void Reducer::computeResults(bool isPure) {
  auto canCapture = [](Type type) {
    return isPointerLike(type) || llvm::isa<mlir::TensorType>(type);
  };
  auto isCaptured = [&](Value operand) {
    Type type = operand.getType();
    return isBuffer(type) || mayLeadToBuffer(type);
  };
  for (OpResult result : b.op->getResults()) {
    Type type = result.getType();
    if (b.isBound(result) || isToken(type))
      continue;
    if (Scalar value = isPure ? buildScalar(result, b) : Scalar::None;
        value != Scalar::None) {
      b.bind(result, toRegister(value));
      continue;
    }
    // An indirect call is matched with its targets by their type.
    if (llvm::isa<mlir::FunctionType>(type) &&
        !symbols.getIndirectTargets().empty())
      b.emitEscape(Hazard::UnknownOp);
    // A handle or a tensor may point into the buffers that it is made from.
    Parts operands;
    llvm::SmallVector<Value> sources;
    if (canCapture(type))
      sources = getPossibleSources(result);

    for (Value operand : llvm::make_filter_range(sources, isCaptured))
      operands.push_back(b.getBuffer(operand));
    if (!operands.empty())
      operands.push_back(b.emitOpaque(Kind::Number));
    else if (isPure)
      for (Value operand : b.op->getOperands())
        // What is read from a buffer or its tensor does not lead to it.
        operands.push_back(isBuffer(operand.getType()) ||
                                   isTensorView(operand.getType())
                               ? b.emitOpaque(Kind::Number)
                               : b.getParts(operand).front());
    if (!operands.empty())
      b.bind(result, b.emitValue(Opcode::Evaluate, getPartKinds(type).front(),
                                 operands, result)
                         .results);
  }
}
