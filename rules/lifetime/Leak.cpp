//===- Leak.cpp - The leak rule -------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/lifetime/IncidentWriter.h"

using namespace bufx;

static void word(const Incident &incident, IncidentWriter &writer) {
  mlir::Operation *allocation =
      incident.origin ? incident.origin.getDefiningOp() : nullptr;
  writer.sayAt(allocation ? allocation : incident.op,
               writer.getOrigin() +
                   writer.choose(" is never freed", " may never be freed"));
  writer.notePath();
  if (incident.isSkipped)
    writer.note(incident.op, "this op, the last to name it, is not reached");
  else if (incident.op != allocation)
    writer.note(incident.op, "its last reference ends here");
}

const Rule bufx::leakRule = {
    "leak", Level::Error,
    "A heap buffer becomes unreachable without being freed.", Hazard::Leak,
    word};
