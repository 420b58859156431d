//===- Backward.cpp - Evaluating one cell along its flow ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/flow/Backward.h"

#include "checker/model/Control.h"
#include "checker/validate/flow/CellTypes.h"
#include "checker/validate/run/Comparison.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

static constexpr unsigned stepsPerInstance = 40;
static constexpr size_t maxInstances = 300'000;
/// Enough for most differences, in a witness that can be read.
static constexpr size_t fewCells = 6;

using Point = SmallVector<int64_t, 6>;

namespace {
class Backward {
public:
  Backward(ValueFlow &flow, const Input &input, Universe &universe);

  bool holds(Term condition) {
    Datum value = evaluator.evaluate(condition);
    return value.isNumber() && value.number != 0;
  }
  std::optional<Discrepancy> confirmFault(const Suspicion &suspicion);
  std::optional<Discrepancy> confirmRace(const Suspicion &suspicion);
  std::optional<Discrepancy> confirmValue(const Suspicion &suspicion);

  /// Those that are not zero.
  std::set<InputCell> cellsRead;

private:
  /// An iteration of a write, or a cell of an array if `write` is null.
  struct Instance {
    const Access *write;
    const Array *array;
    ArrayRef<int64_t> point;
    /// One for each read of the write's value; null if its source is not known.
    std::optional<ArrayRef<Instance *>> operands = std::nullopt;
    std::optional<Datum> value = std::nullopt;
  };
  /// A source of a read, with its iterations as a function.
  struct Route {
    const Source *source;
    SmallVector<Piece, 2> pieces;
  };

  /// The first or the last tuple of a set.
  std::optional<Point> pick(const Relation &set, bool last = false);
  /// Reads the cells of arguments that the first of these iterations uses.
  void readOperands(const Access &write, const Relation &iterations);
  /// Only the first `maxCells` cells that were read of arguments are not zero.
  std::optional<Discrepancy> compareCell(const Access &old, const Access &next,
                                         const Point &cell, size_t maxCells);
  void enter(const Scope &scope, ArrayRef<int64_t> point);
  std::optional<Point> apply(ArrayRef<Piece> function);
  ArrayRef<const Access *> getReads(FlowGraph &graph, const Access &write);
  /// Where the read finds its value in the iteration that was entered.
  Instance *findSource(FlowGraph &graph, const Access &read);
  Datum getInitial(const Buffer &buffer, ArrayRef<int64_t> subscripts);
  Datum getInitial(const Instance &cell);
  Datum evaluate(FlowGraph &graph, Instance &root);

  ValueFlow &flow;
  const Input &input;
  Universe &universe;
  Evaluator evaluator;
  size_t maxNonzeroCells = 0;
  DenseMap<const Access *, SmallVector<const Access *, 0>> reads;
  DenseMap<const Access *, SmallVector<Route, 0>> routes;
  llvm::BumpPtrAllocator allocator;
  DenseMap<std::pair<const void *, ArrayRef<int64_t>>, Instance *> instances;
};
} // namespace

Backward::Backward(ValueFlow &flow, const Input &input, Universe &universe)
    : flow(flow), input(input), universe(universe),
      evaluator(universe, /*isSymbolic=*/false) {
  for (const Parameter &parameter : universe.getParameters())
    evaluator.assign(parameter.term, {input.parameters.lookup(parameter.term)});
  evaluator.interpret = [this](Term term, ArrayRef<Integer> operands) {
    const Buffer *buffer = this->flow.arrays.findContents(term);
    Datum value =
        buffer ? getInitial(*buffer, llvm::to_vector_of<int64_t>(operands))
               : Datum::of(std::nullopt);
    return value.isNumber() ? std::optional(value.number) : std::nullopt;
  };
}

void Backward::enter(const Scope &scope, ArrayRef<int64_t> point) {
  for (auto [counter, value] : llvm::zip(scope.counters, point))
    evaluator.assign(counter, {value});
}

std::optional<Point> Backward::apply(ArrayRef<Piece> function) {
  for (const Piece &piece : function) {
    if (!holds(piece.condition))
      continue;
    Point point;
    for (Term result : piece.results) {
      Datum value = evaluator.evaluate(result);
      if (!value.isNumber())
        return std::nullopt;
      point.push_back(int64_t(value.number));
    }
    return point;
  }
  return std::nullopt;
}

std::optional<Point> Backward::pick(const Relation &set, bool last) {
  Relation tuples = set.invert();
  return apply(flow.polyhedra.getPieces(
      last ? tuples.getLast() : tuples.getFirst(), {}));
}

ArrayRef<const Access *> Backward::getReads(FlowGraph &graph,
                                            const Access &write) {
  auto [entry, isNew] = reads.try_emplace(&write);
  if (isNew)
    for (Term unknown : getUnknowns(write.value))
      if (const Access *read = graph.findRead(unknown))
        entry->second.push_back(read);
  return entry->second;
}

