//===- Queries.cpp - Hoisting and multi-buffering, asked beforehand -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "bufx/Queries.h"

#include "checker/model/Routing.h"
#include "checker/query/Aliases.h"
#include "checker/validate/flow/FlowGraph.h"
#include "checker/validate/kernel/Extraction.h"
#include "checker/validate/motion/Hoisting.h"

#include "mlir/IR/Dominance.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

static Answer unsupported(Operation *op) {
  return {Answer::Unknown, Answer::Unsupported, op};
}

bool SymbolCache::isUsed(FunctionOpInterface function) {
  Operation *module = function->getParentOp();
  if (!module)
    return false;
  auto [entry, isNew] = used.try_emplace(module);
  auto &names = entry->second;
  if (auto uses = isNew
                      ? SymbolTable::getSymbolUses(function->getParentRegion())
                      : std::nullopt) {
    names.emplace();
    for (const SymbolTable::SymbolUse &use : *uses)
      names->insert(use.getSymbolRef().getRootReference());
  }
  return !names || names->contains(function.getNameAttr());
}

/// The function's kernel, with a group of statements for each op.
class BufferAnalysis::Model {
public:
  Model(FunctionOpInterface function, const QueryOptions &options)
      : function(function), options(options),
        budget(options.steps, options.timeout),
        universe(function.getContext(), budget, /*argumentsMayAlias=*/true),
        prover(budget),
        symbols(options.symbols ? *options.symbols : ownSymbols),
        aliases(function, symbols.tables) {}

  /// Runs a query on a fresh budget, and turns what it throws into an answer.
  Answer ask(function_ref<Answer()> query);
  /// Makes the kernel also read `region` just before `op`.
  void addRead(const MemRefRegion &region, Operation *op);

  Answer canHoist(Operation *op, Operation *target);
  Answer canHoistRead(Operation *target);
  Answer canMultiBuffer(Operation *allocation, Operation *loop);

private:
  Statement &getGroup(Operation *op);
  Answer checkOperands(ArrayRef<Value> operands, Operation *target);
  Answer checkStatements(Statement &moved, Operation *target);
  Answer checkDealloc(Value buffer, Operation *outermost);
  Statement *keepAccesses(const Statement &statement, Term buffer);

  FunctionOpInterface function;
  QueryOptions options;
  Budget budget;
  Universe universe;
  Prover prover;
  SymbolCache ownSymbols, &symbols;
  DominanceInfo dominance;
  query::AliasGraph aliases;

  CellRegion region;
  ExtractionOptions extraction;
  Statement *kernel = nullptr;
  DenseMap<Operation *, Statement *> groups;
  /// Why the function has no kernel.
  std::optional<Answer> failure;
};

Answer BufferAnalysis::Model::ask(function_ref<Answer()> query) {
  budget = Budget(options.steps, options.timeout);
  Answer answer;
  try {
    return query();
  } catch (const Unsupported &thrown) {
    answer = unsupported(thrown.op);
  } catch (const BudgetExceeded &) {
    answer = {Answer::Unknown, Answer::OverBudget};
  }
  if (!kernel && !failure)
    failure = answer;
  return kernel ? answer : *failure;
}

void BufferAnalysis::Model::addRead(const MemRefRegion &read, Operation *op) {
  region = {read.memref, read.offsets, read.sizes};
  extraction.regionToRead = &region;
  extraction.readAt = op;
}

Statement &BufferAnalysis::Model::getGroup(Operation *op) {
  extraction.groups = &groups;
  if (!kernel && !failure) {
    kernel = &extractKernel(function, universe, symbols.tables, extraction);
    hideForeignWaits(*kernel, universe);
    // Looking for callers takes a walk over the module, so it comes last.
    universe.argumentsMayAlias =
        universe.mayInputsOverlap() &&
        (options.argumentsMayAlias || function.isPrivate() ||
         symbols.isUsed(function));
  }
  Statement *group = kernel ? groups.lookup(op) : nullptr;
  if (!group)
    throw Unsupported{op, "has no statements"};
  return *group;
}

//===----------------------------------------------------------------------===//
// Hoisting
//===----------------------------------------------------------------------===//

Answer BufferAnalysis::Model::checkOperands(ArrayRef<Value> operands,
                                            Operation *target) {
  for (Value operand : operands) {
    if (dominance.properlyDominates(operand, target))
      continue;
    if (Operation *definition = operand.getDefiningOp())
      return {Answer::No, Answer::Dominance, definition};
    return {Answer::No, Answer::Invariance,
            operand.getParentBlock()->getParentOp()};
  }
  return {};
}

