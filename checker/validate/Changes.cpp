//===- Changes.cpp - Which functions a pass changed -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/Changes.h"

#include "mlir/IR/OperationSupport.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "llvm/Support/TimeProfiler.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

static FunctionOpInterface asDefinition(Operation *op) {
  auto function = dyn_cast_if_present<FunctionOpInterface>(op);
  return function && !function.isExternal() ? function : nullptr;
}

static bool isPublic(Operation *symbol) {
  return SymbolTable::getSymbolVisibility(symbol) !=
         SymbolTable::Visibility::Private;
}

/// Those that tell a lowering how to link and call a symbol, or lay out its
/// data.
static SmallVector<NamedAttribute> getLinkingAttributes(Operation *symbol) {
  return llvm::filter_to_vector(
      symbol->getDiscardableAttrs(), [](NamedAttribute attribute) {
        return attribute.getName().strref().starts_with("llvm.") ||
               attribute.getName().strref().starts_with("dlti.");
      });
}

bool validate::isLinkedAlike(Operation *old, Operation *next) {
  if (!isPublic(old))
    return true;
  auto visibility = SymbolTable::getSymbolVisibility(next);
  SmallVector<NamedAttribute> attributes = getLinkingAttributes(next);
  // A new wrapper takes nothing away.
  llvm::erase_if(attributes, [&](NamedAttribute attribute) {
    return attribute.getName() == "llvm.emit_c_interface" &&
           !old->hasAttr(attribute.getName());
  });
  return (visibility == SymbolTable::Visibility::Public ||
          visibility == SymbolTable::getSymbolVisibility(old)) &&
         attributes == getLinkingAttributes(old);
}

static StringAttr getName(Operation *op) {
  return op->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
}

static SmallVector<Operation *> getChildren(Operation *table) {
  SmallVector<Operation *> children;
  for (Region &region : table->getRegions())
    for (Operation &op : region.getOps())
      children.push_back(&op);
  return children;
}

void Changes::pairUp(Operation *before, Operation *after) {
  if (!isLinkedAlike(before, after))
    otherChange = after;
  llvm::MapVector<StringAttr, Operation *> named;
  SmallVector<Operation *> unnamed;
  for (Operation *op : getChildren(after)) {
    if (StringAttr name = getName(op))
      named[name] = op;
    else
      unnamed.push_back(op);
  }

  DenseMap<Value, Value> values;
  auto isSame = [&](Operation *old, Operation *next) {
    return next &&
           OperationEquivalence::isEquivalentTo(
               old, next,
               [&](Value a, Value b) { return success(values[a] == b); },
               [&](Value a, Value b) { values[a] = b; },
               OperationEquivalence::IgnoreLocations);
  };
  ArrayRef<Operation *> rest = unnamed;
  for (Operation *old : getChildren(before)) {
    StringAttr name = getName(old);
    Operation *next = name           ? std::exchange(named[name], nullptr)
                      : rest.empty() ? nullptr
                                     : rest.consume_front();
    if (next && old->hasTrait<OpTrait::SymbolTable>() &&
        old->getName() == next->getName()) {
      pairUp(old, next);
      continue;
    }
    twins[old] = next;
    if (isSame(old, next))
      continue;
    changed.insert(old);
    // A private symbol may go, and a function is compared by what it does.
    if (!isa<FunctionOpInterface>(old) && (next || !name || isPublic(old)))
      otherChange = next ? next : old;
  }
  if (!rest.empty())
    otherChange = rest.front();
  for (auto [name, added] : named)
    if (asDefinition(added) && isPublic(added))
      entries.push_back({nullptr, asDefinition(added), true});
}

void Changes::visitSymbols(Operation *user,
                           function_ref<void(Operation *)> visit) const {
  auto visitReference = [&](SymbolRefAttr reference) {
    if (Operation *symbol = symbols.lookupNearestSymbolFrom(user, reference))
      visit(symbol);
    return WalkResult::skip();
  };
  if (DictionaryAttr others = user->getRawDictionaryAttrs(); !others.empty())
    others.walk<WalkOrder::PreOrder>(visitReference);
  if (!user->getPropertiesStorageSize())
    return;
  NamedAttrList inherent;
  user->getName().populateInherentAttrs(user, inherent);
  for (NamedAttribute attribute : inherent)
    if (isa<SymbolRefAttr, ArrayAttr, DictionaryAttr>(attribute.getValue()))
      attribute.getValue().walk<WalkOrder::PreOrder>(visitReference);
}

bool Changes::usesChangedSymbol(Operation *user) const {
  bool found = false;
  visitSymbols(user,
               [&](Operation *symbol) { found |= changed.contains(symbol); });
  return found;
}

unsigned Changes::getNumFunctions() const {
  return llvm::count_if(
      twins, [](auto twin) { return bool(asDefinition(twin.first)); });
}

bool Changes::hasGlobals() const {
  return llvm::any_of(twins, [](auto twin) {
    return getName(twin.first) && !isa<FunctionOpInterface>(twin.first);
  });
}

void Changes::followUses() {
  DenseMap<Operation *, SmallVector<Operation *, 1>> users;
  for (auto [old, next] : twins) {
    old->walk([&, old = old](Operation *user) {
      visitSymbols(user, [&](Operation *symbol) {
        users[symbol].push_back(old);
        (isa<CallOpInterface>(user) ? called : addressTaken).insert(symbol);
      });
    });
  }
  // Functions that only call each other are seen through no entry.
  DenseMap<Operation *, SmallVector<Operation *, 1>> uses;
  llvm::SetVector<Operation *> reached;
  for (auto [old, next] : twins) {
    for (Operation *user : users.lookup(old))
      uses[user].push_back(old);
    if (isPublic(old) || addressTaken.contains(old) || !called.contains(old))
      reached.insert(old);
  }
  for (size_t next = 0; next < reached.size(); ++next)
    reached.insert_range(uses.lookup(reached[next]));
  for (auto [old, next] : twins)
    if (!reached.contains(old))
      called.erase(old);

  for (size_t next = 0; next < changed.size(); ++next) {
    for (Operation *user : users.lookup(changed[next]))
      if (changed.insert(user) && !isa<FunctionOpInterface>(user))
        otherChange = user;
  }
}

Changes::Changes(Operation *before, Operation *after,
                 SymbolTableCollection &symbols)
    : symbols(symbols) {
  llvm::TimeTraceScope scope("Find changes");
  pairUp(before, after);
  bool hasPrivate = llvm::any_of(twins, [](auto twin) {
    return asDefinition(twin.first) && !isPublic(twin.first);
  });
  if (hasPrivate || (!changed.empty() && twins.size() > 1))
    followUses();
  SmallVector<Entry> added = std::exchange(entries, {});
  for (auto [old, next] : twins) {
    if (!asDefinition(old))
      continue;
    // A private function that nothing uses may be deleted.
    if (isPublic(old) ||
        (next && (addressTaken.contains(old) || !called.contains(old))))
      entries.push_back(
          {asDefinition(old), asDefinition(next), changed.contains(old)});
  }
  entries.append(added);
}
