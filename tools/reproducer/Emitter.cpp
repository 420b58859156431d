//===- Emitter.cpp - Writing MLIR as text ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/reproducer/Emitter.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"

using namespace bufx;
using namespace bufx::reproducer;
using namespace mlir;

std::string reproducer::joinNames(ArrayRef<Variable> variables) {
  return llvm::join(
      llvm::map_range(variables, [](const Variable &v) { return v.name; }),
      ", ");
}

std::string reproducer::joinTypes(ArrayRef<Variable> variables) {
  std::string text;
  llvm::raw_string_ostream os(text);
  llvm::interleaveComma(variables, os,
                        [&](const Variable &v) { os << v.type; });
  return text;
}

void Emitter::region(const Twine &head, function_ref<void()> body) {
  std::map<int64_t, std::string> outer = indices;
  line("{0} {{", head.str());
  ++depth;
  body();
  --depth;
  line("}");
  indices = std::move(outer);
}

void Emitter::function(const Twine &head, function_ref<void()> body) {
  region("func.func " + head, body);
  numNames = 0;
  text += '\n';
}

void Emitter::loop(StringRef end,
                   function_ref<void(const std::string &)> body) {
  std::string zero = getIndex(0), one = getIndex(1), counter = makeName();
  region(llvm::formatv("scf.for {0} = {1} to {2} step {3}", counter, zero, end,
                       one),
         [&] { body(counter); });
}

SmallVector<Variable> Emitter::call(StringRef callee,
                                    ArrayRef<Variable> arguments,
                                    ArrayRef<Type> results) {
  SmallVector<Variable> values;
  for (Type type : results)
    values.push_back({makeName(), type});
  line("{0}{1}func.call @{2}({3}) : ({4}) -> ({5})", joinNames(values),
       values.empty() ? "" : " = ", callee, joinNames(arguments),
       joinTypes(arguments), joinTypes(values));
  return values;
}

void Emitter::print(StringRef format,
                    ArrayRef<std::pair<std::string, StringRef>> arguments) {
  std::string names = getString(format), types = "!llvm.ptr";
  for (const auto &[name, type] : arguments) {
    names += ", " + name;
    types += ", " + type.str();
  }
  line("llvm.call @printf({0}) vararg(!llvm.func<i32 (ptr, ...)>) : ({1}) -> "
       "i32",
       names, types);
}

std::string Emitter::getIndex(int64_t value) {
  std::string &name = indices[value];
  if (name.empty()) {
    name = "%c" + std::to_string(value);
    line("{0} = arith.constant {1} : index", name, value);
  }
  return name;
}

std::string Emitter::getString(StringRef contents) {
  size_t number =
      strings.insert({contents.str(), strings.size()}).first->second;
  return define("llvm.mlir.addressof @text.{0} : !llvm.ptr", number);
}

Variable Emitter::makeTable(ArrayRef<Attribute> values) {
  Type cell = cast<TypedAttr>(values.front()).getType();
  Type type = MemRefType::get(values.size(), cell);
  llvm::raw_string_ostream os(tables);
  os << "memref.global \"private\" @table." << numTables << " : " << type
     << " = ";
  DenseElementsAttr::get(RankedTensorType::get(values.size(), cell), values)
      .print(os, /*elideType=*/true);
  os << '\n';
  return {define("memref.get_global @table.{0} : {1}", numTables++, type),
          type};
}

Variable Emitter::load(const Variable &buffer, StringRef place) {
  return {define("memref.load {0}[{1}] : {2}", buffer.name, place, buffer.type),
          getElementTypeOrSelf(buffer.type)};
}

void Emitter::store(StringRef value, const Variable &buffer, StringRef place) {
  line("memref.store {0}, {1}[{2}] : {3}", value, buffer.name, place,
       buffer.type);
}

std::string Emitter::finish() {
  text += tables;
  llvm::raw_string_ostream os(text);
  for (const auto &[contents, number] : strings) {
    os << "llvm.mlir.global private constant @text." << number << "(\"";
    llvm::printEscapedString(contents, os);
    os << "\\00\")\n";
  }
  return std::move(text);
}