Answer BufferAnalysis::Model::checkStatements(Statement &moved,
                                              Operation *target) {
  static constexpr Answer::Reason reasons[] = {
      Answer::Dominance, Answer::Invariance, Answer::Speculation,
      Answer::Clobber, Answer::Race};
  Answer answer;
  for (const Objection &objection :
       findObjections(moved, getGroup(target), universe, prover))
    if (answer || (answer.verdict == Answer::Unknown && objection.when))
      answer = {objection.when ? Answer::No : Answer::Unknown,
                reasons[size_t(objection.condition)], objection.other->op};
  return answer;
}

/// A buffer that leaves `outermost` must be freed once, after it.
Answer BufferAnalysis::Model::checkDealloc(Value buffer, Operation *outermost) {
  Answer answer;
  query::AliasGraph::Values origins;
  origins.insert(buffer);
  for (Value alias : aliases.findAliases(origins)) {
    for (OpOperand &use : alias.getUses()) {
      Operation *user = use.getOwner();
      bool isCall = isa<CallOpInterface>(user) && aliases.isForwarding(use);
      if (user->hasTrait<OpTrait::IsTerminator>() || isCall ||
          std::holds_alternative<ops::Unknown>(describe(user)))
        return {Answer::Unknown, Answer::Escapes, user};
      if (!query::isFreeing(use))
        continue;
      if (alias != buffer || answer.dealloc || user->getNumOperands() != 1 ||
          user->getNumResults() != 0 || !outermost->isAncestor(user))
        return unsupported(user);
      answer.dealloc = user;
    }
  }
  return answer;
}

Answer BufferAnalysis::Model::canHoist(Operation *op, Operation *target) {
  Operation *outermost = target->getBlock()->findAncestorOpInBlock(*op);
  if (!outermost || outermost->isBeforeInBlock(target) ||
      !function->isProperAncestor(target) ||
      op->hasTrait<OpTrait::IsTerminator>())
    return unsupported(target);
  if (outermost != op &&
      std::holds_alternative<routes::StructuredIndex>(describeRouting(op)))
    return {Answer::No, Answer::Invariance, op->getParentOp()};
  SetVector<Value> operands(llvm::from_range, op->getOperands());
  getUsedValuesDefinedAbove(op->getRegions(), operands);
  if (Answer answer = checkOperands(operands.getArrayRef(), target); !answer)
    return answer;

  Statement &group = getGroup(op);
  if (Answer answer = checkStatements(group, target);
      !answer || outermost == op)
    return answer;
  bool allocates = false;
  group.walk([&](Statement &statement) {
    allocates |= statement.kind == Statement::Allocate;
  });
  auto buffers = llvm::make_filter_range(op->getResults(), [](Value result) {
    return isBuffer(result.getType());
  });
  if (!allocates || buffers.empty())
    return {};
  if (op->getNumResults() != 1)
    return unsupported(op);
  return checkDealloc(op->getResult(0), outermost);
}

Answer BufferAnalysis::Model::canHoistRead(Operation *target) {
  SmallVector<Value> symbolsUsed = {region.memref};
  for (OpFoldResult part :
       llvm::concat<OpFoldResult>(region.offsets, region.sizes))
    if (auto value = dyn_cast<Value>(part))
      symbolsUsed.push_back(value);
  if (Answer answer = checkOperands(symbolsUsed, target); !answer)
    return answer;
  return checkStatements(*std::prev(getGroup(extraction.readAt).getIterator()),
                         target);
}

/// The outermost op around `op` for which `allows` says yes, or `op`.
static Operation *climb(Operation *op, Operation *function,
                        function_ref<Answer(Operation *)> allows) {
  Operation *highest = op;
  // A place may be right although one below it is not, so none is skipped.
  for (Operation *around = op->getParentOp(); around && around != function;
       around = around->getParentOp()) {
    Answer answer = allows(around);
    if (answer)
      highest = around;
    else if (answer.reason == Answer::Dominance ||
             answer.reason == Answer::Invariance)
      break;
  }
  return highest;
}

//===----------------------------------------------------------------------===//
// Multi-buffering
//===----------------------------------------------------------------------===//

/// A copy with only what may touch the buffer, or null if nothing does.
Statement *BufferAnalysis::Model::keepAccesses(const Statement &statement,
                                               Term buffer) {
  auto mentions = [&](Term term) { return getUnknowns(term).contains(buffer); };
  if ((statement.kind != Statement::Free &&
       llvm::any_of(statement.operands, mentions)) ||
      (!statement.isAccess() && statement.cell.buffer &&
       mentions(statement.cell.buffer)))
    throw Unsupported{statement.op, "does more than load and store"};
  Statement &head = universe.copyHead(statement);

  for (const Statement &child : statement.body)
    if (Statement *kept = keepAccesses(child, buffer))
      head.append(*kept);
  bool isKept =
      statement.isAccess()
          ? mentions(statement.cell.buffer)
          : !head.body.empty() || llvm::is_contained(head.results, buffer);
  return isKept ? &head : nullptr;
}

