//===- Executor.cpp - Blocks, edges, loops and calls ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/engine/Executor.h"

#include "checker/lifetime/engine/LoopSolver.h"
#include "checker/lifetime/engine/Summaries.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace bufx;
using namespace bufx::engine;
using namespace bufx::graph;
using llvm::ArrayRef;

static constexpr unsigned maxCallDepth = 100'000;
/// A search steps over a call that would run more instructions than this.
static constexpr uint64_t maxExpandedCall = 100'000;

Executor::Executor(Session &session, Summaries &summaries,
                   const Strategy &strategy)
    : session(session), formulas(session.formulas), summaries(summaries),
      strategy(strategy), store(session, *this),
      constraints(formulas, strategy.relatesIntegers) {}

Executor::~Executor() = default;

void Executor::run(FunctionId harness) {
  callInPlace(session.program.functions[harness], {}, Bdd::constant(true),
              Names::root);
}

Name Executor::makeName(uint32_t tag, uint32_t index) {
  Name site =
      session.names.getChild(frame->context, frame->block, frame->position);
  return tag == 0 ? site : session.names.getChild(site, tag, index);
}

Number Executor::readNumber(Register reg) {
  const Number &number = store.get(getSlot(reg)).number;
  return number ? number : session.makeNumber(makeName(TagNumber, reg));
}

void Executor::define(Register reg, const Content &content, Bdd guard) {
  // Paths that left the loop in an earlier iteration keep their value.
  if (frame->function->registers[reg].escapesLoop && read(reg).kind)
    store.set(getSlot(reg),
              store.merge(guard, content, read(reg), makeName(TagResult, reg)));
  else
    store.set(getSlot(reg), content);
}

/// The results come with a reference each, which the caller must release.
Executor::Contents Executor::callInPlace(const Function &function,
                                         ArrayRef<Content> arguments, Bdd guard,
                                         Name context) {
  Frame callee;
  callee.function = &function;
  callee.caller = frame;
  callee.context = context;
  callee.op = function.op;
  callee.entryGuard = guard;
  if (frame) {
    callee.callerTask = frame->task;
    callee.callerIteration = frame->iteration;
    callee.depth = frame->depth + 1;
    callee.forks =
        frame->forks + (function.isRecursive && guard != frame->entryGuard);
    callee.isEntry = frame->isHarness();
  }
  if (callee.depth > maxCallDepth)
    throw BudgetExceeded{/*timedOut=*/false};
  size_t numSlots = function.registers.size() + function.blocks.size();
  auto spare = spareFrames.find(&function);
  callee.base = spare == spareFrames.end() || spare->second.empty()
                    ? store.addSlots(numSlots, {0, 0, /*isRegister=*/true, {}})
                    : spare->second.pop_back_val();

  llvm::SaveAndRestore current(frame, &callee);
  size_t firstLoss = losses.size();
  jump(0, guard, arguments);
  runBlocks(0, function.exit);
  Contents results;
  for (Register reg : function.blocks[function.exit].parameters)
    store.retain(results.emplace_back(read(reg)));
  session.budget.spend(numSlots / 8);
  for (Register reg = 1; reg < function.registers.size(); ++reg)
    store.set(getSlot(reg), {});
  settleLosses(firstLoss, Bdd::constant(true));
  spareFrames[&function].push_back(callee.base);
  return results;
}

void Executor::runCall(const Instruction &call) {
  const Function &callee = session.program.functions[call.index];
  Contents arguments = readAll(call.operands);
  std::optional<Contents> results;
  bool isTooDeep = callee.isRecursive && frame->guard != frame->entryGuard &&
                   frame->forks > strategy.maxForks;
  if (frame->isHarness()) {
    // Only a function that is run in place has its results checked.
  } else if (!isExact() || (isTooDeep && strategy.mode == Strategy::Replay)) {
    numVisibleEvents += callee.isRecursive || callee.readsInputs;
    if (!callee.isInlined)
      results = summaries.apply(*this, call, arguments, /*onlyIfQuiet=*/false);
  } else if (isTooDeep) {
    cutPaths = true;
    return assume(~frame->guard);
  } else if (!callee.isInlined && !callee.isRecursive && !callee.readsInputs &&
             callee.expandedSize > maxExpandedCall) {
    results = summaries.apply(*this, call, arguments, /*onlyIfQuiet=*/true);
  }
  if (!results)
    results = callInPlace(callee, arguments, frame->guard, makeName());
  for (auto [reg, result] : llvm::zip_equal(call.results, *results)) {
    define(reg, result, frame->guard);
    store.release(result);
  }
}

