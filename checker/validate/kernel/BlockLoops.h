//===- BlockLoops.h - Loops that are made of blocks -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What lowering leaves of a loop: a header that is the only way out, and one
// latch. That of a `for` loop compares one of its arguments with a bound, and
// the latch adds a constant to that argument.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_KERNEL_BLOCKLOOPS_H
#define BUFX_CHECKER_VALIDATE_KERNEL_BLOCKLOOPS_H

#include "checker/validate/kernel/Universe.h"

namespace bufx::validate {

/// Its header's first edge leads into it, and the second out of it.
struct BlockLoop {
  /// Null unless it was a `for` loop.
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

/// Whether the block has a memref of unknown rank, which no register can hold.
bool definesUnranked(mlir::Block &block);

/// Nothing if the region has a cycle of another kind.
std::optional<BlockLoops> findBlockLoops(mlir::Region &region,
                                         Universe &universe);

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_KERNEL_BLOCKLOOPS_H
