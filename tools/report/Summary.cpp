//===- Summary.cpp - The totals of a run, for people ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/report/Escaping.h"
#include "tools/report/Reports.h"

#include "llvm/ADT/StringExtras.h"

using namespace bufx;
using llvm::StringRef;

namespace {
class SummaryWriter final : public ReportWriter {
public:
  SummaryWriter(llvm::raw_ostream &os, unsigned numExcluded, bool hasScope)
      : os(os), numExcluded(numExcluded), hasScope(hasScope) {}
  void write(const FileReport &report) override;
  void finish() override;

private:
  void writeScope();
  std::string describeFindings() const;
  void writeCounts();

  llvm::raw_ostream &os;
  unsigned numExcluded;
  bool hasScope;
  FileReport total, proved;
  Verdict outcome = Verdict::Proved;
  llvm::DenseSet<StringRef> disabledRules;
  std::map<Verdict, unsigned> verdicts;
  std::map<Severity, unsigned> severities;
  unsigned numFiles = 0, numPasses = 0, numCheckedPasses = 0;
  unsigned numSuppressed = 0, numKnown = 0;
};
} // namespace

void SummaryWriter::write(const FileReport &report) {
  for (const PassReport &pass : report.passes) {
    ++numPasses;
    numCheckedPasses += pass.verdict.has_value();
  }
  for (const Finding &finding : report.findings)
    ++(!finding.silencer                        ? severities[finding.severity]
       : finding.silencer == Silencer::Baseline ? numKnown
                                                : numSuppressed);
  ++numFiles;
  ++verdicts[report.verdict];
  outcome = std::max(outcome, report.getOutcome());
  total.merge(report);
  total.scope = report.scope;
  if (report.verdict == Verdict::Proved)
    proved.merge(report);
  disabledRules.insert_range(report.disabledRules);
}

/// What the proofs rest on, and what they leave out.
void SummaryWriter::writeScope() {
  for (StringRef assumption : proved.assumptions)
    os << "assumed: " << assumption << '\n';
  static constexpr llvm::StringLiteral omissions[] = {
      "subscripts against bounds",
      "what is computed, and faults that the old program has too",
      "inputs on which the old program has a fault"};
  os << "not checked: " << omissions[unsigned(total.scope)];
  for (const Rule *rule : getRules())
    if (rule->defaultLevel == Level::Error &&
        disabledRules.contains(rule->name))
      os << ", " << rule->name;
  os << '\n';
}

std::string SummaryWriter::describeFindings() const {
  llvm::SmallVector<std::string> parts;
  if (numFiles == 0)
    parts.push_back("nothing was checked");
  else if (total.verdict == Verdict::Proved &&
           total.scope == Scope::Behaviour && total.numFunctions == 0)
    parts.push_back("no function to compare");
  else if (total.verdict == Verdict::Proved && total.scope != Scope::Lifetimes)
    parts.push_back(total.scope == Scope::Behaviour
                        ? "behaves as before on every input"
                        : "no new lifetime error on any input");
  else if (total.verdict == Verdict::Proved)
    parts.push_back(total.usesBuffers ? "no lifetime error on any input"
                                      : "no buffers, so nothing to check");
  else if (outcome == Verdict::Proved)
    parts.push_back("no new error");
  for (auto [severity, number] : severities)
    parts.push_back(withNoun(number, severity == Severity::Unproved
                                         ? "open question"
                                         : getName(severity)));
  if (numSuppressed != 0)
    parts.push_back(std::to_string(numSuppressed) + " suppressed");
  if (numKnown != 0)
    parts.push_back(std::to_string(numKnown) + " in the baseline");
  return llvm::join(parts, ", ");
}

void SummaryWriter::writeCounts() {
  os << withNoun(total.numFunctions, "function") << ", "
     << withNoun(total.numBuffers, "allocation");
  if (numPasses != 0)
    os << "; " << numCheckedPasses << " of " << numPasses << " passes checked";
  if (numFiles > 1) {
    os << "; " << withNoun(numFiles, "file") << ": ";
    llvm::interleaveComma(verdicts, os, [&](auto entry) {
      os << entry.second << ' ' << getName(entry.first);
    });
  }
  if (numExcluded != 0)
    os << "; " << withNoun(numExcluded, "path") << " excluded";
}

void SummaryWriter::finish() {
  if (hasScope && verdicts.contains(Verdict::Proved) &&
      (total.usesBuffers || total.scope != Scope::Lifetimes))
    writeScope();
  // What was silenced or excluded lets a run pass, but is not proved.
  bool hasPassed = outcome == Verdict::Proved;
  bool isProved = total.verdict == Verdict::Proved && numFiles != 0;
  os.changeColor(hasPassed ? llvm::raw_ostream::GREEN : llvm::raw_ostream::RED,
                 /*Bold=*/true)
      << (hasPassed && !isProved ? "passed" : getName(outcome)) << ": ";
  os.resetColor() << describeFindings() << " (";
  writeCounts();
  os << ")\n";
}

std::unique_ptr<ReportWriter> bufx::createSummaryWriter(llvm::raw_ostream &os,
                                                        unsigned numExcluded,
                                                        bool hasScope) {
  return std::make_unique<SummaryWriter>(os, numExcluded, hasScope);
}
