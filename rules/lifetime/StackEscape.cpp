//===- StackEscape.cpp - The stack-escape rule ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/lifetime/IncidentWriter.h"

using namespace bufx;

static void word(const Incident &incident, IncidentWriter &writer) {
  if (incident.op->hasTrait<mlir::OpTrait::IsTerminator>())
    writer.say(writer.getSubject() + " is returned, but " + writer.is() +
               " on the stack");
  else
    writer.say(writer.getSubject() + " " + writer.is() +
               " used after its stack scope has ended");
  writer.noteOrigin();
  writer.notePath();
  writer.note(incident.cause, "its scope ended here");
}

const Rule bufx::stackEscapeRule = {
    "stack-escape", Level::Error,
    "A stack buffer is used or returned after its scope has ended.",
    Hazard::StackEscape, word};
