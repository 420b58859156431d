//===- ExtractCalls.cpp - Extracting calls --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/kernel/Extractor.h"

#include "checker/model/UserModels.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

static constexpr unsigned maxCallDepth = 64;

bool Extractor::extract(const ops::Call &call) {
  auto callee = call.symbol
                    ? symbols.lookupNearestSymbolFrom<FunctionOpInterface>(
                          currentOp, call.symbol)
                    : nullptr;
  if (!callee)
    return false;
  if (callee.isExternal()) {
    promiseOfArguments(callee, call.arguments);
    return extractExternalCall(call);
  }
  Region &body = callee.getFunctionBody();
  if (callStack.size() == maxCallDepth || !isStructured(body) ||
      !callStack.insert(callee))
    return false;
  bind(body.getArguments(), lookup(call.arguments));
  promiseOfArguments(callee, call.arguments);
  emit(Statement::EnterScope);
  bind(currentOp->getResults(), extractRegion(body));
  emit(Statement::LeaveScope);
  callStack.pop_back();
  return true;
}

void Extractor::exchangeCells(const View &view, bool isRead, bool isWritten) {
  emitLoopNest(unwrap(view.layout.sizes), [&](ArrayRef<Term> point) {
    Cell cell = getCell(view, point);
    Statement &exchange =
        emit(Statement::Exchange, isRead ? load(cell) : terms.constant(0));
    // The callee has seen the cell already, and may leave it as it is.
    exchange.isOptional = isRead && isWritten;
    Term next = define(exchange, getRange(cell.type));
    if (isWritten)
      store(cell, next, /*isOptional=*/isRead);
  });
}

bool Extractor::extractExternalCall(const ops::Call &call) {
  auto isPlain = [](Type type) {
    auto ranked = dyn_cast<MemRefType>(type);
    return ranked ? ranked.getLayout().isIdentity() &&
                        !isBuffer(ranked.getElementType())
                  : !isBuffer(type);
  };
  // What follows takes each result to be fresh, and each argument to live on.
  if (const OpBehaviour *model = findFunctionModel(call.symbol);
      model &&
      !(model->frees.empty() && model->views.empty() && model->lends.empty()))
    return false;
  if (!areFollowed(call.arguments) ||
      !llvm::all_of(currentOp->getResultTypes(), isPlain))
    return false;

  SmallVector<Term> told, overlaps;
  SmallVector<const View *> views;
  for (Value argument : call.arguments) {
    if (!isBuffer(argument.getType())) {
      told.append(lookup(argument).lanes);
      continue;
    }
    const View &view = getView(argument);
    told.append(unwrap(view.layout.sizes));

    for (const View *earlier : views) {
      Term isSame = isSameBuffer(view.buffer, earlier->buffer);
      overlaps.push_back(isSame);
      for (const View *each : {earlier, &view})
        for (Term part : llvm::drop_begin(flatten(*each), 2))
          overlaps.push_back(terms.select(isSame, part, terms.constant(0)));
    }
    views.push_back(&view);
  }

  // The callee may tell how its buffers overlap, and sees all their cells
  // before it decides anything.
  if (!overlaps.empty())
    emit(Statement::Exchange, overlaps).isOptional = true;
  for (const View *view : views)
    exchangeCells(*view, /*isRead=*/true, /*isWritten=*/false);
  Statement &statement = emit(Statement::Call, told);
  statement.signature = call.symbol;
  for (Value result : currentOp->getResults()) {
    auto type = dyn_cast<MemRefType>(result.getType());
    if (!type) {
      bind(result, unpack(result.getType(), [&](Interval range) {
             return define(statement, range);
           }));
      continue;
    }
    View view = allocate(Buffer::Heap, type, makeLayout(type, [&] {
                           return define(statement, {0, std::nullopt});
                         }));
    exchangeCells(view, /*isRead=*/false, /*isWritten=*/true);
    bind(result, view);
  }
  for (const View *view : views)
    if (const Buffer *buffer = universe.findBuffer(view->buffer);
        !buffer || !buffer->isConstant)
      exchangeCells(*view, /*isRead=*/true, /*isWritten=*/true);
  return true;
}
