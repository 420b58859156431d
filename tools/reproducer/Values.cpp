//===- Values.cpp - Making a witness's values -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/reproducer/Values.h"

#include "checker/model/Layouts.h"
#include "checker/model/Scalars.h"
#include "tools/reproducer/Plan.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"

using namespace bufx;
using namespace bufx::reproducer;
using namespace mlir;
namespace json = llvm::json;

/// A size that the fault does not depend on leaves room for accesses to it.
static constexpr int64_t defaultSize = 16;
/// More cells than this are set from a table, which is quicker to build.
static constexpr size_t maxListedCells = 8;
static constexpr int64_t maxBytes = int64_t(4) << 30;

TypedAttr reproducer::readScalar(const json::Value *value, Type type) {
  if (!value)
    return Builder(type.getContext()).getZeroAttr(type);
  // A witness gives only the first lane.
  if (auto vector = dyn_cast<VectorType>(type)) {
    SmallVector<Attribute> lanes(vector.getNumElements(),
                                 readScalar(nullptr, vector.getElementType()));
    lanes.front() = readScalar(value, vector.getElementType());
    return DenseElementsAttr::get(vector, lanes);
  }
  auto real = dyn_cast<FloatType>(type);
  if (!real)
    return toAttribute(value->getAsInteger().value_or(0), type);
  if (std::optional<StringRef> special = value->getAsString())
    return FloatAttr::get(type, APFloat(real.getFloatSemantics(), *special));
  return FloatAttr::get(type, value->getAsNumber().value_or(0));
}

Variable reproducer::getAddress(Emitter &out, const Variable &buffer) {
  return {out.define("memref.extract_aligned_pointer_as_index {0} : {1} -> "
                     "index",
                     buffer.name, buffer.type),
          IndexType::get(buffer.type.getContext())};
}

namespace {
/// A memref with all that its type leaves open filled in.
struct Placement {
  Placement(Type given, const json::Object *layout);

  /// Ranked, even if the type that was given is not.
  MemRefType type;
  int64_t offset = 0;
  SmallVector<int64_t> sizes, strides;
  /// How many cells its buffer needs. The sanitizers dislike an empty one.
  int64_t extent = 1;
};
} // namespace

Placement::Placement(Type given, const json::Object *layout)
    : type(dyn_cast<MemRefType>(given)) {
  if (!type)
    type = MemRefType::get(ShapedType::kDynamic, getElementTypeOrSelf(given));
  if (failed(type.getStridesAndOffset(strides, offset)))
    throw Unsupported("the layout of {0} has no stock lowering", type);
  auto choose = [&](int64_t &part, const Twine &name, int64_t otherwise) {
    if (ShapedType::isDynamic(part))
      part = layout ? layout->getInteger(name.str()).value_or(otherwise)
                    : otherwise;
  };
  sizes.assign(type.getShape().begin(), type.getShape().end());
  Integer dense = 1, below = 0, above = 0;
  for (int64_t dim : llvm::reverse(llvm::seq(type.getRank()))) {
    choose(sizes[dim], "size" + Twine(dim), defaultSize);
    choose(strides[dim], "stride" + Twine(dim), int64_t(dense));
    Integer reach =
        Integer(std::max<int64_t>(sizes[dim] - 1, 0)) * strides[dim];
    (reach < 0 ? below : above) += reach;
    dense = Integer(sizes[dim]) * strides[dim];
    if (above - below > maxBytes)
      break;
  }
  choose(offset, "offset", int64_t(-below));
  if (above - below > maxBytes ||
      offset + above >= maxBytes / getCellBytes(type))
    throw Unsupported("the witness needs a {0} of more than 4 GiB", given);
  if (!llvm::is_contained(sizes, 0))
    extent = std::max<int64_t>(offset + int64_t(above) + 1, 1);
}