Backward::Instance *Backward::findSource(FlowGraph &graph, const Access &read) {
  auto [entry, isNew] = routes.try_emplace(&read);
  if (isNew)
    for (const Source &source : graph.getSources(read))
      entry->second.push_back({&source, {}});
  for (auto &[source, pieces] : entry->second) {
    if (pieces.empty())
      pieces =
          flow.polyhedra.getPieces(source->iterations, read.scope->counters);
    std::optional<Point> point = apply(pieces);
    if (!point)
      continue;
    ArrayRef<int64_t> kept = ArrayRef(*point).copy(allocator);
    const void *owner = source->write;
    Instance *&instance = instances[{owner ? owner : source->array, kept}];
    if (!instance)
      instance = new (allocator) Instance{source->write, source->array, kept};
    return instance;
  }
  return nullptr;
}

Datum Backward::getInitial(const Buffer &buffer, ArrayRef<int64_t> subscripts) {
  Integer position = evaluator.evaluate(buffer.offset).number;
  for (auto [subscript, stride] : llvm::zip(subscripts, buffer.strides))
    position += subscript * evaluator.evaluate(stride).number;
  if (buffer.kind == Buffer::Argument) {
    InputCell cell(buffer.number, position);
    if (cellsRead.size() < maxNonzeroCells)
      cellsRead.insert(cell);
    else if (!cellsRead.contains(cell))
      return {};
  }
  return Datum::of(input.getCell(buffer, int64_t(position), buffer.cellType));
}

Datum Backward::getInitial(const Instance &cell) {
  const Array &array = *cell.array;
  if (array.kind != Array::Cells)
    return Datum::of(std::nullopt);
  if (!array.startsUndefined())
    return getInitial(*array.buffer, cell.point);
  // Zero is the one value that reads the same under all types.
  if (isSeparated(*array.buffer, universe))
    return {0, nullptr, /*isUndefined=*/true};
  // A whole tuple names a fresh cell, so hashing it gives each its own value.
  uint64_t name = 0;
  for (int64_t coordinate : cell.point)
    name = name * 1'000'003 + coordinate;
  return {input.getArbitrary(array.buffer->handle->id, name,
                             array.buffer->cellType),
          nullptr, /*isUndefined=*/true};
}

Datum Backward::evaluate(FlowGraph &graph, Instance &root) {
  std::vector<Instance *> stack = {&root};
  while (!stack.empty()) {
    universe.budget.spend(stepsPerInstance);
    if (instances.size() > maxInstances)
      return Datum::of(std::nullopt);
    Instance &instance = *stack.back();
    if (!instance.write && !instance.value)
      instance.value = getInitial(instance);
    if (instance.value) {
      stack.pop_back();
      continue;
    }
    enter(*instance.write->scope, instance.point);
    ArrayRef<const Access *> used = getReads(graph, *instance.write);
    if (instance.operands) {
      for (auto [read, source] : llvm::zip(used, *instance.operands))
        evaluator.assign(read->value, source && source->value
                                          ? *source->value
                                          : Datum::of(std::nullopt));
      instance.value = evaluator.evaluate(instance.write->value);
      continue;
    }
    SmallVector<Instance *> sources;
    for (const Access *read : used)
      if (Instance *source = sources.emplace_back(findSource(graph, *read));
          source && !source->value)
        stack.push_back(source);
    instance.operands = ArrayRef(sources).copy(allocator);
  }
  return *root.value;
}

void Backward::readOperands(const Access &write, const Relation &iterations) {
  std::optional<Point> point = pick(iterations);
  if (!point)
    return;
  maxNonzeroCells = fewCells;
  enter(*write.scope, *point);
  evaluator.evaluate(write.value);
  for (const Access *read : getReads(flow.before, write))
    if (Instance *source = findSource(flow.before, *read);
        source && !source->write)
      getInitial(*source);
}

std::optional<Discrepancy> Backward::compareCell(const Access &old,
                                                 const Access &next,
                                                 const Point &cell,
                                                 size_t maxCells) {
  maxNonzeroCells = maxCells;
  instances.clear();
  allocator.Reset();
  enter(*old.scope, cell);
  enter(*next.scope, cell);
  Instance *first = findSource(flow.before, old);
  Instance *second = findSource(flow.after, next);
  if (!first || !second)
    return std::nullopt;
  Datum a = evaluate(flow.before, *first);
  if (!a.isNumber() || a.isUndefined)
    return std::nullopt;
  Datum b = evaluate(flow.after, *second);
  const Buffer &buffer = *old.array->buffer;
  if (!b.isNumber() || getNumberWidth(buffer.cellType) == 0 ||
      !areDistinct(a.number, b.number, buffer.cellType, universe) ||
      a.getAlternative() == b.number || b.getAlternative() == a.number)
    return std::nullopt;
  Discrepancy found;
  found.oldOp = first->write ? first->write->op : nullptr;
  found.newOp = second->write ? second->write->op : nullptr;
  found.cell = nameCell(buffer, cell);
  found.oldValue = toAttribute(a.number, buffer.cellType);
  found.newValue = toAttribute(b.number, buffer.cellType);
  found.isUninitialized = b.isUndefined;
  return found;
}

