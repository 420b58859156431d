//===- Summaries.h - A function's effect for every call like this one -----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A call is described by what is certain about its arguments; what depends on
// the path becomes a variable. The callee is proved once per description, which
// gives a relation between those variables and its results. Recursive functions
// start from the empty relation and are proved again until it stops growing.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_LIFETIME_ENGINE_SUMMARIES_H
#define BUFX_CHECKER_LIFETIME_ENGINE_SUMMARIES_H

#include "checker/lifetime/engine/Executor.h"

namespace bufx::engine {

class Summaries {
public:
  Summaries(Session &session, const Strategy &strategy)
      : session(session), strategy(strategy) {}

  /// Applies the effect of `call` to `caller`, and returns the results with a
  /// reference each. With `onlyIfQuiet`, declines if the callee has suspects or
  /// may not return.
  std::optional<Contents> apply(Executor &caller, const Instruction &call,
                                llvm::ArrayRef<Content> arguments,
                                bool onlyIfQuiet);

  /// Drops what was being computed when a budget ran out.
  void discardUnfinished();

private:
  /// A fact among the numbered handles of a call: first those passed, then one
  /// for each result. `flagFact` marks a result's flag, and `caseFact` that its
  /// number is one of `Result::cases`.
  using NumberedFact = std::tuple<unsigned, unsigned, uint32_t>;
  static constexpr unsigned flagFact = 255, caseFact = 254;

  /// What a call passes: its arguments, then the globals that the callee names.
  struct Passed {
    /// Their handles are numbered from one.
    Contents contents;
    llvm::SmallSetVector<Handle, 4> handles;
    llvm::SmallVector<std::pair<NumberedFact, Bdd>> facts;
  };

  struct Result {
    Hold hold = Hold::Owner;
    /// The terms over the entry that its number can be, unless it is unknown.
    llvm::SmallSetVector<Term, 2> cases;
    bool isUnknown = false;
  };

  /// A fact that may hold on return.
  struct Output {
    Bdd variable;
    /// The variable, or the constant that the relation has settled it to.
    Bdd value;
  };

  /// A suspect of the callee, with its condition over the entry.
  struct Danger {
    IncidentKey key;
    SharedIncident incident;
    Bdd condition;
  };

  struct Summary {
    const graph::Function *function = nullptr;
    Name name = 0;
    /// The first call, with variables for what depended on its path.
    Passed entry;

    llvm::SmallMapVector<NumberedFact, Output, 4> outputs;
    /// Over all the outputs' variables, and over those that are not settled.
    Bdd relation, openRelation;
    llvm::SmallVector<Result, 1> results;
    /// Few, so they are searched in order.
    llvm::SmallVector<Danger, 0> dangers;

    /// Whether the call may abort, or never end.
    bool mayStop = false;

    bool isFinished = false, isRunning = false;
    unsigned round = 0, numAnalyses = 0;
    /// The comparisons on its arguments that it may mention.
    llvm::SmallDenseSet<Variable, 4> atoms;
  };

  /// What is certain about a call.
  using Description = llvm::SmallVector<int64_t, 24>;

  struct FunctionInfo {
    std::map<Description, Summary> summaries;
    llvm::SmallVector<uint32_t, 0> globals;
    /// The constants that each argument has had; past a few, any is a variable.
    llvm::SmallVector<llvm::SmallVector<Integer, 0>, 2> constants;
  };

  class Translator;

  FunctionInfo &getInfo(graph::FunctionId callee);
  Passed collect(Executor &caller, graph::FunctionId callee,
                 llvm::ArrayRef<Content> arguments);
  Summary &getSummary(graph::FunctionId callee, const Passed &passed);
  void complete(Summary &summary, graph::FunctionId callee);
  void analyze(Summary &summary, graph::FunctionId callee);
  void recordSuspects(Summary &summary, llvm::ArrayRef<Suspect> suspects);
  void record(Summary &summary, Executor &callee, llvm::ArrayRef<Handle> passed,
              llvm::ArrayRef<Content> results);
  void widen(Summary &summary, Result &known, Executor &callee,
             const Content &result);
  Bdd project(Summary &summary, Bdd condition);

  // SummaryEffects.cpp
  static Contents instantiate(Executor &caller, const Summary &summary,
                              const Passed &passed);

  static Contents makeResults(Executor &caller, const Summary &summary,
                              const Translator &translate, size_t numPassed);

  Session &session;
  Strategy strategy;
  llvm::DenseMap<graph::FunctionId, std::unique_ptr<FunctionInfo>> functions;
  /// Summaries that rest on a recursive one that is still growing.
  llvm::SmallVector<Summary *> provisional;
  unsigned numNames = 0, round = 0, depth = 0;
  bool isInRecursion = false, hasGrown = false;
};

} // namespace bufx::engine

#endif // BUFX_CHECKER_LIFETIME_ENGINE_SUMMARIES_H
