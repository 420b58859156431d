//===- Backward.cpp - Evaluating one cell along its flow ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/flow/Backward.h"

#include "checker/validate/run/Comparison.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

static constexpr unsigned stepsPerInstance = 40;
static constexpr size_t maxInstances = 300'000;

using Point = SmallVector<int64_t, 6>;

namespace {
class Backward {
public:
  Backward(ValueFlow &flow, const Input &input, Universe &universe);

  bool holds(Term condition) {
    Datum value = evaluator.evaluate(condition);
    return value.isNumber() && value.number != 0;
  }
  /// The first or the last tuple of a set.
  std::optional<Point> pick(const Relation &set, bool last = false);
  std::optional<Discrepancy> confirmFault(const Suspicion &suspicion);
  std::optional<Discrepancy> compareCell(const Access &old, const Access &next,
                                         const Point &cell);

  std::set<InputCell> cellsRead;

private:
  /// An iteration of a write, or a cell of an array if `write` is null.
  struct Instance {
    const Access *write;
    const Array *array;
    Point point;

    bool operator<(const Instance &other) const {
      return std::tie(write, point) < std::tie(other.write, other.point);
    }
  };

  void enter(const Scope &scope, ArrayRef<int64_t> point);
  std::optional<Point> apply(ArrayRef<Piece> function);
  /// Where the read finds its value in the iteration that was entered.
  std::optional<Instance> findSource(FlowGraph &graph, const Access &read);
  Datum getInitial(const Buffer &buffer, ArrayRef<int64_t> subscripts);
  Datum evaluate(FlowGraph &graph, const Instance &root);

