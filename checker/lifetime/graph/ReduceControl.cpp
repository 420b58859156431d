//===- ReduceControl.cpp - Regions and terminators as edges ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/graph/Reducer.h"

#include "checker/model/Offloading.h"

#include "mlir/IR/RegionGraphTraits.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace bufx;
using namespace bufx::graph;
using llvm::ArrayRef;
using mlir::Operation;
using mlir::Region;
using mlir::Type;
using mlir::TypeRange;
using mlir::Value;
using mlir::WalkResult;

static bool isTracked(Type type) { return isBuffer(type) || isToken(type); }

static bool mentionsBuffers(Operation *op) {
  return llvm::any_of(op->getOperandTypes(), isTracked) ||
         llvm::any_of(op->getResultTypes(), isTracked);
}

/// Whether any op inside `op` satisfies `predicate`.
static bool containsOp(Operation *op,
                       llvm::function_ref<bool(Operation *)> predicate) {
  return llvm::any_of(op->getRegions(), [&](Region &region) {
    return region
        .walk<mlir::WalkOrder::PreOrder>([&](Operation *nested) {
          if (nested->getNumRegions() != 0 &&
              llvm::isa<mlir::FunctionOpInterface>(nested))
            return WalkResult::skip();
          return predicate(nested) ? WalkResult::interrupt()
                                   : WalkResult::advance();
        })
        .wasInterrupted();
  });
}

/// Whether running the op's regions could matter. Most linalg bodies do not.
bool Reducer::hasEvents(Operation *op) const {
  auto readsBuffer = [&](Type type) { return isTensorView(type); };
  return mayNotEnd(op) || containsOp(op, [&](Operation *nested) {
           return mentionsBuffers(nested) || mayNotEnd(nested) ||
                  llvm::any_of(nested->getOperandTypes(), readsBuffer) ||
                  (nested->getNumRegions() == 0 &&
                   !mlir::isMemoryEffectFree(nested));
         });
}

BlockId Reducer::getBlock(mlir::Block *block) {
  auto [entry, isNew] = blocks.try_emplace(block);
  if (isNew)
    entry->second = b.addBlock(block->getArgumentTypes());
  return entry->second;
}

void Reducer::enterBlock(mlir::Block &block) {
  BlockId id = getBlock(&block);
  b.moveTo(id);
  b.bindAll(block.getArguments(), b.getParameters(id));
}

Register Reducer::enterScope(bool isIteration) {
  Instruction &scope = b.emitValue(Opcode::EnterScope, Kind::Token);
  scope.isIteration = isIteration;
  return scope.results[0];
}

void Reducer::noteSkipped(mlir::Block &block) {
  block.walk([&](Operation *op) {
    auto call = llvm::dyn_cast<mlir::CallOpInterface>(op);
    auto symbol =
        call ? llvm::dyn_cast<mlir::SymbolRefAttr>(call.getCallableForCallee())
             : nullptr;
    if (!symbol)
      symbols.noteReferences(op);
    else if (std::optional<FunctionId> callee =
                 symbols.findFunction(op, symbol))
      symbols.noteHiddenCall(*callee);
  });
}

void Reducer::follow(const ControlEdges &edges, BlockId exit) {
  // Operands may emit instructions, so the edges are added afterwards.
  llvm::SmallVector<Parts, 2> arguments;
  llvm::SmallVector<Scalar, 2> conditions;
  Operation *owner =
      symbols.getTraits(b.op).isTerminator ? b.op->getParentOp() : b.op;
  for (const ControlEdge &edge : edges) {
    mlir::ValueRange receivers =
        edge.target ? mlir::ValueRange(edge.target->getArguments())
                    : mlir::ValueRange(owner->getResults());
    Parts &parts = arguments.emplace_back();
    size_t next = 0;
    for (Value receiver : receivers) {
      Value operand;
      if (next < edge.inputs.size() && next < edge.operands.size() &&
          edge.inputs[next] == receiver)
        operand = edge.operands[next++];
      else if (edge.inputs.empty() && next < edge.operands.size())
        operand = edge.operands[next++];
      if (operand && operand.getType() == receiver.getType()) {
        llvm::append_range(parts, b.getParts(operand));
        continue;
      }
      if (operand)
        escapeAll(operand);
      parts.append(
          b.makeUnknownParts(receiver.getType(), receiver, Storage::Unknown));
    }
    if (&edge == &edges.back())
      conditions.push_back(Scalar::None);
    else
      conditions.push_back(edge.condition != Scalar::None
                               ? edge.condition
                               : toScalar(b.emitOpaque(Kind::Flag)));
  }
  for (Value operand : b.op->getOperands())
    if ((isBuffer(operand.getType()) || !b.op->isRegistered()) &&
        llvm::none_of(edges, [&](const ControlEdge &edge) {
          return llvm::is_contained(edge.operands, operand);
        }))
      escapeAll(operand);
  for (auto [edge, parts, condition] : llvm::zip(edges, arguments, conditions))
    b.addEdge(edge.target ? getBlock(edge.target) : exit, parts, condition,
              edge.target);
}

