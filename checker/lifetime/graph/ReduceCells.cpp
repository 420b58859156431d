//===- ReduceCells.cpp - Accesses and transfers as events -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A cell that holds a memref is spread over as many positions as the memref
// has parts, so that the engine only ever stores single values.
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/graph/Reducer.h"
#include "checker/model/Footprints.h"

using namespace bufx;
using namespace bufx::graph;
using llvm::cast;
using mlir::BaseMemRefType;
using mlir::MemRefType;
using mlir::Value;

static BaseMemRefType getType(Value memref) {
  return cast<BaseMemRefType>(memref.getType());
}

static unsigned getPartsPerCell(BaseMemRefType type) {
  return getPartKinds(type.getElementType()).size();
}

static bool isContiguous(mlir::Type type) {
  auto ranked = llvm::dyn_cast<MemRefType>(type);
  return ranked && (ranked.getLayout().isIdentity() ||
                    (ranked.hasStaticShape() && ranked.isStrided() &&
                     ranked.areTrailingDimsContiguous(ranked.getRank())));
}

Scalar Reducer::getCellCount(const Layout &layout) {
  Scalar count = b.number(1);
  for (Scalar size : layout.sizes)
    count = b.multiply(count, size);
  return count;
}

Scalar Reducer::getPosition(const CellReference &cell) {
  return buildCellPosition(b.getLayout(cell.buffer),
                           b.applyMap(cell.map, cell.operands), b);
}

Scalar Reducer::getByteAddress(Value memref, Scalar position) {
  return b.add(b.getLayout(memref).shift,
               b.multiply(position, b.number(getCellBytes(getType(memref)))));
}

Register Reducer::getTagAddress(const CellReference &tag) {
  return toRegister(getByteAddress(tag.buffer, getPosition(tag)));
}

void Reducer::emitUse(Value memref, AccessKind kind, Scalar address,
                      Scalar touched, unsigned bytes) {
  Instruction &use =
      b.emit(Opcode::Use,
             {b.getBuffer(memref), toRegister(address), toRegister(touched)},
             {}, memref);
  use.access = kind;
  use.index = bytes;
}

void Reducer::useCells(Value memref, AccessKind kind) {
  BaseMemRefType type = getType(memref);
  if (type.hasRank() && !type.hasStaticShape())
    for (Scalar size : b.getLayout(memref).sizes)
      b.prefer(b.less(b.number(0), size));
  if (!symbols.hasTransfers() || !type.hasRank() || !isStrided(type))
    return emitUse(memref, kind, Scalar::None, Scalar::None);

  // One cell that the witness picks stands for all that are touched.
  std::optional<Footprint> footprint = getFootprint(b.op, memref);
  Layout layout = b.getLayout(memref);
  llvm::SmallVector<Scalar, 4> corner, subscripts;
  if (footprint && footprint->corner.buffer)
    corner = b.applyMap(footprint->corner.map, footprint->corner.operands);
  Scalar touched =
      footprint ? b.flag(true) : toScalar(b.emitOpaque(Kind::Flag));
  auto confine = [&](Scalar value, Scalar low, Scalar high) {
    touched =
        b.both(touched, b.both(b.lessEqual(low, value), b.less(value, high)));
  };
  for (auto [dim, size] : llvm::enumerate(layout.sizes)) {
    size_t fromEnd = layout.sizes.size() - dim;
    if (!corner.empty() && fromEnd > footprint->extents.size()) {
      subscripts.push_back(corner[dim]);
      continue;
    }
    Scalar subscript =
        toScalar(b.emitValue(Opcode::Choose, Kind::Number).results[0]);
    const Footprint::Extent *extent =
        corner.empty() ? nullptr : footprint->extents.end() - fromEnd;
    if (!extent || extent->isClipped)
      confine(subscript, b.number(0), size);
    if (extent)
      confine(subscript, corner[dim],
              b.add(corner[dim], b.number(extent->cells)));
    subscripts.push_back(subscript);
  }
  emitUse(memref, kind,
          getByteAddress(memref, buildCellPosition(layout, subscripts, b)),
          touched, getCellBytes(type));
}

