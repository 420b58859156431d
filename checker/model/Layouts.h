//===- Layouts.h - Where a memref's cells lie -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_MODEL_LAYOUTS_H
#define BUFX_CHECKER_MODEL_LAYOUTS_H

#include "checker/model/Scalars.h"

#include "mlir/IR/BuiltinTypes.h"

namespace bufx {

inline bool isBuffer(mlir::Type type) {
  return llvm::isa<mlir::BaseMemRefType>(type);
}

/// Whether the type is a memref of memrefs.
inline bool isTable(mlir::Type type) {
  auto memref = llvm::dyn_cast<mlir::BaseMemRefType>(type);
  return memref && isBuffer(memref.getElementType());
}

/// The layout of a whole buffer of this type. `dynamic` supplies what the type
/// leaves open: first sizes, then the offset, then strides.
Layout buildLayout(mlir::BaseMemRefType type, ScalarBuilder &builder,
                   llvm::function_ref<Scalar()> dynamic);

/// The inverse of `buildLayout`: what `dynamic` would have to supply.
llvm::SmallVector<Scalar, 4> getDynamicParts(mlir::BaseMemRefType type,
                                             const Layout &layout);
unsigned getNumDynamicParts(mlir::BaseMemRefType type);
/// Such as "size1", "offset" and "stride0".
llvm::SmallVector<std::string> getDynamicPartNames(mlir::BaseMemRefType type);

/// The layout of a result that is a new buffer.
Layout buildAllocationLayout(mlir::OpResult result, ScalarBuilder &builder);

/// The layout of a result that views `source`.
Layout buildViewLayout(mlir::OpResult result, mlir::Value source,
                       ScalarBuilder &builder);

/// Whether `buildViewLayout` says which of the source's cells the view's are.
bool keepsCells(mlir::OpResult result, mlir::Value source);
/// Whether the view is undefined unless it has the sizes of its source.
bool keepsSizes(mlir::OpResult view);

/// Whether the type's cells lie at an offset plus multiples of strides.
bool isStrided(mlir::BaseMemRefType type);

/// The position of a cell in its buffer.
Scalar buildCellPosition(const Layout &layout,
                         llvm::ArrayRef<Scalar> subscripts,
                         ScalarBuilder &builder);

/// The distance between cells under the default data layout, or that of a
/// pointer for a type that it does not know.
unsigned getCellBytes(mlir::BaseMemRefType type);

} // namespace bufx

#endif // BUFX_CHECKER_MODEL_LAYOUTS_H
