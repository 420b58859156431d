//===- SarifReport.cpp - The report for code scanning ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// SARIF 2.1.0, within what GitHub asks for beyond the schema.
//
//===----------------------------------------------------------------------===//

#include "rules/Diagnostics.h"
#include "tools/report/Escaping.h"
#include "tools/report/Reports.h"
#include "tools/report/Spans.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/xxhash.h"

using namespace bufx;
using llvm::StringRef;
namespace json = llvm::json;

/// GitHub refuses a result with more locations.
static constexpr size_t maxLocations = 999;

namespace {
class SarifWriter final : public ReportWriter {
public:
  explicit SarifWriter(llvm::raw_ostream &os);
  void write(const FileReport &report) override;
  void finish() override;

private:
  json::Object locate(const Position &position, const FileReport &report);
  json::Array listSteps(const Finding &finding, const FileReport &report);
  json::Object describe(const Finding &finding, const FileReport &report);

  llvm::raw_ostream &os;
  json::OStream out;
  SpanMaker spans;
  bool hasInvalidInput = false;
};
} // namespace

/// Braces would be placeholders, and `[text](target)` a link.
static json::Object makeMessage(StringRef text) {
  StringRef escapedByBackslash = text.contains("](") ? "[]\\" : "";
  std::string escaped;
  for (char c : text) {
    if (c == '{' || c == '}')
      escaped += c;
    else if (escapedByBackslash.contains(c))
      escaped += '\\';
    escaped += c;
  }
  return json::Object{{"text", escaped.empty() ? "?" : toUtf8(escaped)}};
}

static std::string makeUri(StringRef path) {
  return (path.starts_with("/") ? "file://" : "") +
         encodeWithPercents(path, [](char c) {
           return !llvm::isAlnum(c) && !StringRef("/-._~").contains(c);
         });
}

static json::Object makeRegion(unsigned line, unsigned column, unsigned endLine,
                               unsigned endColumn) {
  return json::Object{{"startLine", line},
                      {"startColumn", column},
                      {"endLine", endLine},
                      {"endColumn", endColumn}};
}

static json::Object describeRule(const Rule &rule) {
  StringRef page = getExplanation(rule);
  StringRef summary = rule.summary.empty() ? rule.name : rule.summary;
  return json::Object{
      {"id", rule.name},
      {"shortDescription", json::Object{{"text", summary}}},
      {"fullDescription", json::Object{{"text", summary}}},
      {"help", json::Object{{"text", page}, {"markdown", page}}},
      {"defaultConfiguration",
       json::Object{{"enabled", rule.defaultLevel != Level::Off},
                    {"level", rule.defaultLevel == Level::Error ? "error"
                                                                : "warning"}}}};
}

SarifWriter::SarifWriter(llvm::raw_ostream &os)
    : os(os), out(os, /*IndentSize=*/2) {
  json::Array rules;
  for (const Rule *rule : getRules())
    rules.push_back(describeRule(*rule));
  for (const Rule &obstacle : getObstacles())
    rules.push_back(describeRule(obstacle));
  out.objectBegin();
  out.attribute("$schema",
                "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/"
                "schemas/sarif-schema-2.1.0.json");
  out.attribute("version", "2.1.0");
  out.attributeBegin("runs");
  out.arrayBegin();
  out.objectBegin();
  out.attribute(
      "tool",
      json::Object{{"driver", json::Object{{"name", "bufx-lint"},
                                           {"semanticVersion", BUFX_VERSION},
                                           {"rules", std::move(rules)}}}});
  out.attribute("columnKind", "utf16CodeUnits");
  out.attributeBegin("results");
  out.arrayBegin();
}

json::Object SarifWriter::locate(const Position &position,
                                 const FileReport &report) {
  Span span = spans.make(position, report);
  return json::Object{
      {"physicalLocation",
       json::Object{
           {"artifactLocation", json::Object{{"uri", makeUri(span.path)}}},
           {"region",
            makeRegion(span.line, span.column, span.line, span.endColumn)}}}};
}

