//===- Finding.cpp - What a report is made of -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/Finding.h"

#include "rules/Fingerprints.h"
#include "rules/Suppressions.h"

#include "llvm/ADT/STLExtras.h"

using namespace bufx;

static Verdict getVerdict(Severity severity) {
  return severity == Severity::Error      ? Verdict::Faulty
         : severity == Severity::Unproved ? Verdict::Unproved
                                          : Verdict::Proved;
}

Verdict FileReport::getOutcome() const {
  Verdict outcome = verdict == Verdict::Invalid ? verdict : Verdict::Proved;
  for (const Finding &finding : findings)
    if (!finding.silencer)
      outcome = std::max(outcome, getVerdict(finding.severity));
  return outcome;
}

void FileReport::add(Finding finding) {
  if (finding.position.op && finding.fingerprint.op.empty()) {
    finding.fingerprint = takeFingerprint(finding);
    if (findSuppressingOp(finding))
      finding.silencer = Silencer::Attribute;
  }
  verdict = std::max(verdict, getVerdict(finding.severity));
  findings.push_back(std::move(finding));
}

void FileReport::reject(Finding finding) {
  finding.rule = "invalid-input";
  findings.push_back(std::move(finding));
  verdict = Verdict::Invalid;
}

Finding &FileReport::reject(Position position, const llvm::Twine &message) {
  Finding finding;
  finding.position = std::move(position);
  finding.message = message.str();
  reject(std::move(finding));
  return findings.back();
}

void FileReport::reject(llvm::Error error) {
  reject({path}, llvm::toString(std::move(error)));
}

void FileReport::merge(const FileReport &part) {
  verdict = std::max(verdict, part.verdict);
  for (llvm::StringRef assumption : part.assumptions)
    assume(assumption);
  numFunctions += part.numFunctions;
  numBuffers += part.numBuffers;
  usesBuffers |= part.usesBuffers;
}

void FileReport::assume(llvm::StringRef assumption) {
  if (!llvm::is_contained(assumptions, assumption))
    assumptions.push_back(assumption.str());
}

void FileReport::sort() {
  llvm::sort(findings, [](const Finding &a, const Finding &b) {
    return std::tie(a.passNumber, a.position.line, a.position.column, a.rule,
                    a.message) < std::tie(b.passNumber, b.position.line,
                                          b.position.column, b.rule, b.message);
  });
}

static std::string getMessageWithPass(const Finding &finding) {
  return (finding.pass.empty() ? "" : "pass " + finding.pass + ": ") +
         finding.message;
}

std::string bufx::getFullMessage(const Finding &finding) {
  return getMessageWithPass(finding) + " [" + finding.rule + "]";
}

std::string bufx::getHeadline(const Finding &finding) {
  return (finding.severity == Severity::Unproved ? "unproved: " : "") +
         getMessageWithPass(finding);
}

llvm::StringRef bufx::getName(Severity severity) {
  static constexpr llvm::StringLiteral names[] = {"error", "warning",
                                                  "unproved"};
  return names[unsigned(severity)];
}

llvm::StringRef bufx::getName(Verdict verdict) {
  static constexpr llvm::StringLiteral names[] = {"proved", "unproved",
                                                  "faulty", "invalid"};
  return names[unsigned(verdict)];
}

llvm::StringRef bufx::getName(Silencer silencer) {
  static constexpr llvm::StringLiteral names[] = {"comment", "attribute",
                                                  "baseline"};
  return names[unsigned(silencer)];
}
