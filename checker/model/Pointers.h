//===- Pointers.h - Values other than memrefs that lead to a buffer -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_MODEL_POINTERS_H
#define BUFX_CHECKER_MODEL_POINTERS_H

#include "mlir/IR/Operation.h"

namespace bufx {

bool isRawPointer(mlir::Type type);
/// Whether the type is a raw pointer, or some dialect's handle.
bool isPointerLike(mlir::Type type);
/// Whether an integer of this type has room for an address.
bool fitsAddress(mlir::Type type);

/// Whether the op gives a buffer's address as an integer.
bool takesAddress(mlir::Operation *op);
/// Whether the op gives a tensor that may stand for a buffer.
bool viewsAsTensor(mlir::Operation *op);
bool freesTensor(mlir::Operation *op);
/// Whether the op makes a raw pointer out of one integer.
bool makesPointer(mlir::Operation *op);

/// The operands whose memory a pointer, a handle or a tensor may share.
llvm::SmallVector<mlir::Value> getPossibleSources(mlir::OpResult result);

} // namespace bufx

#endif // BUFX_CHECKER_MODEL_POINTERS_H
