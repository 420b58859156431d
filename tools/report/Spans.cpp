//===- Spans.cpp - Positions as code hosts want them ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/report/Spans.h"

#include "tools/Outputs.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Path.h"

using namespace bufx;
using llvm::StringRef;

SpanMaker::SpanMaker() : root(findRepositoryRoot()) {}

Span SpanMaker::make(const Position &position, const FileReport &report) {
  bool isInFile = !position.printedText && !position.path.empty();
  const std::string &path = isInFile ? position.path : report.path;
  if (std::exchange(lastPath, path) != path) {
    llvm::SmallString<256> resolved(getRelativePath(path, root));
    if (resolved.starts_with("../")) {
      resolved = root + "/" + resolved.c_str();
      llvm::sys::path::remove_dots(resolved, /*remove_dot_dot=*/true);
    }
    lastResolved = std::string(resolved);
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

std::string bufx::getHeadline(const Finding &finding) {
  return (finding.severity == Severity::Unproved ? "unproved: " : "") +
         (finding.pass.empty() ? "" : "pass " + finding.pass + ": ") +
         finding.message;
}
