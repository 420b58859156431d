//===- Options.cpp - The command line -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/Options.h"

#include "rules/lifetime/LifetimeRules.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Process.h"

using namespace bufx;
namespace cl = llvm::cl;

static constexpr llvm::StringLiteral overview =
    "Proves that MLIR programs have no leak, double free or dangling use,\n"
    "or that they behave as they did before a pass, or shows an input on "
    "which\n"
    "they do not.\n\n"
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
                 clEnumValN(Format::Json, "json", "for programs")),
      cl::cat(category)};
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
  for (auto [name, level] : llvm::make_second_range(requests)) {
    const Rule *rule = findRule(name);
    if (!rule)
      return llvm::createStringError(describeUnknownRule(name));
    levels.set(*rule, level == Level::Warning
                          ? std::max(level, rule->defaultLevel)
                          : level);
  }
  return levels;
}

llvm::Expected<Options> bufx::parseOptions(int argc, char **argv) {
  static Flags flags;
  cl::HideUnrelatedOptions(flags.category);
  cl::SetVersionPrinter([](llvm::raw_ostream &os) {
    os << "bufx-lint " BUFX_VERSION ", on MLIR " LLVM_VERSION_STRING "\n";
  });
  // Given a stream, LLVM returns on bad usage rather than exiting with 1.
  if (!cl::ParseCommandLineOptions(argc, argv, overview, &llvm::errs()))
    return llvm::createStringError("bad usage; see --help");

  Options options;
  options.inputs = flags.inputs;
  if (options.inputs.empty() && llvm::sys::Process::StandardInIsUserInput())
    return llvm::createStringError("no input; name a file, a folder or '-'");
  if (options.inputs.empty())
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
  options.splitInputFile = flags.splitInputFile;
  options.allowUnproved = flags.allowUnproved;
  if (llvm::Error error = readLevels(flags).moveInto(options.levels))
    return error;
  selectHazards(options.levels, options.lifetimes);
  options.lifetimes.timeout = std::chrono::seconds(flags.timeout);
  options.lifetimes.steps = flags.maxSteps;
  return options;
}
