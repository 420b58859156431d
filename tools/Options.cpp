//===- Options.cpp - The command line -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/Options.h"

#include "rules/lifetime/LifetimeRules.h"

#include "mlir/IR/AsmState.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Threading.h"

using namespace bufx;
namespace cl = llvm::cl;

static constexpr llvm::StringLiteral overview =
    "Proves that MLIR programs have no leak, double free or dangling use,\n"
    "or that they behave as they did before a pass, or shows an input on "
    "which\n"
    "they do not.\n\n"
    "With --pass-pipeline=TEXT, or mlir-opt's flags for single passes, it "
    "runs\n"
    "the passes and names the one that breaks the program.\n\n"
    "Exit status: 0 proved, 1 faulty, 2 invalid input or usage, 3 unproved.\n";

namespace {
struct Flags {
  cl::OptionCategory category{"bufx-lint options"};
  cl::list<std::string> inputs{
      cl::Positional, cl::desc("<file, folder or ->..."), cl::cat(category)};
  cl::opt<std::string> before{
      "before", cl::desc("Prove that the input behaves as this program"),
      cl::value_desc("file"), cl::cat(category)};
  cl::opt<bool> lifetimesOnly{
      "lifetimes-only",
      cl::desc("In a comparison, look only for new lifetime faults"),
      cl::cat(category)};
  cl::opt<bool> argumentsMayAlias{
      "args-may-alias",
      cl::desc("Do not assume that memref arguments are disjoint"),
      cl::cat(category)};
  cl::opt<std::string> dumpSmt{
      "dump-smt", cl::desc("Write each Z3 query of a comparison as SMT-LIB"),
      cl::value_desc("folder"), cl::cat(category)};
  cl::opt<Format> format{
      "format", cl::desc("Format of the report"),
      cl::values(clEnumValN(Format::Text, "text", "for people"),
                 clEnumValN(Format::Json, "json", "for programs"),
                 clEnumValN(Format::Html, "html", "one page")),
      cl::cat(category)};
  cl::opt<bool> fix{"fix", cl::desc("Repair lifetime errors"),
                    cl::cat(category)};
  cl::opt<bool> diff{"diff", cl::desc("Show the repair"), cl::cat(category)};
  cl::opt<std::string> reproducer{"reproducer", cl::cat(category)};
  cl::opt<unsigned> jobs{"j", cl::Prefix, cl::cat(category)};
  cl::opt<bool> splitInputFile{
      "split-input-file",
      cl::desc("Check each part between '// -----' lines alone"),
      cl::cat(category)};
  cl::opt<bool> allowUnproved{"allow-unproved",
                              cl::desc("Exit with 0 rather than 3"),
                              cl::cat(category)};
  cl::list<std::string> enable{"enable", cl::desc("Turn rules on"),
                               cl::value_desc("rule,..."), cl::CommaSeparated,
                               cl::cat(category)};
  cl::list<std::string> disable{"disable", cl::desc("Turn rules off"),
                                cl::value_desc("rule,..."), cl::CommaSeparated,
                                cl::cat(category)};
  cl::list<std::string> error{"error", cl::desc("Turn rules on as errors"),
                              cl::value_desc("rule,..."), cl::CommaSeparated,
                              cl::cat(category)};
  cl::opt<std::string> config{
      "config", cl::desc("Use this, not the nearest .bufx-lint.yaml"),
      cl::value_desc("file"), cl::cat(category)};
  cl::opt<bool> suggestModels{
      "suggest-models",
      cl::desc("Print a config file with guesses for what has no model"),
      cl::cat(category)};
  cl::opt<unsigned> timeout{"timeout", cl::desc("Time for one function (10)"),
                            cl::value_desc("seconds"), cl::init(10),
                            cl::cat(category)};
  cl::opt<uint64_t> maxSteps{
      "max-steps",
      cl::desc("Work for one function, beyond 200 for each op (100000000)"),
      cl::init(LifetimeOptions().steps), cl::cat(category)};
  cl::opt<std::string> dumps{
      "dumps",
      cl::desc("Check the passes whose IR another compiler has printed"),
      cl::value_desc("log or folder"), cl::cat(category)};
  cl::opt<std::string> irOutput{"o",
                                cl::desc("Write the IR that the passes give"),
                                cl::value_desc("file"), cl::cat(category)};
  cl::opt<std::string> saveFailure{
      "save-failure", cl::desc("Write the IR around a faulty pass"),
      cl::value_desc("folder"), cl::cat(category)};
  cl::opt<bool> requireAllSteps{
      "require-all-steps",
      cl::desc("A pass that cannot be checked is unproved"), cl::cat(category)};
  cl::list<std::string> dialectPlugins{
      "load-dialect-plugin", cl::desc("Load dialects from a plugin"),
      cl::value_desc("library"), cl::cat(category)};
  cl::list<std::string> passPlugins{
      "load-pass-plugin", cl::desc("Load passes from a plugin"),
      cl::value_desc("library"), cl::cat(category)};
  cl::opt<bool> allowUnregistered{
      "allow-unregistered-dialect",
      cl::desc("Always on; accepted as in mlir-opt"), cl::Hidden,
      cl::cat(category)};
};
} // namespace