static Statement *findFirst(Statement &group, Statement::Kind kind) {
  auto found = llvm::find_if(
      group.body, [&](const Statement &child) { return child.kind == kind; });
  return found == group.body.end() ? nullptr : &*found;
}

Answer BufferAnalysis::Model::canMultiBuffer(Operation *allocation,
                                             Operation *loop) {
  Statement *made = findFirst(getGroup(allocation), Statement::Allocate);
  Statement *repeated = findFirst(getGroup(loop), Statement::Loop);
  if (!made || allocation->getNumResults() != 1 ||
      allocation->getNumRegions() != 0)
    return unsupported(allocation);
  if (!repeated || repeated->isParallel || repeated->isOpenLoop() ||
      !dominance.properlyDominates(allocation->getResult(0), loop))
    return unsupported(loop);

  query::AliasGraph::Values origins;
  origins.insert(allocation->getResult(0));
  for (Value alias : aliases.findAliases(origins)) {
    for (OpOperand &use : alias.getUses()) {
      Operation *user = use.getOwner();
      bool isView = aliases.isForwarding(use) && isMemoryEffectFree(user) &&
                    !user->hasTrait<OpTrait::IsTerminator>() && user != loop;
      bool isDealloc = query::isFreeing(use) && user->getNumResults() == 0;
      if (function->isAncestor(user) && !loop->isProperAncestor(user) &&
          !isView && !isDealloc)
        return {Answer::No, Answer::UsedOutside, user};
    }
  }

  Statement *accesses = keepAccesses(*kernel, made->results[0]);
  Polyhedra polyhedra(universe.terms, budget);
  Arrays arrays(accesses, universe);
  FlowGraph graph(*accesses, arrays, universe, polyhedra);
  for (const Access &read : graph.accesses) {
    ArrayRef<Term> counters = read.scope->counters;
    size_t depth =
        llvm::find(counters, repeated->getCounter()) - counters.begin();
    if (read.isWrite || depth == counters.size())
      continue;
    for (const Source &source : graph.getSources(read)) {
      if (!source.write)
        continue;
      if (!llvm::is_contained(source.write->scope->counters, counters[depth]) ||
          !source.iterations.isSubsetOf(source.iterations.agreeOn(depth + 1)))
        return {read.isExact && source.write->isExact ? Answer::No
                                                      : Answer::Unknown,
                Answer::CarriesData, read.op};
    }
  }
  return {};
}

//===----------------------------------------------------------------------===//
// BufferAnalysis
//===----------------------------------------------------------------------===//

BufferAnalysis::BufferAnalysis(FunctionOpInterface function,
                               const QueryOptions &options)
    : function(function), options(options) {}
BufferAnalysis::~BufferAnalysis() = default;

BufferAnalysis::Model &BufferAnalysis::getModel() {
  if (!model)
    model = std::make_unique<Model>(function, options);
  return *model;
}

Answer BufferAnalysis::canHoist(Operation *op, Operation *target) {
  return getModel().ask([&] { return model->canHoist(op, target); });
}

Operation *BufferAnalysis::highestHoistPoint(Operation *op) {
  return climb(op, function,
               [&](Operation *target) { return canHoist(op, target); });
}

Operation *BufferAnalysis::highestHoistPoint(const MemRefRegion &region,
                                             Operation *op) {
  auto type = dyn_cast<MemRefType>(region.memref.getType());
  if (!type || region.offsets.size() != size_t(type.getRank()) ||
      region.sizes.size() != region.offsets.size())
    return op;
  Model withRead(function, options);
  withRead.addRead(region, op);
  return climb(op, function, [&](Operation *target) {
    return withRead.ask([&] { return withRead.canHoistRead(target); });
  });
}

Answer BufferAnalysis::canMultiBuffer(Operation *allocation, Operation *loop) {
  return getModel().ask(
      [&] { return model->canMultiBuffer(allocation, loop); });
}

static FunctionOpInterface getFunction(Operation *op) {
  return op->getParentOfType<FunctionOpInterface>();
}

Answer bufx::canHoist(Operation *op, Operation *target,
                      const QueryOptions &options) {
  return BufferAnalysis(getFunction(op), options).canHoist(op, target);
}

Operation *bufx::highestHoistPoint(Operation *op, const QueryOptions &options) {
  return BufferAnalysis(getFunction(op), options).highestHoistPoint(op);
}

Answer bufx::canMultiBuffer(Operation *allocation, Operation *loop,
                            const QueryOptions &options) {
  return BufferAnalysis(getFunction(loop), options)
      .canMultiBuffer(allocation, loop);
}
