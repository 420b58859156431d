//===- Explanations.cpp - Each rule's page, inside the program ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/Rule.h"

static constexpr std::pair<llvm::StringLiteral, llvm::StringLiteral> pages[] = {
#include "RulePages.inc"
};

llvm::StringRef bufx::getExplanation(const Rule &rule) {
  for (auto [file, text] : pages)
    if (file.rsplit('.').first == rule.name)
      return text;
  return rule.summary.empty() ? rule.name : rule.summary;
}
