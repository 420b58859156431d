//===- Finding.h - What a report is made of -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Plain text and numbers, which outlive the IR that they describe.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_RULES_FINDING_H
#define BUFX_RULES_FINDING_H

#include "llvm/Support/JSON.h"

#include <map>
#include <string>
#include <vector>

namespace bufx {

struct Position {
  std::string path;
  /// From one; zero if unknown, as in bytecode.
  unsigned line = 0, column = 0;
  /// The text around the position, and where in it the position is.
  std::string excerpt;
  unsigned excerptColumn = 0;
};

enum class Severity : uint8_t { Error, Warning, Unproved };

struct Note {
  Position position;
  std::string message;
};

struct Finding {
  std::string rule;
  Severity severity = Severity::Error;
  std::string function;
  Position position;
  std::string message;
  std::vector<Note> notes;
  /// An input that reaches the fault, for programs and for people.
  llvm::json::Value witness = nullptr;
  std::string witnessText;
  /// In a pipeline, the pass that is to blame, and its place from one.
  std::string pass;
  unsigned passNumber = 0;
};

/// From best to worst.
enum class Verdict : uint8_t { Proved, Unproved, Faulty, Invalid };

/// What a verdict is about.
enum class Scope : uint8_t { Lifetimes, NewLifetimes, Behaviour };

struct PassReport {
  std::string name;
  /// Unset if the pass was not checked.
  std::optional<Verdict> verdict;
  std::string detail;
};

struct FileReport {
  std::string path;
  Scope scope = Scope::Lifetimes;
  Verdict verdict = Verdict::Proved;
  std::vector<Finding> findings;
  std::vector<PassReport> passes;
  std::vector<std::string> assumptions;
  /// The rules that the config file turned off.
  std::vector<llvm::StringRef> disabledRules;
  /// For `--suggest-models`: each section of a config file, and its entries.
  std::map<std::string, std::map<std::string, std::string>> suggestions;
  /// Functions with a body, and ops that make a buffer.
  unsigned numFunctions = 0, numBuffers = 0;
  bool usesBuffers = false;

  /// Adds a finding, and makes the verdict no better than it.
  void add(Finding finding);
  /// Records that the file could not be checked at all.
  void reject(Finding finding);
  void assume(llvm::StringRef assumption);
  /// Orders the findings by pass and position.
  void sort();
};

/// The message, with its pass and its rule.
std::string getFullMessage(const Finding &finding);
llvm::StringRef getName(Severity severity);
llvm::StringRef getName(Verdict verdict);

} // namespace bufx

#endif // BUFX_RULES_FINDING_H
