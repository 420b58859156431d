//===- ExtractMemory.cpp - Extracting buffers, views and accesses ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/kernel/Extractor.h"

#include "checker/model/Promises.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

/// Whether each cell of each memref among `values` is one known scalar.
bool Extractor::areFollowed(ValueRange values) const {
  return llvm::all_of(values, [&](Value value) {
    if (!isBuffer(value.getType()))
      return true;
    const View &view = getView(value);
    return view.hasLayout && !isBuffer(view.cellType) &&
           !hasLanes(view.cellType);
  });
}

static bool hasStrides(Value memref) {
  return isStrided(cast<BaseMemRefType>(memref.getType()));
}

Cell Extractor::getCell(const CellReference &reference) {
  return getCell(getView(reference.buffer),
                 unwrap(applyMap(reference.map, reference.operands)));
}

Term Extractor::isSameBuffer(Term a, Term b) {
  return universe.mayOverlap(a, b) ? terms.equal(a, b) : terms.flag(false);
}

//===----------------------------------------------------------------------===//
// Buffers
//===----------------------------------------------------------------------===//

bool Extractor::extractAllocation(OpResult result, Buffer::Kind kind) {
  auto type = dyn_cast<MemRefType>(result.getType());
  if (!type)
    return false;
  Layout layout = buildAllocationLayout(result, *this);
  if (!isStrided(type)) {
    SmallVector<Scalar, 4> given = getDynamicParts(type, layout);
    size_t next = 0;
    layout = makeLayout(type, [&] { return unwrap(given[next++]); });
  }
  if (!areSpecified(unwrap(layout.sizes)) ||
      !areSpecified(unwrap(layout.strides)) ||
      !areSpecified(unwrap(layout.offset)))
    return false;
  // The heap refuses a negative size, but the stack pointer just moves.
  if (kind == Buffer::Stack)
    for (Term size : unwrap(layout.sizes))
      promise(terms.lessEqual(terms.constant(0), size));
  bind(result, allocate(kind, type, layout));
  current->body.back().signature = getAlignment(currentOp);
  return true;
}

bool Extractor::extract(const ops::Effects &effects) {
  Operation *op = currentOp;
  if (!effects.accesses.empty())
    return false;
  if (effects.frees.size() == 1 && op->getNumResults() == 0) {
    emit(Statement::Free, getView(effects.frees[0].buffer).buffer);
    return true;
  }
  if (effects.allocations.size() == 1 && op->getNumResults() == 1) {
    auto [result, storage, allocator] = effects.allocations[0];
    return effects.frees.empty() &&
           (storage == Storage::Heap || storage == Storage::Stack) &&
           extractAllocation(result, storage == Storage::Heap ? Buffer::Heap
                                                              : Buffer::Stack);
  }
  for (auto [result, source] : effects.views) {
    std::optional<View> view = deriveView(result, source);
    if (!view || !keepsCells(result, source))
      return false;
    // A view that splits dimensions promises to keep the number of cells.
    if (const View &whole = getView(source);
        op->hasAttr("reassociation") &&
        view->layout.sizes.size() > whole.layout.sizes.size())
      promise(terms.equal(countCells(*view), countCells(whole)));
    bind(result, *view);
  }
  if (effects.views.size() != op->getNumResults() || effects.views.empty())
    return effects.isPure && extractPure(op);
  if (makesPromise(op))
    for (auto [index, first] : llvm::enumerate(op->getOperands()))
      for (Value second : op->getOperands().drop_front(index + 1))
        promiseDistinct(first, second);
  return true;
}

bool Extractor::extract(const ops::AddressOf &address) {
  const View &view = getView(address.buffer);
  bind(currentOp->getResult(0),
       terms.call(universe.getAddress(),
                  {view.buffer, unwrap(view.layout.shift)}));
  return true;
}

