//===- ConfigSyntax.h - The YAML of a config file -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_CONFIGSYNTAX_H
#define BUFX_TOOLS_CONFIGSYNTAX_H

#include "bufx/Models.h"
#include "rules/Finding.h"
#include "rules/Rule.h"

#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace bufx::config {

struct RuleName {
  const Rule *rule = nullptr;
};

struct Levels {
  std::vector<RuleName> disable, enable, error;
};

struct PathPattern {
  /// `glob` points into it.
  std::shared_ptr<const std::string> text;
  llvm::GlobPattern glob;
};

struct Override {
  std::vector<PathPattern> paths;
  Levels levels;
};

struct Model {
  OpBehaviour behaviour;
  unsigned line = 0, column = 0;
};
/// By the name or prefix that they apply to.
using Models = std::map<std::string, Model>;

struct Contents {
  Levels levels;
  std::vector<PathPattern> exclude;
  std::vector<Override> overrides;
  Models ops, functions;
};

/// Returns the first mistake in `file`, if any.
std::optional<Finding> parse(llvm::MemoryBufferRef file, Contents &contents);
void print(Contents contents, llvm::raw_ostream &os);

} // namespace bufx::config

#endif // BUFX_TOOLS_CONFIGSYNTAX_H
