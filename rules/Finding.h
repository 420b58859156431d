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

namespace mlir {
class Operation;
} // namespace mlir

namespace bufx {

struct Listing;

struct Position {
  std::string path;
  /// From one; zero if unknown, as in bytecode.
  unsigned line = 0, column = 0;
  /// The text around the position, and where in it the position is.
  std::string excerpt = {};
  unsigned excerptColumn = 0;
  /// The text that `line` counts in, for IR that is in no file.
  std::shared_ptr<const std::string> printedText = nullptr;
  /// The op that stands there, if any. Not to be read once the IR is gone.
  mlir::Operation *op = nullptr;
};

enum class Severity : uint8_t { Error, Warning, Unproved };

struct Note {
  Position position;
  std::string message;
};

/// Puts `text` in place of the file's bytes from one line and column up to
/// another.
struct FixIt {
  unsigned line = 0, column = 0, endLine = 0, endColumn = 0;
  std::string text;
};

/// Tells an op from the others in its function, without lines or SSA names.
struct Fingerprint {
  /// Its name, and its types or a hash of the code that was left undecided.
  std::string op;
  /// Hashes of its users and of its neighbours, which tell equal ops apart.
  uint32_t users = 0, neighbours = 0;
};

/// What keeps a finding from failing the run.
enum class Silencer : uint8_t { Comment, Attribute, Baseline };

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
  /// Edits that together repair the fault.
  std::vector<FixIt> fixIts;
  Fingerprint fingerprint;
  std::optional<Silencer> silencer;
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
  /// Silenced findings count too: what has one is never proved.
  Verdict verdict = Verdict::Proved;
  std::vector<Finding> findings;
  /// What `--fix` changed, or why it could not.
  std::vector<Note> repairs;
  /// For `--diff`, the change as a unified diff.
  std::string diff;
  /// Whatever else the user should know, such as a file that was written.
  std::vector<Note> remarks;
  /// For the HTML page, the programs that were read.
  std::vector<std::shared_ptr<const Listing>> listings;
  std::vector<PassReport> passes;
  std::vector<std::string> assumptions;
  /// The rules that are off for this file.
  std::vector<llvm::StringRef> disabledRules;
  /// For `--suggest-models`: each section of a config file, and its entries.
  std::map<std::string, std::map<std::string, std::string>> suggestions;
  /// Functions with a body, and ops that make a buffer.
  unsigned numFunctions = 0, numBuffers = 0;
  bool usesBuffers = false;

  /// The verdict that the findings which are not silenced would give.
  Verdict getOutcome() const;
  /// Adds a finding, and makes the verdict no better than it. The first report
  /// to get it reads its fingerprint and its suppression from its op.
  void add(Finding finding);
  /// Records that the file could not be checked at all.
  void reject(Finding finding);
  Finding &reject(Position position, const llvm::Twine &message);
  void reject(llvm::Error error);
  /// Takes in the verdict, the assumptions and the counts of a part, but not
  /// its findings.
  void merge(const FileReport &part);
  void assume(llvm::StringRef assumption);
  /// Orders the findings by pass and position.
  void sort();
};

/// The message, with its pass and its rule.
std::string getFullMessage(const Finding &finding);
/// The message with its pass, for formats that have no level for what is
/// unproved.
std::string getHeadline(const Finding &finding);
llvm::StringRef getName(Severity severity);
llvm::StringRef getName(Verdict verdict);
llvm::StringRef getName(Silencer silencer);

} // namespace bufx

#endif // BUFX_RULES_FINDING_H
