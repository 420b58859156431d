//===- Symbols.cpp - The functions and globals of a module ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/graph/Symbols.h"

#include "checker/model/UserModels.h"

#include "llvm/ADT/SetVector.h"

using namespace bufx;
using namespace bufx::graph;
using llvm::SmallVector;
using mlir::FunctionOpInterface;
using mlir::Operation;
using mlir::SymbolRefAttr;

/// Whether a module has ops of its own to run, beside its definitions.
static bool hasCode(Operation *module) {
  return module->hasTrait<mlir::OpTrait::SymbolTable>() &&
         llvm::any_of(module->getRegion(0).getOps(), [](Operation &op) {
           return !llvm::isa<mlir::SymbolOpInterface>(op);
         });
}

Symbols::Symbols(Operation *root, Program &program)
    : root(root), program(program) {
  root->walk<mlir::WalkOrder::PreOrder>([&](Operation *op) {
    transfers |= startsTransfer(op);
    addresses |= takesAddress(op);
    if (op->getNumRegions() == 0 || op->getRegion(0).empty() ||
        !op->hasTrait<mlir::OpTrait::IsIsolatedFromAbove>())
      return;
    bool isFunction = llvm::isa<FunctionOpInterface>(op);
    if (!isFunction && !hasCode(op))
      return;
    program.numDefinitions += isFunction;
    functions[op] = program.functions.size();
    program.functions.emplace_back().op = op;
  });
  referenced.resize(program.functions.size());
  hiddenCallees.resize(program.functions.size());
}

std::optional<FunctionId> Symbols::findFunction(Operation *user,
                                                SymbolRefAttr symbol) {
  // MLIR's own search gives up at an unregistered op with a region.
  for (Operation *scope = user->getParentOp(); scope;
       scope = scope->getParentOp()) {
    if (!scope->hasTrait<mlir::OpTrait::SymbolTable>())
      continue;
    Operation *definition = tables.lookupSymbolIn(scope, symbol);
    if (!llvm::isa_and_present<FunctionOpInterface>(definition))
      break;
    if (auto found = functions.find(definition); found != functions.end())
      return found->second;
    break;
  }
  return std::nullopt;
}

uint32_t Symbols::getGlobal(Operation *user, SymbolRefAttr symbol) {
  Operation *definition = tables.lookupNearestSymbolFrom(user, symbol);
  if (!definition)
    return noIndex;
  auto [entry, isNew] = globals.try_emplace(definition, program.globals.size());
  if (isNew)
    program.globals.push_back({definition, describeGlobal(definition)});
  return entry->second;
}

uint32_t Symbols::getExternal(llvm::StringRef name) {
  auto [entry, isNew] = externals.try_emplace(name, program.externals.size());
  if (isNew)
    program.externals.push_back(name);
  return entry->second;
}

llvm::ArrayRef<FunctionId> Symbols::getIndirectTargets() {
  if (indirectTargets)
    return *indirectTargets;
  llvm::SetVector<FunctionId> targets;
  root->walk([&](Operation *op) {
    if (!op->hasTrait<mlir::OpTrait::ConstantLike>())
      return;
    OpModel model = describe(op);
    auto *reference = std::get_if<ops::FunctionReference>(&model);
    if (!reference)
      return;
    if (std::optional<FunctionId> target = findFunction(op, reference->symbol))
      targets.insert(*target);
    else if (findFunctionModel(reference->symbol))
      modelledTargets.insert(op->getResult(0).getType());
  });
  return indirectTargets.emplace(targets.getArrayRef());
}

bool Symbols::hasModelledTarget(mlir::Type type) {
  (void)getIndirectTargets();
  return modelledTargets.contains(type);
}

void Symbols::noteReferences(Operation *op) {
  op->getAttrDictionary().walk([&](SymbolRefAttr symbol) {
    if (std::optional<FunctionId> function = findFunction(op, symbol))
      referenced.set(*function);
  });
}

SmallVector<FunctionId> Symbols::findEntries() const {
  size_t count = referenced.size();
  llvm::BitVector called = hiddenCallees;
  for (const Function &function : program.functions)
    for (FunctionId callee : function.callees)
      called.set(callee);

  SmallVector<FunctionId> entries;
  llvm::BitVector reached(count);
  auto reach = [&](FunctionId start) {
    SmallVector<FunctionId> pending = {start};
    while (!pending.empty())
      if (FunctionId id = pending.pop_back_val(); !reached.test(id)) {
        reached.set(id);
        pending.append(program.functions[id].callees);
      }
  };
  for (FunctionId id = 0; id < count; ++id) {
    if (referenced.test(id) || !called.test(id) ||
        mlir::SymbolTable::getSymbolVisibility(program.functions[id].op) !=
            mlir::SymbolTable::Visibility::Private)
      entries.push_back(id);
    else if (!hiddenCallees.test(id))
      continue;
    reach(id);
  }
  // What is left are private functions that only call one another.
  for (FunctionId id = 0; id < count; ++id) {
    if (!reached.test(id) &&
        llvm::any_of(getReachable(program, id), [&](FunctionId other) {
          return llvm::is_contained(program.functions[other].callees, id);
        })) {
      entries.push_back(id);
      reach(id);
    }
  }
  llvm::sort(entries);
  return entries;
}
