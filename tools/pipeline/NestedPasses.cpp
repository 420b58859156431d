//===- NestedPasses.cpp - From passes on functions to passes on the module ===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/pipeline/NestedPasses.h"

#include "mlir/IR/IRMapping.h"

using namespace bufx;
using namespace mlir;

void NestedPasses::add(size_t position, const void *key, const PassLabel &pass,
                       Snapshot result) {
  passes.try_emplace(key, pass);
  runs[position].push_back({key, std::move(result)});
}

void NestedPasses::dropFrom(const void *key) {
  for (std::deque<Run> &pending : llvm::make_second_range(runs))
    pending.erase(
        llvm::find_if(pending, [&](const Run &run) { return run.key == key; }),
        pending.end());
  dropFinished();
}

void NestedPasses::dropFinished() {
  std::erase_if(runs, [](const auto &entry) { return entry.second.empty(); });
}

/// A copy of `module` with the ops at some positions replaced.
static Snapshot replaceOps(Operation *module,
                           std::map<size_t, Snapshot> &replacements) {
  Snapshot copy = module->cloneWithoutRegions();
  Block &body = copy.get()->getRegion(0).emplaceBlock();
  IRMapping mapping;
  for (auto [position, op] : llvm::enumerate(module->getRegion(0).front())) {
    auto replacement = replacements.find(position);
    body.push_back(replacement == replacements.end()
                       ? op.clone(mapping)
                       : replacement->second.release());
  }
  return copy;
}

void NestedPasses::flush(PipelineChecker &checker) {
  while (!runs.empty()) {
    const void *key = runs.begin()->second.front().key;
    std::map<size_t, Snapshot> changed;
    for (auto &[position, pending] : runs)
      for (; !pending.empty() && pending.front().key == key;
           pending.pop_front())
        if (pending.front().result)
          changed[position] = std::move(pending.front().result);
    dropFinished();
    checker.step(passes[key], changed.empty() || checker.hasStopped()
                                  ? nullptr
                                  : replaceOps(checker.getCurrent(), changed));
  }
  passes.clear();
}
