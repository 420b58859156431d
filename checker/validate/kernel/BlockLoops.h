//===- BlockLoops.h - Counted loops that are made of blocks ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What lowering leaves of a counted loop: a header that compares one of its
// arguments with a bound and is the only way out, and one latch that adds a
// constant to that argument.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_KERNEL_BLOCKLOOPS_H
#define BUFX_CHECKER_VALIDATE_KERNEL_BLOCKLOOPS_H

#include "checker/validate/kernel/Universe.h"

namespace bufx::validate {

/// Its header's first edge leads into it, and the second out of it.
struct BlockLoop {
  mlir::BlockArgument counter;
  /// Defined before the loop, or a constant.
  mlir::Value upper;
  int64_t step = 0;
  /// In order, without its header. An inner loop's header stands for that loop.
  llvm::SmallVector<mlir::Block *> blocks;
};

/// By header. The null header's `blocks` are those of the region itself.
using BlockLoops = llvm::SmallDenseMap<mlir::Block *, BlockLoop, 2>;

/// The reachable blocks, each after those that dominate it.
llvm::SmallVector<mlir::Block *> sortBlocks(mlir::Region &region);

/// Nothing if the region has a cycle of another kind.
std::optional<BlockLoops> findBlockLoops(mlir::Region &region,
                                         Universe &universe);

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_KERNEL_BLOCKLOOPS_H
