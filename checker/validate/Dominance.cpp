//===- Dominance.cpp - Uses that their definitions do not reach -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/Validator.h"

#include "mlir/IR/Dominance.h"

using namespace mlir;

OpOperand *bufx::findUndefinedUse(Operation *root) {
  DominanceInfo dominance;
  OpOperand *found = nullptr;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    // A branch out of its region leaves no dominators to ask about.
    for (Region &region : op->getRegions())
      for (Block &block : region)
        if (!block.empty() &&
            llvm::any_of(block.getSuccessors(), [&](Block *next) {
              return next->getParent() != &region;
            }))
          return WalkResult::interrupt();
    if (op != root && !dominance.isReachableFromEntry(op->getBlock()))
      return WalkResult::skip();
    for (OpOperand &use : op->getOpOperands()) {
      // Nor does a value that a pass took out of the program.
      if (!use.get().getParentRegion())
        return WalkResult::interrupt();
      if (!dominance.properlyDominates(use.get(), op)) {
        found = &use;
        return WalkResult::interrupt();
      }
    }
    return WalkResult::advance();
  });
  return found;
}
