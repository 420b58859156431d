//===- ReturnsBorrowed.cpp - The returns-borrowed rule --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/lifetime/IncidentWriter.h"

using namespace bufx;

static void word(const Incident &incident, IncidentWriter &writer) {
  bool isBorrowed = incident.storage == Storage::Argument ||
                    incident.storage == Storage::Global;
  writer.say(writer.getSubject() + " " + writer.is() +
             (isBorrowed ? " returned, but is not the function's to give away"
                         : " returned twice"));
  writer.noteOrigin();
  writer.notePath();
}

const Rule bufx::returnsBorrowedRule = {
    "returns-borrowed", Level::Off,
    "An entry function returns a buffer that its caller cannot own.",
    Hazard::ReturnsBorrowed, word};
