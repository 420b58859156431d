//===- Nesting.cpp - Refusing what would exhaust the stack ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/Nesting.h"

#include "mlir/IR/Operation.h"

using namespace mlir;

static constexpr unsigned maxNesting = 1000;

const char *bufx::findExcessNesting(StringRef text) {
  static constexpr llvm::StringLiteral brackets = "(){}[]<>";
  unsigned depths[4] = {};
  for (const char *next = text.begin(); next < text.end(); ++next) {
    switch (*next) {
    case '"':
      while (++next < text.end() && *next != '"' && *next != '\n')
        next += *next == '\\';
      break;
    case '/':
      if (next[1] == '/')
        next = std::find(next, text.end(), '\n');
      break;
    case '-':
      next += next[1] == '>';
      break;
    case '(':
    case '{':
    case '[':
    case '<':
      if (next[1] != '=' && ++depths[brackets.find(*next) / 2] > maxNesting)
        return next;
      break;
    case ')':
    case '}':
    case ']':
    case '>':
      if (unsigned &depth = depths[brackets.find(*next) / 2]; depth != 0)
        --depth;
      break;
    default:
      break;
    }
  }
  return nullptr;
}

bool bufx::nestsTooDeep(Block &block, unsigned depth) {
  return depth > maxNesting || llvm::any_of(block, [&](Operation &op) {
           return llvm::any_of(op.getRegions(), [&](Region &region) {
             return llvm::any_of(region, [&](Block &inner) {
               return nestsTooDeep(inner, depth + 1);
             });
           });
         });
}
