//===- Listing.h - A program as a report shows it -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Plain text and numbers, which outlive the IR that they describe.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_RULES_LISTING_H
#define BUFX_RULES_LISTING_H

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace bufx {

/// The lines over which a buffer may be alive.
struct BufferSpan {
  enum Origin : uint8_t { Heap, Stack, Call };
  enum Ending : uint8_t { Freed, Returned, ScopeEnds, NotFreed };

  std::string name, type;
  Origin origin = Heap;
  Ending ending = NotFreed;
  /// Unset unless its type gives its size.
  std::optional<uint64_t> bytes;
  /// `lastUse` is zero if nothing uses it.
  unsigned firstLine = 0, lastUse = 0, lastLine = 0;
};

/// The buffers that one function makes, in the order of its text.
struct Timeline {
  std::string function;
  unsigned firstLine = 0, lastLine = 0;
  std::vector<BufferSpan> buffers;
  /// Whether each span is the same on every path, so that their sum is what a
  /// run holds.
  bool isExact = true;
};

struct Listing {
  std::string path, text;
  /// How many lines of the file precede `text`.
  unsigned linesBefore = 0;
  std::vector<Timeline> timelines;
};

} // namespace bufx

#endif // BUFX_RULES_LISTING_H
