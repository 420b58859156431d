//===- TextReport.cpp - The findings, for people --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/report/Escaping.h"
#include "tools/report/Reports.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Unicode.h"

using namespace bufx;
using llvm::StringRef;
using Color = llvm::raw_ostream::Colors;

namespace {
class TextWriter final : public ReportWriter {
public:
  explicit TextWriter(llvm::raw_ostream &os) : os(os) {}
  void write(const FileReport &report) override;
  void finish() override {}

private:
  void write(const Finding &finding);
  void writePath(StringRef path);
  void writeMessage(const Position &position, Color color, StringRef label,
                    StringRef message);
  void writeExcerpt(const Position &position);

  llvm::raw_ostream &os;
};
} // namespace

void TextWriter::writePath(StringRef path) {
  // In the log of a GitHub workflow, such a line would be a command.
  os << (path.ltrim().starts_with("::") ? "./" : "") << makePrintable(path);
}

void TextWriter::writeMessage(const Position &position, Color color,
                              StringRef label, StringRef message) {
  writePath(position.path);
  if (position.line != 0)
    os << ':' << position.line << ':' << position.column;
  os << ": ";
  os.changeColor(color, /*Bold=*/true) << label << ": ";
  os.resetColor() << makePrintable(message) << '\n';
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
  os.changeColor(Color::GREEN, /*Bold=*/true) << '^';
  os.resetColor() << '\n';
}

static std::string describe(const FixIt &fixIt) {
  std::string text = ("`" + StringRef(fixIt.text).trim() + "`").str();
  if (fixIt.line == fixIt.endLine && fixIt.column == fixIt.endColumn)
    return "insert " + text;
  return fixIt.text.empty() ? "delete this" : "replace this with " + text;
}

void TextWriter::write(const Finding &finding) {
  writeMessage(finding.position,
               finding.severity == Severity::Error ? Color::RED
                                                   : Color::MAGENTA,
               getName(finding.severity), getFullMessage(finding));
  writeExcerpt(finding.position);
  for (const Note &note : finding.notes) {
    writeMessage(note.position, Color::CYAN, "note", note.message);
    if (std::tie(note.position.path, note.position.line) !=
        std::tie(finding.position.path, finding.position.line))
      writeExcerpt(note.position);
  }
  if (!finding.witnessText.empty())
    writeMessage(finding.position, Color::CYAN, "witness", finding.witnessText);
  for (const FixIt &fixIt : finding.fixIts)
    writeMessage({finding.position.path, fixIt.line, fixIt.column},
                 Color::GREEN, "fix-it", describe(fixIt));
}

void TextWriter::write(const FileReport &report) {
  for (auto [index, pass] : llvm::enumerate(report.passes)) {
    writePath(report.path);
    os << ": pass " << index + 1 << ", " << makePrintable(pass.name) << ": "
       << (pass.verdict ? getName(*pass.verdict) : "not checked")
       << (pass.detail.empty() ? "" : " (" + makePrintable(pass.detail) + ")")
       << '\n';
  }
  for (const Finding &finding : report.findings)
    if (!finding.silencer)
      write(finding);
  for (const Note &repair : report.repairs)
    writeMessage(repair.position, Color::GREEN, "fix", repair.message);
  for (const Note &remark : report.remarks)
    writeMessage(remark.position, Color::BLUE, "remark", remark.message);
}

std::unique_ptr<ReportWriter> bufx::createTextWriter(llvm::raw_ostream &os) {
  return std::make_unique<TextWriter>(os);
}
