//===- SummaryEffects.cpp - Applying a summary to its caller's state ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/engine/Summaries.h"

using namespace bufx;
using namespace bufx::engine;

/// Puts a summary's variables in the terms of one call.
class Summaries::Translator {
public:
  Translator(Executor &caller, const Summary &summary, const Passed &passed);

  Bdd operator()(Bdd condition) const;
  Number operator()(Term term) const {
    return session.formulas.substitute(
        term, [&](Term unknown) { return numbers.lookup(unknown); });
  }

private:
  void bind(Bdd variable, Bdd value) {
    if (!variable.isConstant())
      flags[variable.getVariable()] = value;
  }

  Session &session;
  llvm::SmallDenseMap<Variable, Bdd, 8> flags;
  llvm::SmallDenseMap<Term, Number, 4> numbers;
};

Summaries::Translator::Translator(Executor &caller, const Summary &summary,
                                  const Passed &passed)
    : session(caller.run.session) {
  for (auto [formal, actual] :
       llvm::zip_equal(summary.entry.contents, passed.contents)) {
    bind(formal.flag, actual.flag);
    if (formal.number)
      numbers[formal.number.getTerm()] = actual.number;
  }
  for (auto [formal, actual] :
       llvm::zip_equal(summary.entry.facts, passed.facts))
    bind(formal.second, actual.second);
  for (auto [index, output] :
       llvm::enumerate(llvm::make_second_range(summary.outputs)))
    if (!output.value.isConstant())
      bind(
          output.variable,
          session.makeFlag(caller.run.makeName(TagFlag, index), Role::Derived));
}

Bdd Summaries::Translator::operator()(Bdd condition) const {
  return condition.substitute([&](Variable variable) -> std::optional<Bdd> {
    if (!session.formulas.getInfo(variable).atom)
      return flags.lookup(variable);
    Bdd comparison = session.formulas.substitute(
        variable, [&](Term unknown) { return numbers.lookup(unknown); });
    session.observe(comparison);
    return comparison;
  });
}

/// The numbers of the results, and handles of which nothing is known yet.
Contents Summaries::makeResults(Executor &caller, const Summary &summary,
                                const Translator &translate, size_t numPassed) {
  const graph::Function &function = *summary.function;
  mlir::Operation *call = caller.run.frame->op;
  auto buffers = llvm::make_filter_range(
      call->getResults(), [](mlir::Value v) { return isBuffer(v.getType()); });
  Provenance provenance = {buffers.empty() ? nullptr : *buffers.begin(),
                           Storage::Heap, call, caller.run.trace.getTime()};
  Contents results;
  for (auto [index, reg] :
       llvm::enumerate(function.blocks[function.exit].parameters)) {
    Result known =
        index < summary.results.size() ? summary.results[index] : Result();
    unsigned number = numPassed + index + 1;
    Content &result = results.emplace_back();
    result.kind = function.getKind(reg);
    result.hold = known.hold;
    if (result.kind == Kind::Number &&
        (known.isUnknown || known.cases.empty())) {
      result.number = caller.run.makeOpaque(Kind::Number).number;
    } else {
      for (auto [place, term] : llvm::enumerate(known.cases)) {
        Number value = translate(term);
        Bdd applies =
            translate(summary.outputs.lookup({number, caseFact, place}).value);
        result.number =
            result.number
                ? caller.run.formulas.select(applies, value, result.number)
                : value;
      }
    }
    if (summary.outputs.contains({number, unsigned(Fact::Exists), 0})) {
      result.handle = caller.run.store.create(
          caller.run.makeName(TagHandle, index), provenance);
      caller.run.store.retain(result);
    }
  }
  return results;
}

Contents Summaries::instantiate(Executor &caller, const Summary &summary,
                                const Passed &passed) {
  Store &store = caller.run.store;
  Bdd guard = caller.run.getGuard();
  const graph::Function &function = *summary.function;
  Translator translate(caller, summary, passed);
  if (function.hasHiddenState)
    caller.reporter.report(Hazard::StatefulRecursion, guard, 0, {});
  // A summary says what the callee may do, which is too little for a witness.
  Bdd possibly = caller.run.strategy.mode == Strategy::Prove
                     ? guard
                     : guard & caller.run.makeDoubt();
  for (const Danger &danger : summary.dangers)
    caller.reporter.report(danger.incident,
                           possibly & translate(danger.condition));

  if (summary.mayStop || function.isRecursive)
    caller.reporter.noteStop(guard);
  caller.run.numVisibleEvents += summary.mayStop;
  caller.run.assume(~guard | translate(summary.openRelation));
  if (function.touchesCells)
    caller.cells.clobberExposedGlobals(/*isByUnknownCode=*/false);
  for (Handle handle : passed.handles) {
    if (caller.transfers.hasAny()) {
      caller.transfers.checkAccess(handle, guard, AccessKind::Unspecified, {},
                                   1, {});
      caller.tasks.doubtAccess(handle,
                               guard & store.getAny(handle, Fact::Moved), {});
    }
    caller.tasks.noteUse(handle, possibly);
    if (function.touchesCells)
      caller.cells.clobber(handle, guard);
  }

  size_t numPassed = passed.handles.size();
  Contents results = makeResults(caller, summary, translate, numPassed);
  llvm::SmallVector<Handle> handles(passed.handles.getArrayRef());
  for (const Content &result : results)
    handles.push_back(result.handle);

  // The passed buffers change first, so that results inherit the changes.
  for (bool isOfPassed : {true, false})
    for (const auto &[fact, output] : summary.outputs) {
      auto [number, kind, argument] = fact;
      if ((number <= numPassed) != isOfPassed || output.value.isFalse() ||
          kind == caseFact)
        continue;
      Handle handle = handles[number - 1];
      Bdd value = translate(output.value), holds = guard & value;
      if (kind == flagFact)
        results[number - numPassed - 1].flag = value;
      else if (isOfPassed && Fact(kind) == Fact::Freed)
        caller.buffers.markFreed(handle,
                                 holds & ~store.get(handle, Fact::Freed), {});
      else if (isOfPassed)
        store.mark({handle, Fact(kind)}, holds);
      else if (Fact(kind) == Fact::Same && argument <= numPassed)
        store.addAlias(handle, handles[argument - 1], holds);
      else
        store.add({handle, Fact(kind),
                   isRelation(Fact(kind)) ? handles[argument - 1] : argument},
                  holds);
    }
  for (const Content &result : results)
    if (result.handle && result.kind == Kind::Buffer)
      caller.buffers.adoptResult(result.handle, passed.handles.getArrayRef());
  return results;
}