bool Extractor::extract(const ops::GlobalReference &reference) {
  Operation *definition =
      symbols.lookupNearestSymbolFrom(currentOp, reference.symbol);
  GlobalModel global = describeGlobal(definition);
  Buffer &buffer = universe.getSharedBuffer(
      Buffer::Global, 0, reference.symbol.getLeafReference());
  if (buffer.op && getSignature(buffer.op) != getSignature(definition))
    throw Unsupported{definition, "is not defined as it was before"};
  buffer.op = definition;
  buffer.isConstant = global.isConstant;
  buffer.initialValue = global.initialValue;
  Layout layout =
      makeLayout(global.type, [&] { return unwrap(unknownNumber()); });
  View view = viewWhole(buffer, global.type, layout);
  if (!areSpecified(flatten(view)))
    return false;
  bind(currentOp->getResult(0), view);
  return true;
}

bool Extractor::extract(const ops::FreeUnlessRetained &free) {
  SmallVector<Term> owns(free.retained.size(), terms.flag(false));
  SmallVector<std::pair<Term, Term>> earlier;
  for (auto [memref, flag] : llvm::zip(free.buffers, free.conditions)) {
    Term buffer = getView(memref).buffer, isListed = getTerm(flag);
    Term isSpared = terms.flag(false);
    for (auto [retained, owned] : llvm::zip(free.retained, owns)) {
      Term isSame = isSameBuffer(buffer, getView(retained).buffer);
      owned = terms.either(owned, terms.both(isListed, isSame));
      isSpared = terms.either(isSpared, isSame);
    }
    for (auto [other, wasListed] : earlier)
      isSpared = terms.either(
          isSpared, terms.both(wasListed, isSameBuffer(buffer, other)));
    earlier.emplace_back(buffer, isListed);
    emitGuard(terms.both(isListed, terms.invert(isSpared)),
              [&] { emit(Statement::Free, buffer); });
  }
  for (auto [result, owned] : llvm::zip(currentOp->getResults(), owns))
    bind(result, owned);
  return true;
}

//===----------------------------------------------------------------------===//
// Views
//===----------------------------------------------------------------------===//

Term Extractor::countCells(const View &view) {
  Term count = terms.constant(1);
  for (Term size : unwrap(view.layout.sizes))
    count = terms.multiply(count, size);
  return count;
}

/// An argument of rank 0 may be the base of a buffer of any size, and an input
/// without cells may stand for memory whose size is set elsewhere.
bool Extractor::mayExceedPlaceholder(const View &view) {
  const Buffer *buffer = universe.findBuffer(view.buffer);
  if (!buffer || !buffer->isInput() || !buffer->isRowMajor)
    return false;
  bool isBase = buffer->kind == Buffer::Argument && buffer->sizes.empty();
  return (isBase || isFalse(view.extent)) &&
         (!isFalse(unwrap(view.layout.offset)) ||
          countCells(view) != view.extent);
}

std::optional<View> Extractor::deriveView(OpResult result, Value source) {
  if (!isBuffer(source.getType()) || !getView(source).hasLayout ||
      !hasStrides(source) || !hasStrides(result) ||
      !isa<MemRefType>(result.getType()))
    return std::nullopt;
  View view = getView(source);
  view.layout = buildViewLayout(result, source, *this);
  view.axes.reset();
  if (!areSpecified(flatten(view)) || mayExceedPlaceholder(view))
    return std::nullopt;
  return view;
}

bool Extractor::extract(const routes::Cast &cast) {
  Value result = currentOp->getResult(0);
  View view = getView(cast.source);
  auto type = dyn_cast<MemRefType>(result.getType());
  if (type &&
      (!view.hasLayout || view.layout.sizes.size() != size_t(type.getRank()) ||
       hasStrides(result) != hasStrides(cast.source)))
    return false;
  if (type && hasStrides(result)) {
    // What the new type fixes must be true.
    SmallVector<Scalar, 4> open = getDynamicParts(type, view.layout);
    size_t next = 0;
    View claimed = view;
    claimed.layout = makeLayout(type, [&] { return unwrap(open[next++]); });
    claimed.layout.shift = view.layout.shift;
    for (auto [part, claim] : llvm::zip(flatten(view), flatten(claimed)))
      require(terms.equal(part, claim));
    view = claimed;
  }
  promiseAlignment(getAlignment(currentOp), view);
  bind(result, view);
  return true;
}

