//===- Contents.cpp - The contents rule -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/validation/DifferenceWriter.h"

using namespace bufx;

void bufx::wordContents(DifferenceWriter &writer) {
  writer.say(writer.discrepancy.newOp, writer.getEffect());
  writer.noteRuns();
}

const Rule bufx::contentsRule = {
    "contents", Level::Error,
    "A cell, a result or a call differs from the old program's."};
