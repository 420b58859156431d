//===- Stages.cpp - How far a module has been lowered ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/model/Stages.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace bufx;
using namespace mlir;

Stage bufx::getStage(Operation *root) {
  Stage stage = Stage::Memrefs;
  root->walk([&](Operation *op) {
    if (auto function = dyn_cast<LLVM::LLVMFuncOp>(op);
        function && !function.isExternal())
      stage = Stage::Lowered;
    for (Type type : op->getOperandTypes()) {
      if (isa<LLVM::LLVMStructType>(type))
        stage = Stage::Lowered;
      if (isa<TensorType>(type) && stage == Stage::Memrefs)
        stage = Stage::Tensors;
    }
    return stage == Stage::Lowered ? WalkResult::interrupt()
                                   : WalkResult::advance();
  });
  return stage;
}
