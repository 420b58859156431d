//===- Executor.cpp - Blocks, edges and calls -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/engine/Executor.h"

#include "checker/lifetime/engine/Inputs.h"
#include "checker/lifetime/engine/Returns.h"
#include "checker/lifetime/engine/Scalars.h"
#include "checker/lifetime/engine/Summaries.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace bufx;
using namespace bufx::engine;
using namespace bufx::graph;
using llvm::ArrayRef;

static constexpr unsigned maxCallDepth = 100'000;
/// A search steps over a call that would run more instructions than this.
static constexpr uint64_t maxExpandedCall = 100'000;

void Executor::runHarness(FunctionId harness) {
  callInPlace(run.session.program.functions[harness], {}, Bdd::constant(true),
              Names::root);
}

Contents Executor::callInPlace(const Function &function,
                               ArrayRef<Content> arguments, Bdd guard,
                               Name context) {
  Frame callee;
  callee.function = &function;
  callee.caller = run.frame;
  callee.context = context;
  callee.op = function.op;
  callee.entryGuard = guard;
  if (const Frame *caller = run.frame) {
    callee.callerTask = caller->task;
    callee.callerIteration = caller->iteration;
    callee.depth = caller->depth + 1;
    callee.forks =
        caller->forks + (function.isRecursive && guard != caller->entryGuard);
    callee.isEntry = caller->isHarness();
  }
  if (callee.depth > maxCallDepth)
    throw BudgetExceeded{/*timedOut=*/false};
  size_t numSlots = function.registers.size() + function.blocks.size();
  auto spare = spareFrames.find(&function);
  callee.base = spare == spareFrames.end() || spare->second.empty()
                    ? store.addSlots(numSlots, {0, 0, /*isRegister=*/true, {}})
                    : spare->second.pop_back_val();

  llvm::SaveAndRestore current(run.frame, &callee);
  size_t firstLoss = reporter.getNumLosses();
  run.jump(0, guard, arguments);
  runBlocks(0, function.exit);
  Contents results;
  for (Register reg : function.blocks[function.exit].parameters)
    store.retain(results.emplace_back(run.read(reg)));
  run.session.budget.spend(numSlots / 8);
  for (Register reg = 1; reg < function.registers.size(); ++reg)
    store.set(run.getSlot(reg), {});
  reporter.settleLosses(firstLoss, Bdd::constant(true));
  spareFrames[&function].push_back(callee.base);
  return results;
}

void Executor::runCall(const Instruction &call) {
  const Function &callee = run.session.program.functions[call.index];
  Contents arguments = run.readAll(call.operands);
  std::optional<Contents> results;
  bool isTooDeep = callee.isRecursive &&
                   run.getGuard() != run.frame->entryGuard &&
                   run.frame->forks > run.strategy.maxForks;
  if (callee.isRecursive && run.frame->function->isRecursive &&
      run.strategy.mode == Strategy::Prove)
    reporter.suspectLosses(run.getGuard());
  if (run.frame->isHarness()) {
    // Only a function that is run in place has its results checked.
  } else if (!run.isExact() ||
             (isTooDeep && run.strategy.mode == Strategy::Replay)) {
    run.numVisibleEvents += callee.isRecursive || callee.readsInputs;
    if (!callee.isInlined)
      results = summaries.apply(*this, call, arguments, /*onlyIfQuiet=*/false);
  } else if (isTooDeep) {
    run.cutPaths = true;
    return run.assume(~run.getGuard());
  } else if (!callee.isInlined && !callee.isRecursive && !callee.readsInputs &&
             callee.expandedSize > maxExpandedCall) {
    results = summaries.apply(*this, call, arguments, /*onlyIfQuiet=*/true);
  }
  if (!results)
    results = callInPlace(callee, arguments, run.getGuard(), run.makeName());
  for (auto [reg, result] : llvm::zip_equal(call.results, *results)) {
    run.define(reg, result, run.getGuard());
    store.release(result);
  }
}

