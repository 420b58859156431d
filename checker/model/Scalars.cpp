//===- Scalars.cpp - What ops compute on flags and integers ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/model/Scalars.h"

#include "checker/model/Arithmetic.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace bufx;
using namespace mlir;

unsigned bufx::getNumberWidth(Type type) {
  if (type.isIndex())
    return IndexType::kInternalStorageBitWidth;
  unsigned width = type.isIntOrFloat() ? type.getIntOrFloatBitWidth() : 0;
  return width <= 64 ? width : 0;
}

std::optional<Integer> bufx::toNumber(Attribute constant) {
  auto typed = dyn_cast_if_present<TypedAttr>(constant);
  unsigned width = typed ? getNumberWidth(typed.getType()) : 0;
  if (width == 0)
    return std::nullopt;
  if (auto integer = dyn_cast<IntegerAttr>(constant))
    return width == 1 ? integer.getValue().isOne()
                      : integer.getValue().getSExtValue();
  if (auto real = dyn_cast<FloatAttr>(constant))
    return real.getValue().bitcastToAPInt().getSExtValue();
  return std::nullopt;
}

TypedAttr bufx::toAttribute(Integer number, Type type) {
  APInt bits = APInt(64, uint64_t(number)).trunc(getNumberWidth(type));
  if (auto real = dyn_cast<FloatType>(type))
    return FloatAttr::get(type, APFloat(real.getFloatSemantics(), bits));
  return IntegerAttr::get(type, bits);
}

Scalar ScalarBuilder::lessUnsigned(Scalar a, Scalar b) {
  Scalar aIsHuge = less(a, number(0));
  Scalar bIsHuge = less(b, number(0));
  Scalar signsDiffer = apply(Primitive::Xor, {aIsHuge, bIsHuge});
  return select(signsDiffer, bIsHuge, less(a, b));
}

Scalar ScalarBuilder::minimum(ArrayRef<Scalar> values) {
  Scalar least = values.front();
  for (Scalar value : values.drop_front())
    least = select(lessEqual(least, value), least, value);
  return least;
}

Scalar ScalarBuilder::maximum(ArrayRef<Scalar> values) {
  Scalar greatest = values.front();
  for (Scalar value : values.drop_front())
    greatest = select(lessEqual(value, greatest), greatest, value);
  return greatest;
}

Scalar ScalarBuilder::getSigned(Value value) {
  if (value.getType().isInteger(1))
    return select(get(value), number(-1), number(0));
  return get(value);
}

Scalar ScalarBuilder::getSigned(OpFoldResult value) {
  if (auto constant = dyn_cast<Attribute>(value))
    return number(cast<IntegerAttr>(constant).getInt());
  return getSigned(cast<Value>(value));
}

/// For a quotient or a remainder, which is specified for positive divisors
/// only.
static Scalar divideAffine(Primitive primitive, Scalar left, Scalar right,
                           ScalarBuilder &b) {
  Scalar isDefined = b.less(b.number(0), right);
  b.require(isDefined);
  Scalar result = b.apply(primitive, {left, right});
  return b.select(isDefined, result, b.unknownNumber());
}

static Scalar buildExpression(AffineExpr expr, unsigned numDims,
                              ValueRange operands, ScalarBuilder &b) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return b.number(constant.getValue());
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return b.get(operands[dim.getPosition()]);
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return b.get(operands[numDims + symbol.getPosition()]);

  auto binary = cast<AffineBinaryOpExpr>(expr);
  Scalar left = buildExpression(binary.getLHS(), numDims, operands, b);
  Scalar right = buildExpression(binary.getRHS(), numDims, operands, b);
  if (expr.getKind() == AffineExprKind::Add)
    return b.add(left, right);
  if (expr.getKind() == AffineExprKind::Mul)
    return b.multiply(left, right);
  if (expr.getKind() == AffineExprKind::CeilDiv)
    left = b.add(left, b.subtract(right, b.number(1)));
  return divideAffine(expr.getKind() == AffineExprKind::Mod
                          ? Primitive::Remainder
                          : Primitive::Quotient,
                      left, right, b);
}

SmallVector<Scalar, 4> ScalarBuilder::applyMap(AffineMap map,
                                               ValueRange operands) {
  if (!map)
    return llvm::map_to_vector<4>(operands, [&](Value v) { return get(v); });
  return llvm::map_to_vector<4>(map.getResults(), [&](AffineExpr expr) {
    return buildExpression(expr, map.getNumDims(), operands, *this);
  });
}

