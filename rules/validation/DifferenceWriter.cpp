//===- DifferenceWriter.cpp - Wording a confirmed difference --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/validation/DifferenceWriter.h"

#include "rules/Witnesses.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/Support/FormatVariadic.h"

using namespace bufx;
using namespace mlir;
using llvm::formatv;

DifferenceWriter::DifferenceWriter(const FunctionOutcome &function,
                                   const SourcePair &sources, Finding &finding)
    : discrepancy(std::get<outcomes::Refuted>(function.outcome).discrepancy),
      move(std::get<outcomes::Refuted>(function.outcome).move),
      function(function), sources(sources), finding(finding) {}

std::string DifferenceWriter::getCell() const {
  if (!discrepancy.cell)
    return "a cell";
  const auto &[owner, number, op, subscripts] = *discrepancy.cell;
  std::string place =
      formatv("[{0}]", llvm::make_range(subscripts.begin(), subscripts.end()));
  switch (owner) {
  case CellName::Argument:
    return sources.afterMap.getName(
               function.after->getRegion(0).getArgument(number)) +
           place;
  case CellName::Global:
    return "@" + SymbolTable::getSymbolName(op).str() + place;
  case CellName::Result: {
    Type type =
        cast<FunctionOpInterface>(function.before).getResultTypes()[number];
    return formatv("result {0}{1}", number,
                   isa<ShapedType>(type) ? " at " + place : "");
  }
  case CellName::ResultSizes:
    return formatv("dynamic size {0} of result {1}", subscripts.front(),
                   number);
  case CellName::Local:
    return sources.getMap(op).getName(op->getResult(0)) + place;
  }
  llvm_unreachable("unknown owner");
}

std::string DifferenceWriter::getEffect() const {
  switch (discrepancy.kind) {
  case Discrepancy::Contents:
    if (!discrepancy.oldValue)
      return getCell() + " ends with another value";
    return formatv("{0} ends as {1} instead of {2}", getCell(),
                   discrepancy.isUninitialized
                       ? "a value from uninitialized memory"
                       : formatScalar(discrepancy.newValue),
                   formatScalar(discrepancy.oldValue));
  case Discrepancy::Call:
    return !discrepancy.newOp   ? "a call is no longer made"
           : !discrepancy.oldOp ? "a call is made that was not"
                                : "a call has another callee, argument or "
                                  "buffer contents than before";
  case Discrepancy::Bounds:
    return getCell() + " is touched out of bounds";
  case Discrepancy::Requirement:
    return formatv("{0} faults on its operands",
                   discrepancy.newOp->getName().getStringRef());
  case Discrepancy::Race:
    return "parallel iterations share " + getCell() + ", and one writes it";
  case Discrepancy::Lifetime:
    break;
  }
  llvm_unreachable("the lifetime rules word these");
}

void DifferenceWriter::say(Operation *op, const Twine &message) {
  op = op ? op : function.after;
  finding.position = sources.afterMap.locate(op);
  finding.function = getFunctionName(op);
  finding.message = message.str();
  if (std::optional<std::string> origin = sources.afterMap.getOrigin(op))
    note(op, "this op comes from " + *origin);
}

void DifferenceWriter::note(Operation *op, const Twine &message) {
  if (op)
    finding.notes.push_back({sources.getMap(op).locate(op), message.str()});
}

void DifferenceWriter::noteRuns() {
  if (discrepancy.kind == Discrepancy::Call)
    note(discrepancy.oldOp, "the old program makes this call at that point");
  if (discrepancy.kind == Discrepancy::Race)
    note(discrepancy.cause, "an earlier iteration touches it here");
  if (discrepancy.kind != Discrepancy::Contents)
    return;
  if (discrepancy.oldOp)
    note(discrepancy.oldOp, "the old program writes it last here");
  else
    note(function.before, "the old program never writes it");
  if (!discrepancy.newOp)
    note(function.after, "the new program never writes it");
}

void DifferenceWriter::sayMoved(const Twine &problem, const Twine &aboutOther) {
  say(move->newOp, move->newOp->getName().getStringRef() + " " + problem);
  note(move->oldOp, "it stood here");
  note(move->other, aboutOther);
  note(discrepancy.newOp ? discrepancy.newOp : function.after,
       "as a result, " + getEffect());
  noteRuns();
}

void DifferenceWriter::attachWitness() {
  bufx::attachWitness(finding, discrepancy.witness, function.after,
                      sources.afterMap);
  if (!discrepancy.aliased)
    return;
  auto [first, second] = *discrepancy.aliased;
  Region &body = function.after->getRegion(0);
  (*finding.witness.getAsObject())["aliased"] =
      llvm::json::Array{first, second};
  finding.witnessText +=
      formatv("; {0} and {1} are the same buffer",
              sources.afterMap.getName(body.getArgument(first)),
              sources.afterMap.getName(body.getArgument(second)));
}