void Executor::runInstruction(const Instruction &instruction) {
  ArrayRef<Register> operands = instruction.operands;
  Bdd guard = frame->guard;
  switch (instruction.opcode) {
  case Opcode::Constant:
    return define(
        instruction,
        makeConstant(session.program.constants[instruction.index],
                     frame->function->getKind(instruction.results[0])));
  case Opcode::Compute:
    return compute(instruction);
  case Opcode::Evaluate:
    return evaluate(instruction);
  case Opcode::Opaque:
    return define(instruction,
                  makeOpaque(frame->function->getKind(instruction.results[0])));
  case Opcode::Choose:
    return define(instruction,
                  Content::of(session.makeNumber(makeName(), Role::Input)));
  case Opcode::Input:
    return readInput(instruction);
  case Opcode::CallExternal:
    return callExternal(instruction);
  case Opcode::Address:
    return define(instruction, {Kind::Number,
                                Hold::Address,
                                readHandle(operands[0]),
                                {},
                                readNumber(operands[1])});
  case Opcode::Assume:
    return abortWhere(guard & ~readFlag(operands[0]));
  case Opcode::Prefer:
    if (instruction.detail != 0 && strategy.mode == Strategy::Replay &&
        (guard & ~readFlag(operands[0])).isTrue())
      assume({});
    return prefer(readFlag(operands[0]).simplifyUnder(guard));
  case Opcode::Allocate:
    return allocate(instruction);
  case Opcode::Global:
    if (Provenance &made =
            store.getProvenance(globals.lookup(instruction.index).handle);
        !made.origin)
      made.origin = instruction.subject;
    return define(instruction, globals.lookup(instruction.index));
  case Opcode::DefineGlobal:
    return defineGlobal(instruction);
  case Opcode::MayOverlap:
    return overlap(operands);
  case Opcode::Free:
    report(Hazard::FreesView, guard & readFlag(operands[1]),
           readHandle(operands[0]), instruction.subject);
    return free(readHandle(operands[0]), guard, instruction.index,
                instruction.subject);
  case Opcode::FreeUnlessRetained:
    return freeUnlessRetained(instruction);
  case Opcode::Use:
    return use(instruction);
  case Opcode::Return:
    return checkReturn(instruction);
  case Opcode::Keep:
    roots.push_back(readHandle(operands[0]));
    return store.retain(read(operands[0]));
  case Opcode::Escape:
    report(Hazard(instruction.detail), guard, readHandle(operands[0]),
           instruction.subject);
    return escape(readHandle(operands[0]), guard);
  case Opcode::EscapePointer:
    if (instruction.index == 0 || frame->isEntry)
      escapePointer(readHandle(operands[0]), Hazard(instruction.detail));
    return;
  case Opcode::MakePointer:
    return checkPointer(read(operands[0]));
  case Opcode::Load:
  case Opcode::Store:
  case Opcode::Fill:
  case Opcode::Copy:
  case Opcode::Clobber:
    return accessCells(instruction);
  case Opcode::ClobberGlobals:
    return clobberExposedGlobals();
  case Opcode::EnterScope:
    return enterScope(instruction);
  case Opcode::ExitScope:
    return exitScope(read(operands[0]));
  case Opcode::BeginTask:
    return beginTask(instruction);
  case Opcode::Await:
    return await(readHandle(operands[0]),
                 operands[1] ? guard & readFlag(operands[1]) : guard);
  case Opcode::AddToGroup:
    // A task may get to it only after the group was waited for.
    if (frame->task)
      guard &= makeDoubt();
    for (const Store::Entry &group :
         store.getAliases(readHandle(operands[0]), guard))
      orderAfter(group.argument, readHandle(operands[1]), group.condition);
    return;
  case Opcode::StartTransfer:
    if (session.enabled.contains(Hazard::InFlight))
      startTransfer(instruction);
    return;
  case Opcode::WaitTransfer:
    return waitTransfer(instruction);
  case Opcode::Call:
    return runCall(instruction);
  case Opcode::EndTask:
  case Opcode::Untrack:
    return;
  }
}

void Executor::drop(const Block &block, ArrayRef<Drop> drops) {
  for (auto [position, reg] : drops) {
    if (position != 0)
      frame->op = position <= block.instructions.size()
                      ? block.instructions[position - 1].op
                      : block.op;
    store.set(getSlot(reg), {});
  }
}

