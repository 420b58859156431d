//===- JsonReport.cpp - The report for programs ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/report/Escaping.h"
#include "tools/report/Reports.h"

using namespace bufx;
namespace json = llvm::json;

namespace {
class JsonWriter final : public ReportWriter {
public:
  explicit JsonWriter(llvm::raw_ostream &os)
      : os(os), out(os, /*IndentSize=*/2) {
    out.objectBegin();
    out.attributeBegin("files");
    out.arrayBegin();
  }

  void write(const FileReport &report) override {
    out.object([&] {
      writeText("path", report.path);
      out.attribute("verdict", getName(report.verdict));
      out.attribute("functions", report.numFunctions);
      out.attribute("buffers", report.numBuffers);
      out.attribute("assumptions", report.assumptions);
      if (!report.passes.empty())
        out.attributeArray("passes", [&] {
          for (const PassReport &pass : report.passes)
            out.object([&] {
              writeText("name", pass.name);
              out.attribute("verdict", pass.verdict ? getName(*pass.verdict)
                                                    : "not-checked");
              out.attribute("detail", pass.detail);
            });
        });
      writeFindings("findings", report, /*areSilenced=*/false);
      writeFindings("silenced", report, /*areSilenced=*/true);
      if (!report.repairs.empty())
        writeNotes("repairs", report.repairs, report.path);
      if (!report.remarks.empty())
        writeNotes("remarks", report.remarks, report.path);
    });
  }

  void finish() override {
    out.arrayEnd();
    out.attributeEnd();
    out.objectEnd();
    os << '\n';
  }

private:
  void writeText(llvm::StringRef key, llvm::StringRef text) {
    out.attribute(key, toUtf8(text));
  }

  void write(const Position &position, llvm::StringRef message,
             llvm::StringRef file) {
    if (position.path != file)
      writeText("path", position.path);
    out.attribute("line", position.line);
    out.attribute("column", position.column);
    writeText("message", message);
  }

  void writeNotes(llvm::StringRef key, llvm::ArrayRef<Note> notes,
                  llvm::StringRef file) {
    out.attributeArray(key, [&] {
      for (const Note &note : notes)
        out.object([&] { write(note.position, note.message, file); });
    });
  }

  void writeFindings(llvm::StringRef key, const FileReport &report,
                     bool areSilenced) {
    out.attributeArray(key, [&] {
      for (const Finding &finding : report.findings)
        if (finding.silencer.has_value() == areSilenced)
          out.object([&] { write(finding, report.path); });
    });
  }

  void write(const Finding &finding, llvm::StringRef file) {
    out.attribute("rule", finding.rule);
    out.attribute("severity", getName(finding.severity));
    writeText("function", finding.function);
    write(finding.position, finding.message, file);
    writeNotes("notes", finding.notes, file);
    if (finding.silencer)
      out.attribute("by", getName(*finding.silencer));
    if (!finding.pass.empty())
      writeText("pass", finding.pass);
    if (!finding.witness.getAsNull())
      out.attribute("witness", finding.witness);
  }

  llvm::raw_ostream &os;
  json::OStream out;
};
} // namespace

std::unique_ptr<ReportWriter> bufx::createJsonWriter(llvm::raw_ostream &os) {
  return std::make_unique<JsonWriter>(os);
}
