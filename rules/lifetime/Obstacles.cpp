//===- Obstacles.cpp - Why a proof stopped --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/lifetime/Obstacles.h"

#include "checker/model/OpTable.h"
#include "checker/model/Pointers.h"
#include "checker/model/UserModels.h"
#include "rules/Suggestions.h"
#include "rules/Witnesses.h"

using namespace bufx;
using llvm::StringRef;

static void adviseOnOp(mlir::Operation *op, IncidentWriter &writer) {
  if (findOpModel(op))
    writer.note(op,
                "its model leaves out one of its buffers or its regions, or "
                "it passes buffers in a way that no model can express");
  else if (std::optional<Suggestion> guess = suggestOpModel(op))
    writer.note(op, "say what it does in .bufx-lint.yaml, such as `" +
                        guess->str() + "`");
  else
    writer.note(op, "check the IR after this op is lowered, or have it declare "
                    "its memory effects");
}

static void adviseOnResult(mlir::Value result, IncidentWriter &writer) {
  mlir::Operation *call = result.getDefiningOp();
  if (std::optional<Suggestion> guess =
          call ? suggestFunctionModel(call) : std::nullopt)
    writer.note(call, "say which in .bufx-lint.yaml: `" + guess->str() +
                          "`, or `lends` for `allocates`");
}

StringRef bufx::wordObstacle(const Incident &incident, IncidentWriter &writer) {
  mlir::Operation *op = incident.op;
  StringRef name = op->getName().getStringRef();
  switch (incident.hazard) {
  case Hazard::UnknownOp:
    writer.say("nothing is known of what " +
               llvm::Twine(op->isRegistered() ? "" : "the unregistered op ") +
               name + " does to buffers");
    if (const TableEntry *entry = lookupOpTable(name);
        entry && entry->model == TableModel::Unmodelled)
      writer.note(op, "it has no model: " + entry->reason);
    adviseOnOp(op, writer);
    return "unknown-op";
  case Hazard::LoweredAllocation:
    writer.say(name + " manages memory by raw pointers; check the IR before "
                      "allocation is lowered");
    return "lowered-allocation";
  case Hazard::RawPointer:
    if (makesPointer(op))
      writer.say("it is not known which buffer this pointer leads to");
    else
      writer.say("the address of " + writer.getOrigin() +
                 " goes on as a raw pointer, which cannot be followed");
    return "lowered-allocation";
  case Hazard::LentBuffer:
    writer.sayAt(
        incident.origin ? incident.origin.getDefiningOp() : op,
        writer.getOrigin() +
            " is never freed, and the function without a body that returns it "
            "may have given it away or only lent it");
    if (incident.origin)
      adviseOnResult(incident.origin, writer);
    return "external-result";
  case Hazard::ForeignFree:
    writer.say(writer.getSubject() +
               " is freed, but its owner and its other names are unknown");
    writer.noteOrigin();
    return "unknown-owner";
  case Hazard::UnsetBuffer:
    writer.say(
        writer.getSubject() +
        " may be poison, or come from a cell that holds no known buffer");
    return "unknown-buffer";
  case Hazard::UntrackedCell:
    writer.say("buffers in memory are followed only in cells with constant "
               "subscripts, or in small "
               "memrefs of a static shape");
    return "unknown-buffer";
  case Hazard::SharedFree:
    writer.say(
        writer.getSubject() +
        " is freed in one iteration of a parallel region, and the order of "
        "the others is unknown");
    return "parallel-free";
  case Hazard::TooManyTransfers:
    writer.say(
        "more transfers of this op may be in flight than can be followed");
    return "limit";
  case Hazard::EndlessTask:
    writer.say("this task may never get past here, and the program is followed "
               "only where its tasks end");
    return "limit";
  case Hazard::StatefulRecursion:
    writer.say("this recursion keeps buffers in memory or has work in flight, "
               "which its summary cannot express");
    return "limit";
  default:
    llvm_unreachable("not an obstacle");
  }
}

Finding bufx::describeLimit(Limit limit, mlir::Operation *function,
                            const SourceMap &source) {
  Finding finding;
  finding.rule = "limit";
  finding.severity = Severity::Unproved;
  finding.function = getFunctionName(function);
  finding.position = source.locate(function);
  finding.message =
      limit == Limit::Time
          ? "the proof of this function ran out of time; raise --timeout"
          : "the proof of this function ran out of steps; raise --max-steps";
  return finding;
}
