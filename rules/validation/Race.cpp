//===- Race.cpp - The race rule -------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/validation/DifferenceWriter.h"

using namespace bufx;

void bufx::wordRace(DifferenceWriter &writer) {
  if (writer.move)
    return writer.sayMoved("now serves all iterations of a parallel loop",
                           "this is where they meet");
  writer.say(writer.discrepancy.newOp, writer.getEffect());
  writer.noteRuns();
}

const Rule bufx::raceRule = {
    "race", Level::Error,
    "Iterations of a parallel loop now share a cell that one of them writes."};
