//===- Flags.h - The flags and their help ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_FLAGS_H
#define BUFX_TOOLS_FLAGS_H

#include "tools/Options.h"

#include "llvm/Support/CommandLine.h"

namespace bufx {

namespace cl = llvm::cl;

/// Making one registers the flags with LLVM, so there is only ever one.
struct Flags {
  cl::OptionCategory checking{"Checking"}, fixing{"Fixing"}, gating{"Gating"},
      passes{"Passes"}, reporting{"Reporting"};

  cl::list<std::string> inputs{
      cl::Positional, cl::desc("<file, folder or ->..."), cl::cat(checking)};
  cl::opt<bool> splitInputFile{
      "split-input-file",
      cl::desc("Check each part between '// -----' lines alone"),
      cl::cat(checking)};
  cl::list<std::string> enable{"enable", cl::desc("Turn rules on"),
                               cl::value_desc("rule,..."), cl::CommaSeparated,
                               cl::cat(checking)};
  cl::list<std::string> disable{"disable", cl::desc("Turn rules off"),
                                cl::value_desc("rule,..."), cl::CommaSeparated,
                                cl::cat(checking)};
  cl::list<std::string> error{"error", cl::desc("Turn rules on as errors"),
                              cl::value_desc("rule,..."), cl::CommaSeparated,
                              cl::cat(checking)};
  cl::opt<bool> listRules{"list-rules", cl::desc("Print the rules"),
                          cl::cat(checking)};
  cl::opt<std::string> explain{"explain", cl::desc("Print a rule's page"),
                               cl::value_desc("rule"), cl::cat(checking)};
  cl::opt<std::string> config{
      "config", cl::desc("Use this, not the nearest .bufx-lint.yaml"),
      cl::value_desc("file"), cl::cat(checking)};
  cl::opt<bool> dumpConfig{"dump-config",
                           cl::desc("Print the config, with the flags applied"),
                           cl::cat(checking)};
  cl::opt<bool> suggestModels{"suggest-models",
                              cl::desc("Print guesses for what has no model"),
                              cl::cat(checking)};
  cl::opt<bool> argumentsMayAlias{"args-may-alias",
                                  cl::desc("Let memref arguments overlap"),
                                  cl::cat(checking)};
  cl::opt<unsigned> jobs{"j", cl::desc("Threads (one for each core)"),
                         cl::value_desc("count"), cl::Prefix,
                         cl::cat(checking)};
  cl::opt<unsigned> timeout{"timeout", cl::desc("Time for one function (10)"),
                            cl::value_desc("seconds"), cl::init(10),
                            cl::cat(checking)};
  cl::opt<uint64_t> maxSteps{
      "max-steps", cl::desc("Work for one function (100000000)"),
      cl::value_desc("count"), cl::init(LifetimeOptions().steps),
      cl::cat(checking)};
  cl::list<std::string> dialectPlugins{
      "load-dialect-plugin", cl::desc("Load dialects from a plugin"),
      cl::value_desc("file"), cl::cat(checking)};
  cl::opt<bool> allowUnregistered{
      "allow-unregistered-dialect",
      cl::desc("Always on; accepted as in mlir-opt"), cl::Hidden,
      cl::cat(checking)};

  cl::opt<bool> fix{"fix",
                    cl::desc("Repair lifetime errors, in place or to -o"),
                    cl::cat(fixing)};
  cl::opt<bool> diff{"diff", cl::desc("Only show what --fix would change"),
                     cl::cat(fixing)};
  cl::opt<std::string> reproducer{
      "reproducer", cl::desc("Write a program that runs into the first error"),
      cl::value_desc("file"), cl::cat(fixing)};

