//===- Interpreter.cpp - Running a kernel ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/run/Interpreter.h"

#include "checker/model/OpModel.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

static constexpr unsigned stepsPerStatement = 4;
/// A loop that may never end must leave steps for other inputs.
static constexpr int64_t maxOpenTrips = 2000;

Interpreter::Interpreter(Universe &universe, const Input &input)
    : universe(universe), input(input), isSymbolic(false),
      evaluator(universe, isSymbolic) {
  for (const Parameter &parameter : universe.getParameters())
    evaluator.assign(parameter.term, {input.parameters.lookup(parameter.term)});
  // The buffers of a witness are as aligned as anyone asks.
  evaluator.interpret = [aligned = &universe.getAlignmentTest()](
                            Term term, ArrayRef<Integer> operands) {
    return term->function == aligned ? std::optional<Integer>(operands[1] == 0)
                                     : std::nullopt;
  };
}

Interpreter::Interpreter(Universe &universe, const TermMap &parameters)
    : universe(universe), isSymbolic(true), evaluator(universe, isSymbolic) {
  for (const Parameter &parameter : universe.getParameters())
    evaluator.assign(parameter.term,
                     Datum::of(parameters.lookup(parameter.term)));
}

Run Interpreter::run(const Statement &kernel, uint64_t maxSteps) {
  state = {};
  stepLimit = maxSteps;
  lastCallTime = 0;
  scopes.assign(1, {});
  parallelLoops.clear();
  transfers.clear();
  starting.reset();
  returned.clear();
  ++numRuns;
  Datum undefined = isSymbolic ? Datum::of(universe.undefined)
                               : Datum{input.getArbitrary(numRuns, 0, {}) & 1};
  undefined.isUndefined = true;
  evaluator.assign(universe.undefined, undefined);
  for (const Buffer &buffer : universe.getBuffers())
    if (buffer.isShared())
      allocate(buffer);
  if (input.aliased) {
    auto getHandle = [&](unsigned number) {
      return universe.getSharedBuffer(Buffer::Argument, number).handle;
    };
    evaluator.assign(getHandle(input.aliased->second),
                     evaluator.evaluate(getHandle(input.aliased->first)));
  }

  try {
    execute(kernel);
    leaveFunction();
  } catch (const Stop &) {
    return std::move(state);
  }
  for (auto [index, memory] : llvm::enumerate(state.memories)) {
    // The sizes of a result are known only now.
    if (memory.buffer->kind == Buffer::Result)
      for (auto [size, term] : llvm::zip(memory.sizes, memory.buffer->sizes))
        size = int64_t(evaluator.evaluate(term).number);
    if (memory.buffer->kind == Buffer::Heap && !memory.end &&
        !returned.contains(index) && !state.leaked)
      state.leaked = memory.buffer->op;
  }
  return std::move(state);
}

//===----------------------------------------------------------------------===//
// Ending a run
//===----------------------------------------------------------------------===//

void Interpreter::getStuck(const Statement &statement) {
  state.stuckAt = &statement;
  throw Stop();
}

void Interpreter::fail(const Statement &statement, Discrepancy fault) {
  if (statement.isOptional)
    getStuck(statement);
  fault.newOp = statement.op;
  state.fault = std::move(fault);
  throw Stop();
}

void Interpreter::fail(const Statement &statement, Hazard hazard,
                       const Statement *cause, size_t memory) {
  Discrepancy fault;
  fault.kind = Discrepancy::Lifetime;
  fault.hazard = hazard;
  fault.cause = cause ? cause->op : nullptr;
  fault.cell = nameCell(*state.memories[memory].buffer, {});
  fail(statement, fault);
}

int64_t Interpreter::decide(const Statement &statement, const Datum &datum) {
  // Far positions are left alone: hash tables reserve the extreme keys.
  constexpr Integer limit = Integer(1) << 62;
  if (datum.isNumber() && !datum.isUndefined && datum.number < limit &&
      datum.number > -limit)
    return int64_t(datum.number);
  state.undecided = datum.symbol;
  getStuck(statement);
}

//===----------------------------------------------------------------------===//
// Control
//===----------------------------------------------------------------------===//

void Interpreter::executeBody(const Statement &statement) {
  for (const Statement &child : statement.body)
    execute(child);
}

void Interpreter::executeLoop(const Statement &loop) {
  Datum first = evaluator.evaluate(loop.getFirst());
  Datum limit = evaluator.evaluate(loop.getLimit());
  int64_t scale = decide(loop, loop.getScale());
  auto isBelowLimit = [&](const Datum &counter) {
    if (!counter.symbol && !limit.symbol)
      return Integer(scale) * decide(loop, counter) < decide(loop, limit);
    Expressions &terms = universe.terms;
    Datum test = Datum::of(terms.less(
        terms.multiply(terms.constant(scale), evaluator.toTerm(counter)),
        evaluator.toTerm(limit)));
    test.isUndefined = counter.isUndefined || limit.isUndefined;
    test.isUnknown = counter.isUnknown || limit.isUnknown;
    return decide(loop, test) != 0;
  };
  if (!isBelowLimit(first))
    return;
  if (loop.isParallel)
    parallelLoops.push_back({++state.steps, 0});
  for (Datum counter = {decide(loop, first)}; isBelowLimit(counter);
       ++counter.number) {
    universe.budget.spend();
    if (++state.steps > stepLimit)
      getStuck(loop);
    if (loop.isParallel)
      parallelLoops.back().iterationStart = state.steps;
    evaluator.assign(loop.getCounter(), counter);
    executeBody(loop);
  }
  if (loop.isParallel)
    parallelLoops.pop_back();
}

