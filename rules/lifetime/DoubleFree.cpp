//===- DoubleFree.cpp - The double-free rule ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/lifetime/IncidentWriter.h"

using namespace bufx;

static void word(const Incident &incident, IncidentWriter &writer) {
  writer.say(writer.getSubject() + " " + writer.is() + " freed twice");
  writer.noteOrigin();
  writer.notePath();
  writer.note(incident.cause, "it was first freed here");
}

const Rule bufx::doubleFreeRule = {"double-free", Level::Error,
                                   "A buffer is freed twice.",
                                   Hazard::DoubleFree, word};
