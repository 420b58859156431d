//===- Input.cpp - One input of both kernels ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/run/Input.h"

#include "llvm/Support/Endian.h"
#include "llvm/Support/xxhash.h"

#include <cmath>

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

static Integer fromDouble(double value, FloatType type) {
  APFloat converted(value);
  bool losesInfo;
  converted.convert(type.getFloatSemantics(), APFloat::rmNearestTiesToEven,
                    &losesInfo);
  return converted.bitcastToAPInt().getSExtValue();
}

Integer validate::fromInteger(int64_t value, Type type) {
  unsigned width = type ? getNumberWidth(type) : 0;
  if (width == 0)
    return value;
  if (auto real = dyn_cast<FloatType>(type))
    return fromDouble(double(value), real);
  return width == 1 ? value & 1 : llvm::SignExtend64(value, width);
}

/// A wider one may become an index, which must not wrap.
static constexpr unsigned widestInteger = 32;

static Integer getWide(uint64_t bits, Type type) {
  auto real = dyn_cast<FloatType>(type);
  if (!real)
    return fromInteger(llvm::SignExtend64(bits, widestInteger), type);
  // A full significand, between 1/16 and 16.
  double size =
      std::ldexp(double(bits >> 11 | uint64_t(1) << 52), int(bits % 8) - 56);
  return fromDouble(bits & 8 ? -size : size, real);
}

static Integer getEdge(uint64_t bits, Type type) {
  if (auto real = dyn_cast<FloatType>(type))
    return fromDouble(std::array{0.0, -0.0, 1.0, -1.0}[bits % 4], real);
  unsigned width = std::min(getNumberWidth(type), widestInteger);
  std::array<int64_t, 5> edges = {0, 1, -1, llvm::minIntN(width),
                                  llvm::maxIntN(width)};
  return fromInteger(edges[bits % edges.size()], type);
}

/// Whether the type's values may be large or negative.
static bool canSpread(Type type) {
  if (!type || type.isIndex() || getNumberWidth(type) == 0)
    return false;
  auto real = dyn_cast<FloatType>(type);
  return !real || APFloat::semanticsHasSignedRepr(real.getFloatSemantics());
}

Integer Input::getArbitrary(uint64_t first, uint64_t second, Type type) const {
  std::array<llvm::support::ulittle64_t, 3> key;
  key[0] = first, key[1] = second, key[2] = seed;
  uint64_t bits = llvm::xxh3_64bits(
      {reinterpret_cast<const uint8_t *>(key.data()), sizeof(key)});
  if (spread != Small && canSpread(type))
    return spread == Wide ? getWide(bits, type) : getEdge(bits, type);
  if (seed != 0)
    return fromInteger(int64_t(bits % 4) - (seed % 3 == 0), type);
  if (auto real = dyn_cast_if_present<FloatType>(type);
      real && getNumberWidth(real) != 0)
    return fromDouble(1 + double(bits % 1024) / 1024, real);
  // An index must not wrap.
  return fromInteger(int64_t(type && type.isIndex() ? bits % 1024 : bits),
                     type);
}

std::optional<Integer> validate::getInitialValue(const Buffer &buffer,
                                                 int64_t position) {
  auto dense = dyn_cast_if_present<DenseElementsAttr>(buffer.initialValue);
  if (!dense || !buffer.isRowMajor || position < 0 ||
      position >= dense.getNumElements())
    return std::nullopt;
  return toNumber(dense.getValues<Attribute>()[position]);
}

std::optional<Integer> Input::getCell(const Buffer &buffer, int64_t position,
                                      Type type) const {
  if (buffer.initialValue)
    return type == buffer.cellType ? getInitialValue(buffer, position)
                                   : std::nullopt;
  if (buffer.kind == Buffer::Argument && nonzeroCells &&
      !nonzeroCells->contains({buffer.number, position}))
    return 0;
  return getArbitrary(buffer.handle->symbol->tag, position, type);
}

