//===- StackGrowth.cpp - The stack-growth rule ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/lifetime/IncidentWriter.h"

using namespace bufx;

static void word(const Incident &incident, IncidentWriter &writer) {
  std::string total =
      incident.bytes ? "up to " + std::to_string(*incident.bytes) + " bytes"
                     : "without bound";
  writer.say(writer.getSubject() +
             (incident.isEstimate ? " may grow" : " grows") +
             " the stack in each iteration, " + total);
  writer.note(incident.cause, "this loop releases no stack: hoist the alloca, "
                              "or wrap the body in memref.alloca_scope");
}

const Rule bufx::stackGrowthRule = {
    "stack-growth", Level::Warning,
    "An alloca in a loop takes more and more of the stack.",
    Hazard::StackGrowth, word};
