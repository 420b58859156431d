//===- KernelBuilder.cpp - Appending statements to a kernel ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/kernel/KernelBuilder.h"

#include "checker/model/Routing.h"

#include "mlir/IR/TypeUtilities.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

/// Bounds that only a type's width implies would slow isl down for nothing.
static constexpr Integer largestUsefulBound = Integer(1) << 20;
static constexpr unsigned maxChoiceDepth = 4;

KernelBuilder::KernelBuilder(Universe &universe, Operation *function)
    : universe(universe), terms(universe.terms),
      root(universe.createStatement(Statement::Guard, function)),
      currentOp(function), current(&root),
      unspecified(universe.createUnknown(Role::Opaque)) {
  root.operands.push_back(terms.flag(true));
}

//===----------------------------------------------------------------------===//
// Scalars and bindings
//===----------------------------------------------------------------------===//

Scalar KernelBuilder::wrap(Term term) {
  if (scalars.size() <= term->id + 1)
    scalars.resize(2 * (size_t(term->id) + 1));
  scalars[term->id + 1] = term;
  return Scalar(term->id + 1);
}

SmallVector<Term, 4> KernelBuilder::unwrap(ArrayRef<Scalar> values) const {
  return llvm::map_to_vector<4>(values, [&](Scalar s) { return unwrap(s); });
}

Scalar KernelBuilder::apply(Primitive primitive, ArrayRef<Scalar> operands) {
  Term a = unwrap(operands[0]), b = unwrap(operands[1]);
  switch (primitive) {
  case Primitive::Add:
    return wrap(terms.add(a, b));
  case Primitive::Subtract:
    return wrap(terms.subtract(a, b));
  case Primitive::Multiply:
    return wrap(terms.multiply(a, b));
  case Primitive::Quotient:
    requireDefined(b);
    return wrap(terms.quotient(a, b));
  case Primitive::Remainder:
    requireDefined(b);
    return wrap(terms.remainder(a, b));
  case Primitive::Wrap:
    return wrap(terms.wrap(a, unsigned(b->value)));
  case Primitive::LessEqual:
    return wrap(terms.lessEqual(a, b));
  case Primitive::Equal:
    return wrap(terms.equal(a, b));
  case Primitive::And:
    return wrap(terms.both(a, b));
  case Primitive::Or:
    return wrap(terms.either(a, b));
  case Primitive::Xor:
    return wrap(terms.select(b, terms.invert(a), a));
  case Primitive::Select:
    // The model leaves open only what follows a failed requirement.
    if (unwrap(operands[2]) == unspecified)
      return operands[1];
    // `x == y ? x : y` is `y`, as in the stride of a collapsed dimension.
    if (!a->opaque && !b->opaque && a == terms.equal(b, unwrap(operands[2])))
      return operands[2];
    return wrap(terms.select(a, b, unwrap(operands[2])));
  }
  llvm_unreachable("unknown primitive");
}

Layout KernelBuilder::getLayout(Value memref) {
  return isBuffer(memref.getType()) ? getView(memref).layout : Layout();
}

bool KernelBuilder::areSpecified(ArrayRef<Term> parts) const {
  llvm::SmallSetVector<Term, 4> unknowns;
  for (Term part : parts)
    if (part->opaque)
      collectUnknowns(part, unknowns);
  return !unknowns.contains(unspecified);
}

void KernelBuilder::bind(Value value, Binding binding) {
  bindings[value] = std::move(binding);
}

void KernelBuilder::bind(ValueRange values, ArrayRef<Binding> given) {
  for (auto [value, binding] : llvm::zip(values, given))
    bind(value, binding);
}

Binding KernelBuilder::lookup(Value value) const {
  auto found = bindings.find(value);
  if (found == bindings.end())
    throw Unsupported{currentOp, "uses a value before its definition"};
  return found->second;
}

Bindings KernelBuilder::lookup(ValueRange values) const {
  return llvm::map_to_vector<2>(values, [&](Value v) { return lookup(v); });
}

SmallVector<Term> KernelBuilder::flatten(const Binding &binding) const {
  if (!binding.view)
    return llvm::to_vector(binding.lanes);
  const View &view = *binding.view;
  SmallVector<Term> parts = {view.buffer, view.extent,
                             unwrap(view.layout.shift),
                             unwrap(view.layout.offset)};
  parts.append(unwrap(view.layout.sizes));
  parts.append(unwrap(view.layout.strides));
  return parts;
}

static BaseMemRefType withStridedLayout(BaseMemRefType type) {
  if (isStrided(type))
    return type;
  return MemRefType::get(type.getShape(), type.getElementType());
}

SmallVector<Term> KernelBuilder::pack(const Binding &binding, Type type) const {
  if (!binding.view)
    return flatten(binding);
  auto ranked = dyn_cast<MemRefType>(type);
  if (!ranked)
    throw Unsupported{currentOp, "passes on a memref of unknown rank"};
  const View &view = *binding.view;
  SmallVector<Term> parts = {view.buffer, view.extent,
                             unwrap(view.layout.shift)};
  parts.append(unwrap(getDynamicParts(withStridedLayout(ranked), view.layout)));
  return parts;
}

