//===- UserModels.h - Finding and applying users' models ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_MODEL_USERMODELS_H
#define BUFX_CHECKER_MODEL_USERMODELS_H

#include "bufx/Models.h"
#include "checker/model/OpModel.h"

namespace bufx {

bool hasUserModels(mlir::MLIRContext &context);

/// The model that applies to `op`, or null.
const OpBehaviour *findOpModel(mlir::Operation *op);
/// The model for `function` in case it has no body, or null.
const OpBehaviour *findFunctionModel(mlir::SymbolRefAttr function);

/// The call that `op` is, if it names a function without a body.
std::optional<ops::Call> getExternalCall(mlir::Operation *op,
                                         mlir::SymbolTableCollection &symbols);

/// Why `behaviour` cannot be that of something with these values, if so.
std::optional<std::string> findMisfit(const OpBehaviour &behaviour,
                                      mlir::ValueRange operands,
                                      mlir::ResultRange results);

/// These give `ops::Effects` or `ops::Unknown`.
OpModel applyOpModel(const OpBehaviour &behaviour, mlir::Operation *op);
OpModel applyFunctionModel(const OpBehaviour &behaviour,
                           mlir::ValueRange arguments,
                           mlir::ResultRange results);

/// Whether the op may pass its operands on to a block or to its parent's
/// results, though it need not be known as a terminator.
bool mayPassBuffersOn(mlir::Operation *op);

} // namespace bufx

#endif // BUFX_CHECKER_MODEL_USERMODELS_H
