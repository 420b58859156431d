//===- Driver.cpp - The bufx-lint command ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "bufx/Main.h"

#include "rules/CustomRules.h"
#include "rules/MissedHoist.h"
#include "rules/ModelCheck.h"
#include "rules/Suggestions.h"
#include "rules/lifetime/LifetimeRules.h"
#include "tools/Checking.h"
#include "tools/Comparing.h"
#include "tools/Config.h"
#include "tools/Inputs.h"
#include "tools/Options.h"
#include "tools/Reports.h"
#include "tools/Source.h"
#include "tools/fix/Fixing.h"
#include "tools/html/HtmlReport.h"
#include "tools/pipeline/Dumps.h"
#include "tools/pipeline/PassRunner.h"
#include "tools/pipeline/PassTracker.h"
#include "tools/reproducer/Reproducer.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/Support/ToolUtilities.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/WithColor.h"

using namespace bufx;
using llvm::StringRef;

/// A context never forgets an attribute, so it is replaced after this much
/// input.
static constexpr size_t bytesPerContext = 8 << 20;

static constexpr int exitInvalid = 2;

namespace {
class Driver {
public:
  Driver(const Options &options, const mlir::DialectRegistry &registry)
      : flags(options), options(options), registry(registry) {}
  ~Driver() {
    llvm::BuryPointer(std::move(source));
    llvm::BuryPointer(std::move(context));
  }
  Verdict run(ReportWriter &writer);

private:
  void checkFile(StringRef path, FileReport &report);
  void checkModule(llvm::MemoryBufferRef contents, unsigned linesBefore,
                   FileReport &report);

  void selectConfig(StringRef input);
  mlir::LogicalResult prepareContext(FileReport &report);
  void compareWithOld(FileReport &report);
  void checkPasses(FileReport &report);
  void writeIr(FileReport &report);

  const Options &flags;
  /// The flags over the file at `config`, whose models are in `context`.
  Options options;
  std::string config;
  const mlir::DialectRegistry &registry;
  std::unique_ptr<mlir::MLIRContext> context;
  size_t bytesInContext = 0;
  /// The last module, which is not worth taking down before the process ends.
  std::unique_ptr<Source> source;
  bool isLastFile = false;
  /// What the passes made of each part of the file.
  llvm::SmallVector<std::string, 1> results;
};
} // namespace

static void reject(FileReport &report, llvm::Error error) {
  Finding finding;
  finding.position.path = report.path;
  finding.message = llvm::toString(std::move(error));
  report.reject(std::move(finding));
}

void Driver::selectConfig(StringRef input) {
  std::string own = flags.config.empty() ? findConfig(input) : flags.config;
  if (std::exchange(config, own) == own)
    return;
  source.reset();
  context.reset();
}

mlir::LogicalResult Driver::prepareContext(FileReport &report) {
  source.reset();
  if (!context || bytesInContext > bytesPerContext) {
    context = std::make_unique<mlir::MLIRContext>(
        registry, mlir::MLIRContext::Threading::DISABLED);
    context->allowUnregisteredDialects();
    context->printOpOnDiagnostic(false);
    bytesInContext = 0;
    options.levels = flags.levels;
    if (failed(applyConfig(config, *context, options, report))) {
      context.reset();
      return mlir::failure();
    }
  }
  report.disabledRules = getDisabledRules(options.levels);
  return mlir::success();
}

void Driver::checkPasses(FileReport &report) {
  PassOutcome outcome = runPasses(
      *source, options, isLastFile && !options.splitInputFile, report);
  if (outcome == PassOutcome::Crashed) {
    llvm::BuryPointer(std::move(source));
    llvm::BuryPointer(std::move(context));
  } else if (outcome == PassOutcome::Finished && !options.irOutput.empty()) {
    llvm::raw_string_ostream text(results.emplace_back());
    source->getRoot()->print(text);
  }
}

void Driver::writeIr(FileReport &report) {
  // An old file is better than half a new one.
  if (results.empty() || report.verdict == Verdict::Invalid)
    return;
  if (llvm::Error error =
          llvm::writeToOutput(options.irOutput, [&](llvm::raw_ostream &os) {
            os << llvm::join(results,
                             "\n" + std::string(mlir::kDefaultSplitMarker) +
                                 "\n")
               << '\n';
            return llvm::Error::success();
          }))
    reject(report, std::move(error));
}

