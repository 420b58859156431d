//===- UseAfterFree.cpp - The use-after-free rule -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/lifetime/IncidentWriter.h"

using namespace bufx;

static void word(const Incident &incident, IncidentWriter &writer) {
  bool isReturned = incident.op->hasTrait<mlir::OpTrait::IsTerminator>();
  writer.say(writer.getSubject() + " " + writer.is() +
             (isReturned ? " returned" : " used") + " after it was freed");
  writer.noteOrigin();
  writer.notePath();
  writer.note(incident.cause, "it was freed here");
}

const Rule bufx::useAfterFreeRule = {"use-after-free", Level::Error,
                                     "A freed buffer is used or returned.",
                                     Hazard::UseAfterFree, word};
