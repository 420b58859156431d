//===- Units.cpp - Parts of a module that can be checked apart ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/graph/Units.h"

#include "checker/model/Offloading.h"
#include "checker/model/OpModel.h"
#include "checker/model/Pointers.h"

#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/IntEqClasses.h"

using namespace bufx;
using namespace bufx::graph;
using mlir::FunctionOpInterface;
using mlir::Operation;
using mlir::SymbolRefAttr;

/// A unit takes in unrelated bodies until it has this many ops.
static constexpr size_t minUnitOps = 2000;

/// Whether the op is a recipe for other ops that makes or frees heap buffers.
static bool isRecipeWithHeap(Operation &definition) {
  if (llvm::isa<FunctionOpInterface>(definition) ||
      definition.hasTrait<mlir::OpTrait::SymbolTable>())
    return false;
  return definition
      .walk([](Operation *op) {
        OpModel model = describe(op);
        auto *effects = std::get_if<ops::Effects>(&model);
        auto isHeap = [](auto &made) { return made.storage == Storage::Heap; };
        return effects && (!effects->frees.empty() ||
                           llvm::any_of(effects->allocations, isHeap))
                   ? mlir::WalkResult::interrupt()
                   : mlir::WalkResult::advance();
      })
      .wasInterrupted();
}

/// Whether a module has ops of its own to run, beside its definitions.
static bool hasCode(Operation *module) {
  return module->hasTrait<mlir::OpTrait::SymbolTable>() &&
         llvm::any_of(module->getRegion(0).getOps(), [](Operation &op) {
           return !llvm::isa<mlir::SymbolOpInterface>(op) ||
                  isRecipeWithHeap(op);
         });
}

namespace {
/// What holds of all ops of one name. Asking each op would take longer than the
/// rest of the walk.
struct OpKind {
  bool isIsolated, mayNameSymbols, isLoad;
};
} // namespace

static OpKind getKind(Operation *op) {
  return {op->hasTrait<mlir::OpTrait::IsIsolatedFromAbove>(),
          !op->isRegistered() ||
              llvm::isa<mlir::CallOpInterface, mlir::SymbolUserOpInterface>(op),
          std::holds_alternative<ops::Load>(describe(op))};
}

static bool isBody(Operation *isolated) {
  return isolated->getNumRegions() != 0 && !isolated->getRegion(0).empty() &&
         (llvm::isa<FunctionOpInterface>(isolated) || hasCode(isolated));
}

namespace {
class Partitioner {
public:
  explicit Partitioner(mlir::SymbolTableCollection &tables) : tables(tables) {}
  Partition run(Operation *root);

private:
  /// `owner` is the number of the innermost body around the op.
  void visit(Operation *op, std::optional<unsigned> owner);
  void noteSymbols(Operation *op, unsigned owner);
  llvm::IntEqClasses findGroups();

  mlir::SymbolTableCollection &tables;
  Partition result;
  /// One for each body.
  std::vector<Unit> singles;
  /// The definitions that bodies name.
  std::vector<std::pair<unsigned, Operation *>> mentions;
  llvm::SmallDenseMap<mlir::OperationName, OpKind, 64> kinds;
};
} // namespace

void Partitioner::noteSymbols(Operation *op, unsigned owner) {
  auto mention = [&](SymbolRefAttr symbol) {
    if (Operation *definition = findDefinition(op, symbol, tables))
      mentions.emplace_back(owner, definition);
  };
  OpModel model = describe(op);
  if (auto *call = std::get_if<ops::Call>(&model)) {
    if (call->symbol)
      mention(call->symbol);
  } else if (auto *global = std::get_if<ops::GlobalReference>(&model)) {
    singles[owner].hasGlobals = true;
    mention(global->symbol);
  } else if (auto *function = std::get_if<ops::FunctionReference>(&model)) {
    singles[owner].functionValues.emplace_back(op, function->symbol);
    singles[owner].referrers.insert(op);
  } else {
    op->getAttrDictionary().walk([&](SymbolRefAttr symbol) {
      singles[owner].referrers.insert(op);
      mention(symbol);
    });
  }
}

void Partitioner::visit(Operation *op, std::optional<unsigned> owner) {
  auto [entry, isNew] = kinds.try_emplace(op->getName());
  OpKind kind = isNew ? entry->second = getKind(op) : entry->second;
  if (owner) {
    Unit &single = singles[*owner];
    ++single.numOps;
    single.hasTransfers |= startsTransfer(op);
    single.hasAddresses |= takesAddress(op);
    single.hasTensorViews |= viewsAsTensor(op);
    single.hasBarriers |= isBarrier(op);
    if (kind.isLoad)
      single.loadedTypes.insert(op->getResult(0).getType());
    if (kind.mayNameSymbols)
      noteSymbols(op, *owner);
  }
  if (kind.isIsolated && isBody(op)) {
    owner = result.positions[op] = singles.size();
    singles.emplace_back().bodies.push_back(op);
  }
  for (mlir::Region &region : op->getRegions())
    for (mlir::Block &block : region)
      for (Operation &nested : block)
        visit(&nested, owner);
}

llvm::IntEqClasses Partitioner::findGroups() {
  llvm::IntEqClasses groups(singles.size());
  llvm::DenseMap<Operation *, unsigned> firstUsers;
  for (auto [user, definition] : mentions) {
    auto body = result.positions.find(definition);
    if (body != result.positions.end())
      groups.join(user, body->second);
    // A function without a body links nothing.
    else if (!llvm::isa<FunctionOpInterface>(definition))
      groups.join(user, firstUsers.try_emplace(definition, user).first->second);
  }
  // A function that is a value can be called from anywhere.
  if (llvm::any_of(singles,
                   [](Unit &single) { return !single.functionValues.empty(); }))
    for (unsigned body = 0; body < singles.size(); ++body)
      groups.join(0, body);
  groups.compress();
  return groups;
}

Partition Partitioner::run(Operation *root) {
  visit(root, std::nullopt);
  llvm::IntEqClasses groups = findGroups();
  std::vector<size_t> sizes(groups.getNumClasses()), unitOfGroup;
  for (auto [body, single] : llvm::enumerate(singles))
    sizes[groups[body]] += single.numOps;
  for (size_t size : sizes) {
    if (result.units.empty() || result.units.back().numOps >= minUnitOps)
      result.units.emplace_back();
    result.units.back().numOps += size;
    unitOfGroup.push_back(result.units.size() - 1);
  }
  for (auto [body, single] : llvm::enumerate(singles)) {
    Unit &unit = result.units[unitOfGroup[groups[body]]];
    unit.bodies.append(single.bodies);
    unit.functionValues.append(single.functionValues);
    unit.referrers.insert_range(single.referrers);
    unit.loadedTypes.insert_range(single.loadedTypes);
    unit.hasTransfers |= single.hasTransfers;
    unit.hasBarriers |= single.hasBarriers;
    unit.hasGlobals |= single.hasGlobals;
    unit.hasAddresses |= single.hasAddresses;
    unit.hasTensorViews |= single.hasTensorViews;
  }
  return std::move(result);
}

Partition graph::partition(Operation *root,
                           mlir::SymbolTableCollection &tables) {
  return Partitioner(tables).run(root);
}