bool Extractor::extract(const routes::Slice &slice) {
  OpResult result = currentOp->getOpResult(0);
  std::optional<View> view = deriveView(result, slice.source);
  if (!view)
    return false;
  // Slicing is linear, so it maps each axis as it maps the layout.
  Binding source = lookup(slice.source);
  view->axes = source.view->axes;
  if (view->axes) {
    for (Layout &axis : *view->axes) {
      View along = *source.view;
      along.layout = axis;
      bind(slice.source, along);
      axis = buildViewLayout(result, slice.source, *this);
    }
    bind(slice.source, source);
  }
  bind(result, *view);
  return true;
}

bool Extractor::extract(const routes::Retype &retype) {
  OpResult result = currentOp->getOpResult(0);
  auto type = cast<MemRefType>(result.getType());
  std::optional<View> view = deriveView(result, retype.source);
  Term bytes = terms.constant(getCellBytes(type));
  if (!view || !type.getElementType().isIntOrIndexOrFloat() ||
      !isFalse(terms.remainder(unwrap(view->layout.shift), bytes)))
    return false;
  view->cellType = type.getElementType();
  view->extent = terms.quotient(view->extent, bytes);
  bind(result, *view);
  return true;
}

bool Extractor::extract(const routes::Reshape &reshape) {
  Value result = currentOp->getResult(0);
  auto type = dyn_cast<MemRefType>(result.getType());
  if (!type || !areFollowed({reshape.source, reshape.shape}))
    return false;
  SmallVector<Term> sizes;
  for (int64_t dim : llvm::seq(type.getRank()))
    if (type.isDynamicDim(dim))
      sizes.push_back(
          load(getCell(getView(reshape.shape), terms.constant(dim))));
  View view = getView(reshape.source);
  Scalar shift = view.layout.shift;
  size_t next = 0;
  view.layout = makeLayout(type, [&] { return sizes[next++]; });
  view.layout.shift = shift;
  view.axes.reset();
  bind(result, view);
  return true;
}

//===----------------------------------------------------------------------===//
// Accesses
//===----------------------------------------------------------------------===//

bool Extractor::extract(const ops::Load &access) {
  if (!areFollowed(access.cell.buffer))
    return false;
  Cell cell = getCell(access.cell);
  promiseAlignment(getAlignment(currentOp), cell);
  bind(currentOp->getResult(0), load(cell));
  return true;
}

bool Extractor::extract(const ops::Store &access) {
  if (!areFollowed(access.cell.buffer))
    return false;
  Cell cell = getCell(access.cell);
  promiseAlignment(getAlignment(currentOp), cell);
  store(cell, getTerm(access.value));
  return true;
}

void Extractor::readRegion(const CellRegion &region) {
  if (!areFollowed(region.memref))
    throw Unsupported{currentOp, "uses a memref whose cells are not known"};
  auto getAll = [&](ArrayRef<OpFoldResult> values) {
    return llvm::map_to_vector(
        values, [&](OpFoldResult value) { return unwrap(getSigned(value)); });
  };
  emitLoopNest(getAll(region.sizes), [&](ArrayRef<Term> point) {
    SmallVector<Term> subscripts = getAll(region.offsets);
    for (auto [subscript, index] : llvm::zip(subscripts, point))
      subscript = terms.add(subscript, index);
    load(getCell(getView(region.memref), subscripts));
  });
}

bool Extractor::extract(const routes::Copy &copy) {
  if (!areFollowed(copy.source))
    return false;
  if (copy.target.getDefiningOp() == currentOp
          ? !extractAllocation(cast<OpResult>(copy.target), Buffer::Heap)
          : !areFollowed(copy.target))
    return false;
  const View &source = getView(copy.source), &target = getView(copy.target);
  if (source.layout.sizes.size() != target.layout.sizes.size())
    return false;
  for (auto [a, b] : llvm::zip(source.layout.sizes, target.layout.sizes))
    require(equal(a, b));
  copyCells(source, target, unwrap(source.layout.sizes));
  return true;
}

