//===- UserModels.cpp - Finding and applying users' models ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/model/UserModels.h"

#include "mlir/IR/Dialect.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/Support/FormatVariadic.h"

#include <map>

using namespace bufx;
using namespace mlir;

//===----------------------------------------------------------------------===//
// Registration
//===----------------------------------------------------------------------===//

namespace bufx::detail {
class ModelTable {
public:
  void insert(StringRef pattern, OpBehaviour behaviour) {
    if (pattern.consume_back("*"))
      prefixes[pattern.str()] = std::move(behaviour);
    else
      names[pattern] = std::move(behaviour);
  }
  const OpBehaviour *findByName(StringRef name) const {
    auto found = names.find(name);
    return found == names.end() ? nullptr : &found->second;
  }
  const OpBehaviour *findByPrefix(StringRef name) const {
    // Of the prefixes of one name, the longest sorts last.
    for (const auto &[prefix, behaviour] : llvm::reverse(prefixes))
      if (name.starts_with(prefix))
        return &behaviour;
    return nullptr;
  }

private:
  llvm::StringMap<OpBehaviour> names;
  std::map<std::string, OpBehaviour> prefixes;
};

/// Has no ops: a dialect is the way to keep data in a context. Its `TypeID`
/// comes from its name, so that a host and a plugin agree on it.
struct ModelDialect : Dialect {
  explicit ModelDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<ModelDialect>()) {}
  static StringRef getDialectNamespace() { return "bufx_models"; }

  ModelTable opModels, functionModels;
};
} // namespace bufx::detail

using bufx::detail::ModelDialect;

void bufx::registerOpModel(MLIRContext &context, StringRef pattern,
                           OpBehaviour behaviour) {
  context.getOrLoadDialect<ModelDialect>()->opModels.insert(
      pattern, std::move(behaviour));
}

void bufx::registerFunctionModel(MLIRContext &context, StringRef pattern,
                                 OpBehaviour behaviour) {
  context.getOrLoadDialect<ModelDialect>()->functionModels.insert(
      pattern, std::move(behaviour));
}

bool bufx::hasUserModels(MLIRContext &context) {
  return context.getLoadedDialect<ModelDialect>() != nullptr;
}

//===----------------------------------------------------------------------===//
// Lookup
//===----------------------------------------------------------------------===//

bool bufx::mayPassBuffersOn(Operation *op) {
  Operation *parent = op->getParentOp();
  if (!parent || op->getNextNode() ||
      !op->mightHaveTrait<OpTrait::IsTerminator>())
    return false;
  auto function = dyn_cast<FunctionOpInterface>(parent);
  return op->isRegistered() || op->hasSuccessors() ||
         (function && llvm::any_of(function.getResultTypes(), holdsBuffer)) ||
         llvm::any_of(parent->getResultTypes(), holdsBuffer) ||
         llvm::any_of(parent->getRegions(), [](Region &region) {
           return llvm::any_of(region.getArgumentTypes(), holdsBuffer);
         });
}

/// A prefix is written with only some ops in mind, so it yields to whatever an
/// op says of itself.
static bool takesPrefixModel(Operation *op) {
  return (takesOrGivesBuffer(op) || op->getNumRegions() != 0) &&
         !isa<MemoryEffectOpInterface, RegionBranchOpInterface, CallOpInterface,
              SymbolOpInterface>(op) &&
         !op->hasTrait<OpTrait::SymbolTable>() &&
         !op->hasTrait<OpTrait::HasRecursiveMemoryEffects>() &&
         !mayPassBuffersOn(op);
}

const OpBehaviour *bufx::findOpModel(Operation *op) {
  auto *dialect = op->getContext()->getLoadedDialect<ModelDialect>();
  if (!dialect)
    return nullptr;
  StringRef name = op->getName().getStringRef();
  if (const OpBehaviour *behaviour = dialect->opModels.findByName(name))
    return behaviour;
  const OpBehaviour *behaviour = dialect->opModels.findByPrefix(name);
  return behaviour && takesPrefixModel(op) ? behaviour : nullptr;
}

const OpBehaviour *bufx::findFunctionModel(SymbolRefAttr function) {
  auto *dialect = function.getContext()->getLoadedDialect<ModelDialect>();
  if (!dialect)
    return nullptr;
  StringRef name = function.getLeafReference();
  const OpBehaviour *behaviour = dialect->functionModels.findByName(name);
  return behaviour ? behaviour : dialect->functionModels.findByPrefix(name);
}

std::optional<ops::Call> bufx::getExternalCall(Operation *op,
                                               SymbolTableCollection &symbols) {
  OpModel model = isa<CallOpInterface>(op) ? describe(op) : OpModel();
  auto *call = std::get_if<ops::Call>(&model);
  if (!call || !call->symbol)
    return std::nullopt;
  auto callee = dyn_cast_if_present<FunctionOpInterface>(
      findDefinition(op, call->symbol, symbols));
  return callee && !callee.isExternal() ? std::nullopt : std::optional(*call);
}

