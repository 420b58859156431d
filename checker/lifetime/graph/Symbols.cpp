//===- Symbols.cpp - The functions and globals of a module ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/graph/Symbols.h"

#include "checker/model/Control.h"
#include "checker/model/UserModels.h"

using namespace bufx;
using namespace bufx::graph;
using llvm::SmallVector;
using mlir::FunctionOpInterface;
using mlir::Operation;
using mlir::SymbolRefAttr;

Symbols::Symbols(const Unit &unit, mlir::SymbolTableCollection &tables,
                 Program &program)
    : unit(unit), tables(tables), program(program),
      functions(unit.bodies.size()), referenced(unit.bodies.size()),
      hiddenCallees(unit.bodies.size()) {
  program.hasBarriers = unit.hasBarriers;
  // Each may get a harness.
  program.functions.reserve(2 * unit.bodies.size());
  for (Operation *body : unit.bodies) {
    if (llvm::isa<FunctionOpInterface>(body))
      functions[body] = program.functions.size();
    program.functions.emplace_back().op = body;
  }
  for (auto [op, symbol] : unit.functionValues) {
    if (std::optional<FunctionId> target = findFunction(op, symbol))
      indirectTargets.insert(*target);
    else if (findFunctionModel(symbol))
      modelledTargets.insert(op->getResult(0).getType());
    valueNames.insert(symbol.getLeafReference());
  }
}

std::optional<FunctionId> Symbols::findFunction(Operation *user,
                                                SymbolRefAttr symbol) {
  auto found = functions.find(find(user, symbol));
  return found == functions.end() ? std::nullopt : std::optional(found->second);
}

uint32_t Symbols::getGlobal(Operation *user, SymbolRefAttr symbol) {
  Operation *definition = find(user, symbol);
  if (!isGlobal(definition))
    return noIndex;
  auto [entry, isNew] = globals.try_emplace(definition, program.globals.size());
  if (isNew)
    program.globals.push_back({definition, describeGlobal(definition)});
  return entry->second;
}

uint32_t Symbols::getExternal(llvm::StringRef name,
                              llvm::ArrayRef<mlir::Type> types) {
  llvm::SmallVector<uint32_t, 1> &known = externals[name];
  for (uint32_t index : known)
    if (types.equals(program.externals[index].types))
      return index;
  program.externals.push_back({name, llvm::to_vector<1>(types)});
  return known.emplace_back(program.externals.size() - 1);
}

OpTraits Symbols::getTraits(Operation *op) {
  auto [entry, isNew] = traits.try_emplace(op->getName());
  if (isNew)
    entry->second = {op->hasTrait<mlir::OpTrait::IsTerminator>(),
                     isUnreachable(op),
                     llvm::isa<mlir::SymbolOpInterface>(op) &&
                         op->hasTrait<mlir::OpTrait::IsIsolatedFromAbove>() &&
                         (llvm::isa<FunctionOpInterface>(op) ||
                          op->hasTrait<mlir::OpTrait::SymbolTable>()),
                     releasesStack(op), forwardsValues(op)};
  return entry->second;
}

bool Symbols::noteReferences(Operation *op) {
  bool namesAny = false;
  op->getAttrDictionary().walk([&](SymbolRefAttr symbol) {
    if (std::optional<FunctionId> function = findFunction(op, symbol)) {
      referenced.set(*function);
      namesAny = true;
    } else if (uint32_t global = getGlobal(op, symbol); global != noIndex) {
      namesAny = program.globals[global].model.isShared = true;
    }
  });
  return namesAny;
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
  SmallVector<FunctionId> cycles;
  for (FunctionId id = 0; id < count; ++id) {
    if (reached.test(id))
      continue;
    SmallVector<FunctionId> below = getReachable(program, id);
    if (llvm::none_of(below, [&](FunctionId other) {
          return llvm::is_contained(program.functions[other].callees, id);
        }))
      continue;
    llvm::erase_if(cycles, [&](FunctionId earlier) {
      return llvm::is_contained(below, earlier);
    });
    cycles.push_back(id);
    reach(id);
  }
  entries.append(cycles);
  llvm::sort(entries);
  return entries;
}
