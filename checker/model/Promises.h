//===- Promises.h - What ops claim beyond what they compute ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_MODEL_PROMISES_H
#define BUFX_CHECKER_MODEL_PROMISES_H

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Operation.h"

namespace bufx {

/// Whether a flag makes the op give poison for some operands. `nsw` on an index
/// does not count, since index arithmetic is taken not to wrap.
bool hasPoisonFlags(mlir::Operation *op);
bool hasNoUnsignedWrap(mlir::Operation *op);

/// Whether the op claims an alignment, that buffers are distinct, or that
/// iterations which may share an output cell are parallel.
bool makesPromise(mlir::Operation *op);

/// Whether the op's region runs for some lanes only.
bool masksLanes(mlir::Operation *op);

/// Whether the op belongs to code that runs on a device, or drives one.
bool isDeviceOp(mlir::Operation *op);

/// Whether the layout is known to give each cell a place of its own.
bool hasDistinctCells(mlir::MemRefType type);

} // namespace bufx

#endif // BUFX_CHECKER_MODEL_PROMISES_H