//===----------------------------------------------------------------------===//
// From numbers to values
//===----------------------------------------------------------------------===//

static SmallVector<unsigned> getNamedOperands(const OpBehaviour &behaviour) {
  auto numbers = llvm::to_vector(behaviour.frees);
  llvm::append_range(numbers, behaviour.borrows);
  for (OpBehaviour::View view : behaviour.views)
    numbers.push_back(view.operand);
  return numbers;
}

static SmallVector<unsigned> getNamedResults(const OpBehaviour &behaviour) {
  auto numbers = llvm::to_vector(behaviour.allocates);
  llvm::append_range(numbers, behaviour.lends);
  for (OpBehaviour::View view : behaviour.views)
    numbers.push_back(view.result);
  return numbers;
}

static std::optional<std::string>
findNonBuffer(ArrayRef<unsigned> numbers, ValueRange values, StringRef noun) {
  for (unsigned number : numbers) {
    if (number >= values.size())
      return llvm::formatv("{0} {1} is out of range, as it has {2} {0}{3}",
                           noun, number, values.size(),
                           values.size() == 1 ? "" : "s");
    if (Type type = values[number].getType(); !isBuffer(type))
      return llvm::formatv("{0} {1} is {2}, not a buffer", noun, number, type);
  }
  return std::nullopt;
}

std::optional<std::string> bufx::findMisfit(const OpBehaviour &behaviour,
                                            ValueRange operands,
                                            ResultRange results) {
  SmallVector<unsigned> named = getNamedResults(behaviour);
  for (unsigned number : named)
    if (llvm::count(named, number) > 1)
      return llvm::formatv("result {0} is described twice", number);
  for (unsigned number : behaviour.frees)
    if (llvm::count(behaviour.frees, number) > 1)
      return llvm::formatv("operand {0} is freed twice", number);
  if (auto misfit =
          findNonBuffer(getNamedOperands(behaviour), operands, "operand"))
    return misfit;
  return findNonBuffer(named, results, "result");
}

/// With `followsConvention`, buffers that the model leaves out are borrowed or
/// lent as those of any function are. Otherwise they make the whole unknown.
static OpModel apply(const OpBehaviour &behaviour, ValueRange operands,
                     ResultRange results, bool followsConvention) {
  if (findMisfit(behaviour, operands, results))
    return ops::Unknown();
  StringRef allocator = behaviour.allocator.empty()
                            ? StringRef(defaultAllocator)
                            : StringRef(behaviour.allocator);
  ops::Effects effects;
  SmallVector<unsigned> named = getNamedOperands(behaviour);
  for (auto [number, operand] : llvm::enumerate(operands)) {
    if (!holdsBuffer(operand.getType()))
      continue;
    bool isNamed = llvm::is_contained(named, number);
    bool isFreed = llvm::is_contained(behaviour.frees, number);
    bool isBorrowed = llvm::is_contained(behaviour.borrows, number) ||
                      (behaviour.borrowsAll && !isFreed) ||
                      (followsConvention && !isNamed);
    // Whoever writes to a memref of memrefs may leave another operand there.
    if (!isBuffer(operand.getType()) || (!isNamed && !isBorrowed) ||
        (isBorrowed && !followsConvention && isTable(operand.getType())))
      return ops::Unknown();
    if (isBorrowed)
      effects.accesses.push_back({operand, AccessKind::Unspecified});
    if (isFreed)
      effects.frees.push_back({operand, allocator});
  }

  for (auto [result, operand] : behaviour.views)
    effects.views.push_back({results[result], operands[operand]});
  for (unsigned result : behaviour.allocates)
    effects.allocations.push_back({results[result], Storage::Heap, allocator});
  for (unsigned result : behaviour.lends)
    effects.allocations.push_back({results[result], Storage::Foreign, {}});
  named = getNamedResults(behaviour);
  for (OpResult result : results) {
    if (!holdsBuffer(result.getType()) ||
        llvm::is_contained(named, result.getResultNumber()))
      continue;
    if (!followsConvention || !isBuffer(result.getType()))
      return ops::Unknown();
    effects.allocations.push_back({result, Storage::Lent, {}});
  }
  return effects;
}

OpModel bufx::applyOpModel(const OpBehaviour &behaviour, Operation *op) {
  // Nothing says whether the regions run before the free or after it.
  if (op->getNumRegions() != 0 && !behaviour.frees.empty())
    return ops::Unknown();
  return apply(behaviour, op->getOperands(), op->getResults(),
               /*followsConvention=*/false);
}

OpModel bufx::applyFunctionModel(const OpBehaviour &behaviour,
                                 ValueRange arguments, ResultRange results) {
  return apply(behaviour, arguments, results, /*followsConvention=*/true);
}
