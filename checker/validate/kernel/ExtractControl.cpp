//===- ExtractControl.cpp - Extracting branches, loops and opaque ops -----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/kernel/Extractor.h"

#include "checker/model/Promises.h"

#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

//===----------------------------------------------------------------------===//
// Branches
//===----------------------------------------------------------------------===//

bool Extractor::extract(const regions::Branching &branching) {
  Operation *op = currentOp;
  if (mayNotEnd(op))
    return extractWhile(branching.entries.front());
  // On a device, a region may run in some of the threads only.
  if (isa<LoopLikeOpInterface>(op) || isDeviceOp(op) ||
      llvm::any_of(op->getResultTypes(), llvm::IsaPred<UnrankedMemRefType>))
    return false;
  for (const ControlEdge &edge : branching.entries) {
    if (edge.condition == Scalar::None && &edge != &branching.entries.back())
      return false;
    if (!edge.target)
      continue;
    Region &region = *edge.target->getParent();
    if (!isStructured(region) || edge.inputs.size() != region.getNumArguments())
      return false;
    for (Block *block : sortBlocks(region)) {
      Operation *last = &block->back();
      if (last->getNumSuccessors() == 0 && !isUnreachable(last) &&
          llvm::any_of(getRegionEdges(last, *this),
                       [](const ControlEdge &exit) { return exit.target; }))
        return false;
    }
  }

  SmallVector<std::pair<Term, Bindings>> outcomes;
  Term rest = terms.flag(true);
  if (releasesStack(op))
    emit(Statement::EnterScope);
  for (const ControlEdge &edge : branching.entries) {
    Term taken = &edge == &branching.entries.back() ? terms.flag(true)
                                                    : unwrap(edge.condition);
    requireDefined(taken);
    Bindings values = lookup(edge.operands);
    if (edge.target) {
      bind(edge.inputs, values);
      emitGuard(terms.both(rest, taken),
                [&] { values = extractRegion(*edge.target->getParent()); });
    }
    outcomes.emplace_back(taken, values);
    rest = terms.both(rest, terms.invert(taken));
  }
  if (releasesStack(op))
    emit(Statement::LeaveScope);
  Bindings results;
  for (auto &[taken, values] : llvm::reverse(outcomes))
    results = merge(taken, values, results, op->getResultTypes());
  bind(op->getResults(), results);
  return true;
}

//===----------------------------------------------------------------------===//
// Loops
//===----------------------------------------------------------------------===//

/// Counters of 32 bits or more are taken not to wrap.
bool Extractor::mayWrap(const regions::Counted::Dimension &bounds) const {
  Value variable = bounds.inductionVariable;
  unsigned width = variable ? getNumberWidth(variable.getType()) : 0;
  if (width == 0 || width >= 32)
    return false;
  std::optional<Integer> upper = unwrap(bounds.upper)->range.high;
  std::optional<Integer> step = unwrap(bounds.step)->range.high;
  return !upper || !step || *upper - 1 + *step >= Integer(1) << (width - 1);
}

bool Extractor::extract(const regions::Counted &loop) {
  if (canSynchronize(currentOp) ||
      llvm::any_of(currentOp->getResultTypes(),
                   llvm::IsaPred<UnrankedMemRefType>))
    return false;
  for (auto [lower, upper, step, variable] : loop.dimensions)
    for (Scalar bound : {lower, upper, step})
      if (loop.isUnsigned && !isTrue(unwrap(lessEqual(number(0), bound))))
        return false;
  if (llvm::any_of(loop.dimensions,
                   [&](const auto &bounds) { return mayWrap(bounds); }))
    return false;
  if (loop.isParallel)
    return extractParallel(loop);
  bind(currentOp->getResults(),
       extractSequential(loop.dimensions.front(), lookup(loop.initial),
                         loop.carried,
                         [&] { return extractBlock(loop.body->front()); }));
  return true;
}

void Extractor::reduce(const Reduction &reduction, const Cell &total) {
  Block &combiner = *reduction.combiner;
  Term sofar = load(total, getRange(reduction.initial.getType()));
  Term next = getTerm(reduction.contribution);
  bind(combiner.getArguments(), {sofar, next});
  Term value = extractBlock(combiner)[0].lanes[0];

  // The order is open, so only an associative op has one result.
  auto result = dyn_cast<OpResult>(combiner.back().getOperand(0));
  bool isAssociative =
      result && llvm::hasNItems(combiner, 2) &&
      result.getOwner()->getBlock() == &combiner &&
      result.getOwner()->getNumOperands() == 2 &&
      llvm::all_of(combiner.getArguments(),
                   [](Value argument) { return argument.hasOneUse(); }) &&
      universe.functions.get(result).isAssociative();
  if (!isAssociative)
    value = terms.call(universe.getAnyOrder(), value);
  store(total, value);
}

