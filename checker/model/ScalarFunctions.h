//===- ScalarFunctions.h - Pure ops as functions of their operands --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Proofs about data need only know when two ops are the same function.
// Counterexamples need its real value.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_MODEL_SCALARFUNCTIONS_H
#define BUFX_CHECKER_MODEL_SCALARFUNCTIONS_H

#include "checker/model/Scalars.h"

#include "mlir/IR/Block.h"

#include <deque>

namespace bufx {

struct ScalarFunction : TermFunction {
  /// The laws that hold exactly, or that fast-math flags grant.
  enum Algebra : uint8_t {
    Plain,
    Commutative,
    /// Commutative too, as are the next two.
    Associative,
    IntegerSum,
    IntegerProduct,
    IntegerDifference,
  };

  Algebra algebra = Plain;
  /// Whether flags allow several results. It then evaluates only where nothing
  /// is rounded.
  bool isApproximate = false;
  /// An op on scalars that computes it, or null.
  mlir::Operation *op = nullptr;

  bool isCommutative() const {
    return algebra != Plain && algebra != IntegerDifference;
  }
  bool isAssociative() const {
    return isCommutative() && algebra != Commutative;
  }
};

/// Keeps one function for each kind of op, whichever program it is in.
class ScalarFunctions {
public:
  /// The function that gives each lane of a result from the operands' lanes in
  /// the same place. It has no `op` unless the result's op `isLanewise`.
  const ScalarFunction &get(mlir::OpResult result);
  /// The function of which only its name is known.
  const ScalarFunction &getNamed(mlir::Attribute name, Interval range = {});
  /// Null if `function` is not one of these.
  const ScalarFunction *lookup(const TermFunction *function) const {
    return known.lookup(function);
  }
  bool hasApproximate() const;
  bool hasAssociative() const;

private:
  ScalarFunction &create(mlir::Attribute key, Interval range);

  mlir::Block scratch;
  std::deque<ScalarFunction> functions;
  llvm::DenseMap<mlir::Attribute, const ScalarFunction *> byKey;
  llvm::DenseMap<const TermFunction *, const ScalarFunction *> known;
};

/// What MLIR's folder makes of a pure op on these operands.
std::optional<Integer> foldScalar(mlir::OpResult result,
                                  llvm::ArrayRef<Integer> operands);

/// Equal for two ops if they differ only in operands, regions and successors.
mlir::Attribute getSignature(mlir::Operation *op);

/// Whether the op works on scalars, or on each lane of vectors separately.
bool isLanewise(mlir::Operation *op);

/// The numbers that stand for values of a scalar type. An index has no bounds.
Interval getRange(mlir::Type type);

/// The operand that an op returns unchanged when the others are these
/// constants, as in `x * 1`.
std::optional<unsigned>
findUnchangedOperand(const ScalarFunction &function,
                     llvm::ArrayRef<std::optional<Integer>> operands);

} // namespace bufx

#endif // BUFX_CHECKER_MODEL_SCALARFUNCTIONS_H