void Driver::checkModule(llvm::MemoryBufferRef contents, unsigned linesBefore,
                         FileReport &report) {
  if (failed(prepareContext(report)))
    return;
  bytesInContext += contents.getBufferSize();
  source = Source::parse(contents, linesBefore, *context, report,
                         /*verifies=*/options.before.empty());
  if (!source)
    return;
  if (!options.before.empty())
    return compareWithOld(report);
  if (failed(checkModels(source->getRoot(), source->getMap(), report)))
    return;
  if (options.format == Format::Html)
    addListing(*source, report);
  if (options.suggestModels)
    return suggestModels(source->getRoot(), report);
  if (options.passes)
    return checkPasses(report);
  if (!options.dumps.empty())
    return checkDumps(source.get(), options, *context, report);
  checkAlone(*source, options, report);
  if (report.verdict == Verdict::Faulty && options.format == Format::Text)
    suggestFixes(*source, contents, linesBefore, options, report);
  if (!options.reproducer.empty())
    writeReproducer(source->getRoot(), nullptr, options, report);
}

void Driver::compareWithOld(FileReport &report) {
  std::unique_ptr<llvm::MemoryBuffer> file;
  if (llvm::Error error = readFile(options.before).moveInto(file)) {
    reject(report, std::move(error));
    report.findings.back().position.path = options.before;
  } else if (auto old = Source::parse(*file, 0, *context, report)) {
    compareSources(*old, *source, options, report);
    if (options.format == Format::Html) {
      addListing(*old, report);
      addListing(*source, report);
    }
    if (!options.reproducer.empty())
      writeReproducer(source->getRoot(), old->getRoot(), options, report);
  }
}

void Driver::checkFile(StringRef path, FileReport &report) {
  std::unique_ptr<llvm::MemoryBuffer> file;
  if (llvm::Error error = readFile(path).moveInto(file))
    return reject(report, std::move(error));
  selectConfig(path);
  if (options.fix) {
    if (succeeded(prepareContext(report)))
      fixFile(*file, *context, options, report);
    llvm::outs() << report.diff;
    return;
  }
  forEachPart(*file, options.splitInputFile,
              [&](llvm::MemoryBufferRef part, unsigned linesBefore) {
                checkModule(part, linesBefore, report);
              });
}

Verdict Driver::run(ReportWriter &writer) {
  Verdict worst = Verdict::Proved;
  auto publish = [&](StringRef path,
                     llvm::function_ref<void(FileReport &)> check) {
    FileReport report;
    report.path = path == "-" ? "<stdin>" : path;
    check(report);
    report.sort();
    writer.write(report);
    worst = std::max(worst, report.verdict);
  };
  if (options.inputs.empty())
    publish(options.dumps, [&](FileReport &report) {
      selectConfig(options.dumps);
      if (succeeded(prepareContext(report)))
        checkDumps(nullptr, options, *context, report);
    });
  for (const std::string &input : options.inputs) {
    std::vector<std::string> files;
    if (llvm::Error error = findFiles(input).moveInto(files))
      publish(input,
              [&](FileReport &report) { reject(report, std::move(error)); });
    for (const std::string &file : files) {
      isLastFile = &input == &options.inputs.back() && &file == &files.back();
      publish(file, [&](FileReport &report) {
        checkFile(file, report);
        writeIr(report);
      });
    }
  }
  writer.finish();
  return worst;
}

static int getExitStatus(Verdict verdict, const Options &options) {
  switch (verdict) {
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

static int fail(const llvm::Twine &message) {
  llvm::WithColor::error(llvm::errs(), "bufx-lint") << message << '\n';
  return exitInvalid;
}

int bufx::BufxLintMain(int argc, char **argv, mlir::DialectRegistry &registry,
                       llvm::function_ref<void()> registerPasses) {
  Options options;
  if (llvm::Error error =
          parseOptions(argc, argv, registry, registerPasses).moveInto(options))
    return fail(llvm::toString(std::move(error)));

  llvm::raw_fd_ostream &out =
      options.irOutput == "-" || options.diff ||
              (options.fix && options.irOutput.empty() &&
               options.inputs[0] == "-")
          ? llvm::errs()
          : llvm::outs();
  std::unique_ptr<ReportWriter> writer =
      options.suggestModels            ? createSuggestionWriter(out)
      : options.format == Format::Html ? createHtmlWriter(out)
      : options.format == Format::Json ? createJsonWriter(out)
                                       : createTextWriter(out, options.levels);
  Verdict verdict = Verdict::Invalid;
  runOnLargeStack([&] { verdict = Driver(options, registry).run(*writer); });
  out.flush();
  if (std::error_code error = out.error()) {
    out.clear_error();
    return fail("cannot write the report: " + error.message());
  }
  return getExitStatus(verdict, options);
}
