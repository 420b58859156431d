//===- ExtractPromises.cpp - Extracting what ops claim of buffers ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/kernel/Extractor.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

IntegerAttr validate::getAlignment(Operation *op) {
  return op ? op->getAttrOfType<IntegerAttr>("alignment") : nullptr;
}

void Extractor::promiseAlignment(IntegerAttr claim, const Cell &cell) {
  if (!claim || claim.getInt() <= 1)
    return;
  unsigned cellBytes = getCellBytes(UnrankedMemRefType::get(cell.type, 0));
  Term rest = cellBytes == 0
                  ? cell.position
                  : terms.remainder(terms.multiply(terms.constant(cellBytes),
                                                   cell.position),
                                    terms.constant(claim.getInt()));
  const Buffer *buffer = universe.findBuffer(cell.buffer);
  if (IntegerAttr own = buffer ? getAlignment(buffer->op) : nullptr;
      own && own.getInt() > 0 && own.getInt() % claim.getInt() == 0)
    return promise(terms.equal(rest, terms.constant(0)));
  promise(terms.call(universe.getAlignmentTest(),
                     {cell.buffer, rest, terms.constant(claim.getInt())}));
}

void Extractor::promiseAlignment(IntegerAttr claim, const View &view) {
  if (claim)
    promiseAlignment(claim,
                     getCell(view, SmallVector<Term>(view.layout.sizes.size(),
                                                     terms.constant(0))));
}

void Extractor::promiseDistinct(Value first, Value second) {
  if (!isBuffer(first.getType()) || !isBuffer(second.getType()))
    return;
  Term isSame = isSameBuffer(getView(first).buffer, getView(second).buffer);
  SmallVector<Term> parts = flatten(lookup(first));
  parts.append(flatten(lookup(second)));
  promise(terms.implies(
      isSame, terms.call(universe.getFunction("distinct", {0, 1}), parts)));
}

void Extractor::promiseOfArguments(FunctionOpInterface function,
                                   ValueRange arguments) {
  if (!function.getArgAttrsAttr())
    return;
  for (auto [number, argument] : llvm::enumerate(arguments)) {
    if (number >= function.getNumArguments() || !isBuffer(argument.getType()))
      continue;
    promiseAlignment(
        function.getArgAttrOfType<IntegerAttr>(number, "llvm.align"),
        getView(argument));
    if (function.getArgAttr(number, "llvm.noalias"))
      for (auto [otherNumber, other] : llvm::enumerate(arguments))
        if (otherNumber != number)
          promiseDistinct(argument, other);
  }
}
