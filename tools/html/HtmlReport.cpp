//===- HtmlReport.cpp - The report as one page ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The page holds each file's report as JSON, and the scripts in `page/` draw
// it. No text of a user's is ever written as markup.
//
//===----------------------------------------------------------------------===//

#include "tools/html/HtmlReport.h"

#include "checker/validate/Validator.h"
#include "rules/Embedded.h"
#include "tools/html/Timelines.h"
#include "tools/report/Escaping.h"

#include "mlir/IR/Verifier.h"
#include "llvm/ADT/StringExtras.h"

using namespace bufx;
using llvm::StringRef;
namespace json = llvm::json;

/// A constant can fill megabytes of one line.
static constexpr size_t maxLineLength = 1000;

static constexpr StringRef head = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>bufx-lint</title>
)";
static constexpr EmbeddedFile pageFiles[] = {
#include "PageFiles.inc"
};

static bool isValid(mlir::Operation *root) {
  mlir::ScopedDiagnosticHandler silence(root->getContext(),
                                        [](mlir::Diagnostic &) {});
  return !findUndefinedUse(root) && succeeded(mlir::verify(root));
}

void bufx::addListing(Source &source, FileReport &report) {
  mlir::Operation *root = source.getRoot();
  const SourceMap *map = &source.getMap();
  // The new program of a pair was read without the verifier.
  bool verifies = report.scope == Scope::Lifetimes || isValid(root);
  // Bytecode is shown as it would print.
  SourceMap printed(map->getPath().str(), root);
  if (map->getText().empty() && verifies) {
    printed.locate(root);
    map = &printed;
  }
  report.listings.push_back(std::make_shared<Listing>(Listing{
      map->getPath().str(), map->getText().str(), map->getLinesBefore(),
      verifies ? buildTimelines(root, *map) : std::vector<Timeline>()}));
}

template <typename Range, typename Convert>
static json::Array toArray(const Range &items, Convert convert) {
  json::Array array;
  for (const auto &item : items)
    array.push_back(convert(item));
  return array;
}

static json::Value toJson(const BufferSpan &span) {
  static constexpr StringRef origins[] = {"heap", "stack", "call"};
  static constexpr StringRef endings[] = {"freed", "returned", "scope", "open"};
  return json::Object{{"name", toUtf8(span.name)},
                      {"type", toUtf8(span.type)},
                      {"origin", origins[span.origin]},
                      {"ending", endings[span.ending]},
                      {"bytes", span.bytes},
                      {"first", span.firstLine},
                      {"lastUse", span.lastUse},
                      {"last", span.lastLine}};
}

static json::Value toJson(const Timeline &timeline) {
  return json::Object{
      {"function", toUtf8(timeline.function)},
      {"first", timeline.firstLine},
      {"last", timeline.lastLine},
      {"isExact", timeline.isExact},
      {"buffers", toArray(timeline.buffers, [](const BufferSpan &span) {
         return toJson(span);
       })}};
}

static json::Value toJson(const Listing &listing) {
  auto shorten = [](StringRef line) {
    return toUtf8(line.size() > maxLineLength
                      ? line.take_front(maxLineLength).str() + " ..."
                      : line.rtrim('\r'));
  };
  return json::Object{
      {"path", toUtf8(listing.path)},
      {"first", listing.linesBefore + 1},
      {"lines",
       toArray(llvm::split(StringRef(listing.text).rtrim(), '\n'), shorten)},
      {"timelines", toArray(listing.timelines, [](const Timeline &timeline) {
         return toJson(timeline);
       })}};
}

static bool isErrorRule(StringRef name) {
  return findRule(name)->defaultLevel == Level::Error;
}

namespace {
/// Converts one report, and collects the texts that its positions are in.
class ReportConverter {
public:
  explicit ReportConverter(const FileReport &report) : report(report) {}
  json::Value convert();

private:
  std::optional<size_t> findText(const Position &position);
  json::Object convert(const Position &position, StringRef message);
  json::Array convert(llvm::ArrayRef<Note> notes);
  json::Value convert(const Finding &finding);

  const FileReport &report;
  /// The report's listings, and then the IR that is in no file.
  json::Array texts;
  llvm::DenseMap<const std::string *, size_t> printedTexts;
};
} // namespace