Scalar ScalarBuilder::isInSet(IntegerSet set, ValueRange operands) {
  Scalar all = flag(true);
  for (auto [expr, isEquality] :
       llvm::zip(set.getConstraints(), set.getEqFlags())) {
    Scalar value = buildExpression(expr, set.getNumDims(), operands, *this);
    all = both(all, isEquality ? equal(number(0), value)
                               : lessEqual(number(0), value));
  }
  return all;
}

static Scalar buildLinearIndex(affine::AffineLinearizeIndexOp op,
                               ScalarBuilder &b) {
  Scalar index = b.get(op.getMultiIndex().front());
  for (auto [size, digit] :
       llvm::zip(op.getEffectiveBasis(), op.getMultiIndex().drop_front()))
    index = b.add(b.multiply(index, b.getSigned(size)), b.get(digit));
  return index;
}

static Scalar buildDigit(affine::AffineDelinearizeIndexOp op, unsigned place,
                         ScalarBuilder &b) {
  SmallVector<OpFoldResult> basis = op.getEffectiveBasis();
  Scalar digit = b.get(op.getLinearIndex());
  for (OpFoldResult size : llvm::reverse(ArrayRef(basis).drop_front(place)))
    digit = divideAffine(Primitive::Quotient, digit, b.getSigned(size), b);
  return place == 0 ? digit
                    : divideAffine(Primitive::Remainder, digit,
                                   b.getSigned(basis[place - 1]), b);
}

static Scalar buildDimension(memref::DimOp op, ScalarBuilder &b) {
  Layout layout = b.getLayout(op.getSource());
  if (layout.sizes.empty())
    return Scalar::None;
  Scalar size = layout.sizes.back();
  for (auto [dim, other] : llvm::enumerate(ArrayRef(layout.sizes).drop_back()))
    size = b.select(b.equal(b.get(op.getIndex()), b.number(dim)), other, size);
  return size;
}

static Scalar buildMetadata(memref::ExtractStridedMetadataOp op,
                            unsigned resultNumber, ScalarBuilder &b) {
  Layout layout = b.getLayout(op.getSource());
  SmallVector<Scalar> results = {Scalar::None, layout.offset};
  results.append(layout.sizes);
  results.append(layout.strides);
  return results[resultNumber];
}

Scalar bufx::buildScalar(OpResult result, ScalarBuilder &b) {
  Operation *op = result.getOwner();
  Type type = result.getType();
  if (getNumberWidth(type) == 0)
    return Scalar::None;
  if (Attribute constant; matchPattern(op, m_Constant(&constant))) {
    std::optional<Integer> value = toNumber(constant);
    // The LLVM dialect's constants may have another width than their result.
    if (!value || getNumberWidth(cast<TypedAttr>(constant).getType()) !=
                      getNumberWidth(type))
      return Scalar::None;
    return type.isInteger(1) ? b.flag(*value != 0) : b.number(*value);
  }
  if (isa<FloatType>(type))
    return Scalar::None;
  return TypeSwitch<Operation *, Scalar>(op)
      .Case([&](affine::AffineApplyOp op) {
        return b.applyMap(op.getAffineMap(), op.getOperands()).front();
      })
      .Case([&](affine::AffineMinOp op) {
        return b.minimum(b.applyMap(op.getAffineMap(), op.getOperands()));
      })
      .Case([&](affine::AffineMaxOp op) {
        return b.maximum(b.applyMap(op.getAffineMap(), op.getOperands()));
      })
      .Case([&](affine::AffineLinearizeIndexOp op) {
        return op.getMultiIndex().empty() ? Scalar::None
                                          : buildLinearIndex(op, b);
      })
      .Case([&](affine::AffineDelinearizeIndexOp op) {
        return buildDigit(op, result.getResultNumber(), b);
      })
      .Case([&](memref::DimOp op) { return buildDimension(op, b); })
      .Case([&](memref::ExtractStridedMetadataOp op) {
        return buildMetadata(op, result.getResultNumber(), b);
      })
      .Case([&](memref::RankOp op) {
        auto ranked = dyn_cast<MemRefType>(op.getMemref().getType());
        return ranked ? b.number(ranked.getRank()) : Scalar::None;
      })
      .Default([&](Operation *op) { return buildArithmetic(op, b); });
}
