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
    passed.contents.push_back(caller.run.globals.lookup(global));
  Bdd guard = caller.run.getGuard();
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
    for (auto [fact, argument, condition] :
         caller.run.store.getProperties(handle))
      add(fact, argument, condition);
    // Globals differ from one another, and come last.
    for (size_t later = index + 1;
         index < arguments.size() && later < passed.handles.size(); ++later)
      add(Fact::Same, later + 1,
          caller.run.store.getSame(handle, passed.handles[later]));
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
  if (condition.isConstant())
    return condition;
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
        callee.run.constraints.conjoin(option.condition).isFalse())
      continue;
    known.cases.insert(option.term);
    known.isUnknown = known.cases.size() > maxResultCases ||
                      session.isLocal(option.term, body);
    hasGrown = true;
  }
}

void Summaries::recordSuspects(Summary &summary, ArrayRef<Suspect> suspects) {
  auto find = [&](IncidentKey key) {
    return llvm::find_if(summary.dangers,
                         [&](const Danger &known) { return known.key == key; });
  };
  for (const Suspect &suspect : suspects) {
    // Past a few, one suspect stands for all of its kind, or a long chain of
    // calls would pass them all up.
    IncidentKey key = getKey(*suspect.incident);
    Danger *danger = find(key);
    if (danger == summary.dangers.end() &&
        summary.dangers.size() >= maxSuspects) {
      key.second = nullptr;
      danger = find(key);
    }
    if (danger == summary.dangers.end())
      danger = &summary.dangers.emplace_back(Danger{key, suspect.incident, {}});
    Bdd wider = danger->condition | project(summary, suspect.constrained);
    hasGrown |= std::exchange(danger->condition, wider) != wider;
  }
}

void Summaries::record(Summary &summary, Executor &callee,
                       ArrayRef<Handle> passed, ArrayRef<Content> results) {
  recordSuspects(summary, callee.reporter.getSuspects());
  summary.mayStop |= callee.reporter.mayStop();
  if (callee.run.constraints.isContradictory())
    return;

  llvm::SmallMapVector<NumberedFact, Bdd, 16> values;
  llvm::SmallVector<Handle> handles(passed);
  for (auto [index, handle] : llvm::enumerate(passed))
    for (Fact fact : {Fact::Freed, Fact::Escaped})
      values[{index + 1, unsigned(fact), 0}] =
          callee.run.store.get(handle, fact);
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
         callee.run.store.getProperties(result.handle))
      values[{number, unsigned(fact), argument}] = condition;
    for (auto [index, other] : llvm::enumerate(handles))
      values[{number, unsigned(Fact::Same), index + 1}] =
          callee.run.store.getSame(result.handle, other);
    handles.push_back(result.handle);
  }
  for (auto &[fact, value] : values) {
    if (value.isFalse() || summary.outputs.contains(fact))
      continue;
    Name name =
        session.names.getChild(summary.name, TagResult, summary.outputs.size());
    Bdd variable = session.formulas.flag(name, Role::Derived, value);
    summary.outputs[fact].variable = variable;
    summary.relation &= ~variable;
  }
  Bdd relation = Constraints::conjoinAll(Bdd::constant(true),
                                         callee.run.constraints.getSnapshot());
  for (auto &[fact, output] : summary.outputs)
    relation &= output.variable.iff(values.lookup(fact));
  relation = summary.relation | project(summary, relation & ~summary.relation);
  hasGrown |= std::exchange(summary.relation, relation) != relation;
  summary.openRelation = relation;
  for (auto &[variable, value] : llvm::make_second_range(summary.outputs)) {
    value = relation.implies(~variable)  ? Bdd::constant(false)
            : relation.implies(variable) ? Bdd::constant(true)
                                         : variable;
    if (value.isConstant())
      summary.openRelation =
          summary.openRelation.simplifyUnder(variable.iff(value));
  }
}

void Summaries::analyze(Summary &summary, FunctionId id) {
  llvm::SaveAndRestore running(summary.isRunning, true);
  llvm::SaveAndRestore nested(depth, depth + 1);
  if (depth > maxDepth)
    throw BudgetExceeded{/*timedOut=*/false};
  summary.round = round;
  ++summary.numAnalyses;
  auto callee = std::make_unique<Executor>(session, *this, strategy);
  callee->reporter.keepsRepeats = true;
  Name body = session.names.getChild(summary.name, TagIteration);

  // The caller still holds what it passed, so none of it can leak here.
  llvm::SmallVector<Handle> handles;
  for (size_t index = 0; index < summary.entry.handles.size(); ++index) {
    Name name = session.names.getChild(body, TagHandle, index);
    handles.push_back(callee->run.store.create(name, {}));
    callee->run.store.retain(Content::ofBuffer(handles.back()));
    if (summary.function->touchesCells)
      callee->cells.setSource(handles.back(), session.makeNumber(name));
  }
  for (auto [fact, condition] : summary.entry.facts) {
    auto [number, kind, argument] = fact;
    callee->run.store.set(
        {handles[number - 1], Fact(kind),
         isRelation(Fact(kind)) ? handles[argument - 1] : argument},
        condition);
  }
  Contents arguments = summary.entry.contents;
  for (Content &argument : arguments)
    argument.handle = argument.handle ? handles[argument.handle - 1] : 0;
  for (uint32_t global : llvm::reverse(getInfo(id).globals))
    callee->run.globals[global] = arguments.pop_back_val();

  Contents results = callee->callInPlace(*summary.function, arguments,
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

std::optional<Contents> Summaries::apply(Executor &caller,
                                         const Instruction &call,
                                         ArrayRef<Content> arguments,
                                         bool onlyIfQuiet) {
  session.budget.spend(20);
  Passed passed = collect(caller, call.index, arguments);
  Summary &summary = getSummary(call.index, passed);
  complete(summary, call.index);
  if (onlyIfQuiet && (!summary.dangers.empty() || summary.mayStop))
    return std::nullopt;
  return instantiate(caller, summary, passed);
}
