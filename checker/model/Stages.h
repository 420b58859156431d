//===- Stages.h - How far a module has been lowered -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_MODEL_STAGES_H
#define BUFX_CHECKER_MODEL_STAGES_H

#include "mlir/IR/Operation.h"

namespace bufx {

enum class Stage : uint8_t {
  /// Some code still computes on tensors.
  Tensors,
  Memrefs,
  /// Some code is in the LLVM dialect, or holds memrefs as its descriptors.
  Lowered,
};

Stage getStage(mlir::Operation *root);

} // namespace bufx

#endif // BUFX_CHECKER_MODEL_STAGES_H
