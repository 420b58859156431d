//===- IncidentWriter.cpp - The phrases that lifetime rules share ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/lifetime/IncidentWriter.h"

#include "rules/Witnesses.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace bufx;
using namespace mlir;

static constexpr size_t maxDecidingArguments = 3;

std::string IncidentWriter::getSubject() const {
  return incident.subject ? source.getName(incident.subject) : getOrigin();
}

std::string IncidentWriter::getOrigin() const {
  return incident.origin ? source.getName(incident.origin) : "a buffer";
}

void IncidentWriter::sayAt(Operation *op, const Twine &message) {
  finding.position = source.locate(op);
  finding.function = getFunctionName(op);
  finding.message = message.str();
  if (std::optional<std::string> origin = source.getOrigin(op))
    note(op, "this op comes from " + *origin);
  // Argument names mean nothing in another function.
  if (!incident.witness || !entry->isAncestor(op))
    return;
  const Witness &witness = *incident.witness;
  SmallVector<unsigned> deciding = witness.deciding;
  if (deciding.empty() && !incident.path.empty() && witness.calls.empty() &&
      witness.cells.empty() && witness.layouts.empty())
    llvm::append_range(deciding, llvm::make_first_range(witness.arguments));
  if (deciding.size() > maxDecidingArguments)
    return;
  llvm::ListSeparator separator(" and ", " when ");
  for (unsigned position : deciding)
    finding.message +=
        llvm::formatv("{0}{1} is {2}", StringRef(separator),
                      source.getName(entry->getRegion(0).getArgument(position)),
                      formatScalar(witness.arguments.at(position)));
}

void IncidentWriter::note(Operation *op, const Twine &message) {
  if (op)
    finding.notes.push_back({source.locate(op), message.str()});
}

static StringRef describeOrigin(Storage storage) {
  switch (storage) {
  case Storage::Heap:
    return "is allocated here";
  case Storage::Stack:
    return "is allocated on the stack here";
  case Storage::Global:
    return "is a global";
  case Storage::Argument:
    return "is an argument of the entry function";
  case Storage::Held:
    return "holds it in one of its cells";
  case Storage::Lent:
    return "is returned by a function without a body";
  case Storage::Foreign:
  case Storage::Unknown:
    return "comes from here";
  }
  llvm_unreachable("unknown storage");
}

void IncidentWriter::noteOrigin() {
  if (incident.origin)
    finding.notes.push_back(
        {source.locate(incident.origin),
         getOrigin() + " " + describeOrigin(incident.storage).str()});
}

std::string IncidentWriter::describe(const Decision &decision) const {
  if (decision.iterations && decision.target)
    return llvm::formatv("in iteration {0} of this loop, counting from 1",
                         *decision.iterations);
  if (decision.iterations)
    return llvm::formatv("this loop ends after {0} iteration{1}",
                         *decision.iterations,
                         *decision.iterations == 1 ? "" : "s");
  Operation *op = decision.op;
  if (decision.outcome && op->getNumOperands() != 0 &&
      op->getOperand(0).getType().isInteger(1))
    return source.getName(op->getOperand(0)) +
           (*decision.outcome ? " is true here" : " is false here");
  if (!decision.target || decision.target->empty())
    return "no region of this op is entered";
  unsigned line = source.locate(&decision.target->front()).line;
  return line == 0 ? "this branch is passed"
                   : llvm::formatv("this goes on at line {0}", line).str();
}

void IncidentWriter::notePath() {
  for (Operation *call : incident.calls)
    note(call, "in this call");
  for (const Decision &decision : incident.path)
    note(decision.op, describe(decision));
}
