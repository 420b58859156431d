//===- Options.cpp - The command line -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/Options.h"

#include "tools/Flags.h"
#include "tools/Paths.h"

#include "mlir/IR/AsmState.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Threading.h"

using namespace bufx;
using llvm::StringRef;

static constexpr llvm::StringLiteral overview =
    R"(Proves MLIR programs free of leaks, double frees and dangling uses,
or shows an input that breaks them.

  bufx-lint FILE|FOLDER...             check buffer lifetimes
  bufx-lint --before=OLD NEW           check that NEW behaves as OLD
  bufx-lint --pass-pipeline=TEXT FILE  run passes as mlir-opt does; check each

Exit status: 0 proved, 1 faulty, 2 invalid input or usage, 3 unproved.
)";

/// More than any run spends, with room for the sums that budgets are made of.
static constexpr uint64_t endlessSteps = uint64_t(1) << 48;

/// Of several flags that name a rule, the last one wins.
static llvm::Expected<RuleLevels> readLevels(const Flags &flags) {
  std::multimap<unsigned, std::pair<StringRef, Level>> requests;
  for (auto [list, level] :
       {std::pair(std::addressof(flags.enable), Level::Warning),
        std::pair(std::addressof(flags.disable), Level::Off),
        std::pair(std::addressof(flags.error), Level::Error)})
    for (auto [index, name] : llvm::enumerate(*list))
      requests.insert({list->getPosition(index), {name, level}});

  RuleLevels levels;
  for (auto [name, level] : llvm::make_second_range(requests))
    if (llvm::Error error = levels.request(name, level))
      return error;
  return levels;
}

/// Whether there is a flag that only a pass or MLIR itself could explain.
static bool hasOtherFlags(llvm::ArrayRef<char *> arguments) {
  return llvm::any_of(arguments, [](StringRef argument) {
    StringRef name = argument.ltrim('-').split('=').first;
    return argument.starts_with("@") ||
           (argument.starts_with("-") && !name.empty() &&
            !cl::getRegisteredOptions().contains(name));
  });
}

static llvm::Error loadPlugins(const Flags &flags,
                               mlir::DialectRegistry &registry) {
  for (const std::string &path : flags.dialectPlugins) {
    llvm::Expected<mlir::DialectPlugin> plugin =
        mlir::DialectPlugin::load(path);
    if (!plugin)
      return plugin.takeError();
    plugin->registerDialectRegistryCallbacks(registry);
  }
  for (const std::string &path : flags.passPlugins) {
    llvm::Expected<mlir::PassPlugin> plugin = mlir::PassPlugin::load(path);
    if (!plugin)
      return plugin.takeError();
    plugin->registerPassRegistryCallbacks();
  }
  return llvm::Error::success();
}

static llvm::Expected<Options> readFlags(const Flags &flags) {
  // As from a variable that is not set. `--fix -o ""` must not mean in place.
  for (const cl::opt<std::string> &flag :
       {std::cref(flags.irOutput), std::cref(flags.output),
        std::cref(flags.newBaseline), std::cref(flags.reproducer),
        std::cref(flags.saveFailure), std::cref(flags.dumpSmt),
        std::cref(flags.dumps), std::cref(flags.timeTrace)})
    if (flag.getNumOccurrences() != 0 && flag.empty())
      return llvm::createStringError("the path of the option '" + flag.ArgStr +
                                     "' is empty");
  Options options;
  options.action = flags.listRules                     ? Action::ListRules
                   : flags.explain.getNumOccurrences() ? Action::Explain
                   : flags.dumpConfig                  ? Action::DumpConfig
                                                       : Action::Check;
  options.explained = findRuleOrObstacle(flags.explain);
  if (options.action == Action::Explain && !options.explained)
    return llvm::createStringError(describeUnknownRule(flags.explain));
  llvm::append_range(options.inputs, flags.inputs);
  options.format = flags.format;
  options.output = flags.output == "-" ? "" : flags.output.getValue();
  if (flags.color != Flags::When::Auto)
    options.color = flags.color == Flags::When::Always;
  else if (!llvm::sys::Process::GetEnv("NO_COLOR").value_or("").empty())
    options.color = false;
  options.quiet = flags.quiet;
  options.verification = flags.verification;
  options.baseline = flags.baseline;
  options.newBaseline = flags.newBaseline;
  options.fix = flags.fix || flags.diff;
  options.diff = flags.diff;
  options.reproducer = flags.reproducer;
  options.timeTrace = flags.timeTrace;
  options.jobs = llvm::hardware_concurrency(flags.jobs).compute_thread_count();
  options.splitInputFile = flags.splitInputFile;
  options.allowUnproved = flags.allowUnproved;
  options.before = flags.before;
  options.lifetimesOnly = flags.lifetimesOnly;
  options.smtFolder = flags.dumpSmt;
  if (flags.dumpGraph) {
    options.lifetimes.graphDump = &llvm::errs();
    options.jobs = 1;
  }
  options.dumps = flags.dumps;
  options.irOutput = flags.irOutput;
  options.emitsBytecode = flags.emitBytecode;
  options.failureFolder = flags.saveFailure;
  options.requireAllSteps = flags.requireAllSteps;
  // A name without a slash is for the loader to find.
  for (const auto *list : {std::addressof(flags.dialectPlugins),
                           std::addressof(flags.passPlugins)})
    for (StringRef path : *list)
      options.pluginFlags.push_back(
          "--" + list->ArgStr.str() + "=" +
          (path.contains('/') ? getAbsolutePath(path) : path.str()));
  options.config = flags.config;
  options.suggestModels = flags.suggestModels;
  if (llvm::Error error = readLevels(flags).moveInto(options.levels))
    return error;
  options.lifetimes.argumentsMayAlias = flags.argumentsMayAlias;
  options.lifetimes.timeout = std::chrono::seconds(flags.timeout);
  options.lifetimes.steps = std::min<uint64_t>(flags.maxSteps, endlessSteps);
  return options;
}

