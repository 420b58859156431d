//===- PipelineChecker.h - Finding the pass that breaks a program ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Gets the IR after each pass, from whatever runs or recorded the passes.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_PIPELINE_PIPELINECHECKER_H
#define BUFX_TOOLS_PIPELINE_PIPELINECHECKER_H

#include "checker/model/Stages.h"
#include "rules/SourceMap.h"
#include "tools/Options.h"

#include "mlir/IR/OwningOpRef.h"
#include "llvm/ADT/StringSet.h"

#include <atomic>
#include <deque>

namespace bufx {

using Snapshot = mlir::OwningOpRef<mlir::Operation *>;

struct PassLabel {
  std::string name;
  /// A value for `--pass-pipeline` that runs it alone.
  std::string pipeline;
};

class PipelineChecker {
public:
  /// `input` locates the ops of the first IR, and may be null.
  PipelineChecker(const Options &options, const SourceMap *input,
                  FileReport &report)
      : options(options), input(input), report(report),
        numEarlierPasses(report.passes.size()) {}

  void start(Snapshot first);
  /// `after` is null if the pass changed nothing.
  void step(const PassLabel &pass, Snapshot after);
  /// Records a pass whose result is unknown, or that did not finish.
  void skip(const PassLabel &pass, llvm::StringRef reason);
  void fail(const PassLabel &pass, const llvm::Twine &how,
            std::vector<Note> notes = {});
  /// Keeps the steps that `attempt` makes only if they show a fault. If it
  /// returns false, it has crashed.
  bool keepIfFaulty(llvm::function_ref<bool()> attempt);
  /// Judges leaks, which only the last IR with memrefs must be free of.
  void finish();

  /// The latest IR, or null before the start.
  mlir::Operation *getCurrent() {
    return states.empty() ? nullptr : states.back().ir.get();
  }
  /// Whether the IR after a pass may not have been verified.
  bool verifiesSteps = false;
  /// After the first fault, later IR says nothing about later passes. Any
  /// thread may ask.
  bool hasStopped() const { return stopped; }

private:
  /// The IR as some pass left it.
  struct State {
    Snapshot ir;
    Stage stage = Stage::Memrefs;
    /// The pass that made it, and its number in the report; zero for the input.
    PassLabel pass;
    unsigned number = 0;
    /// Known once its lifetimes have been checked for leaks.
    std::optional<bool> leaks = std::nullopt;
    /// Whether it is proved not to.
    bool isLeakFree = false;
    unsigned numFrees = 0;
  };

  SourceMap makeMap(State &state) const;
  LifetimeOptions withoutLeaks() const;
  LifetimeResult checkLeaks(State &state);
  void checkAlone(State &state, FileReport &found);
  void compare(State &before, State &after, FileReport &found);
  /// Moves findings into the report, as those of the pass that made `blamed`.
  void publish(FileReport found, State &blamed,
               llvm::ArrayRef<const SourceMap *> maps);
  void pointIntoInput(Finding &finding,
                      llvm::ArrayRef<const SourceMap *> maps) const;
  void judgeLeaks();
  State &findLeakingPass(State &last);
  void forgetOldStates();

  const Options &options;
  const SourceMap *input;
  FileReport &report;
  /// Those on earlier parts of the file.
  size_t numEarlierPasses;
  bool hasCounted = false;
  std::deque<State> states;
  llvm::StringSet<> published, knownFaults;
  std::atomic<bool> stopped = false;
  /// Whether the latest step may be taken back.
  bool isTentative = false;
};

} // namespace bufx

#endif // BUFX_TOOLS_PIPELINE_PIPELINECHECKER_H
