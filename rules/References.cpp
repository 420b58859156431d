//===- References.cpp - The symbols that code depends on ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/References.h"

#include "mlir/IR/SymbolTable.h"

using namespace mlir;

void bufx::addReferencedSymbols(llvm::SetVector<Operation *> &ops) {
  SymbolTableCollection symbols;
  for (size_t next = 0; next < ops.size(); ++next) {
    Operation *table = ops[next]->getParentWithTrait<OpTrait::SymbolTable>();
    if (!table)
      continue;
    ops[next]->walk([&](Operation *user) {
      user->getAttrDictionary().walk([&](SymbolRefAttr reference) {
        if (Operation *symbol =
                symbols.lookupSymbolIn(table, reference.getRootReference()))
          ops.insert(symbol);
      });
    });
  }
}
