//===- Scalars.h - What ops compute on flags and integers -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Every modelled op is spelled in a few primitives over the mathematical
// integers. An engine supplies the primitives and gains all the ops.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_MODEL_SCALARS_H
#define BUFX_CHECKER_MODEL_SCALARS_H

#include "solver/Term.h"

#include "mlir/IR/AffineMap.h"
#include "mlir/IR/IntegerSet.h"
#include "mlir/IR/OpDefinition.h"

namespace bufx {

/// An engine's name for a flag (an `i1`) or a number. An integer is its signed
/// value, and a float is its bit pattern.
enum class Scalar : uint32_t { None };

enum class Primitive : uint8_t {
  Add,
  Subtract,
  Multiply,
  /// Euclidean: the remainder is never negative.
  Quotient,
  Remainder,
  /// The signed value of the low bits; the second operand is their number.
  Wrap,
  LessEqual,
  Equal,
  And,
  Or,
  Xor,
  Select,
};

/// Where a memref's cells lie in the buffer that it views.
struct Layout {
  /// Bytes from the buffer's aligned pointer to the memref's.
  Scalar shift = Scalar::None;
  /// A flag: whether the memref came from a subview or a view.
  Scalar isPartial = Scalar::None;
  /// In cells. An unranked memref has no sizes or strides.
  Scalar offset = Scalar::None;
  llvm::SmallVector<Scalar, 4> sizes, strides;
};

class ScalarBuilder {
public:
  virtual ~ScalarBuilder() = default;

  virtual Scalar get(mlir::Value value) = 0;
  virtual Layout getLayout(mlir::Value memref) = 0;
  virtual Scalar number(Integer value) = 0;
  virtual Scalar flag(bool value) = 0;
  virtual Scalar unknownNumber() = 0;
  virtual Scalar apply(Primitive primitive,
                       llvm::ArrayRef<Scalar> operands) = 0;
  /// The op being built is undefined unless `condition` holds.
  virtual void require(Scalar condition) = 0;

  Scalar add(Scalar a, Scalar b) { return apply(Primitive::Add, {a, b}); }
  Scalar subtract(Scalar a, Scalar b) {
    return apply(Primitive::Subtract, {a, b});
  }
  Scalar multiply(Scalar a, Scalar b) {
    return apply(Primitive::Multiply, {a, b});
  }
  Scalar lessEqual(Scalar a, Scalar b) {
    return apply(Primitive::LessEqual, {a, b});
  }
  Scalar less(Scalar a, Scalar b) { return invert(lessEqual(b, a)); }
  Scalar equal(Scalar a, Scalar b) { return apply(Primitive::Equal, {a, b}); }
  Scalar both(Scalar a, Scalar b) { return apply(Primitive::And, {a, b}); }
  Scalar invert(Scalar a) { return apply(Primitive::Xor, {a, flag(true)}); }
  Scalar select(Scalar condition, Scalar a, Scalar b) {
    return apply(Primitive::Select, {condition, a, b});
  }
  Scalar lessUnsigned(Scalar a, Scalar b);
  Scalar minimum(llvm::ArrayRef<Scalar> values);
  Scalar maximum(llvm::ArrayRef<Scalar> values);

  /// The signed value of an integer of any width, `i1` included.
  Scalar getSigned(mlir::Value value);
  Scalar getSigned(mlir::OpFoldResult value);
  /// The results of `map`, or the operands themselves if it is null.
  llvm::SmallVector<Scalar, 4> applyMap(mlir::AffineMap map,
                                        mlir::ValueRange operands);
  Scalar isInSet(mlir::IntegerSet set, mlir::ValueRange operands);
};

/// The width of an integer, index or float type that numbers can hold, or 0.
unsigned getNumberWidth(mlir::Type type);

/// The number that stands for a constant of such a type. An `i1` gives 0 or 1.
std::optional<Integer> toNumber(mlir::Attribute constant);
mlir::TypedAttr toAttribute(Integer number, mlir::Type type);

/// The value of a result of a pure op, or None if only its folder knows it.
Scalar buildScalar(mlir::OpResult result, ScalarBuilder &builder);

} // namespace bufx

#endif // BUFX_CHECKER_MODEL_SCALARS_H
