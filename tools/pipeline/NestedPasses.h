//===- NestedPasses.h - From passes on functions to passes on the module --===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A nested pipeline runs all its passes on one function before the next. This
// collects the results, and replays them one pass at a time.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_PIPELINE_NESTEDPASSES_H
#define BUFX_TOOLS_PIPELINE_NESTEDPASSES_H

#include "tools/pipeline/PipelineChecker.h"

#include <map>

namespace bufx {

class NestedPasses {
public:
  /// `pass` has run on the op at `position` in the module, and left it as
  /// `result`, which is null if nothing changed. Runs of one pass share a
  /// `key`.
  void add(size_t position, const void *key, const PassLabel &pass,
           Snapshot result);

  /// Forgets a pass that did not end everywhere, and all that came after it.
  void dropFrom(const void *key);
  bool empty() const { return runs.empty(); }

  /// Gives `checker` the whole module after each pass.
  void flush(PipelineChecker &checker);

private:
  struct Run {
    const void *key;
    Snapshot result;
  };

  void dropFinished();

  std::map<size_t, std::deque<Run>> runs;
  llvm::DenseMap<const void *, PassLabel> passes;
};

} // namespace bufx

#endif // BUFX_TOOLS_PIPELINE_NESTEDPASSES_H