bool Extractor::extract(const routes::Resize &resize) {
  OpResult result = currentOp->getOpResult(0);
  if (!areFollowed(resize.source) || !extractAllocation(result, Buffer::Heap))
    return false;
  const View &source = getView(resize.source), &target = getView(result);
  copyCells(source, target,
            terms.minimum(unwrap(source.layout.sizes[0]),
                          unwrap(target.layout.sizes[0])));
  emit(Statement::Free, source.buffer);
  return true;
}

bool Extractor::extract(const routes::VectorAccess &access) {
  if (!areFollowed(access.start.buffer))
    return false;
  const View &view = getView(access.start.buffer);
  SmallVector<Term, 4> start =
      unwrap(applyMap(access.start.map, access.start.operands));
  if (IntegerAttr claim = getAlignment(currentOp))
    promiseAlignment(claim, getCell(view, start));
  SmallVector<int64_t> strides = computeStrides(access.type.getShape());
  Binding vector = access.stored ? lookup(access.stored) : Binding();
  for (unsigned lane : llvm::seq(getNumLanes(access.type))) {
    SmallVector<Term, 4> subscripts = start;
    Term isTouched = terms.flag(true);
    for (auto [index, expr, isClipped] :
         llvm::zip(delinearize(lane, strides), access.permutation.getResults(),
                   access.isClipped)) {
      auto dim = dyn_cast<AffineDimExpr>(expr);
      if (!dim)
        continue;
      Term &subscript = subscripts[dim.getPosition()];
      subscript = terms.add(subscript, terms.constant(index));
      if (isClipped)
        isTouched = terms.both(
            isTouched,
            terms.less(subscript,
                       unwrap(view.layout.sizes[dim.getPosition()])));
    }
    Cell cell = getCell(view, subscripts);
    emitGuard(isTouched, [&] {
      if (access.stored)
        store(cell, vector.lanes[lane]);
      else
        vector.lanes.push_back(load(cell));
    });
    if (access.padding)
      vector.lanes[lane] =
          terms.select(isTouched, vector.lanes[lane], getTerm(access.padding));
  }
  if (!access.stored)
    bind(currentOp->getResult(0), vector);
  return true;
}

bool Extractor::extract(const ops::StartTransfer &transfer) {
  Value from = transfer.source.buffer, to = transfer.target.buffer;
  if (!areFollowed({from, to}) || !hasStrides(from) || !hasStrides(to) ||
      getView(from).cellType != getView(to).cellType)
    return false;
  Cell source = getCell(transfer.source), target = getCell(transfer.target);
  Cell tag = getCell(transfer.tag);
  Term count = getTerm(transfer.count);
  Term run = transfer.stride ? getTerm(transfer.run) : nullptr;
  if (run)
    require(terms.less(terms.constant(0), run));

  auto move = [&](Term row, Term column) {
    Term dense = column, sparse = column;
    if (run) {
      dense = terms.add(terms.multiply(row, run), column);
      sparse = terms.add(terms.multiply(row, getTerm(transfer.stride)), column);
    }
    if (!transfer.sourceIsSlower)
      std::swap(dense, sparse);
    Term value = load(advance(getView(from), source, sparse));
    store(advance(getView(to), target, dense), value);
  };
  Statement &start = emit(Statement::Start, count);
  start.cell = tag;
  emitInto(start, [&] {
    if (run && isFalse(terms.remainder(count, run)))
      return emitLoopNest({terms.quotient(count, run), run},
                          [&](ArrayRef<Term> at) { move(at[0], at[1]); });
    emitLoopNest(count, [&](ArrayRef<Term> at) {
      if (run)
        move(terms.quotient(at[0], run), terms.remainder(at[0], run));
      else
        move(nullptr, at[0]);
    });
  });
  return true;
}

bool Extractor::extract(const ops::WaitTransfer &wait) {
  Cell tag = getCell(wait.tag);
  emit(Statement::Wait, getTerm(wait.count)).cell = tag;
  return true;
}
