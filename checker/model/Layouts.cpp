//===- Layouts.cpp - Where a memref's cells lie ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/model/Layouts.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace bufx;
using namespace mlir;

namespace {
/// What a ranked type with a layout of its own fixes; the rest is `kDynamic`.
struct StaticStrides {
  explicit StaticStrides(MemRefType type) {
    if (failed(type.getStridesAndOffset(strides, offset))) {
      strides.assign(type.getRank(), ShapedType::kDynamic);
      offset = ShapedType::kDynamic;
    }
  }

  SmallVector<int64_t, 4> strides;
  int64_t offset = 0;
};
} // namespace

static SmallVector<Scalar, 4> buildRowMajor(ArrayRef<Scalar> sizes,
                                            ScalarBuilder &b) {
  SmallVector<Scalar, 4> strides(sizes.size(), b.number(1));
  for (size_t dim = sizes.size(); dim > 1; --dim)
    strides[dim - 2] = b.multiply(strides[dim - 1], sizes[dim - 1]);
  return strides;
}

Layout bufx::buildLayout(BaseMemRefType type, ScalarBuilder &b,
                         function_ref<Scalar()> dynamic) {
  auto build = [&](int64_t value) {
    return ShapedType::isDynamic(value) ? dynamic() : b.number(value);
  };
  Layout layout;
  layout.shift = layout.offset = b.number(0);
  layout.isPartial = b.flag(false);
  auto ranked = dyn_cast<MemRefType>(type);
  if (!ranked) {
    layout.offset = dynamic();
    return layout;
  }
  for (int64_t size : ranked.getShape())
    layout.sizes.push_back(build(size));
  if (ranked.getLayout().isIdentity()) {
    layout.strides = buildRowMajor(layout.sizes, b);
    return layout;
  }
  StaticStrides known(ranked);
  layout.offset = build(known.offset);
  for (int64_t stride : known.strides)
    layout.strides.push_back(build(stride));
  return layout;
}

namespace {
enum class Part { Size, Offset, Stride };
} // namespace

/// Visits what the type leaves open, in the order of `buildLayout`.
static void forEachDynamicPart(BaseMemRefType type,
                               function_ref<void(Part, size_t)> visit) {
  auto ranked = dyn_cast<MemRefType>(type);
  if (!ranked)
    return visit(Part::Offset, 0);
  auto pick = [&](Part part, ArrayRef<int64_t> values) {
    for (auto [dim, value] : llvm::enumerate(values))
      if (ShapedType::isDynamic(value))
        visit(part, dim);
  };
  pick(Part::Size, ranked.getShape());
  if (!ranked.getLayout().isIdentity()) {
    StaticStrides known(ranked);
    pick(Part::Offset, known.offset);
    pick(Part::Stride, known.strides);
  }
}

SmallVector<Scalar, 4> bufx::getDynamicParts(BaseMemRefType type,
                                             const Layout &layout) {
  SmallVector<Scalar, 4> parts;
  forEachDynamicPart(type, [&](Part part, size_t dim) {
    parts.push_back(part == Part::Size     ? layout.sizes[dim]
                    : part == Part::Stride ? layout.strides[dim]
                                           : layout.offset);
  });
  return parts;
}

unsigned bufx::getNumDynamicParts(BaseMemRefType type) {
  unsigned count = 0;
  forEachDynamicPart(type, [&](Part, size_t) { ++count; });
  return count;
}

SmallVector<std::string> bufx::getDynamicPartNames(BaseMemRefType type) {
  SmallVector<std::string> names;
  forEachDynamicPart(type, [&](Part part, size_t dim) {
    names.push_back(part == Part::Size     ? "size" + std::to_string(dim)
                    : part == Part::Stride ? "stride" + std::to_string(dim)
                                           : "offset");
  });
  return names;
}

Layout bufx::buildAllocationLayout(OpResult result, ScalarBuilder &b) {
  auto type = cast<BaseMemRefType>(result.getType());
  SmallVector<Scalar, 4> given;
  TypeSwitch<Operation *>(result.getOwner())
      .Case<memref::AllocOp, memref::AllocaOp, gpu::AllocOp>(
          [&](auto op) { given = b.applyMap({}, op.getDynamicSizes()); })
      .Case([&](memref::ReallocOp op) {
        if (Value size = op.getDynamicResultSize())
          given.push_back(b.get(size));
      })
      .Case([&](bufferization::CloneOp op) {
        Layout source = b.getLayout(op.getInput());
        for (auto [dim, size] : llvm::enumerate(source.sizes))
          if (type.hasRank() && type.isDynamicDim(dim))
            given.push_back(size);
      });
  size_t next = 0;
  return buildLayout(type, b, [&] {
    return next < given.size() ? given[next++] : b.unknownNumber();
  });
}

static SmallVector<Scalar, 4> getAll(ArrayRef<OpFoldResult> values,
                                     ScalarBuilder &b) {
  return llvm::map_to_vector<4>(
      values, [&](OpFoldResult value) { return b.getSigned(value); });
}

static void takeSubview(memref::SubViewOp op, const Layout &source,
                        Layout &view, ScalarBuilder &b) {
  view.isPartial = b.flag(true);
  view.offset = buildCellPosition(source, getAll(op.getMixedOffsets(), b), b);
  SmallVector<Scalar, 4> sizes = getAll(op.getMixedSizes(), b);
  SmallVector<Scalar, 4> steps = getAll(op.getMixedStrides(), b);
  llvm::SmallBitVector dropped(sizes.size());
  if (sizes.size() != view.sizes.size())
    dropped = op.getDroppedDims();
  for (size_t from = 0, to = 0; from < sizes.size(); ++from) {
    if (dropped[from])
      continue;
    view.sizes[to] = sizes[from];
    view.strides[to++] = b.multiply(source.strides[from], steps[from]);
  }
}