void Reducer::yieldTo(BlockId target, TypeRange types, Operation *terminator) {
  if (terminator && terminator->getOperandTypes() == types)
    return b.addEdge(target, b.getParts(terminator->getOperands()));
  for (Value lost : terminator ? mlir::ValueRange(terminator->getOperands())
                               : mlir::ValueRange()) {
    escapeBuffers(lost);
    if (mayLeadToBuffer(lost.getType()) &&
        terminator->getParentOp()->getNumResults() != 0)
      escapePointer(lost, Hazard::UnknownOp);
  }
  Parts parts;
  for (Type type : types)
    parts.append(b.makeUnknownParts(type, {}, Storage::Unknown));
  b.addEdge(target, parts);
}

void Reducer::reduceBlock(mlir::Block &block, RegionExit exit) {
  for (mlir::BlockArgument argument : block.getArguments()) {
    if (b.isBound(argument))
      continue;
    auto type = llvm::dyn_cast<mlir::BaseMemRefType>(argument.getType());
    if (!type || !isScratchArgument(argument)) {
      b.bindUnknown(argument, Storage::Unknown);
      continue;
    }
    allocate(argument, Storage::Stack,
             buildLayout(type, b, [&] { return b.unknownNumber(); }));
    shareWithTeam(argument);
  }

  Operation *last = block.empty() ? nullptr : &block.back();
  bool isTerminated = last && symbols.getTraits(last).isTerminator;
  for (Operation &op : block)
    if (&op != last || !isTerminated)
      reduceOp(&op);
  llvm::SaveAndRestore currentOp(b.op, last ? last : b.op);
  if (isTerminated) {
    if (last->hasSuccessors() && llvm::isa<mlir::CallOpInterface>(last))
      reduceModel(last);
    bindRemainingResults();
    if (last->getNumRegions() != 0 && hasEvents(last))
      reduce(regions::Repeated{/*atLeastOnce=*/true});
  }
  if (last && last->hasSuccessors())
    follow(getBlockEdges(last, b), noIndex);
  else if (isTerminated && symbols.getTraits(last).isUnreachable)
    b.getBlock().op = last;
  else
    exit(isTerminated ? last : nullptr);
}

/// Starts in the current block, with the entry's known arguments bound.
void Reducer::reduceBlocks(Region &region, RegionExit exit) {
  if (region.hasOneBlock())
    return reduceBlock(region.front(), exit);
  llvm::ReversePostOrderTraversal order(&region.front());
  for (mlir::Block *block : order) {
    if (!block->isEntryBlock())
      enterBlock(*block);
    reduceBlock(*block, exit);
  }
  if (llvm::hasNItems(region, llvm::size(order)))
    return;
  for (mlir::Block &block : llvm::drop_begin(region))
    if (!blocks.contains(&block))
      noteSkipped(block);
}

Parts Reducer::runRegion(Region &region, TypeRange yielded, bool isParallel) {
  BlockId done = b.addBlock(yielded);
  {
    llvm::SaveAndRestore scope(stackScope);
    llvm::SaveAndRestore iteration(b.iteration);
    llvm::SaveAndRestore body(parallelBody,
                              isParallel ? &region : parallelBody);
    Parts entered;
    if (symbols.getTraits(region.getParentOp()).releasesStack)
      entered.push_back(stackScope = enterScope(/*isIteration=*/false));
    if (isParallel) {
      entered.push_back(b.iteration = enterScope(/*isIteration=*/true));
      b.startBlock();
    }
    reduceBlocks(region, [&](Operation *terminator) {
      for (Register reg : entered)
        b.emit(Opcode::ExitScope, reg);
      yieldTo(done, yielded, terminator);
    });
  }
  b.moveTo(done);
  return Parts(b.getParameters(done));
}

bool Reducer::runsAsTeam(Operation *op) const {
  return isTeam(op) || (program.hasBarriers && containsOp(op, isBarrier));
}

