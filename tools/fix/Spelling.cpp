//===- Spelling.cpp - The text of the ops that a repair adds --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/fix/Spelling.h"

#include "checker/model/UserModels.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace bufx;
using namespace bufx::fix;
using namespace mlir;
using llvm::formatv;

static constexpr const char *flagCellType = "memref<i1>";

std::string fix::spell(Type type) { return llvm::to_string(type); }

static std::string joinNames(ArrayRef<Operand> operands) {
  return llvm::join(
      llvm::map_range(operands, [](const Operand &o) { return o.name; }), ", ");
}

static std::string joinTypes(ArrayRef<Operand> operands) {
  return llvm::join(
      llvm::map_range(operands, [](const Operand &o) { return o.type; }), ", ");
}

static std::string withTypes(ArrayRef<Operand> operands) {
  return joinNames(operands) + " : " + joinTypes(operands);
}

void Speller::add(const Operand &result, StringRef op,
                  ArrayRef<Operand> operands, const Twine &custom,
                  const Twine &extra) {
  std::string &line =
      lines.emplace_back(result.name.empty() ? "" : result.name + " = ");
  if (!isGeneric) {
    line += (op + custom).str();
    return;
  }
  bool isOneType = !result.type.empty() &&
                   !StringRef(result.name).contains(':') &&
                   !StringRef(result.type).starts_with("i1,");
  line += formatv("\"{0}\"({1}){2} : ({3}) -> {4}", op, joinNames(operands),
                  extra, joinTypes(operands),
                  isOneType ? result.type : "(" + result.type + ")")
              .str();
}

Operand Speller::addValue(StringRef stem, std::string type, StringRef op,
                          ArrayRef<Operand> operands, const Twine &custom,
                          const Twine &extra) {
  Operand result{text.makeName(stem), std::move(type)};
  add(result, op, operands, custom, extra);
  return result;
}

//===----------------------------------------------------------------------===//
// Conditions
//===----------------------------------------------------------------------===//

Operand Speller::constant(bool value) {
  std::string word = value ? "true" : "false";
  return addValue("%" + word, "i1", "arith.constant", {}, " " + word,
                  " <{value = " + word + "}>");
}

Operand Speller::negate(const Operand &flag, const Operand &yes) {
  Operand operands[] = {flag, yes};
  return addValue("%not", "i1", "arith.xori", operands,
                  " " + joinNames(operands) + " : i1");
}

Operand Speller::both(const Operand &a, const Operand &b) {
  return addValue("%last", "i1", "arith.andi", {a, b},
                  " " + joinNames({a, b}) + " : i1");
}

void Speller::select(const Operand &result, const Operand &condition,
                     const Operand &onTrue, const Operand &onFalse) {
  Operand operands[] = {condition, onTrue, onFalse};
  add(result, "arith.select", operands, " " + joinNames(operands) + " : i1");
}

Operand Speller::getAddress(const Operand &memref) {
  return addValue("%address", "index",
                  "memref.extract_aligned_pointer_as_index", memref,
                  " " + withTypes(memref) + " -> index");
}

Operand Speller::differ(const Operand &a, const Operand &b) {
  return addValue("%differs", "i1", "arith.cmpi", {a, b},
                  " ne, " + joinNames({a, b}) + " : index",
                  " <{predicate = 1 : i64}>");
}

Operand Speller::getGlobal(SymbolRefAttr symbol, Type type) {
  std::string name = llvm::to_string(symbol);
  return addValue("%global", spell(type), "memref.get_global", {},
                  " " + name + " : " + spell(type), " <{name = " + name + "}>");
}

Operand Speller::getBase(const Operand &memref, MemRefType type) {
  std::string name = text.makeName("%base"),
              base = spell(MemRefType::get({}, type.getElementType(),
                                           AffineMap(), type.getMemorySpace()));
  SmallVector<std::string> types(2 + 2 * type.getRank(), "index");
  types.front() = base;
  Operand results{formatv("{0}:{1}", name, types.size()),
                  llvm::join(types, ", ")};
  add(results, "memref.extract_strided_metadata", memref,
      " " + withTypes(memref) + " -> " + results.type);
  return {name + "#0", base};
}

void Speller::declareFlagCell(StringRef cell) {
  add({cell.str(), flagCellType}, "memref.alloca", {},
      Twine("() : ") + flagCellType,
      " <{operandSegmentSizes = array<i32: 0, 0>}>");
}