/// A buffer of one dimension.
static Variable makeStorage(Emitter &out, Type cell, int64_t extent) {
  Type type = MemRefType::get(extent, cell);
  Variable storage = {out.define("memref.alloc() : {0}", type), type};
  out.call("base.prepare", getAddress(out, storage));
  if (isBuffer(cell))
    out.loop(out.getIndex(extent), [&](const std::string &place) {
      out.store(makeValue(out, cell).name, storage, place);
    });
  return storage;
}

static void setCells(Emitter &out, const Variable &storage,
                     const json::Object &cells) {
  auto type = cast<MemRefType>(storage.type);
  std::map<int64_t, const json::Value *> sorted;
  for (const auto &[key, value] : cells)
    if (int64_t place = 0; llvm::to_integer(key, place) && place >= 0 &&
                           place < type.getNumElements())
      sorted[place] = &value;
  Type cell = type.getElementType();
  if (sorted.size() <= maxListedCells) {
    for (auto [place, value] : sorted) {
      Variable contents = makeValue(out, cell, {value});
      out.store(contents.name, storage, out.getIndex(place));
    }
    return;
  }
  SmallVector<Attribute> places, values;
  for (auto [place, value] : sorted) {
    places.push_back(Builder(cell.getContext()).getIndexAttr(place));
    values.push_back(readScalar(value, cell));
  }
  Variable placeTable = out.makeTable(places),
           valueTable = out.makeTable(values);
  out.loop(out.getIndex(sorted.size()), [&](const std::string &row) {
    Variable place = out.load(placeTable, row);
    out.store(out.load(valueTable, row).name, storage, place.name);
  });
}

static Variable makeView(Emitter &out, const Variable &storage, Type type,
                         const Placement &placement,
                         const Description &description) {
  if (description.cells)
    setCells(out, storage, *description.cells);
  auto spell = [&](ArrayRef<int64_t> values, ArrayRef<int64_t> declared) {
    SmallVector<std::string> parts;
    for (auto [value, inType] : llvm::zip(values, declared))
      parts.push_back(ShapedType::isDynamic(inType) ? out.getIndex(value)
                                                    : std::to_string(value));
    return llvm::join(parts, ", ");
  };
  MemRefType ranked = placement.type;
  auto [declaredStrides, declaredOffset] = ranked.getStridesAndOffset();
  std::string offset = spell(placement.offset, declaredOffset);
  std::string sizes = spell(placement.sizes, ranked.getShape());
  std::string strides = spell(placement.strides, declaredStrides);
  std::string view =
      out.define("memref.reinterpret_cast {0} to offset: [{1}], sizes: [{2}], "
                 "strides: [{3}] : {4} to {5}",
                 storage.name, offset, sizes, strides, storage.type, ranked);
  if (type != ranked)
    view = out.define("memref.cast {0} : {1} to {2}", view, ranked, type);
  return {view, type};
}

std::pair<Variable, Variable>
reproducer::makeAliases(Emitter &out, Type firstType, const Description &first,
                        Type secondType, const Description &second) {
  Placement a(firstType, first.layout), b(secondType, second.layout);
  Variable storage =
      makeStorage(out, a.type.getElementType(), std::max(a.extent, b.extent));
  return {makeView(out, storage, firstType, a, first),
          makeView(out, storage, secondType, b, second)};
}

Variable reproducer::makeValue(Emitter &out, Type type,
                               const Description &description) {
  if (isBuffer(type)) {
    Placement placement(type, description.layout);
    return makeView(
        out, makeStorage(out, getElementTypeOrSelf(type), placement.extent),
        type, placement, description);
  }
  if (isa<LLVM::LLVMPointerType>(type))
    return {out.define("llvm.mlir.zero : {0}", type), type};
  if (auto complex = dyn_cast<ComplexType>(type))
    return {out.define("complex.create {0}, {0} : {1}",
                       makeValue(out, complex.getElementType()).name, type),
            type};
  if (isa<TensorType>(type) ||
      !getElementTypeOrSelf(type).isSignlessIntOrIndexOrFloat())
    throw Unsupported("there is no way to make an input of type {0}", type);
  return {out.define("arith.constant {0}",
                     Attribute(readScalar(description.scalar, type))),
          type};
}