void Input::completeLayouts(Universe &universe) {
  auto getValue = [&](Term term) {
    return term->isConstant() ? term->value : parameters.lookup(term);
  };
  for (const Parameter &extent : universe.getParameters()) {
    if (extent.kind != Parameter::Extent)
      continue;
    const Buffer &buffer =
        universe.getSharedBuffer(Buffer::Argument, extent.argument);
    // Each cell must have a place of its own, so a row ends before the next.
    for (auto [size, stride] : llvm::zip(buffer.sizes, buffer.strides)) {
      if (size->isConstant() || !stride->isConstant() || stride->value == 0)
        continue;
      for (auto [rows, pitch] : llvm::zip(buffer.sizes, buffer.strides)) {
        Integer fit = pitch->isConstant() ? pitch->value / stride->value : 0;
        if (rows != size && fit != 0 && getValue(rows) > 1)
          parameters[size] = std::min(getValue(size), std::max(fit, -fit));
      }
    }
    // Negative strides reach below the offset.
    Integer below = 0, span = 1;
    for (auto [size, stride] : llvm::zip(buffer.sizes, buffer.strides)) {
      if (!stride->isConstant())
        continue;
      Integer reach = std::max<Integer>(getValue(size) - 1, 0) * stride->value;
      below += std::max<Integer>(-reach, 0);
      span += std::max(reach, -reach);
    }
    for (auto [size, stride] :
         llvm::reverse(llvm::zip(buffer.sizes, buffer.strides))) {
      if (stride->isConstant())
        continue;
      parameters[stride] = span;
      span *= std::max<Integer>(getValue(size), 1);
    }
    if (getValue(buffer.offset) < below && !buffer.offset->isConstant())
      parameters[buffer.offset] = below;
    parameters[extent.term] = getValue(buffer.offset) + span;
  }
}

static std::optional<std::string> nameLayoutPart(Parameter::Kind kind,
                                                 unsigned dimension) {
  if (kind == Parameter::Size || kind == Parameter::Stride)
    return (kind == Parameter::Size ? "size" : "stride") +
           std::to_string(dimension);
  if (kind == Parameter::Offset)
    return "offset";
  return std::nullopt;
}

Model validate::readWitness(const Witness &witness, const Universe &universe) {
  Model model;
  for (auto [term, kind, argument, index, type] : universe.getParameters()) {
    auto scalar = witness.arguments.find(argument);
    auto layout = witness.layouts.find(argument);
    std::optional<std::string> name = nameLayoutPart(kind, index);
    if (kind == Parameter::Scalar)
      model[term] = scalar == witness.arguments.end()
                        ? 0
                        : toNumber(scalar->second).value_or(0);
    else if (name && layout != witness.layouts.end() &&
             layout->second.contains(*name))
      model[term] = layout->second.at(*name);
  }
  return model;
}

Witness Input::toWitness(const Universe &universe,
                         const std::set<InputCell> &cells) const {
  Witness witness;
  for (auto [term, kind, argument, index, type] : universe.getParameters()) {
    Integer value = parameters.lookup(term);
    if (kind == Parameter::Scalar && index == 0 && getNumberWidth(type) != 0)
      witness.arguments[argument] = toAttribute(value, type);
    else if (std::optional<std::string> name = nameLayoutPart(kind, index))
      witness.layouts[argument][*name] = int64_t(value);
  }
  for (const Buffer &buffer : universe.getBuffers()) {
    if (buffer.kind != Buffer::Argument || getNumberWidth(buffer.cellType) == 0)
      continue;
    for (auto [number, position] :
         llvm::make_range(cells.lower_bound({buffer.number, INT64_MIN}),
                          cells.upper_bound({buffer.number, INT64_MAX})))
      if (Integer value = *getCell(buffer, position, buffer.cellType))
        witness.cells[number][position] = toAttribute(value, buffer.cellType);
  }
  return witness;
}

CellName validate::nameCell(const Buffer &buffer,
                            ArrayRef<int64_t> subscripts) {
  static constexpr CellName::Owner owners[] = {
      CellName::Argument, CellName::Global, CellName::Result,
      CellName::ResultSizes};
  return {buffer.isShared() ? owners[buffer.kind] : CellName::Local,
          buffer.number, buffer.op, llvm::to_vector<4>(subscripts)};
}
