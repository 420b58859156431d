//===- TextReport.cpp - The report for people -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/Reports.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Unicode.h"
#include "llvm/Support/WithColor.h"

using namespace bufx;
using llvm::HighlightColor;
using llvm::StringRef;
using llvm::WithColor;

/// Spells out whatever a terminal would obey rather than show.
static std::string makePrintable(StringRef text) {
  std::string printable;
  while (!text.empty()) {
    StringRef character =
        text.take_front(llvm::getNumBytesForUTF8(text.front()));
    if (llvm::sys::unicode::columnWidthUTF8(character) >= 0) {
      printable += character;
    } else {
      character = text.take_front();
      printable += character == "\t" ? " " : "\\" + llvm::toHex(character);
    }
    text = text.drop_front(character.size());
  }
  return printable;
}

static std::string count(unsigned number, StringRef noun) {
  return llvm::formatv("{0} {1}{2}", number, noun, number == 1 ? "" : "s");
}

namespace {
class TextWriter final : public ReportWriter {
public:
  TextWriter(llvm::raw_ostream &os, const RuleLevels &levels)
      : os(os), levels(levels) {}
  void write(const FileReport &report) override;
  void finish() override;

private:
  void writeMessage(const Position &position, HighlightColor color,
                    StringRef label, const llvm::Twine &message);
  void writeExcerpt(const Position &position);
  void writeScope();

  llvm::raw_ostream &os;
  const RuleLevels &levels;
  /// The totals over all files.
  FileReport total;
  llvm::DenseSet<StringRef> disabledRules;
  std::map<Verdict, unsigned> verdicts;
  std::map<Severity, unsigned> severities;
  unsigned numFiles = 0, numPasses = 0, numSkippedPasses = 0;
};
} // namespace

void TextWriter::writeMessage(const Position &position, HighlightColor color,
                              StringRef label, const llvm::Twine &message) {
  os << makePrintable(position.path);
  if (position.line != 0)
    os << ':' << position.line << ':' << position.column;
  os << ": ";
  WithColor(os, color) << label << ": ";
  os << makePrintable(message.str()) << '\n';
}

void TextWriter::writeExcerpt(const Position &position) {
  if (position.excerpt.empty())
    return;
  std::string before = makePrintable(
      StringRef(position.excerpt).take_front(position.excerptColumn));
  os << llvm::formatv("{0,5} | {1}\n", position.line,
                      makePrintable(position.excerpt));
  os.indent(std::max<size_t>(5, std::to_string(position.line).size())) << " | ";
  os.indent(llvm::sys::unicode::columnWidthUTF8(before));
  WithColor(os, llvm::raw_ostream::GREEN, /*Bold=*/true) << "^\n";
}

void TextWriter::write(const FileReport &report) {
  for (auto [index, pass] : llvm::enumerate(report.passes)) {
    os << makePrintable(llvm::formatv("{0}: pass {1}, {2}: {3}", report.path,
                                      index + 1, pass.name,
                                      pass.verdict ? getName(*pass.verdict)
                                                   : "not checked")
                            .str())
       << (pass.detail.empty() ? "" : " (" + pass.detail + ")") << '\n';
    ++numPasses;
    numSkippedPasses += !pass.verdict;
  }
  for (const Finding &finding : report.findings) {
    ++severities[finding.severity];
    writeMessage(finding.position,
                 finding.severity == Severity::Error ? HighlightColor::Error
                                                     : HighlightColor::Warning,
                 getName(finding.severity), getFullMessage(finding));
    writeExcerpt(finding.position);
    for (const Note &note : finding.notes) {
      writeMessage(note.position, HighlightColor::Note, "note", note.message);
      if (std::tie(note.position.path, note.position.line) !=
          std::tie(finding.position.path, finding.position.line))
        writeExcerpt(note.position);
    }
    for (const FixIt &fixIt : finding.fixIts)
      writeMessage({finding.position.path, fixIt.line, fixIt.column, "", 0},
                   HighlightColor::Note, "fix-it",
                   fixIt.text.empty() ? "delete this"
                   : std::tie(fixIt.line, fixIt.column) ==
                           std::tie(fixIt.endLine, fixIt.endColumn)
                       ? "insert `" + StringRef(fixIt.text).trim() + "`"
                       : "replace this with `" + StringRef(fixIt.text).trim() +
                             "`");
    if (!finding.witnessText.empty())
      writeMessage(finding.position, HighlightColor::Note, "witness",
                   finding.witnessText);
  }
  for (const Note &repair : report.repairs)
    writeMessage(repair.position, HighlightColor::Remark, "fix",
                 repair.message);
  for (const Note &remark : report.remarks)
    writeMessage(remark.position, HighlightColor::Remark, "remark",
                 remark.message);

  ++numFiles;
  ++verdicts[report.verdict];
  total.verdict = std::max(total.verdict, report.verdict);
  total.scope = report.scope;
  total.numFunctions += report.numFunctions;
  total.numBuffers += report.numBuffers;
  total.usesBuffers |= report.usesBuffers;
  disabledRules.insert_range(report.disabledRules);
  if (report.verdict == Verdict::Proved)
    for (StringRef assumption : report.assumptions)
      total.assume(assumption);
}

/// What the proofs rest on, and what they leave out.
void TextWriter::writeScope() {
  for (StringRef assumption : total.assumptions)
    os << "assumed: " << assumption << '\n';
  static constexpr llvm::StringLiteral omissions[] = {
      "subscripts against bounds",
      "what is computed, and faults that the old program has too",
      "inputs on which the old program has a fault"};
  os << "not checked: " << omissions[unsigned(total.scope)];
  for (const Rule *rule : getRules())
    if (rule->defaultLevel == Level::Error &&
        (levels.get(*rule) == Level::Off || disabledRules.contains(rule->name)))
      os << ", " << rule->name;
  os << '\n';
}

void TextWriter::finish() {
  bool isProved = total.verdict == Verdict::Proved;
  if (verdicts.contains(Verdict::Proved) &&
      (total.usesBuffers || total.scope != Scope::Lifetimes))
    writeScope();

  llvm::SmallVector<std::string> parts;
  if (isProved && total.scope != Scope::Lifetimes)
    parts.push_back(total.scope == Scope::Behaviour
                        ? "behaves as before on every input"
                        : "no new lifetime error on any input");
  else if (isProved)
    parts.push_back(total.usesBuffers ? "no lifetime error on any input"
                                      : "no buffers, so nothing to check");
  for (auto [severity, number] : severities)
    parts.push_back(severity == Severity::Unproved
                        ? count(number, "open question")
                        : count(number, getName(severity)));
  WithColor(os, isProved ? llvm::raw_ostream::GREEN : llvm::raw_ostream::RED,
            /*Bold=*/true)
      << getName(total.verdict) << ": ";
  os << llvm::join(parts, ", ") << " (" << count(total.numFunctions, "function")
     << ", " << count(total.numBuffers, "allocation");
  if (numPasses != 0)
    os << "; " << numPasses - numSkippedPasses << " of " << numPasses
       << " passes checked";
  if (numFiles > 1) {
    os << "; " << count(numFiles, "file") << ": ";
    llvm::interleaveComma(verdicts, os, [&](auto entry) {
      os << entry.second << ' ' << getName(entry.first);
    });
  }
  os << ")\n";
}

std::unique_ptr<ReportWriter> bufx::createTextWriter(llvm::raw_ostream &os,
                                                     const RuleLevels &levels) {
  return std::make_unique<TextWriter>(os, levels);
}
