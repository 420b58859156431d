//===- InFlight.cpp - The in-flight rule ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/lifetime/IncidentWriter.h"

using namespace bufx;

static void word(const Incident &incident, IncidentWriter &writer) {
  writer.say(writer.getSubject() + " " + writer.is() +
             (!incident.isRelease ? " touched"
              : incident.storage == Storage::Stack
                  ? " released with its stack scope"
                  : " freed") +
             " while work on it is in flight");
  writer.noteOrigin();
  writer.notePath();
  writer.note(incident.cause, "nothing has waited for this yet");
}

const Rule bufx::inFlightRule = {
    "in-flight", Level::Error,
    "A buffer is freed, or a transfer's cells are touched, before the wait.",
    Hazard::InFlight, word};