/// Of several flags that name a rule, the last one wins.
static llvm::Expected<RuleLevels> readLevels(const Flags &flags) {
  std::multimap<unsigned, std::pair<llvm::StringRef, Level>> requests;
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
  return llvm::any_of(arguments, [](llvm::StringRef argument) {
    llvm::StringRef name = argument.ltrim('-').split('=').first;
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

static llvm::Error checkPipelineFlags(const Options &options) {
  if (int(options.passes != nullptr) + !options.dumps.empty() +
          !options.before.empty() >
      1)
    return llvm::createStringError(
        "choose one of passes, --dumps and --before");
  if (!options.irOutput.empty() && !options.passes && !options.fix)
    return llvm::createStringError(
        "-o writes the result of passes, and none is named");
  if (!options.failureFolder.empty() && !options.passes &&
      options.dumps.empty())
    return llvm::createStringError("--save-failure needs passes or --dumps");
  bool needsOneInput = !options.irOutput.empty() ||
                       !options.failureFolder.empty() || !options.dumps.empty();
  if (needsOneInput && (options.inputs.size() > 1 ||
                        (!options.inputs.empty() &&
                         llvm::sys::fs::is_directory(options.inputs[0]))))
    return llvm::createStringError(
        "-o, --save-failure and --dumps take one input file");
  return llvm::Error::success();
}

llvm::Expected<Options>
bufx::parseOptions(int argc, char **argv, mlir::DialectRegistry &registry,
                   llvm::function_ref<void()> registerPasses) {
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
  cl::HideUnrelatedOptions(flags.category);
  cl::SetVersionPrinter([](llvm::raw_ostream &os) {
    os << "bufx-lint " BUFX_VERSION ", on MLIR " LLVM_VERSION_STRING "\n";
  });
  // Given a stream, LLVM returns on bad usage rather than exiting with 1.
  if (!cl::ParseCommandLineOptions(argc, argv, overview, &llvm::errs()))
    return llvm::createStringError("bad usage; see --help");

  Options options;
  options.inputs = flags.inputs;
  options.passes = passes && passes->hasAnyOccurrences() ? &*passes : nullptr;
  options.dumps = flags.dumps;
  options.irOutput = flags.irOutput;
  options.failureFolder = flags.saveFailure;
  options.requireAllSteps = flags.requireAllSteps;
  bool needsInput = options.inputs.empty() && options.dumps.empty();
  if (needsInput && llvm::sys::Process::StandardInIsUserInput())
    return llvm::createStringError("no input; name a file, a folder or '-'");
  if (needsInput)
    options.inputs = {"-"};
  if (flags.before.getNumOccurrences() != 0 &&
      (flags.before.empty() || options.inputs.size() != 1 ||
       flags.splitInputFile))
    return llvm::createStringError(
        "--before compares one whole file with one other");
  if (flags.before == "-" && options.inputs[0] == "-")
    return llvm::createStringError("only one program can come from '-'");
  if (flags.suggestModels && !flags.before.empty())
    return llvm::createStringError(
        "--suggest-models does not go with --before");
  options.before = flags.before;
  options.lifetimesOnly = flags.lifetimesOnly;
  options.argumentsMayAlias = flags.argumentsMayAlias;
  options.smtFolder = flags.dumpSmt;
  options.config = flags.config;
  options.suggestModels = flags.suggestModels;
  options.format = flags.format;
  options.fix = flags.fix || flags.diff;
  options.diff = flags.diff;
  options.reproducer = flags.reproducer;
  options.jobs = options.lifetimes.threads =
      llvm::hardware_concurrency(flags.jobs).compute_thread_count();
  options.lifetimes.argumentsMayAlias = flags.argumentsMayAlias;
  options.splitInputFile = flags.splitInputFile;
  options.allowUnproved = flags.allowUnproved;
  if (llvm::Error error = readLevels(flags).moveInto(options.levels))
    return error;
  selectHazards(options.levels, options.lifetimes);
  options.lifetimes.timeout = std::chrono::seconds(flags.timeout);
  options.lifetimes.steps = flags.maxSteps;
  if (llvm::Error error = checkPipelineFlags(options))
    return error;
  for (const std::string &path : flags.dialectPlugins)
    options.pluginFlags.push_back("--load-dialect-plugin=" + path);
  for (const std::string &path : flags.passPlugins)
    options.pluginFlags.push_back("--load-pass-plugin=" + path);
  if (llvm::Error error = loadPlugins(flags, registry))
    return error;
  return options;
}
