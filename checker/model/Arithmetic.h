//===- Arithmetic.h - The arith and index dialects ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_MODEL_ARITHMETIC_H
#define BUFX_CHECKER_MODEL_ARITHMETIC_H

#include "checker/model/Scalars.h"

namespace bufx {

/// The value of an integer op of the arith or index dialect, or None. Index
/// arithmetic is taken not to wrap; every other type wraps.
Scalar buildArithmetic(mlir::Operation *op, ScalarBuilder &builder);

} // namespace bufx

#endif // BUFX_CHECKER_MODEL_ARITHMETIC_H
