//===- Progress.h - The progress line -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_REPORT_PROGRESS_H
#define BUFX_TOOLS_REPORT_PROGRESS_H

#include <chrono>
#include <cstddef>

namespace bufx {

/// Counts files on standard error, if that is a terminal.
class Progress {
public:
  explicit Progress(size_t total);
  ~Progress() { hide(); }

  /// Call this before anything else is printed.
  void hide();
  void advance();

private:
  size_t total, done = 0;
  bool isWanted, isShown = false;
  std::chrono::steady_clock::time_point nextUpdate;
};

} // namespace bufx

#endif // BUFX_TOOLS_REPORT_PROGRESS_H
