//===- Suggestions.h - Guessing the models that a program lacks -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_RULES_SUGGESTIONS_H
#define BUFX_RULES_SUGGESTIONS_H

#include "rules/Finding.h"

#include "mlir/IR/Operation.h"

namespace bufx {

/// An entry of a config file, guessed from types alone.
struct Suggestion {
  llvm::StringRef section;
  /// Both as YAML.
  std::string name, model;

  /// Such as `ops: { pool.get: { allocates: [0] } }`.
  std::string str() const;
};

/// For an op that is unknown, unless no model could describe it.
std::optional<Suggestion> suggestOpModel(mlir::Operation *op);
/// For the callee of a direct call that takes or gives a buffer.
std::optional<Suggestion> suggestFunctionModel(mlir::Operation *call);

/// Adds to `report` a suggestion for whatever lacks a model under `root`.
void suggestModels(mlir::Operation *root, FileReport &report);

} // namespace bufx

#endif // BUFX_RULES_SUGGESTIONS_H
