//===- Summaries.cpp - A function's effect for every call like this one ---===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/engine/Summaries.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace bufx;
using namespace bufx::engine;
using graph::FunctionId;
using llvm::ArrayRef;

static constexpr size_t maxConstantsPerArgument = 3;
static constexpr unsigned maxAnalysesWithNewAtoms = 2;
static constexpr size_t maxResultCases = 6, maxSuspects = 8;
static constexpr unsigned maxDepth = 100'000;

void Summaries::discardUnfinished() {
  for (auto &[id, info] : functions)
    std::erase_if(info->summaries,
                  [](const auto &entry) { return !entry.second.isFinished; });
  provisional.clear();
}

Summaries::FunctionInfo &Summaries::getInfo(FunctionId callee) {
  std::unique_ptr<FunctionInfo> &info = functions[callee];
  if (!info) {
    info = std::make_unique<FunctionInfo>();
    info->globals = graph::getReachableGlobals(session.program, callee);
  }
  return *info;
}

Summaries::Passed Summaries::collect(Executor &caller, FunctionId callee,
                                     ArrayRef<Content> arguments) {
  Passed passed;
  passed.contents.assign(arguments);
  for (uint32_t global : getInfo(callee).globals)
    passed.contents.push_back(caller.globals.lookup(global));
  Bdd guard = caller.frame->guard;
  llvm::SmallDenseMap<Handle, unsigned> numbers;
  for (Content &content : passed.contents) {
    content.flag = content.flag.simplifyUnder(guard);
    content.number = session.formulas.simplifyUnder(content.number, guard);
    if (!content.handle)
      continue;
    passed.handles.insert(content.handle);
    content.handle = numbers.try_emplace(content.handle, passed.handles.size())
                         .first->second;
  }
  for (auto [index, handle] : llvm::enumerate(passed.handles)) {
    auto add = [&](Fact fact, uint32_t argument, Bdd condition) {
      if (Bdd simple = condition.simplifyUnder(guard); !simple.isFalse())
        passed.facts.push_back({{index + 1, unsigned(fact), argument}, simple});
    };
    for (auto [fact, argument, condition] : caller.store.getProperties(handle))
      add(fact, argument, condition);
    // Globals differ from one another, and come last.
    for (size_t later = index + 1;
         index < arguments.size() && later < passed.handles.size(); ++later)
      add(Fact::Same, later + 1,
          caller.store.getSame(handle, passed.handles[later]));
  }

  return passed;
}

Summaries::Summary &Summaries::getSummary(FunctionId callee,
                                          const Passed &passed) {
  FunctionInfo &info = getInfo(callee);
  info.constants.resize(passed.contents.size());
  auto describe = [](Bdd value) {
    return value.isConstant() ? value.isTrue() : 2;
  };
  Description key;
  llvm::SmallVector<bool> isFixed;
  for (auto [content, seen] :
       llvm::zip_equal(passed.contents, info.constants)) {
    std::optional<Integer> constant = content.number.getConstant();
    if (constant && !llvm::is_contained(seen, *constant) &&
        seen.size() < maxConstantsPerArgument)
      seen.push_back(*constant);
    const Integer *place = constant ? llvm::find(seen, *constant) : seen.end();
    isFixed.push_back(place != seen.end());
    key.append({content.kind.has_value(), describe(content.flag),
                bool(content.number),
                isFixed.back() ? place - seen.begin() : -1, content.handle,
                uint8_t(content.hold)});
  }
  for (auto [fact, condition] : passed.facts)
    key.append({std::get<0>(fact), std::get<1>(fact), std::get<2>(fact),
                describe(condition)});

  auto [entry, isNew] = info.summaries.try_emplace(std::move(key));
  Summary &summary = entry->second;
  if (!isNew)
    return summary;
  summary.function = &session.program.functions[callee];
  Name family =
      session.names.getChild(Names::root, TagSummary,
                             strategy.maxPeeled * 2 + strategy.relatesIntegers);
  summary.name = session.names.getChild(family, 0, numNames++);
  summary.entry = passed;
  unsigned numVariables = 0;
  auto makeName = [&] {
    return session.names.getChild(summary.name, TagPlace, numVariables++);
  };
  auto generalize = [&](Bdd &value) {
    if (!value.isConstant())
      value = session.makeFlag(makeName(), Role::Derived);
  };
  for (auto [content, fixed] :
       llvm::zip_equal(summary.entry.contents, isFixed)) {
    generalize(content.flag);
    if (content.number && !fixed)
      content.number = session.makeNumber(makeName(), Role::Derived);
  }
  for (auto &[fact, condition] : summary.entry.facts)
    generalize(condition);
  return summary;
}

