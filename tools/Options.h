//===- Options.h - The command line ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_OPTIONS_H
#define BUFX_TOOLS_OPTIONS_H

#include "checker/lifetime/Lifetimes.h"
#include "rules/Rule.h"

#include "llvm/Support/Error.h"

namespace bufx {

enum class Format : uint8_t { Text, Json };

struct Options {
  /// Files, folders, and `-` for standard input.
  std::vector<std::string> inputs;
  Format format = Format::Text;
  bool splitInputFile = false;
  bool allowUnproved = false;
  /// The old program, if the one input is to be compared with it.
  std::string before;
  bool lifetimesOnly = false;
  bool argumentsMayAlias = false;
  std::string smtFolder;
  /// If empty, each input takes the config file nearest to it.
  std::string config;
  bool suggestModels = false;
  RuleLevels levels;
  LifetimeOptions lifetimes;
};

/// Exits after `--help` and `--version`.
llvm::Expected<Options> parseOptions(int argc, char **argv);

} // namespace bufx

#endif // BUFX_TOOLS_OPTIONS_H
