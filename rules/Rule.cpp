//===- Rule.cpp - The rules and their levels ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/Rule.h"

#include "rules/Witnesses.h"

#include "llvm/ADT/StringExtras.h"

#include <deque>

using namespace bufx;

static std::vector<const Rule *> &getRegistry() {
  static std::vector<const Rule *> rules = {
#define BUFX_RULE(variable) &(variable),
#include "rules/Rules.def"
  };
  return rules;
}

llvm::ArrayRef<const Rule *> bufx::getRules() { return getRegistry(); }

void bufx::registerRule(llvm::StringLiteral name, Level defaultLevel,
                        llvm::StringLiteral summary, CheckFunction check) {
  static std::deque<Rule> custom;
  getRegistry().push_back(&custom.emplace_back(
      Rule{name, defaultLevel, summary, {}, nullptr, check}));
}

void RuleLevels::set(const Rule &rule, Level level) {
  changed[&rule] =
      level == Level::Warning ? std::max(level, rule.defaultLevel) : level;
}

llvm::Error RuleLevels::request(llvm::StringRef name, Level level) {
  const Rule *rule = findRule(name);
  if (!rule)
    return llvm::createStringError(describeUnknownRule(name));
  set(*rule, level);
  return llvm::Error::success();
}

Finding RuleLevels::makeFinding(const Rule &rule, Position position,
                                const llvm::Twine &message) const {
  Finding finding;
  finding.rule = rule.name;
  finding.severity =
      get(rule) == Level::Error ? Severity::Error : Severity::Warning;
  finding.function = getFunctionName(position.op);
  finding.position = std::move(position);
  finding.message = message.str();
  return finding;
}

const Rule *bufx::findRule(llvm::StringRef name) {
  const auto *found = llvm::find_if(
      getRules(), [&](const Rule *rule) { return rule->name == name; });
  return found == getRules().end() ? nullptr : *found;
}

bool Rule::comparesPrograms() const {
  return llvm::is_contained({&dominanceRule, &invalidIrRule, &invarianceRule,
                             &speculationRule, &clobberRule, &raceRule,
                             &boundsRule, &contentsRule},
                            this) ||
         name == "not-compared" || name == "not-checked";
}

llvm::ArrayRef<Rule> bufx::getObstacles() {
  static const Rule obstacles[] = {
      {"unknown-op", Level::Warning,
       "Nothing is known of what an op does to buffers."},
      {"external-result", Level::Warning,
       "A buffer from a function without a body is never freed, and may be "
       "only lent."},
      {"unknown-owner", Level::Warning,
       "A buffer is freed whose owner and other names are unknown."},
      {"unknown-buffer", Level::Warning,
       "A memref comes from a cell or a value that cannot be followed."},
      {"lowered-allocation", Level::Warning,
       "Memory is managed through raw pointers."},
      {"parallel-free", Level::Warning,
       "One iteration of a parallel region frees a buffer that others share."},
      {"limit", Level::Warning, "A proof ran out of steps, time or room."},
      {"not-compared", Level::Warning,
       "Two programs were neither proved alike nor shown to differ."},
      {"not-checked", Level::Warning,
       "Passes of a pipeline could not be checked."},
      {"invalid-input", Level::Error,
       "A file cannot be read, parsed or verified, or its check failed."}};
  return obstacles;
}

const Rule *bufx::findRuleOrObstacle(llvm::StringRef name) {
  const Rule *obstacle = llvm::find_if(
      getObstacles(), [&](const Rule &rule) { return rule.name == name; });
  return obstacle == getObstacles().end() ? findRule(name) : obstacle;
}

std::string bufx::describeUnknownRule(llvm::StringRef name) {
  std::string quoted = "'" + name.str() + "'";
  if (findRuleOrObstacle(name))
    return quoted +
           " says why there is no proof, and has no level; see "
           "--explain=" +
           name.str();
  auto getDistance = [&](const Rule *rule) {
    return rule->name.edit_distance_insensitive(name);
  };
  llvm::SmallVector<const Rule *> known(getRules());
  llvm::append_range(known, llvm::make_pointer_range(getObstacles()));
  const Rule *nearest = *std::ranges::min_element(known, {}, getDistance);
  bool isNear = getDistance(nearest) <= std::max<size_t>(2, name.size() / 3) ||
                name.contains_insensitive(nearest->name);
  return "there is no rule " + quoted +
         (isNear ? "; did you mean '" + nearest->name.str() + "'?"
                 : "; --list-rules shows them all");
}
