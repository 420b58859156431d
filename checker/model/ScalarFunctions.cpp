//===- ScalarFunctions.cpp - Pure ops as functions of their operands ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/model/ScalarFunctions.h"

#include "checker/model/Promises.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace bufx;
using namespace mlir;

Attribute bufx::getSignature(Operation *op) {
  Builder builder(op->getContext());
  Attribute properties = op->getPropertiesAsAttribute();
  return builder.getArrayAttr(
      {op->getName().getIdentifier(), op->getRawDictionaryAttrs(),
       properties ? properties : builder.getUnitAttr(),
       TypeAttr::get(builder.getFunctionType(op->getOperandTypes(),
                                             op->getResultTypes()))});
}

bool bufx::isLanewise(Operation *op) {
  auto isVector = llvm::IsaPred<VectorType>;
  if (llvm::none_of(op->getOperandTypes(), isVector) &&
      llvm::none_of(op->getResultTypes(), isVector))
    return true;
  return OpTrait::hasElementwiseMappableTraits(op);
}

Interval bufx::getRange(Type type) {
  unsigned width = getNumberWidth(type);
  if (width == 0 || type.isIndex())
    return {};
  return width == 1 ? Interval{0, 1} : Interval::signedBits(width);
}

static arith::FastMathFlags getFastMath(Operation *op) {
  auto flagged = dyn_cast<arith::ArithFastMathInterface>(op);
  return flagged && flagged.getFastMathFlagsAttr()
             ? flagged.getFastMathFlagsAttr().getValue()
             : arith::FastMathFlags::none;
}

static ScalarFunction::Algebra getAlgebra(Operation *op) {
  using namespace arith;
  using enum ScalarFunction::Algebra;
  if (getNumberWidth(op->getResult(0).getType()) < 2)
    return Plain;
  // Another order may overflow where this one does not.
  if (isa<AddIOp, SubIOp, MulIOp>(op) && hasPoisonFlags(op))
    return isa<SubIOp>(op) ? Plain : Commutative;
  return TypeSwitch<Operation *, ScalarFunction::Algebra>(op)
      .Case([](AddIOp) { return IntegerSum; })
      .Case([](SubIOp) { return IntegerDifference; })
      .Case([](MulIOp) { return IntegerProduct; })
      .Case<AndIOp, OrIOp, XOrIOp, MinSIOp, MaxSIOp, MinUIOp, MaxUIOp,
            MinimumFOp, MaximumFOp>([](auto) { return Associative; })
      .Case<AddFOp, MulFOp>([](auto op) {
        return bitEnumContainsAll(getFastMath(op), FastMathFlags::reassoc)
                   ? Associative
                   : Commutative;
      })
      .Default(Plain);
}

using FloatOperation = APFloat::opStatus (APFloat::*)(const APFloat &,
                                                      APFloat::roundingMode);

static FloatOperation getFloatOperation(Operation *op) {
  return TypeSwitch<Operation *, FloatOperation>(op)
      .Case([](arith::AddFOp) { return &APFloat::add; })
      .Case([](arith::SubFOp) { return &APFloat::subtract; })
      .Case([](arith::MulFOp) { return &APFloat::multiply; })
      .Case([](arith::DivFOp) { return &APFloat::divide; })
      .Default(nullptr);
}

/// Nothing, unless an integer op with flags is known to give no poison.
static std::optional<Integer> evaluateFlagged(Operation *op, unsigned width,
                                              ArrayRef<Integer> x) {
  if (!isa<arith::AddIOp, arith::SubIOp, arith::MulIOp>(op) || width < 2)
    return std::nullopt;
  Integer exact = isa<arith::AddIOp>(op)   ? x[0] + x[1]
                  : isa<arith::SubIOp>(op) ? x[0] - x[1]
                                           : x[0] * x[1];
  if (!Interval::signedBits(width).contains(exact) ||
      (cast<arith::ArithIntegerOverflowFlagsInterface>(op)
           .hasNoUnsignedWrap() &&
       std::min({x[0], x[1], exact}) < 0))
    return std::nullopt;
  return exact;
}

/// The common ops are computed here, since a folder interns each result.
static std::optional<Integer> evaluate(const ScalarFunction &function,
                                       OpResult result, ArrayRef<Integer> x) {
  Type type = result.getType();
  unsigned width = getNumberWidth(type);
  auto wrap = [&](uint64_t bits) { return llvm::SignExtend64(bits, width); };
  if (function.algebra == ScalarFunction::IntegerSum)
    return wrap(uint64_t(x[0]) + uint64_t(x[1]));
  if (function.algebra == ScalarFunction::IntegerDifference)
    return wrap(uint64_t(x[0]) - uint64_t(x[1]));
  if (function.algebra == ScalarFunction::IntegerProduct)
    return wrap(uint64_t(x[0]) * uint64_t(x[1]));

  FloatOperation operation = getFloatOperation(function.op);
  if (!operation && hasPoisonFlags(function.op))
    return evaluateFlagged(function.op, width, x);
  if (!operation)
    return function.isApproximate ? std::nullopt : foldScalar(result, x);
  auto toFloat = [&](Integer bits) {
    return APFloat(cast<FloatType>(type).getFloatSemantics(),
                   APInt(64, uint64_t(bits)).trunc(width));
  };
  APFloat value = toFloat(x[0]);
  APFloat::opStatus status =
      (value.*operation)(toFloat(x[1]), APFloat::rmNearestTiesToEven);
  // No op promises which NaN it gives.
  if (value.isNaN() || (function.isApproximate &&
                        (status != APFloat::opOK || !value.isFinite())))
    return std::nullopt;
  return value.bitcastToAPInt().getSExtValue();
}