std::optional<size_t> ReportConverter::findText(const Position &position) {
  if (position.printedText) {
    auto [entry, isNew] =
        printedTexts.try_emplace(position.printedText.get(), texts.size());
    if (isNew)
      texts.push_back(
          toJson(Listing{position.path, *position.printedText, 0, {}}));
    return entry->second;
  }
  for (size_t index : llvm::reverse(llvm::seq(report.listings.size()))) {
    const Listing &listing = *report.listings[index];
    if (listing.path == position.path && listing.linesBefore < position.line)
      return index;
  }
  return std::nullopt;
}

json::Object ReportConverter::convert(const Position &position,
                                      StringRef message) {
  return json::Object{{"path", toUtf8(position.path)},
                      {"text", findText(position)},
                      {"line", position.line},
                      {"column", position.column},
                      {"excerpt", toUtf8(position.excerpt)},
                      {"message", toUtf8(message)}};
}

json::Array ReportConverter::convert(llvm::ArrayRef<Note> notes) {
  return toArray(notes, [&](const Note &note) {
    return convert(note.position, note.message);
  });
}

json::Value ReportConverter::convert(const Finding &finding) {
  json::Object object = convert(finding.position, finding.message);
  object["rule"] = toUtf8(finding.rule);
  object["severity"] = getName(finding.severity);
  object["function"] = toUtf8(finding.function);
  object["pass"] = toUtf8(finding.pass);
  object["passNumber"] = finding.passNumber;
  object["witness"] = toUtf8(finding.witnessText);
  object["notes"] = convert(finding.notes);
  // A leak is reported where its path starts, and a bad move before its effect.
  const Rule *rule = findRule(finding.rule);
  object["endsPath"] = rule && rule->hazard && rule->hazard != Hazard::Leak;
  return object;
}

json::Value ReportConverter::convert() {
  for (const std::shared_ptr<const Listing> &listing : report.listings)
    texts.push_back(toJson(*listing));
  json::Array findings;
  for (const Finding &finding : report.findings)
    if (!finding.silencer)
      findings.push_back(convert(finding));
  size_t numSilenced = report.findings.size() - findings.size();
  static constexpr StringRef scopes[] = {"lifetimes", "new-lifetimes",
                                         "behaviour"};
  json::Object object{
      {"path", toUtf8(report.path)},
      {"verdict", getName(report.verdict)},
      {"isSilenced", report.verdict != report.getOutcome() &&
                         report.getOutcome() == Verdict::Proved},
      {"scope", scopes[unsigned(report.scope)]},
      {"numFunctions", report.numFunctions},
      {"numBuffers", report.numBuffers},
      {"usesBuffers", report.usesBuffers},
      {"numSilenced", numSilenced},
      {"numListings", report.listings.size()},
      {"findings", std::move(findings)},
      {"repairs", convert(report.repairs)},
      {"remarks", convert(report.remarks)},
      {"assumptions", toArray(report.assumptions, toUtf8)},
      {"disabledRules",
       toArray(llvm::make_filter_range(report.disabledRules, isErrorRule),
               toUtf8)},
      {"passes", toArray(report.passes, [](const PassReport &pass) {
         return json::Object{
             {"name", toUtf8(pass.name)},
             {"verdict", pass.verdict ? getName(*pass.verdict) : "not-checked"},
             {"detail", toUtf8(pass.detail)}};
       })}};
  object["texts"] = std::move(texts);
  return object;
}

namespace {
class HtmlWriter final : public ReportWriter {
public:
  explicit HtmlWriter(llvm::raw_ostream &os) : os(os) {
    os << head << "<style>\n"
       << findText(pageFiles, "report.css") << "</style>\n</head>\n<body>\n"
       << "<noscript>This report needs JavaScript.</noscript>\n";
  }

  void write(const FileReport &report) override {
    std::string data;
    llvm::raw_string_ostream(data) << ReportConverter(report).convert();
    // Without a `<`, nothing in a script element can end it.
    os << R"(<script type="application/json">)";
    llvm::interleave(llvm::split(data, '<'), os, "\\u003c");
    os << "</script>\n";
  }

  void finish() override {
    os << "<script>\n\"use strict\";\n";
    // Each uses those before it.
    for (StringRef name : {"dom.js", "code.js", "timeline.js", "report.js"})
      os << findText(pageFiles, name);
    os << "</script>\n</body>\n</html>\n";
  }

private:
  llvm::raw_ostream &os;
};
} // namespace

std::unique_ptr<ReportWriter> bufx::createHtmlWriter(llvm::raw_ostream &os) {
  return std::make_unique<HtmlWriter>(os);
}
