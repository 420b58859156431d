//===- Routing.cpp - Which cells and lanes an op moves --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/model/Routing.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace bufx;
using namespace mlir;
using routes::Shuffle;

static constexpr int64_t maxLanes = 1024;

bool bufx::hasLanes(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  return vector && !vector.isScalable() && vector.getNumElements() <= maxLanes;
}

unsigned bufx::getNumLanes(Type type) {
  return hasLanes(type) ? cast<VectorType>(type).getNumElements() : 1;
}

static Routing describeVectorAccess(CellReference start, VectorType type,
                                    Value stored) {
  auto buffer = dyn_cast<MemRefType>(start.buffer.getType());
  if (!buffer || !hasLanes(type) || type.getRank() > buffer.getRank() ||
      buffer.getElementType() != type.getElementType())
    return routes::None();
  // A vector packs its lanes, while a buffer pads each cell.
  if (Type lane = type.getElementType();
      lane.isIntOrFloat() &&
      (lane.getIntOrFloatBitWidth() < 8 ||
       !llvm::isPowerOf2_32(lane.getIntOrFloatBitWidth())))
    return routes::None();
  return routes::VectorAccess{start,
                              type,
                              stored,
                              AffineMap::getMinorIdentityMap(buffer.getRank(),
                                                             type.getRank(),
                                                             type.getContext()),
                              SmallVector<bool>(type.getRank(), false),
                              {}};
}

/// Such an op moves adjacent cells, whatever the layout says.
template <typename AffineOp>
static Routing describeAffineVector(AffineOp op, Value stored) {
  if (!op.getMemRefType().isLastDimUnitStride())
    return routes::None();
  return describeVectorAccess({op.getMemRef(), op.getMap(), op.getIndices()},
                              op.getVectorType(), stored);
}

template <typename TransferOp>
static Routing describeTransfer(TransferOp op, Value stored, Value padding) {
  Routing routing = describeVectorAccess({op.getBase(), {}, op.getIndices()},
                                         op.getVectorType(), stored);
  auto *access = std::get_if<routes::VectorAccess>(&routing);
  if (!access || op.getMask())
    return routes::None();
  access->permutation = op.getPermutationMap();
  access->padding = padding;
  for (auto [dim, isClipped] : llvm::enumerate(access->isClipped))
    isClipped = !op.isDimInBounds(dim);
  return routing;
}

static void appendLanes(Shuffle &shuffle, Value value, unsigned first,
                        unsigned count) {
  for (unsigned lane = first; lane < first + count; ++lane)
    shuffle.lanes.emplace_back(value, lane);
}

/// The first lane of the part of a vector at a constant position.
static std::optional<unsigned> getFirstLane(VectorType type,
                                            ArrayRef<int64_t> position) {
  if (llvm::any_of(position, [](int64_t index) { return index < 0; }))
    return std::nullopt;
  SmallVector<int64_t> strides = computeStrides(type.getShape());
  return linearize(position, ArrayRef(strides).take_front(position.size()));
}

static Routing describeShuffle(Operation *op) {
  auto isFollowed = [](Type type) {
    return hasLanes(type) || !isa<VectorType>(type);
  };
  if (!llvm::all_of(op->getOperandTypes(), isFollowed) ||
      !llvm::all_of(op->getResultTypes(), isFollowed))
    return routes::None();
  Shuffle shuffle;
  Value source = op->getOperand(0);
  unsigned count = getNumLanes(op->getResult(0).getType());
  unsigned sourceCount = getNumLanes(source.getType());
  TypeSwitch<Operation *>(op)
      .Case([&](vector::BroadcastOp op) {
        if (sourceCount == 1 || op.computeBroadcastedUnitDims().empty())
          while (shuffle.lanes.size() < count)
            appendLanes(shuffle, source, 0, sourceCount);
      })
      .Case([&](vector::ExtractOp op) {
        if (auto first =
                getFirstLane(op.getSourceVectorType(), op.getStaticPosition()))
          appendLanes(shuffle, source, *first, count);
      })
      .Case([&](vector::InsertOp op) {
        auto first =
            getFirstLane(op.getDestVectorType(), op.getStaticPosition());
        if (!first)
          return;
        unsigned end = *first + sourceCount;
        appendLanes(shuffle, op.getDest(), 0, *first);
        appendLanes(shuffle, source, 0, sourceCount);
        appendLanes(shuffle, op.getDest(), end, count - end);
      })
      .Default([&](Operation *op) {
        for (Value operand : op->getOperands())
          appendLanes(shuffle, operand, 0, getNumLanes(operand.getType()));
      });
  if (shuffle.lanes.size() != count)
    return routes::None();
  return shuffle;
}

static Routing describeStructured(linalg::LinalgOp op) {
  if (!op.hasPureBufferSemantics() || op->getNumResults() != 0)
    return routes::None();
  return routes::Structured{op.getIndexingMapsArray()};
}