void Speller::storeFlag(const Operand &flag, StringRef cell) {
  add({}, "memref.store", {flag, {cell.str(), flagCellType}},
      " " + flag.name + ", " + cell + "[] : " + flagCellType);
}

void Speller::loadFlag(const Operand &result, StringRef cell) {
  add(result, "memref.load", Operand{cell.str(), flagCellType},
      " " + cell + "[] : " + flagCellType);
}

//===----------------------------------------------------------------------===//
// Frees and control
//===----------------------------------------------------------------------===//

/// Calls a function, or copies an op, that frees its one operand so.
LogicalResult Speller::freeAsModelled(const Operand &memref,
                                      StringRef allocator,
                                      repair::Flows &flows) {
  WalkResult search = flows.getRoot()->walk([&](Operation *op) {
    auto function = dyn_cast<FunctionOpInterface>(op);
    if (function && function.isExternal() && function.getNumResults() == 0 &&
        function.getNumArguments() == 1 &&
        spell(function.getArgumentTypes()[0]) == memref.type) {
      auto symbol = SymbolRefAttr::get(op);
      const OpBehaviour *model = findFunctionModel(symbol);
      if (!model || model->frees.empty() || model->allocator != allocator)
        return WalkResult::advance();
      std::string name = llvm::to_string(symbol);
      add({}, "func.call", memref,
          formatv(" {0}({1}) : ({2}) -> ()", name, memref.name, memref.type),
          " <{callee = " + name + "}>");
      return WalkResult::interrupt();
    }
    std::optional<ops::Effects::Free> free =
        op->getNumOperands() == 1 && !isa<CallOpInterface>(op)
            ? flows.getPlainFree(op)
            : std::nullopt;
    if (!free || free->allocator != allocator)
      return WalkResult::advance();
    llvm::SaveAndRestore form(isGeneric, true);
    add({}, op->getName().getStringRef(), memref, "",
        op->getAttrs().empty()
            ? ""
            : " " + llvm::to_string(op->getAttrDictionary()));
    return WalkResult::interrupt();
  });
  return success(search.wasInterrupted());
}

LogicalResult Speller::free(const Operand &memref, StringRef allocator,
                            repair::Flows &flows) {
  if (allocator != defaultAllocator && allocator != "gpu")
    return freeAsModelled(memref, allocator, flows);
  add({}, (allocator + ".dealloc").str(), memref, " " + withTypes(memref));
  return success();
}

void Speller::freeUnlessRetained(StringRef results, ArrayRef<Operand> buffers,
                                 ArrayRef<Operand> conditions,
                                 ArrayRef<Operand> retained) {
  std::string custom;
  if (!buffers.empty())
    custom =
        formatv(" ({0}) if ({1})", withTypes(buffers), joinNames(conditions));
  if (!retained.empty())
    custom += " retain (" + withTypes(retained) + ")";
  add({results.str(),
       llvm::join(SmallVector<StringRef>(retained.size(), "i1"), ", ")},
      "bufferization.dealloc",
      llvm::to_vector_of<Operand>(
          llvm::concat<const Operand>(buffers, conditions, retained)),
      custom,
      formatv(" <{{operandSegmentSizes = array<i32: {0}, {0}, {1}>}>",
              buffers.size(), retained.size()));
}

void Speller::guard(size_t first, const Operand &condition) {
  if (isGeneric)
    add({}, "scf.yield", {}, "");
  for (std::string &line : llvm::drop_begin(lines, first))
    line.insert(0, "  ");
  lines.insert(lines.begin() + first,
               isGeneric ? "\"scf.if\"(" + condition.name + ") ({"
                         : "scf.if " + condition.name + " {");
  if (isGeneric)
    lines.append({"}, {", "}) : (i1) -> ()"});
  else
    lines.push_back("}");
}

std::string Speller::passOn(StringRef block, StringRef target,
                            TypeRange types) {
  SmallVector<Operand> passed;
  SmallVector<std::string> arguments;
  for (Type type : types) {
    passed.push_back({text.makeName("%passed"), spell(type)});
    arguments.push_back(passed.back().name + ": " + passed.back().type);
  }
  auto enclose = [&](const std::string &list) {
    return types.empty() ? "" : "(" + list + ")";
  };
  add({}, "cf.br", passed, " " + target + enclose(withTypes(passed)),
      "[" + target + "]");
  return (block + enclose(llvm::join(arguments, ", ")) + ":").str();
}