void Reducer::shareWithTeam(Value value) {
  if (isBuffer(value.getType()))
    b.emit(Opcode::Untrack, b.getBuffer(value));
}

void Reducer::forEachCaptured(llvm::function_ref<void(Value)> visit) {
  containsOp(b.op, [&](Operation *nested) {
    for (Value operand : nested->getOperands())
      if (b.isBound(operand))
        visit(operand);
    return false;
  });
}

void Reducer::reduceRegions(Operation *op) {
  bool forwards = symbols.getTraits(op).forwardsValues;
  if (!forwards)
    reduceModel(op);
  bool passesValues =
      forwards && (op->getNumResults() != 0 || mentionsBuffers(op));
  if (!passesValues && !hasEvents(op))
    return;
  if (runsAsTeam(op)) {
    program.hasTeams = true;
    forEachCaptured([&](Value value) { shareWithTeam(value); });
  }
  std::visit([&](const auto &model) { reduce(model); }, describeRegions(op, b));
  if (!forwards)
    repeatAccesses(op);
}

/// An op may touch its operands after its regions as well as before.
void Reducer::repeatAccesses(Operation *op) {
  OpModel model = describe(op);
  auto *effects = std::get_if<ops::Effects>(&model);
  if (!effects || effects->accesses.empty() || !effects->frees.empty())
    return;
  BlockId again = b.addBlock(), done = b.addBlock();
  b.addEdge(again, {}, toScalar(b.emitOpaque(Kind::Flag)));
  b.addEdge(done);
  b.moveTo(again);
  access(*effects);
  b.addEdge(done);
  b.moveTo(done);
}

/// For an op whose operands go on to its regions in a way that is not followed.
/// It may use them until its end, and its results may be any of them.
void Reducer::loseForwardedOperands() {
  if (!symbols.getTraits(b.op).forwardsValues)
    return;
  escapeBuffers(b.op->getOperands());
  useTensors(b.op->getOperands());
  computeResults(/*isPure=*/false);
}

void Reducer::reduce(const regions::Unknown &) {
  escapeBuffers(b.op->getOperands());
  forEachCaptured([&](Value value) {
    escapeAll(value);
    if (isToken(value.getType()))
      useHandles(value);
  });
  bool matters = containsOp(b.op, [](Operation *nested) {
    return mentionsBuffers(nested) ||
           llvm::isa<mlir::CallOpInterface>(nested) ||
           (nested->getNumRegions() == 0 &&
            std::holds_alternative<ops::LoweredAllocation>(describe(nested)));
  });
  if (matters) {
    b.emitEscape(Hazard::UnknownOp);
    mayCallBack();
  }
  for (Region &region : b.op->getRegions())
    for (mlir::Block &block : region)
      noteSkipped(block);
}

void Reducer::reduce(const regions::Branching &branching) {
  Operation *op = b.op;
  BlockId done = b.addBlock(op->getResultTypes());
  llvm::SaveAndRestore scope(stackScope);
  bool hasScope = symbols.getTraits(op).releasesStack;
  if (hasScope)
    stackScope = enterScope(/*isIteration=*/false);
  follow(branching.entries, done);
  for (Region &region : op->getRegions()) {
    if (region.empty())
      continue;
    enterBlock(region.front());
    reduceBlocks(region, [&](Operation *terminator) {
      if (terminator)
        follow(getRegionEdges(terminator, b), done);
      else
        yieldTo(done, op->getResultTypes(), nullptr);
    });
  }
  // Nothing leads into the regions any more, and a small table is a fast one.
  for (Region &region : op->getRegions())
    if (!region.empty())
      blocks.erase(&region.front());
  b.moveTo(done);
  if (hasScope)
    b.emit(Opcode::ExitScope, stackScope);
  b.bindAll(op->getResults(), b.getParameters(done));
}

