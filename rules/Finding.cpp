//===- Finding.cpp - What a report is made of -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/Finding.h"

#include "llvm/ADT/STLExtras.h"

using namespace bufx;

void FileReport::add(Finding finding) {
  if (finding.severity != Severity::Warning)
    verdict = std::max(verdict, finding.severity == Severity::Error
                                    ? Verdict::Faulty
                                    : Verdict::Unproved);
  findings.push_back(std::move(finding));
}

void FileReport::reject(Finding finding) {
  finding.rule = "invalid-input";
  add(std::move(finding));
  verdict = Verdict::Invalid;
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

std::string bufx::getFullMessage(const Finding &finding) {
  return (finding.pass.empty() ? "" : "pass " + finding.pass + ": ") +
         finding.message + " [" + finding.rule + "]";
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
