//===- Arithmetic.cpp - The arith and index dialects ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/model/Arithmetic.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace bufx;
using namespace mlir;

namespace {
enum class Rounding { TowardZero, Down, Up };

/// Builds the one result of `op`, whose operands all fit in numbers.
class Arithmetic {
public:
  Arithmetic(Operation *op, ScalarBuilder &builder)
      : op(op), b(builder), type(op->getResult(0).getType()) {}

  Scalar build();

private:
  Scalar signedOperand(unsigned i) { return b.getSigned(op->getOperand(i)); }
  Scalar unsignedOperand(unsigned i);
  std::optional<Integer> constantOperand(unsigned i);
  Scalar powerOfTwo(unsigned bits) { return b.number(Integer(1) << bits); }
  Scalar negate(Scalar value) { return b.subtract(b.number(0), value); }

  /// The result, from a number that may be out of the type's range.
  Scalar truncate(Scalar value);
  /// The same, but an index is taken to be in range.
  Scalar finish(Scalar value) {
    return type.isIndex() ? value : truncate(value);
  }

  Scalar binary(Primitive primitive);
  Scalar bitwise(Primitive primitive);
  Scalar shift(Primitive primitive, bool isSigned);
  Scalar divide(Scalar left, Scalar right, Rounding rounding);
  void requireQuotientFits(Scalar left, Scalar right);
  Scalar divideSigned(Rounding rounding);
  Scalar divideUnsigned(Rounding rounding);
  Scalar remainderSigned();
  Scalar remainderUnsigned();
  Scalar compare(arith::CmpIPredicate predicate);
  Scalar extremum(arith::CmpIPredicate firstWins);
  Scalar resize(bool isSigned);

  Operation *op;
  ScalarBuilder &b;
  Type type;
};
} // namespace

Scalar Arithmetic::unsignedOperand(unsigned i) {
  Scalar value = signedOperand(i);
  Scalar span = powerOfTwo(getNumberWidth(op->getOperand(i).getType()));
  return b.select(b.less(value, b.number(0)), b.add(value, span), value);
}

std::optional<Integer> Arithmetic::constantOperand(unsigned i) {
  if (APInt value; matchPattern(op->getOperand(i), m_ConstantInt(&value)))
    return value.getSExtValue();
  return std::nullopt;
}

Scalar Arithmetic::truncate(Scalar value) {
  Scalar wrapped =
      b.apply(Primitive::Wrap, {value, b.number(getNumberWidth(type))});
  return type.isInteger(1) ? b.less(wrapped, b.number(0)) : wrapped;
}

Scalar Arithmetic::binary(Primitive primitive) {
  return finish(b.apply(primitive, {signedOperand(0), signedOperand(1)}));
}

Scalar Arithmetic::bitwise(Primitive primitive) {
  if (type.isInteger(1))
    return b.apply(primitive,
                   {b.get(op->getOperand(0)), b.get(op->getOperand(1))});
  unsigned maskPosition = constantOperand(1) ? 1 : 0;
  std::optional<Integer> mask = constantOperand(maskPosition);
  if (!mask)
    return Scalar::None;

  // `value & mask` is a sum of remainders, with signs where the bits change.
  Scalar value = signedOperand(1 - maskPosition);
  Scalar common = *mask < 0 ? value : b.number(0);
  unsigned changes = 0;
  for (unsigned bit = 1; bit < 64; ++bit) {
    bool below = (*mask >> (bit - 1) & 1) != 0;
    if (below == ((*mask >> bit & 1) != 0))
      continue;
    if (++changes > 4)
      return Scalar::None;
    Scalar low = b.apply(Primitive::Remainder, {value, powerOfTwo(bit)});
    common = below ? b.add(common, low) : b.subtract(common, low);
  }
  if (primitive == Primitive::And)
    return common;
  Scalar either = b.subtract(b.add(value, b.number(*mask)), common);
  return primitive == Primitive::Or ? either : b.subtract(either, common);
}

Scalar Arithmetic::shift(Primitive primitive, bool isSigned) {
  std::optional<Integer> amount = constantOperand(1);
  if (!amount || *amount < 0 || *amount >= getNumberWidth(type))
    return Scalar::None;
  if (*amount == 0)
    return b.get(op->getOperand(0));
  Scalar value = isSigned ? signedOperand(0) : unsignedOperand(0);
  return finish(b.apply(primitive, {value, powerOfTwo(*amount)}));
}

Scalar Arithmetic::divide(Scalar left, Scalar right, Rounding rounding) {
  b.require(b.invert(b.equal(right, b.number(0))));
  // Over a positive divisor the Euclidean quotient rounds down.
  Scalar flip = b.less(right, b.number(0));
  left = b.select(flip, negate(left), left);
  right = b.select(flip, negate(right), right);
  Scalar down = b.apply(Primitive::Quotient, {left, right});
  if (rounding == Rounding::Down)
    return down;
  Scalar up = negate(b.apply(Primitive::Quotient, {negate(left), right}));
  if (rounding == Rounding::Up)
    return up;
  return b.select(b.less(left, b.number(0)), up, down);
}

/// Dividing the least number by -1 traps.
void Arithmetic::requireQuotientFits(Scalar left, Scalar right) {
  if (type.isIndex() || constantOperand(1).value_or(-1) != -1)
    return;
  Scalar isLeast = b.equal(left, negate(powerOfTwo(getNumberWidth(type) - 1)));
  b.require(b.invert(b.both(isLeast, b.equal(right, b.number(-1)))));
}

