//===- Rule.h - The rules and their levels --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_RULES_RULE_H
#define BUFX_RULES_RULE_H

#include "bufx/Rules.h"
#include "checker/lifetime/Incident.h"
#include "rules/Finding.h"

#include "llvm/Support/Error.h"

namespace bufx {

class IncidentWriter;

/// One name, shared by a source file, a page in `docs/rules` and a test folder.
struct Rule {
  llvm::StringLiteral name;
  Level defaultLevel;
  llvm::StringLiteral summary;
  /// For a lifetime rule, the fault that it reports and how it words one.
  std::optional<Hazard> hazard = std::nullopt;
  void (*word)(const Incident &, IncidentWriter &) = nullptr;
  /// For a rule that a host has registered.
  CheckFunction check = nullptr;
  /// Whether only a comparison or a pipeline can report it.
  bool comparesPrograms() const;
};

#define BUFX_RULE(variable) extern const Rule variable;
#include "rules/Rules.def"

llvm::ArrayRef<const Rule *> getRules();
const Rule *findRule(llvm::StringRef name);
/// The kinds of finding that say why there is no proof. They have names and
/// pages as rules do, but cannot be turned off.
llvm::ArrayRef<Rule> getObstacles();
const Rule *findRuleOrObstacle(llvm::StringRef name);
/// The rule's page in `docs/rules`, or its summary if it has none.
llvm::StringRef getExplanation(const Rule &rule);
/// The error for a name that `findRule` does not find.
std::string describeUnknownRule(llvm::StringRef name);

/// The level of each rule in one run.
class RuleLevels {
public:
  Level get(const Rule &rule) const {
    return changed.lookup_or(&rule, rule.defaultLevel);
  }
  /// `Warning` stands for on, at no less than the default.
  void set(const Rule &rule, Level level);
  /// The same by name, as a user asks.
  llvm::Error request(llvm::StringRef name, Level level);
  /// Takes the levels that `base` sets for the rules that have none set here.
  void inherit(const RuleLevels &base) { changed.insert_range(base.changed); }
  bool isSet(const Rule &rule) const { return changed.contains(&rule); }

  /// For a rule that is on, and needs no witness.
  Finding makeFinding(const Rule &rule, Position position,
                      const llvm::Twine &message) const;

private:
  llvm::DenseMap<const Rule *, Level> changed;
};

} // namespace bufx

#endif // BUFX_RULES_RULE_H