/// Leaves what `condition` says about the entry and the results.
Bdd Summaries::project(Summary &summary, Bdd condition) {
  Name body = session.names.getChild(summary.name, TagIteration);
  // Each round of a recursion would add a comparison: n > 0, n > 1, and so on.
  if (summary.numAnalyses <= maxAnalysesWithNewAtoms)
    summary.atoms.insert_range(condition.getSupport());
  auto isLocal = [&](Variable variable) {
    return session.isLocal(variable, body) ||
           (session.formulas.getInfo(variable).atom &&
            !summary.atoms.contains(variable));
  };
  return strategy.relatesIntegers ? session.solver.project(condition, isLocal)
                                  : condition.exists(isLocal);
}

void Summaries::widen(Summary &summary, Result &known, Executor &callee,
                      const Content &result) {
  Name body = session.names.getChild(summary.name, TagIteration);
  if (result.handle && result.hold > known.hold) {
    known.hold = result.hold;
    hasGrown = true;
  }
  for (const Number::Case &option : result.number.getCases()) {
    if (known.isUnknown || known.cases.contains(option.term) ||
        callee.constraints.conjoin(option.condition).isFalse())
      continue;
    known.cases.insert(option.term);
    llvm::SmallSetVector<Term, 4> unknowns;
    collectUnknowns(option.term, unknowns);
    known.isUnknown = known.cases.size() > maxResultCases ||
                      llvm::any_of(unknowns, [&](Term unknown) {
                        return session.isLocal(unknown, body);
                      });
    hasGrown = true;
  }
}

void Summaries::record(Summary &summary, Executor &callee,
                       ArrayRef<Handle> passed, ArrayRef<Content> results) {
  for (const Suspect &suspect : callee.suspects) {
    // Past a few, one suspect stands for all of its kind, or a long chain of
    // calls would pass them all up.
    IncidentKey key = getKey(suspect.incident);
    if (summary.suspects.size() >= maxSuspects &&
        !summary.suspects.contains(key))
      key.second = nullptr;
    Bdd &condition = summary.suspects.try_emplace(key, suspect.incident, Bdd())
                         .first->second.second;
    Bdd wider = condition | project(summary, suspect.constrained);
    hasGrown |= std::exchange(condition, wider) != wider;
  }
  if (callee.constraints.isContradictory())
    return;

  llvm::SmallMapVector<NumberedFact, Bdd, 16> values;
  llvm::SmallVector<Handle> handles(passed);
  for (auto [index, handle] : llvm::enumerate(passed))
    for (Fact fact : {Fact::Freed, Fact::Escaped})
      values[{index + 1, unsigned(fact), 0}] = callee.store.get(handle, fact);
  summary.results.resize(results.size());
  for (auto [known, result] : llvm::zip_equal(summary.results, results)) {
    unsigned number = handles.size() + 1;
    widen(summary, known, callee, result);
    for (auto [index, term] : llvm::enumerate(known.cases))
      for (const Number::Case &option : result.number.getCases())
        if (option.term == term && !known.isUnknown)
          values[{number, caseFact, index}] = option.condition;
    values[{number, flagFact, 0}] = result.flag;
    for (auto [fact, argument, condition] :
         callee.store.getProperties(result.handle))
      values[{number, unsigned(fact), argument}] = condition;
    for (auto [index, other] : llvm::enumerate(handles))
      values[{number, unsigned(Fact::Same), index + 1}] =
          callee.store.getSame(result.handle, other);
    handles.push_back(result.handle);
  }
  for (auto &[fact, value] : values) {
    if (value.isFalse() || summary.outputs.contains(fact))
      continue;
    Name name =
        session.names.getChild(summary.name, TagResult, summary.outputs.size());
    summary.relation &= ~(summary.outputs[fact] = session.formulas.flag(
                              name, Role::Derived, value));
  }
  Bdd relation = Constraints::conjoinAll(Bdd::constant(true),
                                         callee.constraints.getSnapshot());
  for (auto &[fact, variable] : summary.outputs)
    relation &= variable.iff(values.lookup(fact));
  relation = summary.relation | project(summary, relation & ~summary.relation);
  hasGrown |= std::exchange(summary.relation, relation) != relation;
  for (auto &[fact, variable] : summary.outputs)
    summary.settled[fact] = relation.implies(~variable)  ? Bdd::constant(false)
                            : relation.implies(variable) ? Bdd::constant(true)
                                                         : variable;
}

