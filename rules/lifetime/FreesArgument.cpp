//===- FreesArgument.cpp - The frees-argument rule ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/lifetime/IncidentWriter.h"

using namespace bufx;

static void word(const Incident &, IncidentWriter &writer) {
  writer.say(writer.getSubject() + " is freed, but " +
             writer.choose("belongs", "may belong") + " to the caller");
  writer.noteOrigin();
  writer.notePath();
}

const Rule bufx::freesArgumentRule = {"frees-argument", Level::Warning,
                                      "An entry function frees its argument.",
                                      Hazard::FreesArgument, word};
