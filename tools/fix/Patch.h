//===- Patch.h - Changes to a text ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_FIX_PATCH_H
#define BUFX_TOOLS_FIX_PATCH_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace bufx::fix {

/// Puts `text` in place of the bytes from `begin` up to `end`.
struct Replacement {
  size_t begin = 0, end = 0;
  std::string text;
  /// For whoever made it, to know it again.
  unsigned tag = 0;
};

using Patch = std::vector<Replacement>;

/// Orders the patch, as all else here needs. Returns false if it has overlaps.
bool sortPatch(Patch &patch);

std::string applyPatch(llvm::ArrayRef<Replacement> patch, llvm::StringRef text);

/// Leads from a patched text back to the text before.
class Backtracker {
public:
  explicit Backtracker(llvm::ArrayRef<Replacement> patch);
  /// The replacement that wrote the byte at `offset`, or else null and where
  /// that byte was.
  std::pair<const Replacement *, size_t> trace(size_t offset) const;

private:
  llvm::ArrayRef<Replacement> patch;
  /// Where each replacement's text begins.
  std::vector<size_t> starts;
};

std::string getUnifiedDiff(llvm::ArrayRef<Replacement> patch,
                           llvm::StringRef text, llvm::StringRef path);

/// Where the line around `offset` starts, and where the next one does.
size_t findLineStart(llvm::StringRef text, size_t offset);
size_t findNextLine(llvm::StringRef text, size_t offset);

} // namespace bufx::fix

#endif // BUFX_TOOLS_FIX_PATCH_H
