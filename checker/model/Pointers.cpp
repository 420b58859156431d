//===- Pointers.cpp - Values other than memrefs that lead to a buffer -----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/model/Pointers.h"

#include "checker/model/OpModel.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Ptr/IR/PtrTypes.h"
#include "mlir/IR/BuiltinDialect.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"

using namespace bufx;
using namespace mlir;

static Type getLaneType(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  return vector ? vector.getElementType() : type;
}

bool bufx::isRawPointer(Type type) {
  return isa<LLVM::LLVMPointerType, LLVM::LLVMStructType, LLVM::LLVMArrayType,
             ptr::PtrType>(getLaneType(type));
}

bool bufx::isPointerLike(Type type) {
  Type lane = getLaneType(type);
  return isa<OpaqueType>(lane) ||
         (!isa<BuiltinDialect>(lane.getDialect()) && !isToken(type));
}

bool bufx::fitsAddress(Type type) {
  Type lane = getLaneType(type);
  return lane.isIndex() || lane.isInteger(64);
}

bool bufx::takesAddress(Operation *op) {
  return isa<memref::ExtractAlignedPointerAsIndexOp>(op);
}

bool bufx::viewsAsTensor(Operation *op) {
  return isa<bufferization::ToTensorOp>(op);
}

bool bufx::freesTensor(Operation *op) {
  return isa<bufferization::DeallocTensorOp>(op);
}

bool bufx::makesPointer(Operation *op) {
  return op->getNumOperands() == 1 && op->getNumResults() == 1 &&
         fitsAddress(op->getOperand(0).getType()) &&
         isRawPointer(op->getResult(0).getType());
}

SmallVector<Value> bufx::getPossibleSources(OpResult result) {
  Operation *op = result.getOwner();
  bool isTensor = isa<TensorType>(result.getType());
  if (isTensor && op->hasTrait<OpTrait::Elementwise>())
    return {};
  auto destination = dyn_cast<DestinationStyleOpInterface>(op);
  if (isTensor && destination &&
      result.getResultNumber() < destination.getNumDpsInits())
    return {destination.getTiedOpOperand(result)->get()};
  return op->getOperands();
}
