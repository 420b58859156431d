//===- Promises.cpp - What ops claim beyond what they compute -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/model/Promises.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/TypeUtilities.h"

using namespace bufx;
using namespace mlir;

bool bufx::hasPoisonFlags(Operation *op) {
  using arith::FastMathFlags;
  if (auto flagged = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op))
    return flagged.hasNoUnsignedWrap() ||
           (flagged.hasNoSignedWrap() &&
            !getElementTypeOrSelf(op->getResult(0)).isIndex());
  if (auto flagged = dyn_cast<arith::ArithFastMathInterface>(op))
    return flagged.getFastMathFlagsAttr() &&
           bitEnumContainsAny(flagged.getFastMathFlagsAttr().getValue(),
                              FastMathFlags::nnan | FastMathFlags::ninf);
  return op->getAttr("isExact") != nullptr;
}

/// Whether `expr` is `dim`, scaled and shifted by constants.
static bool isLinearIn(AffineExpr expr, AffineExpr dim) {
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary)
    return expr == dim;
  return (expr.getKind() == AffineExprKind::Add ||
          expr.getKind() == AffineExprKind::Mul) &&
         isa<AffineConstantExpr>(binary.getRHS()) && binary.getRHS() != 0 &&
         isLinearIn(binary.getLHS(), dim);
}

/// Whether the map's results plainly determine one of its dimensions.
static bool isRecoverable(AffineMap map, unsigned position) {
  AffineExpr dim = getAffineDimExpr(position, map.getContext());
  return llvm::any_of(map.getResults(), [&](AffineExpr result) {
    auto binary = dyn_cast<AffineBinaryOpExpr>(result);
    return isLinearIn(result, dim) ||
           (binary && result == dim.floorDiv(binary.getRHS()) &&
            llvm::is_contained(map.getResults(), dim % binary.getRHS()));
  });
}

bool bufx::hasNoUnsignedWrap(Operation *op) {
  auto flags = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op);
  return flags && flags.hasNoUnsignedWrap();
}

bool bufx::makesPromise(Operation *op) {
  if (isa<memref::AssumeAlignmentOp, memref::DistinctObjectsOp>(op))
    return true;
  if (auto structured = dyn_cast<linalg::LinalgOp>(op)) {
    SmallVector<unsigned> parallel;
    structured.getParallelDims(parallel);
    for (OpOperand &output : structured.getDpsInitsMutable())
      for (unsigned dim : parallel)
        if (!isRecoverable(structured.getMatchingIndexingMap(&output), dim))
          return true;
    return false;
  }
  // An allocation makes its alignment true.
  return op->getAttr("alignment") &&
         llvm::none_of(op->getResultTypes(), llvm::IsaPred<BaseMemRefType>);
}

bool bufx::masksLanes(Operation *op) {
  return op->getName().getStringRef() == "vector.mask";
}

bool bufx::isDeviceOp(Operation *op) {
  return op->getName().getDialectNamespace() == "gpu";
}

/// Whether each stride steps over all that the smaller ones reach.
static bool areNested(ArrayRef<int64_t> strides, ArrayRef<int64_t> sizes) {
  SmallVector<std::pair<int64_t, int64_t>> axes;
  for (auto [stride, size] : llvm::zip(strides, sizes)) {
    if (size == 0 || size == 1)
      continue;
    if (ShapedType::isDynamic(stride))
      return false;
    axes.emplace_back(std::abs(stride), size);
  }
  llvm::sort(axes);
  uint64_t reach = 0;
  for (auto [stride, size] : axes) {
    if (uint64_t(stride) <= reach)
      return false;
    reach = llvm::SaturatingMultiplyAdd<uint64_t>(stride, uint64_t(size) - 1,
                                                  reach);
  }
  return true;
}

bool bufx::hasDistinctCells(MemRefType type) {
  if (type.getLayout().isIdentity())
    return true;
  if (type.isStrided())
    return areNested(type.getStridesAndOffset().first, type.getShape());
  AffineMap map = type.getLayout().getAffineMap();
  return llvm::all_of(llvm::seq(map.getNumDims()),
                      [&](unsigned dim) { return isRecoverable(map, dim); });
}
