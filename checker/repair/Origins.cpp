//===- Origins.cpp - Which buffers a memref may hold ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/repair/Origins.h"

#include "checker/model/Routing.h"

using namespace bufx;
using namespace bufx::repair;
using namespace mlir;

const Definition &OriginMap::getDefinition(Value memref) {
  auto [entry, isNew] = definitions.try_emplace(memref.getAsOpaquePointer());
  if (isNew)
    entry->second = flows.getDefinition(memref);
  return entry->second;
}

unsigned OriginMap::getNumber(Value origin) {
  auto [entry, isNew] = originNumbers.try_emplace(origin, origins.size());
  if (isNew)
    origins.push_back(origin);
  return entry->second;
}

Origins OriginMap::translate(const Origins &returned, Operation *call) {
  Origins result;
  result.isPartial = returned.isPartial;
  if (!returned.owned.empty())
    result.owned.set(getNumber(call->getResult(0)));
  for (unsigned number : returned.borrowed) {
    Value origin = origins[number];
    if (getDefinition(origin).kind == Definition::Parameter)
      result.add(held.lookup(
          call->getOperand(cast<BlockArgument>(origin).getArgNumber())));
    else
      result.borrowed.set(number);
  }
  return result;
}

Origins OriginMap::computeOrigins(Value memref) {
  const Definition &definition = getDefinition(memref);
  Origins result;
  if (definition.kind == Definition::Made ||
      definition.kind == Definition::Parameter) {
    (definition.isOwned() ? result.owned : result.borrowed)
        .set(getNumber(memref));
    return result;
  }
  for (Value source : definition.sources)
    result.add(held[source]);
  if (definition.kind == Definition::Returned)
    return translate(result, memref.getDefiningOp());
  if (definition.kind == Definition::View) {
    Routing routing = describeRouting(memref.getDefiningOp());
    result.isPartial |= std::holds_alternative<routes::Slice>(routing) ||
                        std::holds_alternative<routes::Retype>(routing);
  }
  return result;
}

OriginMap::OriginMap(const Family &family, Flows &flows) : flows(flows) {
  llvm::SetVector<Value> pending = family.members;
  DenseMap<Value, SmallVector<Value, 1>> readers;
  for (Value member : family.members) {
    const Definition &definition = getDefinition(member);
    SmallVector<Value, 2> inputs = definition.sources;
    if (definition.kind == Definition::Returned)
      llvm::append_range(inputs, member.getDefiningOp()->getOperands());
    for (Value input : inputs)
      readers[input].push_back(member);
    pending.insert_range(definition.sources);
  }
  // In rounds, so that a long chain is not walked once for each of its links.
  while (!pending.empty()) {
    for (Value memref : pending.takeVector()) {
      Origins computed = computeOrigins(memref);
      if (held[memref].add(computed))
        pending.insert_range(readers.lookup(memref));
    }
  }
}

bool OriginMap::isFresh(Value memref) {
  Operation *op = memref.getDefiningOp();
  Definition::Kind kind = getDefinition(memref).kind;
  if (kind != Definition::Made && kind != Definition::Returned)
    return false;
  for (unsigned number : held[memref].owned)
    if (origins[number].getDefiningOp() != op)
      return false;
  return true;
}

bool OriginMap::mayShare(Value owner, Value other) {
  auto found = held.find(other);
  if (found == held.end() || !found->second.owned.intersects(held[owner].owned))
    return false;
  other = flows.getViewed(other);
  return !(isFresh(owner) && flows.precedes(other, owner)) &&
         !(isFresh(other) && flows.precedes(owner, other));
}
