//===- Explanations.cpp - Each rule's page, inside the program ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/Embedded.h"
#include "rules/Rule.h"

static constexpr bufx::EmbeddedFile pages[] = {
#include "RulePages.inc"
};

llvm::StringRef bufx::getExplanation(const Rule &rule) {
  if (llvm::StringRef page = findText(pages, rule.name.str() + ".md");
      !page.empty())
    return page;
  return rule.summary.empty() ? rule.name : rule.summary;
}
