//===- Wrapping.cpp - Witnesses on which an index may wrap ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/Wrapping.h"

#include "checker/model/Scalars.h"

#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

namespace {
/// Computes each integer and index once, whatever the control flow. The largest
/// cell of its type stands in for a result that the arguments do not decide,
/// and zero for a counter.
class Estimator : public ScalarBuilder {
public:
  Estimator(Operation *function, const Witness &witness);

  /// Also notes the op's result.
  bool wrapsIndex(Operation *op);
  bool wrapsCounter(Operation *op);

private:
  Scalar get(Value value) override;
  Layout getLayout(Value) override { return {}; }
  Scalar number(Integer value) override {
    numbers.push_back(value);
    return Scalar(numbers.size());
  }
  Scalar flag(bool value) override { return number(value); }
  Scalar unknownNumber() override { return number(0); }
  Scalar apply(Primitive primitive, ArrayRef<Scalar> operands) override;
  void require(Scalar) override {}
  Integer read(Scalar scalar) const { return numbers[size_t(scalar) - 1]; }

  SmallVector<Integer, 0> numbers;
  DenseMap<Value, Integer> known;
  DenseMap<Type, Integer> largestCells;
};
} // namespace

static bool isIntegral(Type type) {
  return type.isIntOrIndex() && getNumberWidth(type) != 0;
}

static bool fits(Integer number, Type type) {
  return Interval::signedBits(getNumberWidth(type)).contains(number);
}

static Integer getRemainder(Integer a, Integer b) {
  return a % b + (a % b < 0 ? std::max(b, -b) : 0);
}

Estimator::Estimator(Operation *function, const Witness &witness) {
  for (BlockArgument argument : function->getRegion(0).getArguments())
    if (auto given = witness.arguments.find(argument.getArgNumber());
        given != witness.arguments.end())
      known[argument] = toNumber(given->second).value_or(0);
  for (const auto &cells : llvm::make_second_range(witness.cells)) {
    for (TypedAttr cell : llvm::make_second_range(cells)) {
      Integer number = toNumber(cell).value_or(0);
      Integer &largest = largestCells[cell.getType()];
      if (number * number > largest * largest)
        largest = number;
    }
  }
}

Scalar Estimator::get(Value value) {
  if (Attribute constant; matchPattern(value, m_Constant(&constant)))
    return number(toNumber(constant).value_or(0));
  Integer guess =
      isa<OpResult>(value) ? largestCells.lookup(value.getType()) : 0;
  return number(known.lookup_or(value, guess));
}

Scalar Estimator::apply(Primitive primitive, ArrayRef<Scalar> operands) {
  Integer a = read(operands[0]), b = read(operands[1]);
  switch (primitive) {
  case Primitive::Add:
    return number(a + b);
  case Primitive::Subtract:
    return number(a - b);
  case Primitive::Multiply:
    // Overflow leaves the low bits, which is all that a wrap looks at.
    (void)__builtin_mul_overflow(a, b, &a);
    return number(a);
  case Primitive::Quotient:
    return number(b == 0 ? 0 : (a - getRemainder(a, b)) / b);
  case Primitive::Remainder:
    return number(b == 0 ? 0 : getRemainder(a, b));
  case Primitive::Wrap:
    return number(llvm::SignExtend64(uint64_t(a), unsigned(b)));
  case Primitive::LessEqual:
    return flag(a <= b);
  case Primitive::Equal:
    return flag(a == b);
  case Primitive::And:
    return number(a & b);
  case Primitive::Or:
    return number(a | b);
  case Primitive::Xor:
    return number(a ^ b);
  case Primitive::Select:
    return operands[a != 0 ? 1 : 2];
  }
  llvm_unreachable("unknown primitive");
}

bool Estimator::wrapsIndex(Operation *op) {
  if (op->getNumResults() != 1 || op->getNumRegions() != 0 ||
      !isIntegral(op->getResult(0).getType()) ||
      !llvm::all_of(op->getOperandTypes(), isIntegral) ||
      !isMemoryEffectFree(op))
    return false;
  OpResult result = op->getOpResult(0);
  Scalar value = buildScalar(result, *this);
  if (value == Scalar::None)
    return false;
  known[result] = read(value);
  return result.getType().isIndex() && !fits(read(value), result.getType());
}

bool Estimator::wrapsCounter(Operation *op) {
  auto loop = dyn_cast<LoopLikeOpInterface>(op);
  std::optional<Value> counter =
      loop ? loop.getSingleInductionVar() : std::nullopt;
  // Kernels model a narrower counter only where it cannot wrap.
  if (!counter || getNumberWidth(counter->getType()) < 32)
    return false;
  std::optional<OpFoldResult> upper = loop.getSingleUpperBound();
  std::optional<OpFoldResult> step = loop.getSingleStep();
  return upper && step && read(getSigned(*upper)) > 0 &&
         !fits(read(getSigned(*upper)) - 1 + read(getSigned(*step)),
               counter->getType());
}

Operation *validate::findWrappingOp(Operation *function,
                                    ArrayRef<Operation *> ops,
                                    const Witness &witness) {
  Estimator estimator(function, witness);
  for (Operation *op : ops)
    if (estimator.wrapsIndex(op) || estimator.wrapsCounter(op))
      return op;
  return nullptr;
}