bool Extractor::extractParallel(const regions::Counted &loop) {
  Block *firstBuilt = &universe.scratch.emplaceBlock();
  auto reductions = describeReductions(currentOp, universe.scratch);
  auto isScalar = [](Type type) { return getNumberWidth(type) != 0; };
  if (!reductions || !llvm::all_of(currentOp->getResultTypes(), isScalar))
    return false;
  SmallVector<Cell> totals;
  for (const Reduction &reduction : *reductions) {
    Operation *identity = reduction.initial.getDefiningOp();
    if (identity && identity->getParentRegion() == firstBuilt->getParent())
      extractOp(identity);
    totals.push_back(allocateRegister());
    store(totals.back(), getTerm(reduction.initial));
  }

  auto descend = [&](auto &self, size_t depth) -> void {
    if (depth == loop.dimensions.size()) {
      extractBlock(loop.body->front());
      for (auto [reduction, total] : llvm::zip(*reductions, totals))
        reduce(reduction, total);
      return;
    }
    const regions::Counted::Dimension &bounds = loop.dimensions[depth];
    if (Statement *statement =
            emitLoop(unwrap(bounds.lower), unwrap(bounds.upper),
                     unwrap(bounds.step), [&](Term variable) {
                       bind(bounds.inductionVariable, variable);
                       self(self, depth + 1);
                     }))
      statement->isParallel = true;
  };
  descend(descend, 0);
  for (auto [result, total] : llvm::zip(currentOp->getResults(), totals))
    bind(result, load(total, getRange(result.getType())));
  return true;
}

bool Extractor::extract(const routes::Structured &structured) {
  Operation *op = currentOp;
  Block &body = op->getRegion(0).front();
  if (!areFollowed(op->getOperands()) || structured.maps.empty() ||
      body.getNumArguments() != op->getNumOperands() ||
      llvm::any_of(structured.maps,
                   [](AffineMap map) { return map.getNumSymbols() != 0; }))
    return false;

  // As in the lowering, each loop runs over the first dimension that it alone
  // subscripts. The others must agree with it.
  SmallVector<Term> sizes(structured.maps.front().getNumDims());
  for (auto [operand, map] : llvm::zip(op->getOperands(), structured.maps))
    for (auto [expr, size] :
         llvm::zip(map.getResults(), getLayout(operand).sizes))
      if (auto dim = dyn_cast<AffineDimExpr>(expr)) {
        Term &first = sizes[dim.getPosition()];
        first = first ? first : unwrap(size);
        promise(terms.equal(first, unwrap(size)));
      }
  if (llvm::is_contained(sizes, nullptr))
    return false;

  Block counters;
  while (counters.getNumArguments() < sizes.size())
    counters.addArgument(IndexType::get(universe.context), op->getLoc());
  emitLoopNest(sizes, [&](ArrayRef<Term> point) {
    llvm::SaveAndRestore inner(structuredPoint, point);
    bind(counters.getArguments(), Bindings(point.begin(), point.end()));
    SmallVector<Cell> cells;
    for (auto [operand, map, argument] :
         llvm::zip(op->getOperands(), structured.maps, body.getArguments())) {
      if (!isBuffer(operand.getType())) {
        bind(argument, lookup(operand));
        continue;
      }
      cells.push_back(getCell({operand, map, counters.getArguments()}));
      bind(argument, load(cells.back()));
    }
    Bindings yielded = extractBlock(body);
    for (auto [cell, value] :
         llvm::zip(ArrayRef(cells).take_back(yielded.size()), yielded))
      store(cell, value.lanes[0]);
  });
  return true;
}

bool Extractor::extract(const routes::StructuredIndex &index) {
  if (index.dimension >= structuredPoint.size())
    return false;
  bind(currentOp->getResult(0), structuredPoint[index.dimension]);
  return true;
}

//===----------------------------------------------------------------------===//
// Everything else
//===----------------------------------------------------------------------===//

void Extractor::bindUnknowns(Statement &statement, ValueRange values) {
  for (Value value : values)
    bind(value, unpack(value.getType(), [&](Interval range) {
           return define(statement, range);
         }));
}

void Extractor::extractOpaque(Operation *op) {
  Statement &statement = emit(Statement::Opaque);
  statement.signature = getSignature(op);
  for (Value operand : op->getOperands())
    statement.operands.append(flatten(lookup(operand)));
  emitInto(statement, [&] {
    llvm::SaveAndRestore outside(structuredPoint, {});
    for (Region &region : op->getRegions())
      extractOpaque(region);
  });
  bindUnknowns(statement, op->getResults());
}

void Extractor::extractOpaque(Region &region) {
  SmallVector<Block *> blocks = sortBlocks(region);
  // An unknown op may enter any of its blocks.
  if (blocks.size() != region.getBlocks().size() &&
      !region.getParentOp()->isRegistered())
    blocks = llvm::to_vector(llvm::make_pointer_range(region));
  llvm::SmallDenseMap<Block *, Term> numbers;
  for (auto [index, block] : llvm::enumerate(blocks))
    numbers[block] = terms.constant(index);
  emitInto(emit(Statement::Opaque), [&] {
    for (Block *block : blocks) {
      Statement &statement = emit(Statement::Opaque);
      statement.signature = TypeAttr::get(
          FunctionType::get(universe.context, block->getArgumentTypes(), {}));
      if (!block->empty())
        for (Block *next : block->getSuccessors())
          statement.operands.push_back(numbers[next]);
      if (block != &root.op->getRegion(0).front())
        bindUnknowns(statement, block->getArguments());
      emitInto(statement, [&] {
        for (Operation &op : *block)
          extractOp(&op);
      });
    }
  });
}
