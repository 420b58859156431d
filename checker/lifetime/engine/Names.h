//===- Names.h - Stable names for what a run creates ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Every variable and handle is named by the place that makes it and by the
// calls and iterations around that place. Two runs therefore agree on names:
// one run's solution is the next one's input, and invariants can be reused.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_LIFETIME_ENGINE_NAMES_H
#define BUFX_CHECKER_LIFETIME_ENGINE_NAMES_H

#include "solver/Interner.h"

namespace bufx::engine {

using Name = uint32_t;

class Names {
public:
  static constexpr Name root = 0;

  Name getChild(Name parent, uint32_t first, uint32_t second = 0) {
    return children.intern({parent, first, second});
  }

  Name getCell(Name owner, int64_t position) {
    return getChild(owner, uint64_t(position) >> 32, position);
  }

  bool isWithin(Name name, Name ancestor) const {
    // A child is always made after its parent.
    while (name > ancestor)
      name = children[name].first;
    return name == ancestor;
  }

  /// The outermost ancestor whose child on the way has this tag, or the root.
  Name findOutermost(Name name, uint32_t tag) const {
    Name found = root;
    for (; name != root; name = children[name].first)
      if (children[name].second == tag)
        found = children[name].first;
    return found;
  }

private:
  Interner children;
};

/// The first part of a name that is not a block's number.
enum NameTag : uint32_t {
  TagAgain = 1U << 31,
  TagCell,
  TagSource,
  TagDoubt,
  TagIteration,
  TagAnyIteration,
  TagCounter,
  TagPlace,
  TagFact,
  TagFlag,
  TagNumber,
  TagHandle,
  TagNext,
  TagResult,
  TagSummary,
};

} // namespace bufx::engine

#endif // BUFX_CHECKER_LIFETIME_ENGINE_NAMES_H
