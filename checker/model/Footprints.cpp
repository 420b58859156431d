//===- Footprints.cpp - The cells that an access touches ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/model/Footprints.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace bufx;
using namespace mlir;

static std::optional<Footprint> getBox(CellReference corner, VectorType type) {
  if (type.isScalable())
    return std::nullopt;
  // The last dimensions may be those of a cell.
  auto cell = dyn_cast<VectorType>(getElementTypeOrSelf(corner.buffer));
  Footprint box = {corner, {}};
  for (int64_t cells : type.getShape().drop_back(cell ? cell.getRank() : 0))
    box.extents.push_back({cells, /*isClipped=*/false});
  return box;
}

static std::optional<Footprint> getTransferBox(VectorTransferOpInterface op,
                                               Value buffer) {
  if (op.getMask() || isa<vector::MaskOp>(op->getParentOp()) ||
      !op.getPermutationMap().isMinorIdentity())
    return std::nullopt;
  std::optional<Footprint> box =
      getBox({buffer, {}, op.getIndices()}, op.getVectorType());
  if (box)
    for (auto [dim, extent] : llvm::enumerate(box->extents))
      extent.isClipped = !op.isDimInBounds(dim);
  return box;
}

std::optional<Footprint> bufx::getFootprint(Operation *op, Value buffer) {
  return TypeSwitch<Operation *, std::optional<Footprint>>(op)
      .Case<memref::CopyOp, bufferization::CloneOp, gpu::MemcpyOp,
            gpu::MemsetOp>([](auto) { return Footprint(); })
      .Case([&](linalg::LinalgOp op) -> std::optional<Footprint> {
        for (OpOperand &operand : op->getOpOperands())
          if (operand.get() == buffer &&
              !op.getMatchingIndexingMap(&operand).isProjectedPermutation())
            return std::nullopt;
        return Footprint();
      })
      .Case<vector::LoadOp, vector::StoreOp>([&](auto op) {
        return getBox({buffer, {}, op.getIndices()}, op.getVectorType());
      })
      .Case<affine::AffineVectorLoadOp, affine::AffineVectorStoreOp>(
          [&](auto op) {
            return getBox({buffer, op.getMap(), op.getIndices()},
                          op.getVectorType());
          })
      .Case([&](VectorTransferOpInterface op) {
        return getTransferBox(op, buffer);
      })
      .Default(std::nullopt);
}