void Executor::runInstruction(const Instruction &instruction) {
  ArrayRef<Register> operands = instruction.operands;
  Bdd guard = run.getGuard();
  switch (instruction.opcode) {
  case Opcode::Constant:
    return run.define(
        instruction,
        run.makeConstant(run.session.program.constants[instruction.index],
                         run.getKind(instruction.results[0])));
  case Opcode::Compute:
    return compute(run, instruction);
  case Opcode::Evaluate:
    return evaluate(run, instruction);
  case Opcode::Opaque:
    return run.define(instruction,
                      run.makeOpaque(run.getKind(instruction.results[0])));
  case Opcode::Choose:
    return run.define(instruction, Content::of(run.session.makeNumber(
                                       run.makeName(), Role::Input)));
  case Opcode::Input:
    return readInput(run, instruction);
  case Opcode::CallExternal:
    return callExternal(run, instruction);
  case Opcode::Address:
    return run.define(instruction, {Kind::Number,
                                    Hold::Address,
                                    run.readHandle(operands[0]),
                                    {},
                                    run.readNumber(operands[1])});
  case Opcode::Assume:
    return reporter.abortWhere(guard & ~run.readFlag(operands[0]));
  case Opcode::Prefer:
    if (instruction.isRequired && run.strategy.mode == Strategy::Replay &&
        (guard & ~run.readFlag(operands[0])).isTrue())
      run.assume({});
    return reporter.prefer(run.readFlag(operands[0]).simplifyUnder(guard));
  case Opcode::Allocate:
    return buffers.allocate(instruction);
  case Opcode::Global:
    return buffers.readGlobal(instruction);
  case Opcode::DefineGlobal:
    return cells.defineGlobal(instruction);
  case Opcode::MayOverlap:
    return buffers.overlap(operands);
  case Opcode::Free:
    reporter.report(Hazard::FreesView, guard & run.readFlag(operands[1]),
                    run.readHandle(operands[0]), instruction.subject);
    return buffers.free(run.readHandle(operands[0]), guard, instruction.index,
                        instruction.subject);
  case Opcode::FreeUnlessRetained:
    return buffers.freeUnlessRetained(instruction);
  case Opcode::Use:
    return buffers.use(instruction);
  case Opcode::Return:
    return checkReturn(run, reporter, tasks, transfers, instruction);
  case Opcode::Keep:
    run.roots.push_back(run.readHandle(operands[0]));
    return store.retain(run.read(operands[0]));
  case Opcode::Escape:
    reporter.report(instruction.obstacle, guard, run.readHandle(operands[0]),
                    instruction.subject);
    transfers.doubtWait(run.readHandle(operands[0]), guard);
    return cells.escape(run.readHandle(operands[0]), guard);
  case Opcode::EscapePointer:
    if (!instruction.onlyFromEntry || run.frame->isEntry)
      buffers.escapePointer(run.readHandle(operands[0]), instruction.obstacle);
    return;
  case Opcode::MakePointer:
    return buffers.checkPointer(run.read(operands[0]));
  case Opcode::Load:
  case Opcode::Store:
  case Opcode::Fill:
  case Opcode::Copy:
  case Opcode::Clobber:
    return cells.access(instruction);
  case Opcode::ClobberGlobals:
    return cells.clobberExposedGlobals(instruction.isByUnknownCode);
  case Opcode::EnterScope:
    return buffers.enterScope(instruction);
  case Opcode::ExitScope:
    return buffers.exitScope(run.read(operands[0]));
  case Opcode::BeginTask:
    return tasks.begin(instruction);
  case Opcode::Await:
    return tasks.await(run.readHandle(operands[0]),
                       operands[1] ? guard & run.readFlag(operands[1]) : guard);
  case Opcode::AddToGroup:
    return tasks.addToGroup(run.readHandle(operands[0]),
                            run.readHandle(operands[1]),
                            run.readFlag(operands[2]));
  case Opcode::StartTransfer:
    if (run.session.enabled.contains(Hazard::InFlight))
      transfers.start(instruction);
    return;
  case Opcode::WaitTransfer:
    return transfers.wait(instruction);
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
      run.frame->op = position <= block.instructions.size()
                          ? block.instructions[position - 1].op
                          : block.op;
    store.set(run.getSlot(reg), {});
  }
}