Scalar Arithmetic::divideSigned(Rounding rounding) {
  Scalar left = signedOperand(0);
  Scalar right = signedOperand(1);
  requireQuotientFits(left, right);
  return finish(divide(left, right, rounding));
}

Scalar Arithmetic::divideUnsigned(Rounding rounding) {
  Scalar left = unsignedOperand(0);
  Scalar quotient = divide(left, unsignedOperand(1), rounding);
  return constantOperand(1) > 2 ? finish(quotient) : truncate(quotient);
}

Scalar Arithmetic::remainderSigned() {
  Scalar left = signedOperand(0);
  Scalar right = signedOperand(1);
  requireQuotientFits(left, right);
  b.require(b.invert(b.equal(right, b.number(0))));
  Scalar ofPositive = b.apply(Primitive::Remainder, {left, right});
  Scalar ofNegative =
      negate(b.apply(Primitive::Remainder, {negate(left), right}));
  return finish(b.select(b.less(left, b.number(0)), ofNegative, ofPositive));
}

Scalar Arithmetic::remainderUnsigned() {
  Scalar right = unsignedOperand(1);
  b.require(b.less(b.number(0), right));
  return truncate(b.apply(Primitive::Remainder, {unsignedOperand(0), right}));
}

Scalar Arithmetic::compare(arith::CmpIPredicate predicate) {
  using enum arith::CmpIPredicate;
  Scalar left = signedOperand(0);
  Scalar right = signedOperand(1);
  switch (predicate) {
  case eq:
    return b.equal(left, right);
  case slt:
    return b.less(left, right);
  case sgt:
    return b.less(right, left);
  case ult:
    return b.lessUnsigned(left, right);
  case ugt:
    return b.lessUnsigned(right, left);
  default:
    return b.invert(compare(arith::invertPredicate(predicate)));
  }
}

Scalar Arithmetic::extremum(arith::CmpIPredicate firstWins) {
  return b.select(compare(firstWins), b.get(op->getOperand(0)),
                  b.get(op->getOperand(1)));
}

Scalar Arithmetic::resize(bool isSigned) {
  unsigned from = getNumberWidth(op->getOperand(0).getType());
  if (from > getNumberWidth(type))
    return truncate(signedOperand(0));
  return isSigned || from == getNumberWidth(type) ? signedOperand(0)
                                                  : unsignedOperand(0);
}

Scalar Arithmetic::build() {
  using namespace arith;
  using enum Primitive;
  using enum CmpIPredicate;
  return TypeSwitch<Operation *, Scalar>(op)
      .Case([&](CmpIOp op) { return compare(op.getPredicate()); })
      .Case([&](index::CmpOp op) {
        return compare(*symbolizeCmpIPredicate(stringifyEnum(op.getPred())));
      })
      .Case<AndIOp, index::AndOp>([&](auto) { return bitwise(And); })
      .Case<OrIOp, index::OrOp>([&](auto) { return bitwise(Or); })
      .Case<XOrIOp, index::XOrOp>([&](auto) { return bitwise(Xor); })
      .Case<AddIOp, index::AddOp>([&](auto) { return binary(Add); })
      .Case<SubIOp, index::SubOp>([&](auto) { return binary(Subtract); })
      .Case<MulIOp, index::MulOp>([&](auto) { return binary(Multiply); })
      .Case<IndexCastOp, ExtSIOp, TruncIOp, index::CastSOp>(
          [&](auto) { return resize(/*isSigned=*/true); })
      .Case<IndexCastUIOp, ExtUIOp, index::CastUOp>(
          [&](auto) { return resize(/*isSigned=*/false); })
      .Case<DivSIOp, index::DivSOp>(
          [&](auto) { return divideSigned(Rounding::TowardZero); })
      .Case<FloorDivSIOp, index::FloorDivSOp>(
          [&](auto) { return divideSigned(Rounding::Down); })
      .Case<CeilDivSIOp, index::CeilDivSOp>(
          [&](auto) { return divideSigned(Rounding::Up); })
      .Case<DivUIOp, index::DivUOp>(
          [&](auto) { return divideUnsigned(Rounding::Down); })
      .Case<CeilDivUIOp, index::CeilDivUOp>(
          [&](auto) { return divideUnsigned(Rounding::Up); })
      .Case<RemSIOp, index::RemSOp>([&](auto) { return remainderSigned(); })
      .Case<RemUIOp, index::RemUOp>([&](auto) { return remainderUnsigned(); })
      .Case<MinSIOp, index::MinSOp>([&](auto) { return extremum(sle); })
      .Case<MaxSIOp, index::MaxSOp>([&](auto) { return extremum(sge); })
      .Case<MinUIOp, index::MinUOp>([&](auto) { return extremum(ule); })
      .Case<MaxUIOp, index::MaxUOp>([&](auto) { return extremum(uge); })
      .Case<ShLIOp, index::ShlOp>([&](auto) { return shift(Multiply, true); })
      .Case<ShRSIOp, index::ShrSOp>([&](auto) { return shift(Quotient, true); })
      .Case<ShRUIOp, index::ShrUOp>(
          [&](auto) { return shift(Quotient, false); })
      .Default(Scalar::None);
}

Scalar bufx::buildArithmetic(Operation *op, ScalarBuilder &builder) {
  auto fits = [](Type type) { return getNumberWidth(type) != 0; };
  if (op->getNumResults() != 1 || !llvm::all_of(op->getOperandTypes(), fits))
    return Scalar::None;
  return Arithmetic(op, builder).build();
}