void Interpreter::executeOpenLoop(const Statement &loop) {
  auto test = llvm::find_if(loop.body, std::mem_fn(&Statement::isLoopTest));
  for (int64_t trip = 0; trip < maxOpenTrips && state.steps <= stepLimit;
       ++trip) {
    evaluator.assign(loop.getCounter(), {trip});
    for (const Statement &child : llvm::make_range(loop.body.begin(), test))
      execute(child);
    ++state.steps;
    universe.budget.spend(stepsPerStatement);
    if (decide(*test, test->operands[0]) == 0)
      return;
    if (auto guard = std::next(test); guard != loop.body.end())
      executeBody(*guard);
  }
  getStuck(loop);
}

/// Whether `free` gives the buffer to another allocator than made it.
static bool isMismatched(const Buffer &buffer, Operation *free) {
  if (buffer.kind != Buffer::Heap ||
      buffer.op->getDialect() == free->getDialect())
    return false;
  OpModel maker = describe(buffer.op), taker = describe(free);
  auto *made = std::get_if<ops::Effects>(&maker);
  auto *taken = std::get_if<ops::Effects>(&taker);
  return made && !made->allocations.empty() &&
         made->allocations[0].allocator != (taken && !taken->frees.empty()
                                                ? taken->frees[0].allocator
                                                : StringRef(defaultAllocator));
}

void Interpreter::execute(const Statement &statement) {
  ++state.steps;
  universe.budget.spend(stepsPerStatement);
  if (statement.isPromise() && !isSymbolic) {
    Datum isKept = evaluator.evaluate(statement.operands[0]);
    state.mayBreakPromise |= !isKept.isNumber() || isKept.number == 0;
  }
  if (statement.isPromise() || (statement.isOptional && !isSymbolic))
    return;
  switch (statement.kind) {
  case Statement::Loop:
    return statement.isOpenLoop() ? executeOpenLoop(statement)
                                  : executeLoop(statement);
  case Statement::Guard:
    if (decide(statement, statement.operands[0]) != 0)
      executeBody(statement);
    return;
  case Statement::Require:
    if (decide(statement, statement.operands[0]) == 0) {
      Discrepancy fault;
      fault.kind = Discrepancy::Requirement;
      fail(statement, fault);
    }
    return;
  case Statement::Load:
  case Statement::Store:
    return executeAccess(statement);
  case Statement::Allocate:
    return allocate(*universe.findBuffer(statement.results[0]));
  case Statement::Free: {
    size_t index = decide(statement, statement.operands[0]);
    const Memory &memory = state.memories[index];
    if (memory.buffer->kind == Buffer::Stack ||
        memory.buffer->kind == Buffer::Global)
      fail(statement, Hazard::InvalidFree, nullptr, index);
    if (memory.end)
      fail(statement, Hazard::DoubleFree, memory.end, index);
    if (isMismatched(*memory.buffer, statement.op))
      fail(statement, Hazard::MismatchedFree, nullptr, index);
    return release(statement, index);
  }
  case Statement::EnterScope:
    scopes.emplace_back();
    return;
  case Statement::LeaveScope:
    for (size_t index : scopes.pop_back_val())
      release(statement, index);
    return;
  case Statement::Call:
  case Statement::Exchange:
    return executeCall(statement);
  case Statement::Start:
    return executeStart(statement);
  case Statement::Wait:
    return executeWait(statement);
  case Statement::Return:
    returned[decide(statement, statement.operands[0])] = &statement;
    return;
  case Statement::Opaque:
    getStuck(statement);
  }
}

Datum Interpreter::makeSymbol(Interval range, Integer first, Integer second) {
  Expressions &terms = universe.terms;
  return Datum::of(terms.call(universe.getFunction("input", range),
                              {terms.constant(first), terms.constant(second)}));
}

void Interpreter::executeCall(const Statement &call) {
  size_t number = state.events.size();
  Event &event = state.events.emplace_back(Event{&call, {}});
  for (Term operand : call.operands)
    event.operands.push_back(evaluator.evaluate(operand));
  // Calls from parallel iterations have no order that a proof could rely on.
  if (isSymbolic && !parallelLoops.empty())
    getStuck(call);
  state.hasUnorderedCalls |=
      isConcurrent(std::exchange(lastCallTime, state.steps));

  bool givesScalars = call.results.size() == call.op->getNumResults();
  for (auto [index, result] : llvm::enumerate(call.results)) {
    if (isSymbolic) {
      evaluator.assign(
          result, makeSymbol(result->range, -1 - Integer(number), 1 + index));
    } else if (call.kind == Statement::Exchange) {
      evaluator.assign(result, event.operands[0]);
    } else {
      Type type = givesScalars ? call.op->getResult(index).getType() : Type();
      Integer answer = input.seed ? input.getArbitrary(number, index, type) : 0;
      if (!type || !result->range.contains(answer))
        answer = 0;
      evaluator.assign(result, {answer});
      if (type && getNumberWidth(type) != 0)
        state.answers[cast<SymbolRefAttr>(call.signature).getLeafReference()]
            .push_back(toAttribute(answer, type));
    }
  }
}
