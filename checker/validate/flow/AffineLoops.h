//===- AffineLoops.h - Making loops affine --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// isl cannot take the product of a counter and a parameter, nor a loaded bound.
// These rewrites remove them. Their kernels must be pruned, and then serve for
// a proof by value flow only. Each is false if it changed nothing.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_FLOW_AFFINELOOPS_H
#define BUFX_CHECKER_VALIDATE_FLOW_AFFINELOOPS_H

#include "checker/validate/kernel/Universe.h"

namespace bufx::validate {

/// Makes one loop of a loop over tiles and the loop over one tile.
bool joinTiles(Statement &kernel, bool isNew, Universe &universe);

/// Makes a choice of each product of a parameter and a term with few values.
bool expandShortProducts(Statement &kernel, Universe &universe);

/// A loop whose bounds are still not affine runs up to a new parameter instead,
/// and tests them in its body. For each input, some value is large enough.
bool guardIrregularLoops(llvm::ArrayRef<Statement *> kernels,
                         Universe &universe);

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_FLOW_AFFINELOOPS_H
