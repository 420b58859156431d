//===- Config.h - The .bufx-lint.yaml file --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_CONFIG_H
#define BUFX_TOOLS_CONFIG_H

#include "rules/Finding.h"
#include "tools/Options.h"

namespace bufx {

/// The config file in the folder of `input` or nearest above it, or an empty
/// string. For `-`, the search starts in the current folder.
std::string findConfig(llvm::StringRef input);

/// Registers the models of the file at `path` in `context`, and gives its level
/// to each rule that has none set in `levels`. On an error, changes neither and
/// rejects `report`. An empty `path` is an empty file.
mlir::LogicalResult applyConfig(llvm::StringRef path,
                                mlir::MLIRContext &context, RuleLevels &levels,
                                FileReport &report);

/// The same, for the levels in `options` and the hazards that follow from them.
mlir::LogicalResult applyConfig(llvm::StringRef path,
                                mlir::MLIRContext &context, Options &options,
                                FileReport &report);

/// The names for `FileReport::disabledRules`.
std::vector<llvm::StringRef> getDisabledRules(const RuleLevels &levels);

} // namespace bufx

#endif // BUFX_TOOLS_CONFIG_H
