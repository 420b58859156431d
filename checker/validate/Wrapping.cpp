//===- Wrapping.cpp - Witnesses on which an index may wrap ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/Wrapping.h"

#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

namespace {
/// Estimates how far from zero each integer and index gets.
class Magnitudes {
public:
  Magnitudes(Operation *function, const Witness &witness,
             ScalarFunctions &functions);

  /// Also notes the magnitude of the op's result.
  bool mayWrapIndex(Operation *op);
  bool mayWrapCounter(Operation *op) const;

private:
  Integer get(OpFoldResult number) const;

  ScalarFunctions &functions;
  DenseMap<Value, Integer> known;
  /// Stands in for each integer that is loaded or computed.
  Integer largestInput = 0;
};
} // namespace

static Integer getMagnitude(Attribute constant) {
  Integer number =
      isa<IntegerAttr>(constant) ? toNumber(constant).value_or(0) : 0;
  return std::max(number, -number);
}

/// The least number that is too large for the type.
static Integer getLimit(Type type) {
  return Integer(1) << (std::max(getNumberWidth(type), 1U) - 1);
}

Magnitudes::Magnitudes(Operation *function, const Witness &witness,
                       ScalarFunctions &functions)
    : functions(functions) {
  for (BlockArgument argument : function->getRegion(0).getArguments()) {
    auto given = witness.arguments.find(argument.getArgNumber());
    if (given == witness.arguments.end())
      continue;
    known[argument] = getMagnitude(given->second);
    largestInput = std::max(largestInput, known[argument]);
  }
  for (const auto &cells : llvm::make_second_range(witness.cells))
    for (TypedAttr cell : llvm::make_second_range(cells))
      largestInput = std::max(largestInput, getMagnitude(cell));
}

Integer Magnitudes::get(OpFoldResult number) const {
  auto constant = dyn_cast<Attribute>(number);
  auto value = dyn_cast<Value>(number);
  if (constant || matchPattern(value, m_Constant(&constant)))
    return getMagnitude(constant);
  return known.lookup_or(value,
                         isa<IntegerType>(value.getType())
                             ? std::min(largestInput, getLimit(value.getType()))
                             : 0);
}

bool Magnitudes::mayWrapIndex(Operation *op) {
  if (op->getNumResults() != 1 || op->getNumRegions() != 0 ||
      !op->getResult(0).getType().isIndex() || !isMemoryEffectFree(op))
    return false;
  OpResult result = op->getOpResult(0);
  auto operands = llvm::map_to_vector<2>(
      op->getOperands(), [&](Value operand) { return get(operand); });
  if (operands.empty())
    return false;
  switch (functions.get(result).algebra) {
  case ScalarFunction::IntegerSum:
  case ScalarFunction::IntegerDifference:
    known[result] = operands[0] + operands[1];
    break;
  case ScalarFunction::IntegerProduct:
    known[result] = operands[0] * operands[1];
    break;
  default:
    known[result] = *llvm::max_element(operands);
    return false;
  }
  return known[result] >= getLimit(result.getType());
}

bool Magnitudes::mayWrapCounter(Operation *op) const {
  auto loop = dyn_cast<LoopLikeOpInterface>(op);
  if (!loop)
    return false;
  std::optional<Value> counter = loop.getSingleInductionVar();
  std::optional<OpFoldResult> upper = loop.getSingleUpperBound();
  std::optional<OpFoldResult> step = loop.getSingleStep();
  // Kernels model a narrower counter only where it cannot wrap.
  return counter && upper && step && getNumberWidth(counter->getType()) >= 32 &&
         get(*step) > 1 &&
         get(*upper) - 1 + get(*step) >= getLimit(counter->getType());
}

Operation *validate::findWrappingOp(Operation *function,
                                    ArrayRef<Operation *> ops,
                                    const Witness &witness,
                                    ScalarFunctions &functions) {
  Magnitudes magnitudes(function, witness, functions);
  for (Operation *op : ops)
    if (magnitudes.mayWrapIndex(op) || magnitudes.mayWrapCounter(op))
      return op;
  return nullptr;
}