void Executor::runEdges(const Block &block, ArrayRef<Drop> drops) {
  // Arguments are read first: a latch's may be the parameters that it sets.
  Contents arguments;
  llvm::SmallVector<Bdd, 2> conditions;
  Bdd rest = run.getGuard();
  for (auto [index, edge] : llvm::enumerate(block.edges)) {
    Bdd taken = conditions.emplace_back(
        edge.condition ? rest & run.readFlag(edge.condition) : rest);
    if (taken.isFalse())
      continue;
    if (edge.condition)
      rest &= ~run.readFlag(edge.condition);
    for (Register reg : edge.arguments) {
      Content &argument = arguments.emplace_back(run.read(reg));
      // What has left a loop must not seem to hold buffers in the rest of it.
      if (edge.leavesLoop && argument.handle && !taken.isTrue())
        argument = store.copyWhere(taken, argument,
                                   run.makeName(TagHandle, arguments.size()));
      store.retain(argument);
    }
    if (run.strategy.mode == Strategy::Replay && block.edges.size() > 1 &&
        block.op && taken == run.getGuard() && run.numSolving == 0)
      run.trace.addBranch(
          block, index,
          run.loops.empty() ? 0 : run.loops.back().iteration->value);
  }
  drop(block, drops);

  ArrayRef<Content> next = arguments;
  for (auto [edge, taken] : llvm::zip_equal(block.edges, conditions)) {
    if (taken.isFalse())
      continue;
    run.jump(edge.target, taken, next.take_front(edge.arguments.size()));
    next = next.drop_front(edge.arguments.size());
  }
  for (const Content &argument : arguments)
    store.release(argument);
}

void Executor::runBlock(BlockId id) {
  Frame &frame = *run.frame;
  const Block &block = frame.function->blocks[id];
  run.session.budget.spend();
  Bdd guard = run.getArrivals(id);
  store.set(run.getGuardSlot(id), {});
  frame.block = id;
  frame.position = 0;
  if (guard.isFalse() || run.constraints.isContradictory()) {
    llvm::SaveAndRestore skipping(reporter.isSkipping, true);
    return drop(block, block.drops);
  }

  frame.guard = guard;
  frame.task = block.task ? run.readHandle(block.task) : frame.callerTask;
  frame.iteration =
      block.iteration ? run.readHandle(block.iteration) : frame.callerIteration;
  ArrayRef<Drop> drops = block.drops;
  auto dropDead = [&] {
    if (drops.empty() || drops.front().position != frame.position)
      return;
    ArrayRef<Drop> dead =
        drops.take_while([&](Drop d) { return d.position == frame.position; });
    drop(block, dead);
    drops = drops.drop_front(dead.size());
  };
  dropDead();
  for (const Instruction &instruction : block.instructions) {
    run.session.budget.spend(2);
    if (instruction.op != frame.op)
      reporter.endFaultyPaths();
    frame.op = instruction.op;
    ++frame.position;
    run.numDoubts = 0;
    runInstruction(instruction);
    dropDead();
    if (run.constraints.isContradictory()) {
      reporter.endFaultyPaths();
      return drop(block, drops);
    }
  }
  reporter.endFaultyPaths();
  ++frame.position;
  frame.op = block.op ? block.op : frame.op;
  if (block.edges.empty() && id != frame.function->exit) {
    reporter.noteStop(guard);
    reporter.abortWhere(guard);
  }
  runEdges(block, drops);
}

void Executor::runBlocks(BlockId first, BlockId last) {
  const Function &function = *run.frame->function;
  for (BlockId id = first; id <= last; ++id) {
    if (reporter.stopIfOver())
      return;
    uint32_t loop = function.blocks[id].loop;
    if (loop == noIndex || id == first) {
      runBlock(id);
      continue;
    }
    loops.runLoop(function.loops[loop]);
    id = function.loops[loop].latch;
  }
}