std::optional<Discrepancy> Backward::confirmFault(const Suspicion &suspicion) {
  const Check &check = *suspicion.check;
  std::optional<Point> iteration = pick(suspicion.where);
  if (!iteration)
    return std::nullopt;
  enter(*check.scope, *iteration);
  if (!holds(universe.terms.invert(check.condition)))
    return std::nullopt;
  Discrepancy found;
  found.newOp = suspicion.op;
  const Cell &cell = check.statement->cell;
  found.kind = cell.buffer ? Discrepancy::Bounds : Discrepancy::Requirement;
  if (const Buffer *buffer = universe.findBuffer(cell.buffer))
    if (auto subscripts = universe.getSubscripts(cell))
      if (auto point = apply(Piece{universe.terms.flag(true),
                                   llvm::to_vector<4>(*subscripts)}))
        found.cell = nameCell(*buffer, *point);
  return found;
}

std::optional<Discrepancy> Backward::confirmRace(const Suspicion &suspicion) {
  std::optional<Point> cell = pick(suspicion.where);
  if (!suspicion.other || !cell)
    return std::nullopt;
  const Buffer &buffer = *suspicion.array->buffer;
  Discrepancy found;
  found.kind = Discrepancy::Race;
  found.newOp = suspicion.op;
  found.cause = suspicion.other;
  found.cell = nameCell(buffer, ArrayRef(*cell).take_back(buffer.sizes.size()));
  return found;
}

/// The sets of output cells in which a wrong value may show.
static SmallVector<std::pair<const Array *, Relation>>
findCandidates(ValueFlow &flow, const Suspicion &suspicion) {
  SmallVector<std::pair<const Array *, Relation>> candidates;
  if (suspicion.where)
    candidates.emplace_back(suspicion.array, suspicion.where);
  for (const FlowGraph *graph : {&flow.before, &flow.after})
    for (auto [old, next] : flow.outputs)
      for (const Access *write : graph->getWrites(*old->array))
        candidates.emplace_back(old->array, write->cells.getRange());
  // Elementwise code passes a wrong local cell on to the same subscripts.
  if (suspicion.write && !suspicion.where) {
    Relation wrong =
        suspicion.write->cells.restrictDomain(suspicion.iterations).getRange();
    for (auto &[array, cells] : llvm::to_vector(candidates))
      if (cells.getNumInputs() == wrong.getNumInputs())
        candidates.emplace_back(array, cells & wrong);
  }
  return candidates;
}

std::optional<Discrepancy> Backward::confirmValue(const Suspicion &suspicion) {
  auto compare = [&](const Array *array, const Relation &cells, bool last,
                     size_t maxCells) -> std::optional<Discrepancy> {
    for (auto [old, next] : flow.outputs)
      if (old->array == array && array->kind == Array::Cells)
        if (std::optional<Point> cell = pick(cells, last))
          return compareCell(*old, *next, *cell, maxCells);
    return std::nullopt;
  };
  // One wrong addend shows even if all others are zero.
  if (suspicion.write)
    readOperands(*suspicion.write, suspicion.iterations);
  if (suspicion.where)
    if (auto found =
            compare(suspicion.array, suspicion.where, /*last=*/false, fewCells))
      return found;
  for (auto &[array, cells] : findCandidates(flow, suspicion))
    for (bool last : {false, true}) {
      cellsRead.clear();
      if (auto found = compare(array, cells, last, SIZE_MAX))
        return found;
    }
  return std::nullopt;
}

std::optional<Discrepancy> validate::confirmBackward(ValueFlow &flow,
                                                     const Suspicion &suspicion,
                                                     const Input &input,
                                                     Universe &universe) {
  // Only a run shows that a loop with a test ends.
  for (const FlowGraph *graph : {&flow.before, &flow.after})
    for (const Access *call : graph->getWrites(flow.arrays.calls))
      if (mayNotEnd(call->op))
        return std::nullopt;
  Backward backward(flow, input, universe);
  if (!flow.isHypothesisExact() || !backward.holds(flow.getHypothesis()))
    return std::nullopt;
  std::optional<Discrepancy> found =
      suspicion.kind == Suspicion::Fault  ? backward.confirmFault(suspicion)
      : suspicion.kind == Suspicion::Race ? backward.confirmRace(suspicion)
                                          : backward.confirmValue(suspicion);
  if (found)
    found->witness = input.toWitness(universe, backward.cellsRead);
  return found;
}