Binding KernelBuilder::unpack(Type type, function_ref<Term(Interval)> next) {
  auto memref = dyn_cast<BaseMemRefType>(type);
  if (!memref) {
    Interval range =
        getRange(hasLanes(type) ? getElementTypeOrSelf(type) : type);
    Binding binding;
    while (binding.lanes.size() < getNumLanes(type))
      binding.lanes.push_back(next(range));
    return binding;
  }
  View view;
  view.cellType = memref.getElementType();
  view.hasLayout = memref.hasRank();
  view.buffer = next({});
  view.extent = next({});
  Term shift = next({});
  view.layout = makeLayout(memref, [&] { return next({}); });
  view.layout.shift = wrap(shift);
  return view;
}

Binding KernelBuilder::merge(Term condition, const Binding &a, const Binding &b,
                             Type type) {
  if (condition->isConstant() || flatten(a) == flatten(b))
    return isFalse(condition) ? b : a;
  SmallVector<Term> first = pack(a, type), second = pack(b, type);
  size_t next = 0;
  return unpack(type, [&](Interval) {
    size_t part = next++;
    return terms.select(condition, first[part], second[part]);
  });
}

//===----------------------------------------------------------------------===//
// Control
//===----------------------------------------------------------------------===//

Statement &KernelBuilder::emit(Statement::Kind kind, ArrayRef<Term> operands) {
  Statement &statement = universe.createStatement(kind, currentOp);
  statement.operands.assign(operands);
  current->append(statement);
  return statement;
}

Term KernelBuilder::define(Statement &statement, Interval range) {
  return statement.results.emplace_back(
      universe.createUnknown(Role::Opaque, range));
}

void KernelBuilder::require(Term condition) {
  if (!isTrue(condition))
    emit(Statement::Require, condition);
}

void KernelBuilder::requireDefined(Term term) {
  if (!universe.poison.mayReach(term))
    return;
  // An op that joins conditions looks at them all, which `And` need not.
  for (Term conjunct : getConjuncts(term))
    require(universe.poison.getTest(conjunct));
}

void KernelBuilder::promise(Term condition) {
  if (!isTrue(condition))
    emit(Statement::Require, condition).isOptional = true;
}

void KernelBuilder::emitInto(Statement &statement, Body body) {
  llvm::SaveAndRestore place(current, &statement);
  body();
}

void KernelBuilder::emitGuard(Term condition, Body body) {
  if (isTrue(condition))
    return body();
  Statement &guard = emit(Statement::Guard, condition);
  emitInto(guard, body);
  if (guard.body.empty())
    current->body.remove(guard);
}

Statement *KernelBuilder::emitLoop(Term lower, Term upper, Term step,
                                   function_ref<void(Term)> body) {
  for (Term bound : {lower, upper, step})
    requireDefined(bound);
  // A loop with another step counts its iterations, which avoids divisions.
  Term zero = terms.constant(0), one = terms.constant(1);
  require(terms.less(zero, step));
  bool counts = step != one;
  Term first = counts ? zero : lower;
  Term limit = counts ? terms.subtract(upper, lower) : upper;
  Term last = terms.subtract(limit, one);
  if (step->isConstant() && step->value > 0)
    last = terms.quotient(last, step);

  Interval range = {first->range.low, last->range.high};
  for (std::optional<Integer> *bound : {&range.low, &range.high})
    if (*bound &&
        (**bound > largestUsefulBound || **bound < -largestUsefulBound))
      bound->reset();
  if (range.low && range.high && *range.low > *range.high)
    return nullptr;
  Statement &loop = emit(Statement::Loop, {first, step, limit});
  Term counter = universe.createUnknown(Role::Derived, range);
  loop.results.push_back(counter);
  emitInto(loop, [&] {
    body(counts ? terms.add(lower, terms.multiply(step, counter)) : counter);
  });
  return &loop;
}

void KernelBuilder::emitLoopNest(ArrayRef<Term> sizes,
                                 function_ref<void(ArrayRef<Term>)> body) {
  SmallVector<Term> point;
  auto descend = [&](auto &self) -> void {
    if (point.size() == sizes.size())
      return body(point);
    emitLoop(terms.constant(0), sizes[point.size()], terms.constant(1),
             [&](Term index) {
               point.push_back(index);
               self(self);
               point.pop_back();
             });
  };
  descend(descend);
}

//===----------------------------------------------------------------------===//
// Buffers and cells
//===----------------------------------------------------------------------===//

Layout KernelBuilder::makeLayout(BaseMemRefType type,
                                 function_ref<Term()> dynamic) {
  return buildLayout(withStridedLayout(type), *this,
                     [&] { return wrap(dynamic()); });
}

