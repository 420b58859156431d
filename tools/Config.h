//===- Config.h - The .bufx-lint.yaml file --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_CONFIG_H
#define BUFX_TOOLS_CONFIG_H

#include "tools/ConfigSyntax.h"
#include "tools/Options.h"

#include "llvm/ADT/StringMap.h"

namespace bufx {

/// One config file, as it was read.
class Config {
public:
  /// An empty `path` is an empty file.
  explicit Config(std::string path);

  /// What is wrong with the file, which then sets nothing.
  const std::optional<Finding> &getError() const { return error; }
  bool excludes(llvm::StringRef input) const;
  void registerModels(mlir::MLIRContext &context) const;
  /// Gives each rule that has no level in `options` its level for `input`, or
  /// for no particular file if that is empty. Also selects the hazards, and
  /// names this file as the config.
  void apply(llvm::StringRef input, Options &options) const;
  /// Prints a config file that does alone what this one does under `flags`.
  void print(llvm::StringRef input, const RuleLevels &flags,
             llvm::raw_ostream &os) const;

private:
  bool matches(llvm::ArrayRef<config::PathPattern> patterns,
               llvm::StringRef input) const;
  RuleLevels getLevels(llvm::StringRef input, RuleLevels flags) const;

  std::string path;
  /// The real path that patterns start from.
  std::string folder;
  config::Contents contents;
  std::optional<Finding> error;
};

/// Reads each config file once.
class ConfigFinder {
public:
  /// Unless `named` is empty, it serves every input.
  explicit ConfigFinder(std::string named) : named(std::move(named)) {}
  /// The config in the folder of `input` or nearest above it. For `-`, the
  /// search starts in the current folder.
  const Config &find(llvm::StringRef input);
  /// Of the files that were read.
  auto getPaths() const { return byPath.keys(); }

private:
  std::string named;
  llvm::StringMap<const Config *> byFolder;
  llvm::StringMap<Config> byPath;
};

/// Applies the file at `path` to `context` and `options`, or rejects `report`.
mlir::LogicalResult applyConfig(llvm::StringRef path,
                                mlir::MLIRContext &context, Options &options,
                                FileReport &report);

} // namespace bufx

#endif // BUFX_TOOLS_CONFIG_H
