//===- InvalidFree.cpp - The invalid-free rule ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/lifetime/IncidentWriter.h"

using namespace bufx;

static void word(const Incident &incident, IncidentWriter &writer) {
  llvm::StringRef what = !incident.witness ? "not on the heap"
                         : incident.storage == Storage::Global ? "a global"
                                                               : "on the stack";
  writer.say(writer.getSubject() + " is freed, but " + writer.is() + " " +
             what);
  writer.noteOrigin();
  writer.notePath();
}

const Rule bufx::invalidFreeRule = {"invalid-free", Level::Error,
                                    "A stack buffer or a global is freed.",
                                    Hazard::InvalidFree, word};