Routing bufx::describeRouting(Operation *op) {
  using namespace routes;
  return TypeSwitch<Operation *, Routing>(op)
      .Case([](memref::CopyOp op) {
        return Copy{op.getSource(), op.getTarget()};
      })
      .Case([](bufferization::CloneOp op) {
        return Copy{op.getInput(), op.getOutput()};
      })
      .Case([](memref::ReallocOp op) { return Resize{op.getSource()}; })
      .Case<memref::CastOp, memref::MemorySpaceCastOp,
            memref::AssumeAlignmentOp>(
          [](auto op) { return Cast{op->getOperand(0)}; })
      .Case([](memref::SubViewOp op) { return Slice{op.getSource()}; })
      .Case([](memref::ViewOp op) { return Retype{op.getSource()}; })
      .Case([](memref::ReshapeOp op) {
        return Reshape{op.getSource(), op.getShape()};
      })
      .Case<memref::PrefetchOp, affine::AffinePrefetchOp>(
          [](auto) { return Hint(); })
      .Case([](linalg::IndexOp op) {
        return StructuredIndex{unsigned(op.getDim())};
      })
      .Case([](vector::LoadOp op) {
        return describeVectorAccess({op.getBase(), {}, op.getIndices()},
                                    op.getVectorType(), {});
      })
      .Case([](vector::StoreOp op) {
        return describeVectorAccess({op.getBase(), {}, op.getIndices()},
                                    op.getVectorType(), op.getValueToStore());
      })
      .Case([](affine::AffineVectorLoadOp op) {
        return describeAffineVector(op, {});
      })
      .Case([](affine::AffineVectorStoreOp op) {
        return describeAffineVector(op, op.getValue());
      })
      .Case([](vector::TransferReadOp op) {
        return describeTransfer(op, {}, op.getPadding());
      })
      .Case([](vector::TransferWriteOp op) {
        return describeTransfer(op, op.getVector(), {});
      })
      .Case<vector::BroadcastOp, vector::ExtractOp, vector::InsertOp,
            vector::ShapeCastOp, vector::FromElementsOp>(describeShuffle)
      .Case(describeStructured)
      .Default([](Operation *op) -> Routing {
        if (op->getName().getStringRef() == "llvm.mlir.undef")
          return Undefined();
        return None();
      });
}

/// Builds the identity and the op that an `affine.parallel` names.
static Reduction buildReduction(arith::AtomicRMWKind kind, Value contribution,
                                Region &scratch) {
  Location loc = contribution.getLoc();
  Type type = contribution.getType();
  OpBuilder builder(type.getContext());
  builder.setInsertionPointToEnd(&scratch.emplaceBlock());
  Value identity = arith::getIdentityValue(kind, type, builder, loc);
  Block &combiner = scratch.emplaceBlock();
  combiner.addArguments({type, type}, {loc, loc});
  builder.setInsertionPointToEnd(&combiner);
  affine::AffineYieldOp::create(builder, loc,
                                arith::getReductionOp(kind, builder, loc,
                                                      combiner.getArgument(0),
                                                      combiner.getArgument(1)));
  return {identity, contribution, &combiner};
}

std::optional<SmallVector<Reduction>>
bufx::describeReductions(Operation *loop, Region &scratch) {
  SmallVector<Reduction> reductions;
  Operation *terminator = loop->getRegion(0).front().getTerminator();
  if (auto parallel = dyn_cast<scf::ParallelOp>(loop))
    for (auto [initial, contribution, region] :
         llvm::zip(parallel.getInitVals(), terminator->getOperands(),
                   terminator->getRegions()))
      reductions.push_back({initial, contribution, &region.front()});
  if (auto parallel = dyn_cast<affine::AffineParallelOp>(loop)) {
    for (auto [name, contribution] :
         llvm::zip(parallel.getReductions(), terminator->getOperands())) {
      auto kind = arith::AtomicRMWKind(cast<IntegerAttr>(name).getInt());
      if (kind != arith::AtomicRMWKind::assign &&
          contribution.getType().isIntOrIndexOrFloat())
        reductions.push_back(buildReduction(kind, contribution, scratch));
    }
  }
  if (reductions.size() != loop->getNumResults())
    return std::nullopt;
  return reductions;
}

bool bufx::canSynchronize(Operation *loop) {
  return !isa<LoopLikeOpInterface>(loop);
}

bool bufx::mayFaultUnseen(Operation *op) {
  using namespace arith;
  if (isa<DivSIOp, DivUIOp, RemSIOp, RemUIOp, FloorDivSIOp, CeilDivSIOp,
          CeilDivUIOp>(op)) {
    Type type = op->getResult(0).getType();
    return getNumberWidth(hasLanes(type) ? getElementTypeOrSelf(type) : type) ==
           0;
  }
  // A subscript may lie outside the tensor, whatever the op declares.
  if (llvm::any_of(op->getOperandTypes(), llvm::IsaPred<TensorType>) &&
      llvm::any_of(op->getOperandTypes(), llvm::IsaPred<IndexType>))
    return true;
  if (auto dim = dyn_cast<memref::DimOp>(op))
    return !dim.getConstantIndex();
  return !isa<index::IndexDialect>(op->getDialect()) && !isSpeculatable(op);
}
