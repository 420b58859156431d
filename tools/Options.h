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

enum class Format : uint8_t { Text, Json, Sarif, Github, Html };

/// What a run does with its inputs.
enum class Action : uint8_t { Check, ListRules, Explain, DumpConfig };

/// Which findings need an `expected-error` comment or the like.
enum class Verification : uint8_t { None, All, OnlyExpected };

struct Options {
  Action action = Action::Check;
  /// The rule to explain.
  const Rule *explained = nullptr;
  /// Files, folders, and `-` for standard input.
  std::vector<std::string> inputs;
  Format format = Format::Text;
  /// Where the report goes, if not to standard output.
  std::string output;
  /// Unset if it depends on the terminal.
  std::optional<bool> color;
  bool quiet = false;
  Verification verification = Verification::None;
  /// The baseline to apply, and the one to record.
  std::string baseline, newBaseline;
  /// Whether to repair the inputs, and whether only to show the change.
  bool fix = false, diff = false;
  /// Where a program that shows the first error goes, and a Chrome trace.
  std::string reproducer, timeTrace;
  /// How many files may be checked at once.
  unsigned jobs = 1;
  bool splitInputFile = false;
  bool allowUnproved = false;
  /// The old program, if the one input is to be compared with it.
  std::string before;
  bool lifetimesOnly = false;
  std::string smtFolder;
  /// The passes to run and check, if any; or where those of another run are
  /// logged.
  const mlir::PassPipelineCLParser *passes = nullptr;
  std::string dumps;
  /// The flags that load plugins, for another process of this program.
  std::vector<std::string> pluginFlags;
  /// Where the passes' or the repair's result goes, and the IR around a faulty
  /// pass.
  std::string irOutput, failureFolder;
  bool emitsBytecode = false;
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
