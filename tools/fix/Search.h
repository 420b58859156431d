//===- Search.h - Finding a repair that is proved -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_FIX_SEARCH_H
#define BUFX_TOOLS_FIX_SEARCH_H

#include "tools/Source.h"
#include "tools/fix/Text.h"

#include "checker/lifetime/Lifetimes.h"

namespace bufx::fix {

struct Solution {
  Patch patch;
  /// What it does.
  std::vector<Note> notes;
  /// The patched text, and the module that was read from it.
  std::unique_ptr<llvm::MemoryBuffer> contents;
  std::unique_ptr<Source> source;
};

/// A solution, or a note that says why there is none. The module of a solution
/// has been proved, and differs from `source` only in frees and their
/// conditions. It counts its lines from `linesBeforeResult`. `faults` is what
/// a check of `source` has found.
std::variant<Solution, Note> findRepair(Source &source, Text &text,
                                        unsigned linesBeforeResult,
                                        const LifetimeOptions &options,
                                        const LifetimeResult &faults);

} // namespace bufx::fix

#endif // BUFX_TOOLS_FIX_SEARCH_H
