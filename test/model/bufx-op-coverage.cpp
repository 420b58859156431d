//===- bufx-op-coverage.cpp - Finds buffer ops without a model ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Reads the output of buffer_ops.py. Prints the registered ops for which
// neither interfaces nor the table account, then table entries that match no
// op.
//
//===----------------------------------------------------------------------===//

#include "checker/model/OpTable.h"

#include "mlir/IR/MLIRContext.h"
#include "mlir/InitAllDialects.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Interfaces/ViewLikeInterface.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/LineIterator.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace bufx;
using namespace mlir;

static bool hasUsableInterfaces(RegisteredOperationName op, bool givesBuffer) {
  if (op.hasTrait<OpTrait::IsTerminator>() ||
      op.hasInterface<CallOpInterface>() ||
      op.hasInterface<RegionBranchOpInterface>() ||
      op.hasInterface<SelectLikeOpInterface>())
    return true;
  if (!op.hasInterface<MemoryEffectOpInterface>())
    return false;
  if (op.hasInterface<ViewLikeOpInterface>())
    return true;
  // Effects need not say where a result comes from, and a pure op may keep its
  // operand in one.
  return !givesBuffer && !op.hasTrait<OpTrait::AlwaysSpeculatableImplTrait>();
}

template <typename Entry>
static void printUnused(ArrayRef<Entry> table,
                        const Entry *(*lookup)(StringRef),
                        MLIRContext &context) {
  DenseSet<const Entry *> used;
  for (RegisteredOperationName op : context.getRegisteredOperations())
    used.insert(lookup(op.getStringRef()));
  for (const Entry &entry : table)
    if (!used.contains(&entry))
      llvm::outs() << "unused entry " << entry.pattern << '\n';
}

int main() {
  DialectRegistry registry;
  registerAllDialects(registry);
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.loadAllAvailableDialects();

  std::unique_ptr<llvm::MemoryBuffer> input = llvm::ExitOnError()(
      llvm::errorOrToExpected(llvm::MemoryBuffer::getSTDIN()));
  llvm::StringMap<bool> givesBuffer;
  for (llvm::line_iterator line(*input); !line.is_at_end(); ++line) {
    auto [name, role] = line->split(' ');
    givesBuffer[name] = role == "gives";
  }

  for (RegisteredOperationName op : context.getRegisteredOperations()) {
    StringRef name = op.getStringRef();
    auto found = givesBuffer.find(name);
    if (found != givesBuffer.end() && !lookupOpTable(name) &&
        !hasUsableInterfaces(op, found->second))
      llvm::outs() << name << '\n';
  }
  printUnused(getOpTable(), lookupOpTable, context);
  printUnused(getRegionTable(), lookupRegionTable, context);
}
