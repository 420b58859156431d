//===- Fixing.cpp - Repairing a file --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/fix/Fixing.h"

#include "tools/Checking.h"
#include "tools/Inputs.h"
#include "tools/Outputs.h"
#include "tools/Paths.h"
#include "tools/fix/Search.h"
#include "tools/html/HtmlReport.h"

#include "mlir/Bytecode/BytecodeReader.h"

using namespace bufx;
using namespace bufx::fix;
using llvm::StringRef;

namespace {
class Fixer {
public:
  Fixer(llvm::MemoryBufferRef file, mlir::MLIRContext &context,
        const Options &options, FileReport &report)
      : file(file), context(context), options(options), report(report) {}
  void run();

private:
  void fixPart(llvm::MemoryBufferRef part, unsigned linesBefore);
  std::variant<Solution, Note> repair(Source &source, StringRef contents,
                                      unsigned linesBefore,
                                      const FileReport &found,
                                      const LifetimeResult &faults);
  void merge(Source *source, FileReport part, int distance);
  llvm::Error write();

  llvm::MemoryBufferRef file;
  mlir::MLIRContext &context;
  const Options &options;
  FileReport &report;
  /// Of the whole file.
  Patch patch;
  size_t endOfLastPart = 0;
  int numAddedLines = 0;
};
} // namespace

/// Adds what was found in one part of the file, which has moved down since.
void Fixer::merge(Source *source, FileReport part, int distance) {
  if (source && options.format == Format::Html)
    addListing(*source, report);
  auto shift = [&](Position &position) {
    if (position.path == report.path && position.line != 0)
      position.line += distance;
  };
  for (Finding &finding : part.findings) {
    shift(finding.position);
    for (Note &note : finding.notes)
      shift(note.position);
  }
  report.merge(part);
  llvm::append_range(report.findings, part.findings);
}

std::variant<Solution, Note> Fixer::repair(Source &source, StringRef contents,
                                           unsigned linesBefore,
                                           const FileReport &found,
                                           const LifetimeResult &faults) {
  if (mlir::isBytecode(file))
    return Note{{report.path},
                "bytecode has no lines to edit; print it as text with mlir-opt "
                "first"};
  for (const Finding &finding : found.findings)
    if (finding.silencer && finding.severity != Severity::Warning)
      return Note{finding.position, "no repair can be proved while this "
                                    "silenced finding is left alone"};
  Text text(contents, linesBefore, source.getMap());
  return findRepair(source, text, linesBefore + numAddedLines,
                    options.lifetimes, faults);
}

void Fixer::fixPart(llvm::MemoryBufferRef part, unsigned linesBefore) {
  StringRef contents = part.getBuffer();
  size_t start = contents.size() == file.getBufferSize()
                     ? 0
                     : file.getBuffer().find(contents, endOfLastPart);
  endOfLastPart = start + contents.size();

  FileReport before, after;
  before.path = after.path = report.path;
  std::unique_ptr<Source> source =
      Source::parse(part, linesBefore, context, before);
  LifetimeResult faults;
  if (source)
    faults = checkAlone(source->getRoot(), source->getMap(), options, before);
  if (before.getOutcome() != Verdict::Faulty)
    return merge(source.get(), std::move(before), numAddedLines);

  auto outcome = repair(*source, contents, linesBefore, before, faults);
  if (auto *solution = std::get_if<Solution>(&outcome)) {
    checkAlone(solution->source->getRoot(), solution->source->getMap(), options,
               after);
    if (after.verdict == Verdict::Proved) {
      for (Replacement &replacement : solution->patch)
        patch.push_back({start + replacement.begin, start + replacement.end,
                         std::move(replacement.text)});
      numAddedLines +=
          solution->contents->getBuffer().count('\n') - contents.count('\n');
      llvm::append_range(report.repairs, solution->notes);
      return merge(solution->source.get(), std::move(after), 0);
    }
    outcome = Note{{report.path},
                   "with its frees repaired, it would still not be proved"};
  }
  Note &reason = report.repairs.emplace_back(std::get<Note>(outcome));
  reason.message.insert(0, "not repaired: ");
  merge(source.get(), std::move(before), numAddedLines);
}

llvm::Error Fixer::write() {
  StringRef contents = file.getBuffer();
  bool isFilter = report.path == stdinName;
  std::string target = !options.irOutput.empty() ? options.irOutput
                       : isFilter                ? "-"
                                                 : report.path;
  // A pipe gets the input back whatever happens, so that a filter loses
  // nothing.
  bool isCopied = target == "-" || (!options.irOutput.empty() &&
                                    report.getOutcome() != Verdict::Faulty &&
                                    report.verdict != Verdict::Invalid);
  if (patch.empty() && !isCopied)
    return llvm::Error::success();
  if (options.irOutput.empty() && !isFilter) {
    if (isSpecialFile(target))
      return llvm::createStringError(
          "only a regular file is repaired in place; use -o, or '-' as input");
    std::unique_ptr<llvm::MemoryBuffer> now;
    if (llvm::Error error = readFile(target).moveInto(now))
      return error;
    if (now->getBuffer() != contents)
      return llvm::createStringError(
          "the file changed while it was being repaired");
  }
  return writeFile(target, applyPatch(patch, contents));
}

void Fixer::run() {
  forEachPart(file, options.splitInputFile,
              [&](llvm::MemoryBufferRef part, unsigned linesBefore) {
                fixPart(part, linesBefore);
              });
  if (options.diff) {
    report.diff = getUnifiedDiff(patch, file.getBuffer(), report.path);
  } else if (llvm::Error error = write()) {
    report.repairs.clear();
    report.reject(std::move(error));
  }
}

void bufx::fixFile(llvm::MemoryBufferRef file, mlir::MLIRContext &context,
                   const Options &options, FileReport &report) {
  Fixer(file, context, options, report).run();
}