void Executor::jump(BlockId target, Bdd taken, ArrayRef<Content> arguments) {
  Bdd earlier = store.get(getGuardSlot(target)).flag;
  Bdd reached = earlier | taken;
  store.set(getGuardSlot(target), Content::of(reached));
  const Function &function = *frame->function;
  for (auto [reg, argument] :
       llvm::zip_equal(function.blocks[target].parameters, arguments)) {
    if (earlier.isFalse()) {
      define(reg, argument, taken);
      continue;
    }
    Bdd choice = function.registers[reg].escapesLoop
                     ? taken
                     : taken.simplifyUnder(reached);
    Name name =
        function.getKind(reg) == Kind::Flag ? 0 : makeName(TagResult, reg);
    store.set(getSlot(reg), store.merge(choice, argument, read(reg), name));
  }
}

void Executor::runEdges(const Block &block, ArrayRef<Drop> drops) {
  // Arguments are read first: a latch's may be the parameters that it sets.
  Contents arguments;
  llvm::SmallVector<Bdd, 2> conditions;
  Bdd rest = frame->guard;
  for (auto [index, edge] : llvm::enumerate(block.edges)) {
    Bdd taken = conditions.emplace_back(
        edge.condition ? rest & readFlag(edge.condition) : rest);
    if (taken.isFalse())
      continue;
    if (edge.condition)
      rest &= ~readFlag(edge.condition);
    for (Register reg : edge.arguments) {
      Content &argument = arguments.emplace_back(read(reg));
      // What has left a loop must not seem to hold buffers in the rest of it.
      if (edge.leavesLoop && argument.handle && !taken.isTrue())
        argument = store.copyWhere(taken, argument,
                                   makeName(TagHandle, arguments.size()));
      store.retain(argument);
    }
    if (strategy.mode == Strategy::Replay && block.edges.size() > 1 &&
        block.op && taken == frame->guard && numSolving == 0)
      trace.addBranch(block, index,
                      loops.empty() ? 0 : loops.back().iteration->value);
  }
  drop(block, drops);

  ArrayRef<Content> next = arguments;
  for (auto [edge, taken] : llvm::zip_equal(block.edges, conditions)) {
    if (taken.isFalse())
      continue;
    jump(edge.target, taken, next.take_front(edge.arguments.size()));
    next = next.drop_front(edge.arguments.size());
  }
  for (const Content &argument : arguments)
    store.release(argument);
}

void Executor::runBlock(BlockId id) {
  const Block &block = frame->function->blocks[id];
  session.budget.spend();
  Bdd guard = store.get(getGuardSlot(id)).flag;
  store.set(getGuardSlot(id), {});
  frame->block = id;
  frame->position = 0;
  if (guard.isFalse() || constraints.isContradictory()) {
    llvm::SaveAndRestore skipping(isSkipping, true);
    return drop(block, block.drops);
  }

  frame->guard = guard;
  frame->task = block.task ? readHandle(block.task) : frame->callerTask;
  frame->iteration =
      block.iteration ? readHandle(block.iteration) : frame->callerIteration;
  ArrayRef<Drop> drops = block.drops;
  auto dropDead = [&] {
    if (drops.empty() || drops.front().position != frame->position)
      return;
    ArrayRef<Drop> dead =
        drops.take_while([&](Drop d) { return d.position == frame->position; });
    drop(block, dead);
    drops = drops.drop_front(dead.size());
  };
  dropDead();
  for (const Instruction &instruction : block.instructions) {
    session.budget.spend(2);
    if (instruction.op != frame->op)
      endFaultyPaths();
    frame->op = instruction.op;
    ++frame->position;
    numDoubts = 0;
    runInstruction(instruction);
    dropDead();
    if (constraints.isContradictory()) {
      faulted = {};
      return drop(block, drops);
    }
  }
  endFaultyPaths();
  ++frame->position;
  frame->op = block.op ? block.op : frame->op;
  if (block.edges.empty() && id != frame->function->exit) {
    noteStop(guard);
    abortWhere(guard);
  }
  runEdges(block, drops);
}

void Executor::runBlocks(BlockId first, BlockId last) {
  const Function &function = *frame->function;
  for (BlockId id = first; id <= last; ++id) {
    if (stopIfOver())
      return;
    uint32_t loop = function.blocks[id].loop;
    if (loop == noIndex || id == first) {
      runBlock(id);
      continue;
    }
    runLoop(function.loops[loop]);
    id = function.loops[loop].latch;
  }
}
