//===- GithubReport.cpp - Annotations for GitHub Actions ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/Diagnostics.h"
#include "tools/report/Escaping.h"
#include "tools/report/Reports.h"
#include "tools/report/Spans.h"

#include "llvm/Support/FormatVariadic.h"

using namespace bufx;
using llvm::StringRef;

static std::string escape(StringRef text, StringRef special) {
  return makePrintable(
      encodeWithPercents(text, [&](char c) { return special.contains(c); }));
}

static std::string escapeMessage(StringRef text) {
  return escape(text, "%\r\n");
}

static std::string escapeProperty(StringRef text) {
  return escape(text, "%\r\n:,");
}

namespace {
class GithubWriter final : public ReportWriter {
public:
  explicit GithubWriter(llvm::raw_ostream &os) : os(os) {}

  void write(const FileReport &report) override {
    for (const Finding &finding : report.findings) {
      if (finding.silencer)
        continue;
      Span span = spans.make(finding.position, report);
      os << llvm::formatv(
          "::{0} file={1},line={2},endLine={2},col={3},endColumn={4},title={5}"
          "::{6}\n",
          finding.severity == Severity::Error ? "error" : "warning",
          escapeProperty(span.path), span.line, span.column, span.endColumn,
          escapeProperty(finding.rule), escapeMessage(describe(finding)));
    }
  }

  void finish() override {}

private:
  static std::string describe(const Finding &finding) {
    std::string text = getHeadline(finding);
    for (const Note &note : finding.notes) {
      const Position &place = note.position;
      text += "\n";
      if (place.line != 0 && !place.printedText)
        text +=
            (place.path == finding.position.path ? "line " : place.path + ":") +
            std::to_string(place.line) + ": ";
      text += getFullMessage(note);
    }
    return finding.witnessText.empty()
               ? text
               : text + "\nwitness: " + finding.witnessText;
  }

  llvm::raw_ostream &os;
  SpanMaker spans;
};
} // namespace

std::unique_ptr<ReportWriter> bufx::createGithubWriter(llvm::raw_ostream &os) {
  return std::make_unique<GithubWriter>(os);
}