/// A copy of `op` that works on one lane, and on operands of its own.
static Operation *copyOneLane(Operation *op, Block &block) {
  auto getLane = [](Type type) {
    return isa<VectorType>(type) ? getElementTypeOrSelf(type) : type;
  };
  SmallVector<Value> operands;
  for (Type type : op->getOperandTypes())
    operands.push_back(block.addArgument(getLane(type), op->getLoc()));
  Operation *copy = Operation::create(
      op->getLoc(), op->getName(),
      llvm::map_to_vector(op->getResultTypes(), getLane), operands,
      op->getRawDictionaryAttrs(), op->getPropertiesStorage(), {}, 0);
  block.push_back(copy);
  return copy;
}

std::optional<Integer> bufx::foldScalar(OpResult result,
                                        ArrayRef<Integer> operands) {
  Operation *op = result.getOwner();
  SmallVector<Attribute> constants;
  for (auto [type, value] : llvm::zip(op->getOperandTypes(), operands)) {
    if (getNumberWidth(type) == 0)
      return std::nullopt;
    constants.push_back(toAttribute(value, type));
  }
  // A folder may rewrite its op, so it gets a copy on operands of its own.
  Block scratch;
  Operation *copy = copyOneLane(op, scratch);
  SmallVector<OpFoldResult> folded;
  if (failed(copy->fold(constants, folded)) || folded.empty())
    return std::nullopt;
  OpFoldResult value = folded[result.getResultNumber()];
  if (auto operand = dyn_cast_if_present<BlockArgument>(dyn_cast<Value>(value)))
    return operands[operand.getArgNumber()];
  return toNumber(dyn_cast<Attribute>(value));
}

ScalarFunction &ScalarFunctions::create(Attribute key, Interval range) {
  ScalarFunction &function = functions.emplace_back();
  function.range = range;
  byKey[key] = known[&function] = &function;
  return function;
}

const ScalarFunction &ScalarFunctions::getNamed(Attribute name,
                                                Interval range) {
  const ScalarFunction *function = byKey.lookup(name);
  return function ? *function : create(name, range);
}

const ScalarFunction &ScalarFunctions::get(OpResult result) {
  Operation *op = result.getOwner();
  Builder builder(op->getContext());
  auto getKey = [&](Operation *op) {
    return builder.getArrayAttr(
        {getSignature(op), builder.getIndexAttr(result.getResultNumber())});
  };
  Interval range =
      getRange(isa<VectorType>(result.getType()) ? getElementTypeOrSelf(result)
                                                 : result.getType());
  Attribute key = getKey(op);
  if (!isLanewise(op))
    return getNamed(key, range);
  if (const ScalarFunction *function = byKey.lookup(key))
    return *function;

  Operation *copy = copyOneLane(op, scratch);
  Attribute scalarKey = getKey(copy);
  if (const ScalarFunction *function = byKey.lookup(scalarKey))
    return *(byKey[key] = function);
  ScalarFunction &function = create(scalarKey, range);
  byKey[key] = &function;
  auto isNumber = [](Type type) { return getNumberWidth(type) != 0; };
  if (!llvm::all_of(copy->getOperandTypes(), isNumber) ||
      !llvm::all_of(copy->getResultTypes(), isNumber))
    return function;
  function.op = copy;
  function.algebra = getAlgebra(copy);
  function.isApproximate = getFastMath(copy) != arith::FastMathFlags::none;
  function.evaluate =
      [&function, result = copy->getResult(result.getResultNumber())](auto x) {
        return evaluate(function, result, x);
      };
  return function;
}

bool ScalarFunctions::hasApproximate() const {
  return llvm::any_of(functions, [](const ScalarFunction &function) {
    return function.isApproximate;
  });
}

bool ScalarFunctions::hasAssociative() const {
  return llvm::any_of(functions, std::mem_fn(&ScalarFunction::isAssociative));
}

std::optional<unsigned>
bufx::findUnchangedOperand(const ScalarFunction &function,
                           ArrayRef<std::optional<Integer>> operands) {
  if (!function.op || function.op->getNumResults() != 1 ||
      (function.isApproximate && hasPoisonFlags(function.op)))
    return std::nullopt;
  SmallVector<Attribute> constants;
  for (auto [type, value] : llvm::zip(function.op->getOperandTypes(), operands))
    constants.push_back(value ? toAttribute(*value, type) : Attribute());
  // A folder may rewrite its op, so it gets a copy.
  Block block;
  SmallVector<OpFoldResult> folded;
  if (failed(copyOneLane(function.op, block)->fold(constants, folded)) ||
      folded.empty())
    return std::nullopt;
  if (auto same = dyn_cast_if_present<BlockArgument>(
          dyn_cast_if_present<Value>(folded.front())))
    return same.getArgNumber();
  return std::nullopt;
}