static void expand(memref::ExpandShapeOp op, const Layout &source, Layout &view,
                   ScalarBuilder &b) {
  view.sizes = getAll(op.getMixedOutputShape(), b);
  for (auto [from, group] : llvm::enumerate(op.getReassociationIndices())) {
    Scalar stride = source.strides[from];
    for (int64_t to : llvm::reverse(group)) {
      view.strides[to] = stride;
      stride = b.multiply(stride, view.sizes[to]);
    }
  }
}

static void collapse(memref::CollapseShapeOp op, const Layout &source,
                     Layout &view, ScalarBuilder &b) {
  for (auto [to, group] : llvm::enumerate(op.getReassociationIndices())) {
    view.sizes[to] = b.number(1);
    view.strides[to] = source.strides[group.front()];
    for (int64_t from : group) {
      view.sizes[to] = b.multiply(view.sizes[to], source.sizes[from]);
      // The stride of a dimension of size one means nothing.
      view.strides[to] = b.select(b.equal(source.sizes[from], b.number(1)),
                                  view.strides[to], source.strides[from]);
    }
  }
}

bool bufx::isStrided(BaseMemRefType type) {
  auto ranked = dyn_cast<MemRefType>(type);
  return !ranked || ranked.getLayout().isIdentity() || ranked.isStrided();
}

bool bufx::keepsCells(OpResult result, Value source) {
  return isBuffer(source.getType()) &&
         isa<memref::SubViewOp, memref::CastOp, memref::ExpandShapeOp,
             memref::CollapseShapeOp, memref::ReinterpretCastOp,
             memref::ExtractStridedMetadataOp, memref::TransposeOp,
             memref::MemorySpaceCastOp, memref::AssumeAlignmentOp,
             memref::DistinctObjectsOp, memref::ReshapeOp>(result.getOwner());
}

Layout bufx::buildViewLayout(OpResult result, Value sourceValue,
                             ScalarBuilder &b) {
  auto type = cast<BaseMemRefType>(result.getType());
  Operation *op = result.getOwner();
  Layout source = b.getLayout(sourceValue);
  Layout view = buildLayout(type, b, [&] { return b.unknownNumber(); });
  view.shift = source.shift;
  view.isPartial = source.isPartial;

  if (auto bytes = dyn_cast<memref::ViewOp>(op)) {
    size_t next = 0;
    view =
        buildLayout(type, b, [&] { return b.get(bytes.getSizes()[next++]); });
    view.shift = b.add(source.shift, b.get(bytes.getByteShift()));
    view.isPartial = b.flag(true);
    return view;
  }
  if (isa<memref::ExtractStridedMetadataOp>(op)) {
    view.isPartial = b.flag(false);
    return view;
  }
  if (!keepsCells(result, sourceValue)) {
    view.shift = b.unknownNumber();
    return view;
  }
  if (getNumDynamicParts(type) == 0 && !isa<memref::SubViewOp>(op))
    return view;

  view.offset = source.offset;
  TypeSwitch<Operation *>(op)
      .Case([&](memref::SubViewOp op) { takeSubview(op, source, view, b); })
      .Case([&](memref::ExpandShapeOp op) { expand(op, source, view, b); })
      .Case([&](memref::CollapseShapeOp op) { collapse(op, source, view, b); })
      .Case([&](memref::ReinterpretCastOp op) {
        view.offset = b.getSigned(op.getMixedOffsets().front());
        view.sizes = getAll(op.getMixedSizes(), b);
        view.strides = getAll(op.getMixedStrides(), b);
      })
      .Case([&](memref::TransposeOp op) {
        for (unsigned to = 0; to < view.sizes.size(); ++to) {
          unsigned from = op.getPermutation().getDimPosition(to);
          view.sizes[to] = source.sizes[from];
          view.strides[to] = source.strides[from];
        }
      })
      .Case([](memref::ReshapeOp) {})
      .Default([&](Operation *) {
        if (source.sizes.size() != view.sizes.size())
          return;
        view.sizes = source.sizes;
        view.strides = source.strides;
      });
  return view;
}

Scalar bufx::buildCellPosition(const Layout &layout,
                               ArrayRef<Scalar> subscripts, ScalarBuilder &b) {
  Scalar position = layout.offset;
  for (auto [subscript, stride] : llvm::zip(subscripts, layout.strides))
    position = b.add(position, b.multiply(subscript, stride));
  return position;
}

unsigned bufx::getCellBytes(BaseMemRefType type) {
  Type cell = type.getElementType();
  // The data layout cannot take a vector without dimensions.
  if (auto vector = dyn_cast<VectorType>(cell); vector && vector.getRank() == 0)
    cell = vector.getElementType();
  if (!cell.isIntOrFloat() && !isa<ComplexType, VectorType>(cell))
    return sizeof(int64_t);
  // Nor can it align what has no bits.
  if (auto complex = dyn_cast<ComplexType>(cell);
      complex && complex.getElementType().isInteger(0))
    return 0;
  uint64_t bytes = DataLayout().getTypeSize(cell).getKnownMinValue();
  // A scalar is padded to its alignment.
  return isa<VectorType>(cell) ? bytes : llvm::PowerOf2Ceil(bytes);
}

bool bufx::keepsSizes(OpResult view) {
  return isa<memref::CastOp>(view.getOwner());
}
