//===- Timelines.cpp - Over which lines each buffer lives -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/html/Timelines.h"

#include "checker/model/Control.h"
#include "checker/model/OpModel.h"
#include "checker/model/Pointers.h"
#include "checker/model/UserModels.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace bufx;
using namespace mlir;

namespace {
/// For asking where control may go, whatever the conditions.
class NoScalars final : public ScalarBuilder {
public:
  Scalar get(Value) override { return Scalar::None; }
  Layout getLayout(Value memref) override {
    return buildLayout(cast<BaseMemRefType>(memref.getType()), *this,
                       [] { return Scalar::None; });
  }
  Scalar number(Integer) override { return Scalar::None; }
  Scalar flag(bool) override { return Scalar::None; }
  Scalar unknownNumber() override { return Scalar::None; }
  Scalar apply(Primitive, ArrayRef<Scalar>) override { return Scalar::None; }
  void require(Scalar) override {}
};

/// Something that happens to whichever buffer a value holds.
struct Event {
  Value value;
  Operation *op;
};

class TimelineBuilder {
public:
  TimelineBuilder(FunctionOpInterface function, const SourceMap &source,
                  SymbolTableCollection &symbols)
      : function(function), source(source), symbols(symbols) {}
  Timeline build();

private:
  void visit(Operation *op);
  void visit(Operation *op, const ops::Effects &effects);
  void visitCall(Operation *op, const ops::Call &call);
  void visitRegions(Operation *op);
  /// Each of `targets` may be the buffer of the value at its place.
  void connect(ValueRange values, ValueRange targets);
  void connect(const ControlEdges &edges);
  /// Called for each op that starts or ends a buffer.
  void noteBoundary(Operation *op);

  /// For each value, the last of the events that may happen to its buffer.
  DenseMap<Value, Operation *> findLast(ArrayRef<Event> events) const;
  unsigned getLine(Operation *op) const { return source.locate(op).line; }
  unsigned getLastLine(Operation *op) const;

  FunctionOpInterface function;
  const SourceMap &source;
  SymbolTableCollection &symbols;
  NoScalars scalars;
  Timeline timeline;
  llvm::MapVector<Value, BufferSpan::Origin> origins;
  /// The values whose buffer each value may hold.
  DenseMap<Value, SmallVector<Value, 1>> sources;
  /// By the memref of memrefs, what is stored in it and what is loaded from it.
  llvm::MapVector<Value, std::pair<SmallVector<Value>, SmallVector<Value>>>
      cells;
  /// In the order of the text.
  SmallVector<Event> uses, ends;
  DenseMap<unsigned, Operation *> boundaries;
};
} // namespace

void TimelineBuilder::connect(ValueRange values, ValueRange targets) {
  for (auto [value, target] : llvm::zip(values, targets)) {
    if (!value || !holdsBuffer(target.getType()))
      continue;
    sources[target].push_back(value);
    timeline.isExact = false;
  }
}

void TimelineBuilder::connect(const ControlEdges &edges) {
  for (const ControlEdge &edge : edges)
    connect(edge.operands, edge.inputs);
}

void TimelineBuilder::noteBoundary(Operation *op) {
  timeline.isExact &=
      op->getParentOp() == function &&
      function.getFunctionBody().hasOneBlock() &&
      boundaries.try_emplace(getLine(op), op).first->second == op;
}

void TimelineBuilder::visitRegions(Operation *op) {
  SmallVector<Operation *> exits;
  for (Region &region : op->getRegions())
    for (Block &block : region)
      if (block.mightHaveTerminator() && block.hasNoSuccessors())
        exits.push_back(block.getTerminator());
  if (!takesOrGivesBuffer(op) && llvm::none_of(exits, takesOrGivesBuffer))
    return;

  RegionModel model = describeRegions(op, scalars);
  if (auto *branching = std::get_if<regions::Branching>(&model)) {
    connect(branching->entries);
    for (Operation *exit : exits)
      connect(getRegionEdges(exit, scalars));
  } else if (auto *loop = std::get_if<regions::Counted>(&model)) {
    connect(loop->initial, loop->carried);
    connect(loop->carried, op->getResults());
    for (Operation *exit : exits)
      connect(exit->getOperands(), loop->carried);
  } else if (auto *task = std::get_if<regions::Deferred>(&model)) {
    connect(task->operands, op->getRegion(0).getArguments());
    for (Operation *exit : exits)
      connect(exit->getOperands(), task->results);
  }
}

void TimelineBuilder::visit(Operation *op, const ops::Effects &effects) {
  for (const ops::Effects::Access &access : effects.accesses)
    uses.push_back({access.buffer, op});
  for (const ops::Effects::View &view : effects.views)
    sources[view.result].push_back(view.source);
  for (const ops::Effects::Free &free : effects.frees) {
    ends.push_back({free.buffer, op});
    noteBoundary(op);
  }
  for (const ops::Effects::Allocation &made : effects.allocations) {
    if (made.storage != Storage::Heap && made.storage != Storage::Stack)
      continue;
    origins[made.result] =
        made.storage == Storage::Heap ? BufferSpan::Heap : BufferSpan::Stack;
    noteBoundary(op);
  }
}

void TimelineBuilder::visitCall(Operation *op, const ops::Call &call) {
  if (const OpBehaviour *behaviour = getExternalCall(op, symbols)
                                         ? findFunctionModel(call.symbol)
                                         : nullptr) {
    OpModel model =
        applyFunctionModel(*behaviour, call.arguments, op->getResults());
    if (auto *effects = std::get_if<ops::Effects>(&model))
      return visit(op, *effects);
  }
  // The callee may free an argument, or return one.
  timeline.isExact = false;
  for (Value argument : call.arguments)
    uses.push_back({argument, op});
  for (Value result : op->getResults())
    if (isBuffer(result.getType()))
      origins[result] = BufferSpan::Call;
}