void Summaries::analyze(Summary &summary, FunctionId id) {
  llvm::SaveAndRestore running(summary.isRunning, true);
  llvm::SaveAndRestore nested(depth, depth + 1);
  if (depth > maxDepth)
    throw BudgetExceeded{/*timedOut=*/false};
  summary.round = round;
  ++summary.numAnalyses;
  auto callee = std::make_unique<Executor>(session, *this, strategy);
  callee->keepsRepeats = true;
  Name body = session.names.getChild(summary.name, TagIteration);

  // The caller still holds what it passed, so none of it can leak here.
  llvm::SmallVector<Handle> handles;
  for (size_t index = 0; index < summary.entry.handles.size(); ++index) {
    Name name = session.names.getChild(body, TagHandle, index);
    handles.push_back(callee->store.create(name, {}));
    callee->store.retain(Content::ofBuffer(handles.back()));
    if (summary.function->touchesCells)
      callee->setSource(handles.back(), session.makeNumber(name));
  }
  for (auto [fact, condition] : summary.entry.facts) {
    auto [number, kind, argument] = fact;
    callee->store.set(
        {handles[number - 1], Fact(kind),
         isRelation(Fact(kind)) ? handles[argument - 1] : argument},
        condition);
  }
  Executor::Contents arguments = summary.entry.contents;
  for (Content &argument : arguments)
    argument.handle = argument.handle ? handles[argument.handle - 1] : 0;
  for (uint32_t global : llvm::reverse(getInfo(id).globals))
    callee->globals[global] = arguments.pop_back_val();

  Executor::Contents results = callee->callInPlace(*summary.function, arguments,
                                                   Bdd::constant(true), body);
  record(summary, *callee, handles, results);
}

void Summaries::complete(Summary &summary, FunctionId callee) {
  if (summary.isFinished || summary.isRunning)
    return;
  if (isInRecursion) {
    if (summary.round == round)
      return;
    provisional.push_back(&summary);
    return analyze(summary, callee);
  }
  llvm::SaveAndRestore recursion(isInRecursion, summary.function->isRecursive);
  do {
    ++round;
    hasGrown = false;
    analyze(summary, callee);
  } while (isInRecursion && hasGrown);
  summary.isFinished = true;
  for (Summary *other : std::exchange(provisional, {}))
    other->isFinished |= other->round == round;
}

