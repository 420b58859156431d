//===- FileChecker.cpp - One file, from its bytes to its report -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/FileChecker.h"

#include "rules/ModelCheck.h"
#include "rules/Suggestions.h"
#include "rules/Suppressions.h"
#include "tools/Checking.h"
#include "tools/Comparing.h"
#include "tools/Expectations.h"
#include "tools/Inputs.h"
#include "tools/Outputs.h"
#include "tools/fix/Fixing.h"
#include "tools/html/HtmlReport.h"
#include "tools/pipeline/Dumps.h"
#include "tools/pipeline/PassRunner.h"
#include "tools/reproducer/Reproducer.h"

#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/Support/ToolUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/TimeProfiler.h"

using namespace bufx;
using llvm::StringRef;

/// A context never forgets an attribute, so it is replaced after this much
/// input.
static constexpr size_t bytesPerContext = 1 << 20;

void FileChecker::abandonContext() {
  llvm::BuryPointer(std::move(source));
  llvm::BuryPointer(std::move(context));
}

void FileChecker::renewContext() {
  source.reset();
  context = std::make_unique<mlir::MLIRContext>(
      registry, mlir::MLIRContext::Threading::DISABLED);
  // The constructor leaves the uniquers with locks and a second table for each
  // thread, which costs a tenth of parsing. A pipeline's checks need the locks.
  if (!options.passes)
    context->disableMultithreading();
  context->allowUnregisteredDialects();
  context->printOpOnDiagnostic(false);
  config->registerModels(*context);
  bytesInContext = 0;
}

// No report may depend on what the context has read before.
void FileChecker::withContext(size_t bytes, FileReport &report,
                              llvm::function_ref<void(FileReport &)> read) {
  source.reset();
  // Passes take their patterns from every dialect that is loaded.
  if (!context || bytesInContext > bytesPerContext || options.passes)
    renewContext();
  FileReport attempt;
  attempt.path = report.path;
  read(attempt);
  // Another file may have given a named type another body.
  if (attempt.verdict == Verdict::Invalid && bytesInContext != 0) {
    renewContext();
    return withContext(bytes, report, read);
  }
  bytesInContext += bytes;
  for (Finding &finding : attempt.findings)
    report.reject(std::move(finding));
}

void FileChecker::checkPasses(FileReport &report) {
  PassOutcome outcome = runPasses(
      *source, options, isLastFile && !options.splitInputFile, report);
  hasAllResults &= outcome == PassOutcome::Finished;
  if (outcome == PassOutcome::Crashed) {
    abandonContext();
  } else if (outcome == PassOutcome::Finished && !options.irOutput.empty()) {
    llvm::raw_string_ostream os(results.emplace_back());
    if (!options.emitsBytecode)
      source->getRoot()->print(os);
    else if (failed(mlir::writeBytecodeToFile(source->getRoot(), os)))
      report.reject({report.path}, "the result cannot be written as bytecode");
  }
}

void FileChecker::writeIr(FileReport &report) {
  // An old file is better than half a new one.
  if (results.empty() || !hasAllResults || report.verdict == Verdict::Invalid)
    return;
  std::string marker = "\n" + std::string(mlir::kDefaultSplitMarker) + "\n";
  std::string ir =
      llvm::join(results, marker) + (options.emitsBytecode ? "" : "\n");
  if (llvm::Error error = writeFile(options.irOutput, ir))
    report.reject(std::move(error));
}

void FileChecker::compareWithOld(FileReport &report) {
  std::unique_ptr<llvm::MemoryBuffer> file;
  if (llvm::Error error = readFile(options.before).moveInto(file)) {
    report.reject({options.before}, llvm::toString(std::move(error)));
    return;
  }
  std::unique_ptr<Source> old = Source::parse(*file, 0, *context, report);
  if (!old)
    return;
  compareSources(*old, *source, options, report);
  if (options.format == Format::Html) {
    addListing(*old, report);
    addListing(*source, report);
  }
  if (!options.reproducer.empty())
    writeReproducer(source->getRoot(), old->getRoot(), options, report);
  // A comparison has one input, so the process is about to end.
  llvm::BuryPointer(std::move(old));
}

void FileChecker::checkPart(llvm::MemoryBufferRef contents,
                            unsigned linesBefore, FileReport &report) {
  withContext(contents.getBufferSize(), report, [&](FileReport &attempt) {
    source = Source::parse(contents, linesBefore, *context, attempt,
                           /*verifies=*/options.before.empty());
  });
  if (!source)
    return;
  if (options.format == Format::Html && options.before.empty())
    addListing(*source, report);
  if (options.suggestModels) {
    if (succeeded(checkModels(source->getRoot(), source->getMap(), report)))
      suggestModels(source->getRoot(), report);
    return;
  }
  if (options.before.empty() && !options.passes && options.dumps.empty()) {
    checkAlone(source->getRoot(), source->getMap(), options, report);
    if (report.verdict == Verdict::Faulty &&
        (options.format == Format::Text || options.format == Format::Sarif))
      suggestFixes(*source, contents, linesBefore, report);
    if (!options.reproducer.empty())
      writeReproducer(source->getRoot(), nullptr, options, report);
    return;
  }

  const SourceMap &map = source->getMap();
  size_t first = report.findings.size();
  if (!options.before.empty())
    compareWithOld(report);
  else if (failed(checkModels(source->getRoot(), map, report)))
    return;
  else if (options.passes)
    checkPasses(report);
  else
    checkDumps(source.get(), options, *context, report);
  applySuppressions(map, /*root=*/nullptr, options.levels, first, report);
}

void FileChecker::checkFile(StringRef path, FileReport &report) {
  if (path.empty()) {
    renewContext();
    return checkDumps(nullptr, options, *context, report);
  }
  std::unique_ptr<llvm::MemoryBuffer> file;
  if (llvm::Error error = readFile(path).moveInto(file))
    return report.reject(std::move(error));
  if (options.fix) {
    renewContext();
    return fixFile(*file, *context, options, report);
  }
  results.clear();
  hasAllResults = true;
  forEachPart(*file, options.splitInputFile,
              [&](llvm::MemoryBufferRef part, unsigned linesBefore) {
                checkPart(part, linesBefore, report);
              });
  writeIr(report);
  if (options.verification != Verification::None)
    report = matchExpectations(*file, report, options.verification);
}

FileReport FileChecker::check(StringRef path, const Config &own, bool isLast) {
  llvm::TimeTraceScope trace("File", path);
  std::string name = path == "-"    ? stdinName.str()
                     : path.empty() ? options.dumps
                                    : path.str();
  // On the heap, as a crash may leave it unfit to destroy.
  auto report = std::make_unique<FileReport>();
  report->path = name;
  if (const std::optional<Finding> &error = own.getError()) {
    report->reject(*error);
    return std::move(*report);
  }
  if (std::exchange(config, &own) != &own) {
    source.reset();
    context.reset();
  }
  isLastFile = isLast;
  options.levels = flags.levels;
  own.apply(path, options);
  for (const Rule *rule : getRules())
    if (options.levels.get(*rule) == Level::Off)
      report->disabledRules.push_back(rule->name);

  if (!llvm::CrashRecoveryContext().RunSafely(
          [&] { checkFile(path, *report); })) {
    abandonContext();
    llvm::BuryPointer(std::exchange(report, std::make_unique<FileReport>()));
    report->path = name;
    report->reject({name},
                   "bufx-lint crashed or ran out of memory on this file");
  }
  report->sort();
  return std::move(*report);
}
