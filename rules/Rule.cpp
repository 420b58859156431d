//===- Rule.cpp - The rules and their levels ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/Rule.h"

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

llvm::Error RuleLevels::request(llvm::StringRef name, Level level) {
  const Rule *rule = findRule(name);
  if (!rule)
    return llvm::createStringError(describeUnknownRule(name));
  set(*rule,
      level == Level::Warning ? std::max(level, rule->defaultLevel) : level);
  return llvm::Error::success();
}

const Rule *bufx::findRule(llvm::StringRef name) {
  const auto *found = llvm::find_if(
      getRules(), [&](const Rule *rule) { return rule->name == name; });
  return found == getRules().end() ? nullptr : *found;
}

std::string bufx::describeUnknownRule(llvm::StringRef name) {
  auto getName = [](const Rule *rule) { return rule->name; };
  return "there is no rule '" + name.str() + "'; the rules are " +
         llvm::join(llvm::map_range(getRules(), getName), ", ");
}
