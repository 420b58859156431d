//===- Observer.cpp - Comparing what two runs let a caller see ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/reproducer/Observer.h"

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/ADT/StringExtras.h"

using namespace bufx;
using namespace bufx::reproducer;
using namespace mlir;

std::string Observer::exchange(StringRef label, StringRef bits) {
  std::string text = out.getString(label);
  if (role == Compares)
    return out.define("func.call @compare.recall({0}) : (!llvm.ptr) -> i64",
                      text);
  out.line("func.call @compare.record({0}, {1}) : (!llvm.ptr, i64) -> ()", text,
           bits);
  return {};
}

void Observer::mark(const Twine &label) {
  if (role != Idle)
    exchange(label.str(), out.define("arith.constant 0 : i64"));
}

void Observer::observe(const Twine &label, const Variable &value) {
  if (role != Idle)
    observeCells(label.str(), value, {});
}

/// The value as an `i64` or an `f64`.
static std::string widen(Emitter &out, const Variable &value) {
  Type type = value.type;
  StringRef wide = isa<FloatType>(type) ? "f64" : "i64", cast = "index_cast";
  if (!type.isIndex()) {
    unsigned width = type.getIntOrFloatBitWidth();
    if (width == 64)
      return value.name;
    if (isa<FloatType>(type))
      cast = width < 64 ? "extf" : "truncf";
    else
      cast = width == 1 ? "extui" : width < 64 ? "extsi" : "trunci";
  }
  return out.define("arith.{0} {1} : {2} to {3}", cast, value.name, type, wide);
}

void Observer::observeScalar(const std::string &label, const Variable &value,
                             ArrayRef<std::string> subscripts) {
  bool isFloat = isa<FloatType>(value.type);
  std::string wide = widen(out, value);
  std::string bits =
      isFloat ? out.define("arith.bitcast {0} : f64 to i64", wide) : wide;
  std::string old = exchange(label, bits);
  if (role == Records)
    return;
  std::string shows =
      out.define("func.call @compare.{0}({1}, {2}) : (i64, i64) -> i1",
                 isFloat ? "floats" : "integers", old, bits);
  out.region("scf.if " + shows, [&] {
    SmallVector<std::pair<std::string, StringRef>> arguments = {
        {out.getString(label), "!llvm.ptr"}};
    std::string place;
    for (const std::string &subscript : subscripts) {
      place += place.empty() ? " at [%ld" : ", %ld";
      arguments.emplace_back(
          out.define("arith.index_cast {0} : index to i64", subscript), "i64");
    }
    StringRef type = isFloat ? "f64" : "i64";
    arguments.emplace_back(wide, type);
    arguments.emplace_back(
        isFloat ? out.define("arith.bitcast {0} : i64 to f64", old) : old,
        type);
    StringRef number = !isFloat ? "%ld" : value.type.isF64() ? "%.17g" : "%.9g";
    out.print(llvm::formatv("%s{0}{1} is {2} instead of {2}\n", place,
                            place.empty() ? "" : "]", number)
                  .str(),
              arguments);
  });
}

void Observer::observeBuffer(const std::string &label, const Variable &buffer,
                             SmallVector<std::string> subscripts) {
  auto type = cast<MemRefType>(buffer.type);
  SmallVector<std::string> sizes;
  for (auto [dim, size] : llvm::enumerate(type.getShape())) {
    if (ShapedType::isStatic(size)) {
      sizes.push_back(out.getIndex(size));
      continue;
    }
    sizes.push_back(out.define("memref.dim {0}, {1} : {2}", buffer.name,
                               out.getIndex(dim), type));
    observeScalar(llvm::formatv("size {0} of {1}", dim, label),
                  {sizes.back(), IndexType::get(type.getContext())},
                  subscripts);
  }
  size_t numOuter = subscripts.size();
  auto visit = [&](auto &self) -> void {
    ArrayRef<std::string> own = ArrayRef(subscripts).drop_front(numOuter);
    if (own.size() == sizes.size())
      return observeCells(label, out.load(buffer, llvm::join(own, ", ")),
                          subscripts);
    out.loop(sizes[own.size()], [&](const std::string &subscript) {
      subscripts.push_back(subscript);
      self(self);
    });
  };
  visit(visit);
}

void Observer::observeCells(const std::string &label, const Variable &value,
                            SmallVector<std::string> subscripts) {
  Type type = value.type;
  if (type.isSignlessIntOrIndexOrFloat())
    return observeScalar(label, value, subscripts);
  if (isa<MemRefType>(type))
    return observeBuffer(label, value, subscripts);
  if (auto complex = dyn_cast<ComplexType>(type))
    for (StringRef part : {"re", "im"})
      observeScalar(
          label + "." + part.str(),
          {out.define("complex.{0} {1} : {2}", part, value.name, type),
           complex.getElementType()},
          subscripts);

  auto vector = dyn_cast<VectorType>(type);
  if (!vector || vector.isScalable())
    return;
  Type lane = vector.getElementType();
  auto flat = VectorType::get(vector.getNumElements(), lane);
  std::string lanes =
      out.define("vector.shape_cast {0} : {1} to {2}", value.name, type, flat);
  out.loop(out.getIndex(vector.getNumElements()), [&](const std::string &at) {
    subscripts.push_back(at);
    observeCells(label,
                 {out.define("vector.extract {0}[{1}] : {2} from {3}", lanes,
                             at, lane, flat),
                  lane},
                 subscripts);
  });
}