void TimelineBuilder::visit(Operation *op) {
  if (op->getNumRegions() != 0)
    visitRegions(op);
  if (!takesOrGivesBuffer(op))
    return;
  if (op->hasSuccessors())
    return connect(getBlockEdges(op, scalars));
  if (op->hasTrait<OpTrait::IsTerminator>()) {
    for (Value result : op->getOperands())
      if (op->getParentOp() == function)
        ends.push_back({result, op});
    return;
  }
  if (forwardsValues(op))
    return;

  OpModel model = describe(op);
  if (auto *effects = std::get_if<ops::Effects>(&model)) {
    visit(op, *effects);
  } else if (auto *call = std::get_if<ops::Call>(&model)) {
    visitCall(op, *call);
  } else if (auto *select = std::get_if<ops::Select>(&model)) {
    for (Value choice : {select->onTrue, select->onFalse})
      connect(choice, op->getResults());
  } else if (auto *await = std::get_if<ops::Await>(&model)) {
    connect(await->token, op->getResults());
  } else if (auto *free = std::get_if<ops::FreeUnlessRetained>(&model)) {
    timeline.isExact = false;
    for (Value buffer : free->buffers)
      ends.push_back({buffer, op});
  } else if (auto *load = std::get_if<ops::Load>(&model)) {
    uses.push_back({load->cell.buffer, op});
    if (isBuffer(op->getResult(0).getType()))
      cells[load->cell.buffer].second.push_back(op->getResult(0));
  } else if (auto *store = std::get_if<ops::Store>(&model)) {
    uses.push_back({store->cell.buffer, op});
    if (isBuffer(store->value.getType()))
      cells[store->cell.buffer].first.push_back(store->value);
  } else if (!takesAddress(op)) {
    timeline.isExact &= !std::holds_alternative<ops::Unknown>(model);
    for (Value operand : op->getOperands())
      uses.push_back({operand, op});
  }
}

DenseMap<Value, Operation *>
TimelineBuilder::findLast(ArrayRef<Event> events) const {
  DenseMap<Value, Operation *> last;
  for (auto [start, op] : llvm::reverse(events)) {
    for (SmallVector<Value> pending = {start}; !pending.empty();) {
      Value value = pending.pop_back_val();
      auto known = sources.find(value);
      if (last.try_emplace(value, op).second && known != sources.end())
        pending.append(known->second);
    }
  }
  return last;
}

unsigned TimelineBuilder::getLastLine(Operation *op) const {
  unsigned line = getLine(op);
  for (Region &region : op->getRegions())
    if (!region.empty())
      // An implicit terminator has the line of its parent.
      for (Operation &inner : llvm::reverse(region.back()))
        if (unsigned last = getLastLine(&inner); last > line) {
          line = last;
          break;
        }
  return line;
}

static std::optional<uint64_t> getBytes(Type type) {
  auto ranked = dyn_cast<MemRefType>(type);
  if (!ranked || !ranked.hasStaticShape() || !ranked.getLayout().isIdentity())
    return std::nullopt;
  std::optional<uint64_t> bytes = getCellBytes(ranked);
  for (uint64_t size : ranked.getShape())
    bytes = bytes ? llvm::checkedMulUnsigned(*bytes, size) : std::nullopt;
  return bytes;
}

Timeline TimelineBuilder::build() {
  function.getFunctionBody().walk<WalkOrder::PreOrder>(
      [&](Operation *op) { visit(op); });
  if (origins.empty())
    return {};
  // The first load stands for all, which keeps the edges few.
  for (const auto &[stored, loaded] : llvm::make_second_range(cells)) {
    for (Value value : stored)
      connect(value, ArrayRef(loaded).take_front());
    for (Value value : loaded)
      connect(loaded.front(), value);
  }

  timeline.function = function.getName();
  timeline.firstLine = getLine(function);
  timeline.lastLine = getLastLine(function);
  DenseMap<Value, Operation *> lastUses = findLast(uses),
                               lastEnds = findLast(ends);
  for (auto [value, origin] : origins) {
    BufferSpan &span = timeline.buffers.emplace_back();
    span.name = source.getName(value);
    llvm::raw_string_ostream(span.type) << value.getType();
    span.origin = origin;
    span.bytes = getBytes(value.getType());
    span.firstLine = getLine(value.getDefiningOp());
    span.lastLine = timeline.lastLine;
    if (Operation *use = lastUses.lookup(value))
      span.lastUse = getLine(use);
    if (origin == BufferSpan::Stack) {
      Operation *scope = value.getDefiningOp()->getParentOp();
      while (scope != function && !releasesStack(scope))
        scope = scope->getParentOp();
      span.ending = BufferSpan::ScopeEnds;
      span.lastLine = getLastLine(scope);
    } else if (Operation *end = lastEnds.lookup(value)) {
      span.ending = end->hasTrait<OpTrait::IsTerminator>()
                        ? BufferSpan::Returned
                        : BufferSpan::Freed;
      // A loop may carry it back to a free further up.
      if (getLine(end) >= span.firstLine)
        span.lastLine = getLine(end);
    }
  }
  return std::move(timeline);
}

std::vector<Timeline> bufx::buildTimelines(Operation *root,
                                           const SourceMap &source) {
  std::vector<Timeline> timelines;
  SymbolTableCollection symbols;
  root->walk<WalkOrder::PreOrder>([&](FunctionOpInterface function) {
    Timeline timeline = TimelineBuilder(function, source, symbols).build();
    if (!timeline.buffers.empty())
      timelines.push_back(std::move(timeline));
    return WalkResult::skip();
  });
  return timelines;
}
