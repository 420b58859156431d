//===- Speculation.cpp - The speculation rule -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/validation/DifferenceWriter.h"

using namespace bufx;

void bufx::wordSpeculation(DifferenceWriter &writer) {
  if (writer.move)
    writer.sayMoved("no longer runs on just the inputs on which it did",
                    "this decides whether it runs");
  else
    writer.say(writer.discrepancy.newOp,
               writer.getEffect() + ", where the old program has no fault");
}

const Rule bufx::speculationRule = {
    "speculation", Level::Error,
    "A write, or an op that can fault, now runs where it did not."};