  ValueFlow &flow;
  const Input &input;
  Universe &universe;
  Evaluator evaluator;
  DenseMap<const Source *, SmallVector<Piece, 2>> pieces;
  std::map<Instance, Datum> values;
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

std::optional<Backward::Instance> Backward::findSource(FlowGraph &graph,
                                                       const Access &read) {
  for (const Source &source : graph.getSources(read)) {
    if (!pieces.contains(&source))
      pieces[&source] =
          flow.polyhedra.getPieces(source.iterations, read.scope->counters);
    if (std::optional<Point> point = apply(pieces[&source]))
      return Instance{source.write, source.array, *point};
  }
  return std::nullopt;
}

Datum Backward::getInitial(const Buffer &buffer, ArrayRef<int64_t> subscripts) {
  Integer position = evaluator.evaluate(buffer.offset).number;
  for (auto [subscript, stride] : llvm::zip(subscripts, buffer.strides))
    position += subscript * evaluator.evaluate(stride).number;
  if (buffer.kind == Buffer::Argument)
    cellsRead.emplace(buffer.number, position);
  return Datum::of(input.getCell(buffer, int64_t(position), buffer.cellType));
}

/// Keeps its own stack, since a chain of values is as long as a loop.
Datum Backward::evaluate(FlowGraph &graph, const Instance &root) {
  auto lookup = [&](const Instance &instance) -> std::optional<Datum> {
    if (instance.write) {
      auto known = values.find(instance);
      return known == values.end() ? std::nullopt
                                   : std::optional(known->second);
    }
    const Array &array = *instance.array;
    if (array.kind != Array::Cells)
      return Datum::of(std::nullopt);
    if (!array.startsUndefined())
      return getInitial(*array.buffer, instance.point);
    // A whole tuple names a fresh cell, so hashing it gives each its own value.
    uint64_t name = 0;
    for (int64_t coordinate : instance.point)
      name = name * 1'000'003 + coordinate;
    return Datum{input.getArbitrary(array.buffer->handle->id, name,
                                    array.buffer->cellType),
                 nullptr, /*isUndefined=*/true};
  };

  struct Frame {
    Instance instance;
    SmallVector<std::pair<Term, std::optional<Instance>>, 0> operands;
    bool isExpanded = false;
  };
  std::vector<Frame> stack = {{root, {}}};
  while (!stack.empty()) {
    universe.budget.spend(stepsPerInstance);
    if (values.size() + stack.size() > maxInstances)
      return Datum::of(std::nullopt);
    Frame frame = std::move(stack.back());
    stack.pop_back();
    const Access *write = frame.instance.write;
    if (!write || values.contains(frame.instance))
      continue;
    enter(*write->scope, frame.instance.point);
    if (frame.isExpanded) {
      for (auto &[unknown, source] : frame.operands)
        evaluator.assign(unknown,
                         source ? *lookup(*source) : Datum::of(std::nullopt));
      values[frame.instance] = evaluator.evaluate(write->value);
      continue;
    }
    llvm::SmallSetVector<Term, 4> unknowns;
    collectUnknowns(write->value, unknowns);
    for (Term unknown : unknowns)
      if (const Access *read = graph.findRead(unknown))
        frame.operands.emplace_back(unknown, findSource(graph, *read));
    frame.isExpanded = true;
    stack.push_back(frame);
    for (auto &[unknown, source] : frame.operands)
      if (source)
        stack.push_back({*source, {}});
  }
  return *lookup(root);
}

std::optional<Discrepancy> Backward::compareCell(const Access &old,
                                                 const Access &next,
                                                 const Point &cell) {
  enter(*old.scope, cell);
  enter(*next.scope, cell);
  std::optional<Instance> first = findSource(flow.before, old);
  std::optional<Instance> second = findSource(flow.after, next);
  if (!first || !second)
    return std::nullopt;
  cellsRead.clear();
  values.clear();
  Datum a = evaluate(flow.before, *first);
  if (!a.isNumber() || a.isUndefined)
    return std::nullopt;
  Datum b = evaluate(flow.after, *second);
  const Buffer &buffer = *old.array->buffer;
  if (!b.isNumber() || getNumberWidth(buffer.cellType) == 0 ||
      !areDistinct(a.number, b.number, buffer.cellType, universe))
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

static std::optional<Discrepancy> confirm(Backward &backward, ValueFlow &flow,
                                          const Suspicion &suspicion) {
  if (suspicion.kind == Suspicion::Fault)
    return backward.confirmFault(suspicion);
  if (suspicion.kind == Suspicion::Race) {
    std::optional<Point> cell = backward.pick(suspicion.where);
    if (!suspicion.other || !cell)
      return std::nullopt;
    const Buffer &buffer = *suspicion.array->buffer;
    Discrepancy found;
    found.kind = Discrepancy::Race;
    found.newOp = suspicion.op;
    found.cause = suspicion.other;
    found.cell =
        nameCell(buffer, ArrayRef(*cell).take_back(buffer.sizes.size()));
    return found;
  }

  SmallVector<std::pair<const Array *, Relation>> candidates;
  if (suspicion.where)
    candidates.emplace_back(suspicion.array, suspicion.where);
  for (const FlowGraph *graph : {&flow.before, &flow.after})
    for (auto [old, next] : flow.outputs)
      for (const Access *write : graph->getWrites(*old->array))
        candidates.emplace_back(old->array, write->cells.getRange());
  for (auto &[array, cells] : candidates)
    for (auto [old, next] : flow.outputs)
      for (bool last : {false, true})
        if (old->array == array && array->kind == Array::Cells)
          if (std::optional<Point> cell = backward.pick(cells, last))
            if (auto found = backward.compareCell(*old, *next, *cell))
              return found;
  return std::nullopt;
}

std::optional<Discrepancy> validate::confirmBackward(ValueFlow &flow,
                                                     const Suspicion &suspicion,
                                                     const Input &input,
                                                     Universe &universe) {
  Backward backward(flow, input, universe);
  if (!flow.isHypothesisExact() || !backward.holds(flow.getHypothesis()))
    return std::nullopt;
  std::optional<Discrepancy> found = confirm(backward, flow, suspicion);
  if (found)
    found->witness = input.toWitness(universe, backward.cellsRead);
  return found;
}