View KernelBuilder::viewWhole(Buffer &buffer, BaseMemRefType type,
                              Layout layout) {
  auto ranked = dyn_cast<MemRefType>(withStridedLayout(type));
  buffer.cellType = type.getElementType();
  buffer.isRowMajor = ranked && ranked.getLayout().isIdentity();
  buffer.offset = unwrap(layout.offset);
  buffer.sizes = unwrap(layout.sizes);
  buffer.strides = unwrap(layout.strides);

  View view;
  view.buffer = buffer.handle;
  view.cellType = buffer.cellType;
  view.hasLayout = type.hasRank();
  view.layout = layout;
  Term one = terms.constant(1);
  view.extent = buffer.isRowMajor ? one : terms.add(buffer.offset, one);
  view.axes.emplace();
  for (auto [dim, size] : llvm::enumerate(buffer.sizes)) {
    view.extent =
        buffer.isRowMajor
            ? terms.multiply(view.extent, size)
            : terms.add(view.extent, terms.multiply(terms.subtract(size, one),
                                                    buffer.strides[dim]));
    Layout &axis = view.axes->emplace_back(layout);
    axis.offset = number(0);
    axis.strides.assign(buffer.sizes.size(), number(0));
    axis.strides[dim] = number(1);
  }
  buffer.extent = view.extent;
  return view;
}

View KernelBuilder::allocate(Buffer::Kind kind, BaseMemRefType type,
                             Layout layout) {
  Buffer &buffer = universe.createBuffer(kind, currentOp);
  View view = viewWhole(buffer, type, std::move(layout));
  emit(Statement::Allocate, buffer.sizes).results.push_back(buffer.handle);
  return view;
}

Cell KernelBuilder::allocateRegister() {
  Buffer &buffer = universe.createBuffer(Buffer::Register, currentOp);
  emit(Statement::Allocate).results.push_back(buffer.handle);
  return {buffer.handle, {}, terms.constant(0), {}, terms.flag(true)};
}

Cell KernelBuilder::getCell(const View &view, ArrayRef<Term> subscripts) {
  SmallVector<Scalar, 4> point;
  Cell cell = {view.buffer, view.cellType, nullptr, {}, terms.flag(true)};
  for (auto [subscript, size] : llvm::zip(subscripts, view.layout.sizes)) {
    point.push_back(wrap(subscript));
    cell.isInside =
        terms.both(cell.isInside, terms.isIndexOf(subscript, unwrap(size)));
  }
  Term bytes = terms.constant(
      std::max(1U, getCellBytes(UnrankedMemRefType::get(view.cellType, 0))));
  cell.position =
      terms.add(terms.quotient(unwrap(view.layout.shift), bytes),
                unwrap(buildCellPosition(view.layout, point, *this)));
  if (!view.axes) {
    cell.isInside =
        terms.both(cell.isInside, terms.isIndexOf(cell.position, view.extent));
    return cell;
  }
  cell.subscripts.emplace();
  Term isInWhole = terms.flag(true);
  for (auto [axis, size] :
       llvm::zip(*view.axes, universe.findBuffer(view.buffer)->sizes)) {
    cell.subscripts->push_back(unwrap(buildCellPosition(axis, point, *this)));
    isInWhole =
        terms.both(isInWhole, terms.isIndexOf(cell.subscripts->back(), size));
  }
  cell.isInside = terms.both(cell.isInside, isInWhole);
  return cell;
}

Cell KernelBuilder::advance(const View &view, const Cell &start,
                            Term distance) {
  Term position = terms.add(start.position, distance);
  return {start.buffer, start.type, position, std::nullopt,
          terms.both(start.isInside, terms.isIndexOf(position, view.extent))};
}

bool KernelBuilder::splitChoice(const Cell &cell,
                                function_ref<void(const Cell &)> access) {
  if (getConnective(cell.buffer) != Connective::Select ||
      choiceDepth == maxChoiceDepth)
    return false;
  llvm::SaveAndRestore deeper(choiceDepth, choiceDepth + 1);
  Term condition = cell.buffer->operands[0];
  requireDefined(condition);
  for (bool holds : {true, false}) {
    TermMap known = {{condition, terms.flag(holds)}};
    Cell chosen = cell;
    for (Term *term : {&chosen.buffer, &chosen.position, &chosen.isInside})
      *term = terms.rewrite(*term, known);
    emitGuard(holds ? condition : terms.invert(condition),
              [&] { access(chosen); });
  }
  return true;
}

Term KernelBuilder::load(const Cell &cell, Interval range) {
  SmallVector<Term, 2> values;
  if (splitChoice(cell, [&](const Cell &chosen) {
        values.push_back(load(chosen, range));
      }))
    return terms.select(cell.buffer->operands[0], values[0], values[1]);
  requireDefined(cell.position);
  Statement &statement = emit(Statement::Load);
  statement.cell = cell;
  return define(statement, range);
}

void KernelBuilder::store(const Cell &cell, Term value, bool isOptional) {
  if (splitChoice(
          cell, [&](const Cell &chosen) { store(chosen, value, isOptional); }))
    return;
  requireDefined(cell.position);
  Statement &statement = emit(Statement::Store, value);
  statement.cell = cell;
  statement.isOptional = isOptional;
}

void KernelBuilder::copyCells(const View &source, const View &target,
                              ArrayRef<Term> sizes) {
  emitLoopNest(sizes, [&](ArrayRef<Term> point) {
    Term value = load(getCell(source, point));
    store(getCell(target, point), value);
  });
}
