//===- Offloading.h - Ops that run on other threads or devices ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_MODEL_OFFLOADING_H
#define BUFX_CHECKER_MODEL_OFFLOADING_H

#include "checker/model/Control.h"

namespace bufx {

/// Whether the op's work may go on after it, with no token to wait for.
bool isDetached(mlir::Operation *op);

/// Whether control may leave the op's regions from the middle of a block.
bool mayBeCancelled(mlir::Operation *op);

/// Whether the async group is sure to get no more tokens than its size.
bool hasRoomForAll(mlir::Value group);

/// Whether the op says how other ops make and destroy private copies.
bool isRecipe(mlir::Operation *op);

/// The loops of an `omp.loop_nest` whose steps are known to be positive.
std::optional<regions::Counted> describeLoopNest(mlir::Operation *op,
                                                 ScalarBuilder &builder);

/// Whether the op's threads may wait for one another or divide its iterations,
/// so that no run of one after the other gives what the cells they share hold.
bool isTeam(mlir::Operation *op);

/// Whether the op makes a team of the threads that run the code around it.
bool isBarrier(mlir::Operation *op);

} // namespace bufx

#endif // BUFX_CHECKER_MODEL_OFFLOADING_H
