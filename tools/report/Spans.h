//===- Spans.h - Positions as code hosts want them ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_REPORT_SPANS_H
#define BUFX_TOOLS_REPORT_SPANS_H

#include "rules/Finding.h"

namespace bufx {

/// A stretch of one line of a file that exists.
struct Span {
  /// From the root of the repository, or absolute if the file is not in it.
  std::string path;
  /// From one. Columns count UTF-16 units, and the end is past the last.
  unsigned line = 1, column = 1, endColumn = 2;
};

class SpanMaker {
public:
  SpanMaker();
  /// The word at `position`. IR that is in no file gives the top of the
  /// report's.
  Span make(const Position &position, const FileReport &report);

private:
  std::string root;
  /// Resolving a path takes system calls, and most come many times in a row.
  std::string lastPath, lastResolved;
};

} // namespace bufx

#endif // BUFX_TOOLS_REPORT_SPANS_H
