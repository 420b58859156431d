//===- Rule.cpp - The rules and their levels ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/Rule.h"

#include "llvm/ADT/StringExtras.h"

using namespace bufx;

llvm::ArrayRef<const Rule *> bufx::getRules() {
  static const Rule *const rules[] = {
#define BUFX_RULE(variable) &(variable),
#include "rules/Rules.def"
  };
  return rules;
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
