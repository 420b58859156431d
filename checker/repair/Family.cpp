//===- Family.cpp - Memrefs that are repaired together --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/repair/Family.h"

using namespace bufx;
using namespace bufx::repair;
using namespace mlir;

/// Whether nothing that flows from the memref is the module's to free.
static bool isBorrowed(Value memref, const Definition &definition) {
  return (definition.kind == Definition::Made ||
          definition.kind == Definition::Parameter) &&
         !definition.isOwned() && definition.sources.empty() &&
         !isBuffer(cast<ShapedType>(memref.getType()).getElementType());
}

std::optional<Family> Family::gather(Value member, Flows &flows, size_t limit) {
  Family family;
  family.members.insert(member);
  for (size_t next = 0; next < family.members.size(); ++next) {
    if (family.members.size() > limit)
      return std::nullopt;
    Value memref = family.members[next];
    Definition definition = flows.getDefinition(memref);
    if (definition.kind == Definition::Hidden && !family.obstacle)
      family.obstacle = memref.getDefiningOp()
                            ? memref.getDefiningOp()
                            : memref.getParentBlock()->getParentOp();
    for (Value source : definition.sources)
      if (!isBorrowed(source, flows.getDefinition(source)))
        family.members.insert(source);

    bool isShared = isBorrowed(memref, definition);
    for (OpOperand &operand : memref.getUses()) {
      Use use = flows.getUse(operand);
      Operation *user = operand.getOwner();
      if (use.kind == Use::Free && family.frees.insert(user)) {
        OpModel model = describe(user);
        if (auto *list = std::get_if<ops::FreeUnlessRetained>(&model))
          family.members.insert_range(list->buffers);
      }
      if (isShared)
        continue;
      family.members.insert_range(use.receivers);
      if (use.kind == Use::Hide && !family.obstacle)
        family.obstacle = user;
    }
  }
  return family;
}