Scalar Reducer::useCell(const CellReference &cell, AccessKind kind) {
  Layout layout = b.getLayout(cell.buffer);
  llvm::SmallVector<Scalar, 4> subscripts = b.applyMap(cell.map, cell.operands);
  for (auto [subscript, size] : llvm::zip(subscripts, layout.sizes))
    if (!b.getConstant(size))
      b.prefer(
          b.less(b.getConstant(subscript) ? subscript : b.number(0), size));
  // A subscript that is an input is cheap to keep in bounds too.
  for (auto [operand, size] :
       llvm::zip(cell.map ? mlir::ValueRange() : cell.operands, layout.sizes))
    if (operand.getParentBlock() == &b.getFunction().op->getRegion(0).front() &&
        llvm::isa<mlir::BlockArgument>(operand))
      b.prefer(b.lessUnsigned(b.get(operand), size));
  Scalar position = buildCellPosition(layout, subscripts, b);
  if (symbols.hasTransfers() && isStrided(getType(cell.buffer)))
    emitUse(cell.buffer, kind, getByteAddress(cell.buffer, position),
            b.flag(true), getCellBytes(getType(cell.buffer)));
  else
    emitUse(cell.buffer, kind, Scalar::None, Scalar::None);
  return position;
}

void Reducer::reduce(const ops::Load &load) {
  Value result = b.op->getResult(0);
  llvm::SmallVector<Kind, 4> kinds = getPartKinds(result.getType());
  Scalar first =
      b.multiply(useCell(load.cell, AccessKind::Read), b.number(kinds.size()));
  Parts parts;
  for (auto [part, kind] : llvm::enumerate(kinds)) {
    Register position = toRegister(b.add(first, b.number(part)));
    parts.push_back(b.emitValue(Opcode::Load, kind,
                                {b.getBuffer(load.cell.buffer), position},
                                result)
                        .results[0]);
  }
  b.bind(result, parts);
}

void Reducer::storeCell(Register buffer, BaseMemRefType type, Scalar position,
                        llvm::ArrayRef<Register> parts, Value stored,
                        bool isUniform) {
  auto ranked = cast<MemRefType>(type);
  bool isSmall = ranked.hasStaticShape() && ranked.getLayout().isIdentity() &&
                 ranked.getNumElements() <= maxSelectedCells;
  Scalar first = b.multiply(position, b.number(parts.size()));
  for (auto [part, value] : llvm::enumerate(parts)) {
    Register place = toRegister(b.add(first, b.number(part)));
    Instruction &store =
        b.emit(Opcode::Store, {buffer, place, value}, {}, stored);
    store.holdsBuffers = isTable(type);
    store.isUniform = isUniform;
    store.index = isSmall ? ranked.getNumElements() * parts.size() : 0;
  }
}

/// Whether `position` plainly does not depend on the iteration of a parallel
/// loop, be that here or in a caller.
bool Reducer::isUniform(const CellReference &cell, Scalar position) {
  auto isFromOutside = [&](Value value) {
    return !parallelBody->isAncestor(value.getParentRegion());
  };
  return b.getConstant(position) ||
         (parallelBody && isFromOutside(cell.buffer) &&
          llvm::all_of(cell.operands, isFromOutside));
}

void Reducer::reduce(const ops::Store &store) {
  if (isPointerLike(store.value.getType()))
    escapePointer(store.value, Hazard::RawPointer);
  Scalar position = useCell(store.cell, AccessKind::Write);
  storeCell(b.getBuffer(store.cell.buffer), getType(store.cell.buffer),
            position, b.getParts(store.value), store.value,
            isUniform(store.cell, position));
}

/// Whether the cells may matter. No buffer is tracked with cells of two types.
bool Reducer::mayBeRead(BaseMemRefType type) {
  return isTable(type) || symbols.isLoaded(type.getElementType()) ||
         program.argumentsMayAlias;
}

/// Buffers that are copied to an unknown place may be freed from there.
void Reducer::escapeCopiedTable(Value source) {
  if (isTable(source.getType()))
    b.emitEscape(Hazard::UntrackedCell, source);
}

