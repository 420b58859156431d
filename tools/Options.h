//===- Options.h - The command line ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_OPTIONS_H
#define BUFX_TOOLS_OPTIONS_H

#include "checker/lifetime/Lifetimes.h"
#include "rules/Rule.h"

#include "mlir/Pass/PassRegistry.h"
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
  /// The passes to run and check, if any; or where those of another run are
  /// logged.
  const mlir::PassPipelineCLParser *passes = nullptr;
  std::string dumps;
  /// Where the passes' result goes, and the IR around a faulty one.
  std::string irOutput, failureFolder;
  bool requireAllSteps = false;
  /// If empty, each input takes the config file nearest to it.
  std::string config;
  bool suggestModels = false;
  RuleLevels levels;
  LifetimeOptions lifetimes;
};

/// Exits after `--help` and `--version`. Plugins add their dialects to
/// `registry`.
llvm::Expected<Options> parseOptions(int argc, char **argv,
                                     mlir::DialectRegistry &registry,
                                     llvm::function_ref<void()> registerPasses);

} // namespace bufx

#endif // BUFX_TOOLS_OPTIONS_H