/// The notes as locations. For a fault, they are the path to it.
json::Array SarifWriter::listSteps(const Finding &finding,
                                   const FileReport &report) {
  json::Array steps;
  for (const Note &note :
       llvm::ArrayRef(finding.notes).take_front(maxLocations)) {
    json::Object step = locate(
        note.position.printedText ? finding.position : note.position, report);
    step["id"] = steps.size() + 1;
    step["message"] = makeMessage(getFullMessage(note));
    steps.push_back(std::move(step));
  }
  return steps;
}

static json::Object makeFlow(json::Array steps, json::Object fault,
                             const Finding &finding) {
  fault["message"] = makeMessage(finding.message);
  // A leak is reported where its path starts; other faults, where it ends.
  steps.insert(finding.rule == "leak" ? steps.begin() : steps.end(),
               json::Value(std::move(fault)));
  for (json::Value &step : steps)
    step = json::Object{{"location", std::move(step)}};
  json::Array threads;
  threads.push_back(json::Object{{"locations", std::move(steps)}});
  return json::Object{{"threadFlows", std::move(threads)}};
}

static json::Object makeFix(const Finding &finding, StringRef path) {
  json::Array replacements;
  for (const FixIt &fixIt : finding.fixIts) {
    json::Object replacement{
        {"deletedRegion",
         makeRegion(fixIt.line, fixIt.column, fixIt.endLine, fixIt.endColumn)}};
    if (!fixIt.text.empty())
      replacement["insertedContent"] =
          json::Object{{"text", toUtf8(fixIt.text)}};
    replacements.push_back(std::move(replacement));
  }
  return json::Object{
      {"description", makeMessage("Repair the " + finding.rule)},
      {"artifactChanges",
       json::Array{json::Object{
           {"artifactLocation", json::Object{{"uri", makeUri(path)}}},
           {"replacements", std::move(replacements)}}}}};
}

json::Object SarifWriter::describe(const Finding &finding,
                                   const FileReport &report) {
  bool hasWitness = !finding.witnessText.empty();
  json::Object result{
      {"ruleId", finding.rule},
      {"level", finding.severity == Severity::Error ? "error" : "warning"},
      {"message",
       makeMessage(getHeadline(finding) +
                   (hasWitness ? "\nwitness: " + finding.witnessText : ""))},
      {"locations", json::Array{locate(finding.position, report)}}};
  if (hasWitness)
    result["codeFlows"] = json::Array{makeFlow(
        listSteps(finding, report), locate(finding.position, report), finding)};
  else if (!finding.notes.empty())
    result["relatedLocations"] = listSteps(finding, report);
  if (!finding.fixIts.empty())
    result["fixes"] = json::Array{
        makeFix(finding, spans.make(finding.position, report).path)};
  return result;
}

void SarifWriter::write(const FileReport &report) {
  hasInvalidInput |= report.verdict == Verdict::Invalid;
  llvm::StringMap<unsigned> occurrences;
  for (const Finding &finding : report.findings) {
    std::string hash = llvm::utohexstr(
        llvm::xxh3_64bits(llvm::join_items(
            '\0', spans.make(finding.position, report).path, finding.rule,
            finding.function, finding.fingerprint.op)),
        /*LowerCase=*/true, /*Width=*/16);
    // Silenced findings count, so that silencing one renames no other.
    unsigned occurrence = ++occurrences[hash];
    if (finding.silencer)
      continue;
    json::Object result = describe(finding, report);
    result["partialFingerprints"] = json::Object{
        {"primaryLocationLineHash", hash + ":" + std::to_string(occurrence)}};
    out.value(std::move(result));
  }
}

void SarifWriter::finish() {
  out.arrayEnd();
  out.attributeEnd();
  out.attribute("invocations", json::Array{json::Object{
                                   {"executionSuccessful", !hasInvalidInput}}});
  out.objectEnd();
  out.arrayEnd();
  out.attributeEnd();
  out.objectEnd();
  os << '\n';
}

std::unique_ptr<ReportWriter> bufx::createSarifWriter(llvm::raw_ostream &os) {
  return std::make_unique<SarifWriter>(os);
}
