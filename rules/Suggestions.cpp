//===- Suggestions.cpp - Guessing the models that a program lacks ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/Suggestions.h"

#include "checker/model/Control.h"
#include "checker/model/OpTable.h"
#include "checker/model/UserModels.h"

#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/YAMLTraits.h"

using namespace bufx;
using namespace mlir;

std::string Suggestion::str() const {
  return (section + ": { " + name + ": " + model + " }").str();
}

static std::string quote(StringRef name) {
  return llvm::yaml::needsQuotes(name) == llvm::yaml::QuotingType::None
             ? name.str()
             : '"' + llvm::yaml::escape(name) + '"';
}

static SmallVector<size_t> getBufferNumbers(ValueRange values) {
  SmallVector<size_t> numbers;
  for (auto [number, value] : llvm::enumerate(values))
    if (isBuffer(value.getType()))
      numbers.push_back(number);
  return numbers;
}

static std::string list(StringRef key, ArrayRef<size_t> numbers) {
  return llvm::formatv("{0}: [{1}]", key, llvm::iterator_range(numbers));
}

static Suggestion makeSuggestion(StringRef section, StringRef name,
                                 ArrayRef<std::string> keys) {
  return {section, quote(name), "{ " + llvm::join(keys, ", ") + " }"};
}

/// Whether the op runs regions that touch buffers, and does not say how.
static bool hidesBuffers(Operation *op) {
  if (isa<RegionBranchOpInterface, MemoryEffectOpInterface, SymbolOpInterface>(
          op) ||
      op->hasTrait<OpTrait::SymbolTable>() ||
      op->hasTrait<OpTrait::HasRecursiveMemoryEffects>() ||
      lookupRegionTable(op->getName().getStringRef()))
    return false;
  return op->getNumRegions() != 0 &&
         op->walk([](Operation *nested) {
             return takesOrGivesBuffer(nested) || isa<CallOpInterface>(nested)
                        ? WalkResult::interrupt()
                        : WalkResult::advance();
           }).wasInterrupted();
}

std::optional<Suggestion> bufx::suggestOpModel(Operation *op) {
  StringRef name = op->getName().getStringRef();
  bool hasUnknownRegions = hidesBuffers(op);
  // The table's ops are unknown for reasons that no model can express.
  if (mayPassBuffersOn(op) || forwardsValues(op) || lookupOpTable(name) ||
      isa<CallOpInterface>(op) ||
      !(hasUnknownRegions ||
        std::holds_alternative<ops::Unknown>(describe(op))))
    return std::nullopt;
  SmallVector<std::string> keys;
  if (auto results = getBufferNumbers(op->getResults()); !results.empty())
    keys.push_back(list("allocates", results));
  if (!getBufferNumbers(op->getOperands()).empty())
    keys.emplace_back("borrows: all");
  if (op->getNumRegions() != 0)
    keys.emplace_back("regions: loop");
  if (keys.empty())
    return std::nullopt;
  return makeSuggestion("ops", name, keys);
}

std::optional<Suggestion> bufx::suggestFunctionModel(Operation *call) {
  OpModel model = describe(call);
  auto *callee = std::get_if<ops::Call>(&model);
  if (!callee || !callee->symbol)
    return std::nullopt;
  SmallVector<std::string> keys;
  if (auto results = getBufferNumbers(call->getResults()); !results.empty())
    keys.push_back(list("allocates", results));
  if (!getBufferNumbers(callee->arguments).empty())
    keys.emplace_back("borrows: all");
  if (keys.empty())
    return std::nullopt;
  return makeSuggestion("functions", callee->symbol.getLeafReference(), keys);
}

void bufx::suggestModels(Operation *root, FileReport &report) {
  SymbolTableCollection symbols;
  root->walk([&](Operation *op) {
    std::optional<ops::Call> call = getExternalCall(op, symbols);
    if (findOpModel(op) || (call && findFunctionModel(call->symbol)))
      return;
    if (auto guess = call ? suggestFunctionModel(op) : suggestOpModel(op))
      report.suggestions[guess->section.str()].emplace(guess->name,
                                                       guess->model);
  });
}
