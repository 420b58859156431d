//===- Extraction.h - Turning a function into a kernel --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_KERNEL_EXTRACTION_H
#define BUFX_CHECKER_VALIDATE_KERNEL_EXTRACTION_H

#include "checker/validate/kernel/Universe.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace bufx::validate {

/// A box of cells of a memref, as a copy of them would name it.
struct CellRegion {
  mlir::Value memref;
  llvm::SmallVector<mlir::OpFoldResult> offsets, sizes;
};

struct ExtractionOptions {
  /// For each of the function's results, and then for each trailing argument
  /// that stands for one, its number as a result. Empty if none has moved.
  llvm::SmallVector<unsigned> resultNumbers;
  /// If set, gets a guard that always holds around each op's statements.
  llvm::DenseMap<mlir::Operation *, Statement *> *groups = nullptr;
  /// If set, a group that reads this region stands before that of `readAt`.
  const CellRegion *regionToRead = nullptr;
  mlir::Operation *readAt = nullptr;
};

/// Throws `Unsupported` if not even opaque statements can model the function.
Statement &extractKernel(mlir::FunctionOpInterface function, Universe &universe,
                         mlir::SymbolTableCollection &symbols,
                         const ExtractionOptions &options = {});

/// A wait on the caller's tag, which the kernel never starts, may end a
/// transfer into any cell. Makes each such wait opaque; false if there is none.
bool hideForeignWaits(Statement &kernel, Universe &universe);

/// What an allocation or a global has, or what an access claims; or null.
mlir::IntegerAttr getAlignment(mlir::Operation *op);

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_KERNEL_EXTRACTION_H
