//===- FreesView.cpp - The frees-view rule --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/lifetime/IncidentWriter.h"

using namespace bufx;

static void word(const Incident &, IncidentWriter &writer) {
  writer.say(writer.getSubject() + " is freed, but " + writer.is() +
             " only a view of its buffer");
  writer.noteOrigin();
  writer.notePath();
}

const Rule bufx::freesViewRule = {
    "frees-view", Level::Warning,
    "A subview or a view is freed, rather than its buffer.", Hazard::FreesView,
    word};
