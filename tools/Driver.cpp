//===- Driver.cpp - The bufx-lint command ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/Driver.h"

#include "rules/MissedHoist.h"
#include "rules/ModelCheck.h"
#include "rules/Suggestions.h"
#include "rules/lifetime/LifetimeRules.h"
#include "tools/Comparing.h"
#include "tools/Config.h"
#include "tools/Inputs.h"
#include "tools/Options.h"
#include "tools/Reports.h"
#include "tools/Source.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/Support/ToolUtilities.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/WithColor.h"
#include "llvm/Support/thread.h"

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

  void compareWithOld(FileReport &report);

  const Options &flags;
  /// The flags over the file at `config`, whose models are in `context`.
  Options options;
  std::string config;
  const mlir::DialectRegistry &registry;
  std::unique_ptr<mlir::MLIRContext> context;
  size_t bytesInContext = 0;
  /// The last module, which is not worth taking down before the process ends.
  std::unique_ptr<Source> source;
};
} // namespace

static void reject(FileReport &report, llvm::Error error) {
  Finding finding;
  finding.position.path = report.path;
  finding.message = llvm::toString(std::move(error));
  report.reject(std::move(finding));
}

void Driver::checkModule(llvm::MemoryBufferRef contents, unsigned linesBefore,
                         FileReport &report) {
  source.reset();
  if (!context || bytesInContext > bytesPerContext) {
    context = std::make_unique<mlir::MLIRContext>(
        registry, mlir::MLIRContext::Threading::DISABLED);
    context->allowUnregisteredDialects();
    context->printOpOnDiagnostic(false);
    bytesInContext = 0;
    options.levels = flags.levels;
    if (failed(applyConfig(config, *context, options, report)))
      return context.reset();
  }
  report.disabledRules = getDisabledRules(options.levels);
  bytesInContext += contents.getBufferSize();
  source = Source::parse(contents, linesBefore, *context, report,
                         /*verifies=*/options.before.empty());
  if (!source)
    return;
  if (!options.before.empty())
    return compareWithOld(report);
  if (failed(checkModels(source->getRoot(), source->getMap(), report)))
    return;
  if (options.suggestModels)
    return suggestModels(source->getRoot(), report);
  reportLifetimes(checkLifetimes(source->getRoot(), options.lifetimes),
                  options.levels, source->getMap(), report);
  reportMissedHoists(source->getRoot(),
                     {options.argumentsMayAlias, options.lifetimes.steps,
                      options.lifetimes.timeout},
                     options.levels, source->getMap(), report);
}

void Driver::compareWithOld(FileReport &report) {
  std::unique_ptr<llvm::MemoryBuffer> file;
  if (llvm::Error error = readFile(options.before).moveInto(file)) {
    reject(report, std::move(error));
    report.findings.back().position.path = options.before;
  } else if (auto old = Source::parse(*file, 0, *context, report)) {
    compareSources(*old, *source, options, report);
  }
}

void Driver::checkFile(StringRef path, FileReport &report) {
  std::unique_ptr<llvm::MemoryBuffer> file;
  if (llvm::Error error = readFile(path).moveInto(file))
    return reject(report, std::move(error));
  std::string own = flags.config.empty() ? findConfig(path) : flags.config;
  if (std::exchange(config, own) != own) {
    source.reset();
    context.reset();
  }
  if (!options.splitInputFile || mlir::isBytecode(*file))
    return checkModule(*file, 0, report);

  StringRef rest = file->getBuffer();
  unsigned linesBefore = 0;
  auto checkPart = [&](std::unique_ptr<llvm::MemoryBuffer> part,
                       const llvm::MemoryBufferRef &, llvm::raw_ostream &) {
    size_t skipped = part->getBufferStart() - rest.data();
    linesBefore += rest.take_front(skipped).count('\n');
    rest = rest.drop_front(skipped);
    checkModule(
        *llvm::MemoryBuffer::getMemBufferCopy(part->getBuffer(), report.path),
        linesBefore, report);
    return mlir::success();
  };
  (void)mlir::splitAndProcessBuffer(std::move(file), checkPart, llvm::nulls());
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
  for (StringRef input : options.inputs) {
    std::vector<std::string> files;
    if (llvm::Error error = findFiles(input).moveInto(files))
      publish(input,
              [&](FileReport &report) { reject(report, std::move(error)); });
    for (StringRef file : files)
      publish(file, [&](FileReport &report) { checkFile(file, report); });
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

int bufx::runCommand(int argc, char **argv,
                     const mlir::DialectRegistry &registry) {
  Options options;
  if (llvm::Error error = parseOptions(argc, argv).moveInto(options))
    return fail(llvm::toString(std::move(error)));

  llvm::raw_fd_ostream &out = llvm::outs();
  std::unique_ptr<ReportWriter> writer =
      options.suggestModels            ? createSuggestionWriter(out)
      : options.format == Format::Json ? createJsonWriter(out)
                                       : createTextWriter(out, options.levels);
  Verdict verdict = Verdict::Invalid;
  llvm::thread(std::optional(engineStackSize), [&] {
    verdict = Driver(options, registry).run(*writer);
  }).join();
  out.flush();
  if (std::error_code error = out.error()) {
    out.clear_error();
    return fail("cannot write the report: " + error.message());
  }
  return getExitStatus(verdict, options);
}
