//===- Footprints.h - The cells that an access touches --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_MODEL_FOOTPRINTS_H
#define BUFX_CHECKER_MODEL_FOOTPRINTS_H

#include "checker/model/OpModel.h"

namespace bufx {

/// A box from `corner` that extends along the last dimensions, or with no
/// corner the whole memref.
struct Footprint {
  struct Extent {
    int64_t cells;
    /// Whether it stops at the end of its dimension, rather than going on into
    /// the next row.
    bool isClipped;
  };

  CellReference corner;
  llvm::SmallVector<Extent, 2> extents;
};

/// Unset if it is not known which cells of `buffer` the op touches.
std::optional<Footprint> getFootprint(mlir::Operation *op, mlir::Value buffer);

} // namespace bufx

#endif // BUFX_CHECKER_MODEL_FOOTPRINTS_H
