//===- Wrapping.h - Witnesses on which an index may wrap ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Kernels compute indices and loop counters without bounds, so a difference
// that needs one of them to wrap may not show in the real programs.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_WRAPPING_H
#define BUFX_CHECKER_VALIDATE_WRAPPING_H

#include "checker/lifetime/Incident.h"

namespace bufx::validate {

/// The first of `ops` whose index or counter wraps on the witness, by an
/// estimate; or null. They are those of `function` and of all that it calls,
/// each after the ops that it uses.
mlir::Operation *findWrappingOp(mlir::Operation *function,
                                llvm::ArrayRef<mlir::Operation *> ops,
                                const Witness &witness);

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_WRAPPING_H