  cl::opt<bool> allowUnproved{
      "allow-unproved", cl::desc("Exit with 0 rather than 3"), cl::cat(gating)};
  cl::opt<std::string> baseline{
      "baseline", cl::desc("Fail only on findings that are not in it"),
      cl::value_desc("file"), cl::cat(gating)};
  cl::opt<std::string> newBaseline{"write-baseline",
                                   cl::desc("Record today's findings"),
                                   cl::value_desc("file"), cl::cat(gating)};
  cl::opt<Verification> verification{
      "verify-diagnostics", cl::desc("Match findings with expected-* comments"),
      cl::ValueOptional,
      cl::values(clEnumValN(Verification::All, "", ""),
                 clEnumValN(Verification::All, "all", "every one (default)"),
                 clEnumValN(Verification::OnlyExpected, "only-expected",
                            "and tolerate others")),
      cl::cat(gating)};

  cl::opt<std::string> before{
      "before", cl::desc("Prove that the input behaves as this program"),
      cl::value_desc("file"), cl::cat(passes)};
  cl::opt<std::string> dumps{
      "dumps", cl::desc("Check the passes that another compiler has logged"),
      cl::value_desc("path"), cl::cat(passes)};
  cl::opt<bool> lifetimesOnly{"lifetimes-only",
                              cl::desc("Look only for new lifetime faults"),
                              cl::cat(passes)};
  cl::opt<bool> requireAllSteps{
      "require-all-steps",
      cl::desc("A pass that cannot be checked is unproved"), cl::cat(passes)};
  cl::opt<std::string> irOutput{
      "o", cl::desc("Write the IR that the passes or --fix give"),
      cl::value_desc("file"), cl::cat(passes)};
  cl::opt<bool> emitBytecode{"emit-bytecode",
                             cl::desc("Write the passes' IR as bytecode"),
                             cl::cat(passes)};
  cl::opt<bool> verifyEach{"verify-each",
                           cl::desc("Always on; accepted as in mlir-opt"),
                           cl::Hidden, cl::cat(passes)};
  cl::opt<std::string> saveFailure{
      "save-failure", cl::desc("Write the IR around a faulty pass"),
      cl::value_desc("folder"), cl::cat(passes)};
  cl::opt<std::string> dumpSmt{"dump-smt",
                               cl::desc("Write each Z3 query of a comparison"),
                               cl::value_desc("folder"), cl::cat(passes)};
  cl::opt<bool> dumpGraph{"dump-graph",
                          cl::desc("Print the event graph after each stage"),
                          cl::Hidden, cl::cat(passes)};
  cl::list<std::string> passPlugins{"load-pass-plugin",
                                    cl::desc("Load passes from a plugin"),
                                    cl::value_desc("file"), cl::cat(passes)};

  cl::opt<Format> format{
      "format", cl::desc("Format of the report"), cl::value_desc("format"),
      cl::values(clEnumValN(Format::Text, "text", "for people (default)"),
                 clEnumValN(Format::Json, "json", "for programs"),
                 clEnumValN(Format::Sarif, "sarif", "for code scanning"),
                 clEnumValN(Format::Github, "github", "workflow annotations"),
                 clEnumValN(Format::Html, "html", "one page with timelines")),
      cl::cat(reporting)};
  cl::opt<std::string> output{"output", cl::desc("Save the report"),
                              cl::value_desc("file"), cl::cat(reporting)};
  cl::opt<bool> quiet{"quiet", cl::desc("Of the text, print only the summary"),
                      cl::cat(reporting)};
  enum class When : uint8_t { Auto, Always, Never };
  cl::opt<When> color{
      "color", cl::desc("Use colour"), cl::value_desc("when"),
      cl::values(clEnumValN(When::Auto, "auto", "on a terminal (default)"),
                 clEnumValN(When::Always, "always", "on any output"),
                 clEnumValN(When::Never, "never", "as with NO_COLOR")),
      cl::cat(reporting)};
  cl::opt<std::string> timeTrace{
      "time-trace", cl::desc("Write where the time went, as a Chrome trace"),
      cl::value_desc("file"), cl::cat(reporting)};
};

} // namespace bufx

#endif // BUFX_TOOLS_FLAGS_H
