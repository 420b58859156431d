//===- Trace.h - What a replay has read and where it went -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_LIFETIME_ENGINE_TRACE_H
#define BUFX_CHECKER_LIFETIME_ENGINE_TRACE_H

#include "checker/lifetime/graph/Program.h"

namespace bufx::engine {

class Trace {
public:
  /// How many branches have been taken.
  using Time = size_t;

  Time getTime() const { return branches.size(); }
  void addBranch(const graph::Block &block, unsigned edge, uint64_t iteration) {
    branches.push_back({&block, edge, iteration});
  }
  /// The last outcome of each branch from `madeAt` to `end`, and of those
  /// before it that lead to `origin`.
  llvm::SmallVector<Decision, 0> getPath(mlir::Value origin, Time madeAt,
                                         Time end) const;

  Witness inputs;
  /// Externals that were called on some paths only, so that calls cannot be
  /// counted.
  llvm::DenseSet<uint32_t> uncountedExternals;

private:
  struct Branch {
    const graph::Block *block;
    unsigned edge;
    uint64_t iteration;
  };

  std::vector<Branch> branches;
};

} // namespace bufx::engine

#endif // BUFX_CHECKER_LIFETIME_ENGINE_TRACE_H
