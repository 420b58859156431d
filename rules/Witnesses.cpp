//===- Witnesses.cpp - Showing an input -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/Witnesses.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace bufx;
using namespace mlir;
namespace json = llvm::json;

/// How many results of one function the text shows.
static constexpr size_t maxResultsShown = 32;
static constexpr size_t maxCellsShown = 6;

std::string bufx::getFunctionName(Operation *op) {
  while (op && !isa<FunctionOpInterface>(op))
    op = op->getParentOp();
  return op ? SymbolTable::getSymbolName(op).str() : "";
}

std::string bufx::formatScalar(TypedAttr value) {
  if (auto real = dyn_cast<FloatAttr>(value)) {
    SmallString<24> digits;
    real.getValue().toString(digits);
    return std::string(digits);
  }
  Integer number = toNumber(value).value_or(0);
  if (value.getType().isInteger(1))
    return number != 0 ? "true" : "false";
  return toString(number);
}

static json::Value toJson(TypedAttr value) {
  auto real = dyn_cast<FloatAttr>(value);
  if (!real)
    return int64_t(toNumber(value).value_or(0));
  // JSON has no infinity and no NaN.
  return real.getValue().isFinite() ? json::Value(real.getValueAsDouble())
                                    : formatScalar(value);
}

json::Array bufx::getModulePath(Operation *function) {
  auto getName = [](Operation &op) {
    return op.getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
  };
  Operation *module = function->getParentOp();
  if (!module || !module->getParentOp())
    return {};
  json::Array path = getModulePath(module);
  if (StringAttr name = getName(*module))
    path.push_back(json::fixUTF8(name));
  else
    path.push_back(std::count_if(
        module->getBlock()->begin(), module->getIterator(), [&](Operation &op) {
          return op.getName() == module->getName() && !getName(op);
        }));
  return path;
}

static json::Value toJson(const Witness &witness, Operation *entry) {
  json::Object arguments, calls, layouts, cells;
  for (auto [position, value] : witness.arguments)
    arguments[std::to_string(position)] = toJson(value);
  for (const auto &[name, results] : witness.calls)
    calls[json::fixUTF8(name)] = json::Array(
        llvm::map_range(results, [](TypedAttr v) { return toJson(v); }));
  for (const auto &[position, parts] : witness.layouts) {
    json::Object byName;
    for (const auto &[name, value] : parts)
      byName[name] = value;
    layouts[std::to_string(position)] = std::move(byName);
  }
  for (const auto &[position, contents] : witness.cells) {
    json::Object byPlace;
    for (auto [place, value] : contents)
      byPlace[std::to_string(place)] = toJson(value);
    cells[std::to_string(position)] = std::move(byPlace);
  }

  json::Object object{{"entry", json::fixUTF8(getFunctionName(entry))},
                      {"arguments", std::move(arguments)},
                      {"calls", std::move(calls)}};
  if (json::Array modules = getModulePath(entry); !modules.empty())
    object["modules"] = std::move(modules);
  if (!layouts.empty())
    object["layouts"] = std::move(layouts);
  if (!cells.empty())
    object["cells"] = std::move(cells);
  return object;
}

static std::string toText(const Witness &witness, Operation *entry,
                          const SourceMap &source) {
  auto getName = [&](unsigned position) {
    return source.getName(entry->getRegion(0).getArgument(position));
  };
  SmallVector<std::string> parts;
  for (auto [position, value] : witness.arguments)
    parts.push_back(getName(position) + " = " + formatScalar(value));
  for (const auto &[position, layout] : witness.layouts)
    for (const auto &[part, value] : layout)
      parts.push_back(
          llvm::formatv("{0} of {1} = {2}", part, getName(position), value));
  size_t numCells = 0;
  for (const auto &[position, contents] : witness.cells)
    for (auto [place, value] : contents)
      if (++numCells <= maxCellsShown)
        parts.push_back(llvm::formatv("cell {0} of {1} = {2}", place,
                                      getName(position), formatScalar(value)));
  if (numCells > maxCellsShown)
    parts.push_back(llvm::formatv("{0} more cells that the JSON report lists",
                                  numCells - maxCellsShown));

  std::string name = getFunctionName(entry);
  std::string text =
      name.empty() ? "run the module's own ops" : "call @" + name;
  text += parts.empty() ? "" : " with " + llvm::join(parts, ", ");
  for (const auto &[callee, results] : witness.calls) {
    auto shown = llvm::map_range(ArrayRef(results).take_front(maxResultsShown),
                                 formatScalar);
    text +=
        llvm::formatv("; @{0} returns {1}", callee, llvm::join(shown, ", "));
    if (results.size() > maxResultsShown)
      text += llvm::formatv(" and {0} more, which the JSON report lists",
                            results.size() - maxResultsShown);
  }
  return text;
}

void bufx::attachWitness(Finding &finding, const Witness &witness,
                         Operation *entry, const SourceMap &source) {
  finding.witness = toJson(witness, entry);
  finding.witnessText = toText(witness, entry, source);
}
