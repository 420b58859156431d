//===- WholeCopies.cpp - Loops that copy one buffer to another ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/flow/WholeCopies.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

std::optional<WholeCopy> validate::matchWholeCopy(const Statement &loop,
                                                  const Universe &universe) {
  SmallVector<Term, 3> counters, sizes;
  const Statement *inner = &loop;
  for (;; inner = &inner->body.front()) {
    if (inner->kind != Statement::Loop || !isFalse(inner->getFirst()) ||
        !inner->getScale()->isConstant() || inner->getScale()->value != 1)
      return std::nullopt;
    counters.push_back(inner->getCounter());
    sizes.push_back(inner->getLimit());
    if (!llvm::hasSingleElement(inner->body))
      break;
  }
  if (!llvm::hasNItems(inner->body, 2))
    return std::nullopt;
  const Statement &load = inner->body.front(), &store = inner->body.back();
  if (load.kind != Statement::Load || store.kind != Statement::Store ||
      store.isOptional || store.operands[0] != load.results[0])
    return std::nullopt;

  auto findCovered = [&](const Cell &cell) -> const Buffer * {
    const Buffer *buffer = universe.findBuffer(cell.buffer);
    bool isCovered = buffer && buffer->isRowMajor && buffer->sizes == sizes &&
                     cell.type == buffer->cellType &&
                     cell.subscripts == counters;
    return isCovered ? buffer : nullptr;
  };
  WholeCopy copy = {findCovered(load.cell), findCovered(store.cell)};
  if (!copy.source || !copy.target)
    return std::nullopt;
  return copy;
}