void Reducer::overwrite(Value memref, Value contents) {
  BaseMemRefType type = getType(memref);
  if (!mayBeRead(type))
    return;
  mlir::Type from = contents ? contents.getType() : mlir::Type();
  bool isFill = from == type.getElementType() && getPartsPerCell(type) == 1;
  bool isCopy = from && isContiguous(from) &&
                getType(contents).getElementType() == type.getElementType();
  if (!isContiguous(type) || !(isFill || isCopy)) {
    if (from && isTable(type))
      b.emitEscape(Hazard::UntrackedCell, contents);
    else if (from)
      escapeCopiedTable(contents);
    b.emit(Opcode::Clobber, b.getBuffer(memref), {}, memref).holdsBuffers =
        isTable(type);
    return;
  }

  Layout layout = b.getLayout(memref);
  Scalar width = b.number(getPartsPerCell(type));
  Scalar count = getCellCount(layout);
  Parts operands = {b.getBuffer(memref),
                    toRegister(b.multiply(layout.offset, width)), 0,
                    b.getParts(contents).front()};
  if (isCopy) {
    Layout source = b.getLayout(contents);
    operands.push_back(toRegister(b.multiply(source.offset, width)));
    count = b.minimum({count, getCellCount(source)});
  }
  operands[2] = toRegister(b.multiply(count, width));
  Instruction &write =
      b.emit(isCopy ? Opcode::Copy : Opcode::Fill, operands, {}, memref);
  write.holdsBuffers = isTable(type);
  write.isUniform = isUniform({memref, {}, {}}, layout.offset);
}

void Reducer::appendTransferSide(const ops::StartTransfer &transfer,
                                 bool isSource, Parts &operands) {
  const CellReference &side = isSource ? transfer.source : transfer.target;
  Scalar cellBytes = b.number(getCellBytes(getType(side.buffer)));
  Scalar start = isStrided(getType(side.buffer))
                     ? getByteAddress(side.buffer, getPosition(side))
                     : b.unknownNumber();
  // Whether a transfer follows a layout with gaps in its rows is not specified.
  if (Layout layout = b.getLayout(side.buffer); !layout.strides.empty())
    start = b.select(b.equal(layout.strides.back(), b.number(1)), start,
                     b.unknownNumber());
  Scalar length = b.multiply(b.get(transfer.count), cellBytes);
  Scalar stride = b.number(1), run = stride;
  if (transfer.stride && isSource == transfer.sourceIsSlower) {
    stride = b.multiply(b.get(transfer.stride), cellBytes);
    run = b.multiply(b.get(transfer.run), cellBytes);
    length =
        b.add(b.multiply(b.apply(Primitive::Quotient, {length, run}), stride),
              b.apply(Primitive::Remainder, {length, run}));
  }
  operands.push_back(b.getBuffer(side.buffer));
  for (Scalar part : {start, length, stride, run})
    operands.push_back(toRegister(part));

  // The transfer itself must not touch what earlier ones are still moving.
  Scalar distance =
      toScalar(b.emitValue(Opcode::Choose, Kind::Number).results[0]);
  Scalar touched = b.both(
      b.both(b.lessEqual(b.number(0), distance), b.less(distance, length)),
      b.less(b.apply(Primitive::Remainder, {distance, stride}), run));
  emitUse(side.buffer, isSource ? AccessKind::Read : AccessKind::Write,
          b.add(start, distance), touched);
}

void Reducer::reduce(const ops::StartTransfer &transfer) {
  emitUse(transfer.tag.buffer, AccessKind::Read, b.number(0), b.flag(false));
  Parts operands = {b.getBuffer(transfer.tag.buffer),
                    getTagAddress(transfer.tag),
                    toRegister(b.get(transfer.count))};
  appendTransferSide(transfer, /*isSource=*/true, operands);
  appendTransferSide(transfer, /*isSource=*/false, operands);
  overwrite(transfer.target.buffer);
  escapeCopiedTable(transfer.source.buffer);
  bool hasOneTarget = isUniform(transfer.target, getPosition(transfer.target));
  Instruction &start =
      b.emit(Opcode::StartTransfer, operands, {}, transfer.target.buffer);
  start.index = program.numTransfers++;
  start.isUniform = hasOneTarget;
}

void Reducer::reduce(const ops::WaitTransfer &wait) {
  emitUse(wait.tag.buffer, AccessKind::Read, b.number(0), b.flag(false));
  b.emit(Opcode::WaitTransfer,
         {b.getBuffer(wait.tag.buffer), getTagAddress(wait.tag),
          toRegister(b.get(wait.count))});
}