/// Why the options do not go together, or an empty string.
static StringRef findConflict(const Options &options, const Flags &flags) {
  bool compares = flags.before.getNumOccurrences() != 0;
  bool followsPasses = options.passes || !options.dumps.empty();
  bool hasManyFiles = options.inputs.size() > 1 ||
                      llvm::any_of(options.inputs, [](StringRef input) {
                        return llvm::sys::fs::is_directory(input);
                      });
  if (compares &&
      (options.before.empty() || hasManyFiles || options.splitInputFile))
    return "--before compares one whole file with one other";
  if (options.before == "-" && llvm::is_contained(options.inputs, "-"))
    return "only one program can come from '-'";
  if (int(options.passes != nullptr) + !options.dumps.empty() + compares +
          options.fix + options.suggestModels >
      1)
    return "choose one of passes, --dumps, --before, --fix and "
           "--suggest-models";
  if (!options.irOutput.empty() && !options.passes &&
      (!options.fix || options.diff))
    return "-o writes the result of passes, and none is named; nor is --fix. "
           "To save the report, use --output";
  if (options.emitsBytecode && (!options.passes || options.splitInputFile))
    return "--emit-bytecode writes the result of passes on one whole file";
  if (!options.output.empty() && options.action != Action::Check)
    return "--output saves the report of a check; redirect this output instead";
  if (!options.smtFolder.empty() && !compares)
    return "--dump-smt needs --before";
  if (!options.failureFolder.empty() && !followsPasses)
    return "--save-failure needs passes or --dumps";
  if (!options.reproducer.empty() && followsPasses)
    return "--reproducer takes a file or a pair; --save-failure writes the "
           "pair around a faulty pass";
  if (!options.reproducer.empty() &&
      (options.fix || options.suggestModels || options.splitInputFile))
    return "--reproducer does not go with --fix, --suggest-models or "
           "--split-input-file";
  if (hasManyFiles &&
      (!options.irOutput.empty() || !options.failureFolder.empty() ||
       !options.dumps.empty() || !options.reproducer.empty()))
    return "-o, --save-failure, --dumps and --reproducer take one input file";
  if (options.verification != Verification::None &&
      (options.format != Format::Text || options.fix || options.suggestModels ||
       !options.baseline.empty() || !options.newBaseline.empty()))
    return "--verify-diagnostics goes with no other format, repair or baseline";
  if (options.suggestModels && !options.newBaseline.empty())
    return "--suggest-models checks nothing, so it has no baseline to write";
  return {};
}

llvm::Expected<Options>
bufx::parseOptions(int argc, char **argv, mlir::DialectRegistry &registry,
                   llvm::function_ref<void()> registerPasses) {
  // LLVM has a --color of its own, which is only on or off.
  if (cl::Option *color = cl::getRegisteredOptions().lookup("color"))
    color->removeArgument();
  static Flags flags;
  // Hundreds of passes would slow every start, and drown --help.
  static std::optional<mlir::PassPipelineCLParser> passes;
  if (hasOtherFlags({argv + 1, argv + argc})) {
    if (registerPasses)
      registerPasses();
    passes.emplace("", "Passes to run and check", "p");
    mlir::registerAsmPrinterCLOptions();
    mlir::registerMLIRContextCLOptions();
    mlir::registerPassManagerCLOptions();
  }
  cl::HideUnrelatedOptions({&flags.checking, &flags.fixing, &flags.gating,
                            &flags.passes, &flags.reporting});
  cl::SetVersionPrinter([](llvm::raw_ostream &os) {
    os << "bufx-lint " BUFX_VERSION ", on MLIR " LLVM_VERSION_STRING "\n";
  });
  // Given a stream, LLVM returns on bad usage rather than exiting with 1.
  if (!cl::ParseCommandLineOptions(argc, argv, overview, &llvm::errs()))
    return llvm::createStringError("bad usage; see --help");

  llvm::Expected<Options> options = readFlags(flags);
  if (!options)
    return options;
  options->passes = passes && passes->hasAnyOccurrences() ? &*passes : nullptr;
  if (options->action == Action::Check && options->inputs.empty() &&
      options->dumps.empty()) {
    if (llvm::sys::Process::StandardInIsUserInput())
      return llvm::createStringError("no input; name a file, a folder or '-'");
    options->inputs = {"-"};
  }
  if (StringRef conflict = findConflict(*options, flags); !conflict.empty())
    return llvm::createStringError(conflict);
  if (llvm::Error error = loadPlugins(flags, registry))
    return error;
  return options;
}
