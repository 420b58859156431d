//===- MismatchedFree.cpp - The mismatched-free rule ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/lifetime/IncidentWriter.h"

using namespace bufx;

static void word(const Incident &incident, IncidentWriter &writer) {
  writer.say(writer.getSubject() + " is freed by " +
             incident.op->getName().getStringRef() + ", but " +
             writer.choose("comes", "may come") + " from another allocator");
  writer.noteOrigin();
  writer.notePath();
}

const Rule bufx::mismatchedFreeRule = {
    "mismatched-free", Level::Error,
    "A buffer goes back to another allocator than it came from.",
    Hazard::MismatchedFree, word};
