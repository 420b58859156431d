//===- Spans.cpp - Positions as code hosts want them ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/report/Spans.h"

#include "tools/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

using namespace bufx;
using llvm::StringRef;

/// The root of the git checkout around the current folder, or else that folder.
static std::string findRoot() {
  std::string current = getRealPath(".");
  StringRef checkout = findFolderWith(".git", current);
  return checkout.empty() ? current : checkout.str();
}

SpanMaker::SpanMaker() : root(findRoot()) {}

Span SpanMaker::make(const Position &position, const FileReport &report) {
  bool isInFile = !position.printedText && !position.path.empty();
  const std::string &path = isInFile ? position.path : report.path;
  if (std::exchange(lastPath, path) != path) {
    lastResolved = getRelativePath(path, root);
    if (lastResolved.starts_with("../"))
      lastResolved = getRealPath(path);
  }
  Span span{lastResolved};
  if (!isInFile || position.line == 0)
    return span;

  StringRef excerpt = position.excerpt;
  StringRef before = excerpt.take_front(position.excerptColumn);
  llvm::SmallVector<llvm::UTF16> units;
  span.line = position.line;
  span.column = std::max(position.column, 1U);
  if (llvm::convertUTF8ToUTF16String(before, units))
    span.column -= before.size() - units.size();
  StringRef word = excerpt.substr(before.size()).take_while([](char c) {
    return llvm::isAlnum(c) || StringRef("%@\"$._-").contains(c);
  });
  span.endColumn = span.column + std::max<size_t>(word.size(), 1);
  return span;
}
