//===- Driver.cpp - The bufx-lint command ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "bufx/Main.h"

#include "support/Threads.h"
#include "tools/Baseline.h"
#include "tools/Describing.h"
#include "tools/Jobs.h"
#include "tools/Outputs.h"
#include "tools/Protection.h"
#include "tools/html/HtmlReport.h"
#include "tools/report/Escaping.h"
#include "tools/report/Progress.h"
#include "tools/report/Reports.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/TimeProfiler.h"

#include <csignal>

using namespace bufx;
using llvm::StringRef;

static constexpr int exitInvalid = 2;

namespace {
/// Checks the inputs, and writes all that comes of it.
class Run {
public:
  Run(const Options &options, const mlir::DialectRegistry &registry)
      : options(options), registry(registry), configs(options.config),
        plan(planJobs(options, configs)) {}
  llvm::Expected<Verdict> execute();

private:
  llvm::Error readBaselines();
  void addWriter(llvm::raw_ostream &os, Format format, bool isQuiet);
  llvm::raw_ostream &getConsole() const;
  void check();

  const Options &options;
  const mlir::DialectRegistry &registry;
  ConfigFinder configs;
  Plan plan;
  std::optional<Baseline> baseline, newBaseline;
  std::vector<std::unique_ptr<ReportWriter>> writers;
  Verdict outcome = Verdict::Proved;
};
} // namespace

llvm::Error Run::readBaselines() {
  if (!options.baseline.empty() && options.baseline != options.newBaseline)
    if (llvm::Error error = baseline.emplace(options.baseline).read())
      return error;
  if (options.newBaseline.empty())
    return llvm::Error::success();
  // Files that this run does not check keep their entries, and what is no
  // baseline is not written over.
  newBaseline.emplace(options.newBaseline);
  return wouldLoseContents(options.newBaseline) ? newBaseline->read()
                                                : llvm::Error::success();
}

void Run::addWriter(llvm::raw_ostream &os, Format format, bool isQuiet) {
  if (options.suggestModels)
    return writers.push_back(createSuggestionWriter(os));
  switch (format) {
  case Format::Json:
    return writers.push_back(createJsonWriter(os));
  case Format::Sarif:
    return writers.push_back(createSarifWriter(os));
  case Format::Html:
    return writers.push_back(createHtmlWriter(os));
  case Format::Github:
    // GitHub shows only the first few annotations, so the totals follow.
    writers.push_back(createGithubWriter(os));
    break;
  case Format::Text:
    if (!isQuiet)
      writers.push_back(createTextWriter(os));
    break;
  }
  if (options.verification == Verification::None)
    writers.push_back(createSummaryWriter(
        os, plan.numExcluded, /*hasScope=*/format == Format::Text && !isQuiet));
}

/// Standard output, unless IR or a diff goes there.
llvm::raw_ostream &Run::getConsole() const {
  bool isTaken = options.irOutput == "-" || options.reproducer == "-" ||
                 options.diff || options.verification != Verification::None ||
                 (options.fix && options.irOutput.empty() &&
                  llvm::is_contained(options.inputs, "-"));
  return isTaken ? llvm::errs() : llvm::outs();
}

void Run::check() {
  Progress progress(plan.jobs.size());
  runJobs(plan.jobs, options, registry, [&](FileReport &report) {
    if (newBaseline)
      newBaseline->record(report);
    else if (baseline)
      baseline->apply(report);
    outcome = std::max(outcome, report.getOutcome());
    if (!report.findings.empty() || !report.passes.empty() ||
        !report.repairs.empty() || !report.remarks.empty() ||
        options.format != Format::Text)
      progress.hide();
    llvm::outs() << report.diff;
    for (const auto &writer : writers)
      writer->write(report);
    progress.advance();
  });
  progress.hide();
  for (const auto &writer : writers)
    writer->finish();
  writers.clear();
}

llvm::Expected<Verdict> Run::execute() {
  if (llvm::Error error = llvm::joinErrors(protectFiles(options, plan, configs),
                                           readBaselines()))
    return error;
  if (options.output.empty()) {
    addWriter(getConsole(), options.format, options.quiet);
    check();
  } else if (llvm::Error error =
                 writeFile(options.output, [&](llvm::raw_ostream &os) {
                   os.enable_colors(options.color.value_or(false));
                   addWriter(os, options.format, /*isQuiet=*/false);
                   if (!options.suggestModels)
                     addWriter(getConsole(), Format::Text,
                               options.quiet || options.format == Format::Text);
                   check();
                 })) {
    return error;
  }
  if (newBaseline)
    if (llvm::Error error = newBaseline->write())
      return error;
  return outcome;
}

static llvm::Expected<int> run(const Options &options,
                               const mlir::DialectRegistry &registry) {
  if (options.action != Action::Check) {
    if (llvm::Error error = describeSetup(options, llvm::outs()))
      return error;
    return 0;
  }
  for (llvm::raw_ostream *os : {&llvm::outs(), &llvm::errs()})
    os->enable_colors(options.color.value_or(os->has_colors()));
  if (!options.timeTrace.empty())
    startTrace();
  llvm::Expected<Verdict> outcome = Run(options, registry).execute();
  if (!outcome)
    return outcome.takeError();
  if (!options.timeTrace.empty()) {
    llvm::SmallString<0> trace;
    llvm::raw_svector_ostream os(trace);
    llvm::timeTraceProfilerWrite(os);
    llvm::timeTraceProfilerCleanup();
    if (llvm::Error error = writeFile(options.timeTrace, trace))
      return error;
  }
  switch (*outcome) {
  case Verdict::Proved:
    return 0;
  case Verdict::Faulty:
    return 1;
  case Verdict::Invalid:
    return exitInvalid;
  case Verdict::Unproved:
    return options.allowUnproved ? 0 : 3;
  }
  llvm_unreachable("unknown verdict");
}

static int fail(StringRef message) {
  llvm::outs().flush();
  for (StringRef line : llvm::split(message, '\n'))
    llvm::errs() << "bufx-lint: error: " << makePrintable(line) << '\n';
  return exitInvalid;
}

int bufx::BufxLintMain(int argc, char **argv, mlir::DialectRegistry &registry,
                       llvm::function_ref<void()> registerPasses) {
  // A limit on the size of files then fails a write, rather than the process.
  (void)std::signal(SIGXFSZ, SIG_IGN);
  llvm::Expected<Options> options =
      parseOptions(argc, argv, registry, registerPasses);
  llvm::Expected<int> status =
      options ? run(*options, registry) : options.takeError();
  int result = status ? *status : fail(llvm::toString(status.takeError()));
  llvm::outs().flush();
  if (std::error_code error = llvm::outs().error()) {
    llvm::outs().clear_error();
    return fail("cannot write the report: " + error.message());
  }
  return result;
}