Executor::Contents
Summaries::instantiate(Executor &caller, const Summary &summary,
                       const Passed &passed,
                       llvm::function_ref<Bdd(Bdd)> translate,
                       llvm::function_ref<Number(Term)> translateUnknown) {
  Store &store = caller.store;
  Bdd guard = caller.frame->guard;
  mlir::Operation *call = caller.frame->op;
  const graph::Function &function = *summary.function;
  caller.assume(~guard | translate(summary.relation));
  if (function.touchesCells)
    caller.clobberExposedGlobals();
  for (Handle handle : passed.handles) {
    if (!caller.records.empty()) {
      caller.checkTransfers(handle, guard, AccessKind::Unspecified, {}, 1, {});
      caller.doubtAgainstTasks(handle,
                               guard & store.getAny(handle, Fact::Moved), {});
    }
    caller.noteTaskUse(handle, guard);
    if (function.touchesCells)
      caller.clobber(handle, guard);
  }

  Executor::Contents results;
  llvm::SmallVector<Handle> handles(passed.handles.getArrayRef());
  auto buffers = llvm::filter_to_vector(
      call->getResults(), [](mlir::Value v) { return isBuffer(v.getType()); });
  for (auto [index, reg] :
       llvm::enumerate(function.blocks[function.exit].parameters)) {
    Result known =
        index < summary.results.size() ? summary.results[index] : Result();
    unsigned number = handles.size() + 1;
    Content &result = results.emplace_back();
    result.kind = function.getKind(reg);
    result.hold = known.hold;
    if (result.kind == Kind::Number &&
        (known.isUnknown || known.cases.empty())) {
      result.number = caller.makeOpaque(Kind::Number).number;
    } else {
      for (auto [place, term] : llvm::enumerate(known.cases)) {
        Number value = session.formulas.substitute(term, translateUnknown);
        Bdd applies =
            translate(summary.settled.lookup({number, caseFact, place}));
        result.number = result.number ? session.formulas.select(applies, value,
                                                                result.number)
                                      : value;
      }
    }
    if (summary.settled.contains({number, unsigned(Fact::Exists), 0})) {
      result.handle =
          store.create(caller.makeName(TagHandle, index),
                       {buffers.empty() ? nullptr : buffers.front(),
                        Storage::Heap, call, caller.branches.size()});
      store.retain(result);
    }
    handles.push_back(result.handle);
  }

  // The passed buffers change first, so that results inherit the changes.
  size_t numPassed = passed.handles.size();
  for (bool isOfPassed : {true, false})
    for (const auto &[fact, value] : summary.settled) {
      auto [number, kind, argument] = fact;
      if ((number <= numPassed) != isOfPassed || value.isFalse() ||
          kind == caseFact)
        continue;
      Handle handle = handles[number - 1];
      Bdd holds = guard & translate(value);
      if (kind == flagFact)
        results[number - numPassed - 1].flag = translate(value);
      else if (isOfPassed && Fact(kind) == Fact::Freed)
        caller.markFreed(handle, holds & ~store.get(handle, Fact::Freed), {});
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
      caller.adoptResult(result.handle, passed.handles.getArrayRef());
  return results;
}

std::optional<Executor::Contents> Summaries::apply(Executor &caller,
                                                   const Instruction &call,
                                                   ArrayRef<Content> arguments,
                                                   bool onlyIfQuiet) {
  session.budget.spend(20);
  Passed passed = collect(caller, call.index, arguments);
  Summary &summary = getSummary(call.index, passed);
  complete(summary, call.index);
  if (onlyIfQuiet && !summary.suspects.empty())
    return std::nullopt;

  llvm::SmallDenseMap<Variable, Bdd, 8> flags;
  llvm::SmallDenseMap<Term, Number, 4> numbers;
  auto bind = [&](Bdd variable, Bdd value) {
    if (!variable.isConstant())
      flags[variable.getVariable()] = value;
  };
  for (auto [formal, actual] :
       llvm::zip_equal(summary.entry.contents, passed.contents)) {
    bind(formal.flag, actual.flag);
    if (formal.number)
      numbers[formal.number.getTerm()] = actual.number;
  }
  for (auto [formal, actual] :
       llvm::zip_equal(summary.entry.facts, passed.facts))
    bind(formal.second, actual.second);
  for (auto [index, output] : llvm::enumerate(summary.outputs)) {
    Bdd value = summary.settled.lookup(output.first);
    bind(output.second, value.isConstant()
                            ? value
                            : session.makeFlag(caller.makeName(TagFlag, index),
                                               Role::Derived));
  }
  auto translateUnknown = [&](Term unknown) { return numbers.lookup(unknown); };
  auto translate = [&](Bdd condition) {
    return condition.substitute([&](Variable variable) -> std::optional<Bdd> {
      if (!session.formulas.getInfo(variable).atom)
        return flags.lookup(variable);
      Bdd comparison = session.formulas.substitute(variable, translateUnknown);
      session.observe(comparison);
      return comparison;
    });
  };

  Bdd guard = caller.frame->guard;
  if (summary.function->hasHiddenState)
    caller.report(Hazard::StatefulRecursion, guard, 0, {});
  for (const auto &[key, suspect] : summary.suspects)
    caller.report(suspect.first, guard & translate(suspect.second), 0, 0);
  return instantiate(caller, summary, passed, translate, translateUnknown);
}