Parts Reducer::reduceDimension(const regions::Counted &loop, size_t dim,
                               ArrayRef<Register> initial) {
  TypeRange types = loop.carried.getTypes();
  if (dim == loop.dimensions.size()) {
    b.bindAll(loop.carried, initial);
    return runRegion(*loop.body, types, loop.isParallel);
  }
  auto [lower, upper, step, variable] = loop.dimensions[dim];
  if (!loop.isUnsigned && !b.getConstant(step))
    b.emit(Opcode::Assume,
           toRegister(b.apply(Primitive::Or, {b.lessEqual(upper, lower),
                                              b.less(b.number(0), step)})));

  Parts parameters = b.addRegisters(types);
  Register counter = b.getFunction().addRegister(Kind::Number);
  parameters.push_back(counter);
  ArrayRef<Register> carried = ArrayRef(parameters).drop_back();
  BlockId header = b.addBlockWith(parameters), body = b.addBlock(),
          done = b.addBlock(types);
  auto enterHeader = [&](ArrayRef<Register> values, Scalar count) {
    Parts arguments(values);
    arguments.push_back(toRegister(count));
    b.addEdge(header, arguments);
  };
  enterHeader(initial, lower);

  b.moveTo(header);
  Scalar count = toScalar(counter);
  b.addEdge(body, {},
            loop.isUnsigned ? b.lessUnsigned(count, upper)
                            : b.less(count, upper),
            &loop.body->front());
  b.addEdge(done, carried);
  b.getBlock().testsCounter = true;

  b.moveTo(body);
  if (variable)
    b.bind(variable, counter);
  Parts yielded = reduceDimension(loop, dim + 1, carried);
  Scalar next = b.add(count, step);
  // A narrow counter can step over its bound, and wraps when it is lowered.
  unsigned width = variable ? getNumberWidth(variable.getType()) : 64;
  if (loop.isUnsigned ||
      (width < minUnwrappedWidth && b.getConstant(step) != 1))
    next = b.apply(Primitive::Wrap, {next, b.number(width)});
  enterHeader(yielded, next);
  b.moveTo(done);
  return Parts(b.getParameters(done));
}

void Reducer::reduce(const regions::Counted &loop) {
  Parts results = reduceDimension(loop, 0, b.getParts(loop.initial));
  if (!loop.isParallel)
    return b.bindAll(b.op->getResults(), results);
  loseForwardedOperands();
}

void Reducer::reduce(const regions::Repeated &repeated) {
  BlockId header = b.addBlock(), done = b.addBlock();
  auto runAgainOrLeave = [&] {
    b.addEdge(header, {}, toScalar(b.emitOpaque(Kind::Flag)));
    b.addEdge(done);
  };
  if (repeated.atLeastOnce)
    b.addEdge(header);
  else
    runAgainOrLeave();
  b.moveTo(header);
  bool hasChoice = b.op->getNumRegions() > 1 &&
                   !(repeated.atLeastOnce && repeated.atMostOnce);
  for (Region &region : b.op->getRegions()) {
    if (region.empty())
      continue;
    BlockId body = b.addBlock(), next = b.addBlock();
    if (hasChoice)
      b.addEdge(next, {}, toScalar(b.emitOpaque(Kind::Flag)));
    b.addEdge(body);
    b.moveTo(body);
    runRegion(region, {}, repeated.isParallel);
    b.addEdge(next);
    b.moveTo(next);
  }
  if (repeated.atMostOnce)
    b.addEdge(done);
  else
    runAgainOrLeave();
  b.moveTo(done);
  loseForwardedOperands();
}

void Reducer::reduce(const regions::Deferred &deferred) {
  Region &body = b.op->getRegion(0);
  for (auto [argument, operand] :
       llvm::zip(body.getArguments(), deferred.operands))
    b.bind(argument, b.getParts(operand).drop_front());
  llvm::SmallVector<Type> payloads =
      llvm::map_to_vector(deferred.results.getTypes(), getPayloadType);
  Parts yielded = runRegion(body, payloads, /*isParallel=*/false);

  ArrayRef<Register> rest = yielded;
  for (auto [result, payload] : llvm::zip(deferred.results, payloads)) {
    size_t count = getPartKinds(payload).size();
    Parts parts = {b.task};
    llvm::append_range(parts, rest.take_front(count));
    b.bind(result, parts);
    rest = rest.drop_front(count);
  }
}

void Reducer::reduce(const regions::Recipe &) {
  Parts copy;
  Type type;
  for (Region &region : b.op->getRegions()) {
    if (region.empty() || region.back().empty())
      continue;
    Type wanted = type;
    for (Value argument : llvm::reverse(region.getArguments())) {
      if (argument.getType() == wanted) {
        b.bind(argument, copy);
        wanted = {};
      } else {
        b.bindUnknown(argument, Storage::Foreign);
      }
    }
    TypeRange types = region.back().back().getOperandTypes();
    Parts yielded = runRegion(region, types, /*isParallel=*/false);
    if (region.getRegionNumber() == 0 && types.size() == 1) {
      copy = yielded;
      type = types.front();
    }
  }
}
