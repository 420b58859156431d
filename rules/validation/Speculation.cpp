//===- Speculation.cpp - The speculation rule -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/validation/DifferenceWriter.h"

using namespace bufx;

void bufx::wordSpeculation(DifferenceWriter &writer) {
  if (writer.move)
    writer.sayMoved("runs on an input on which it did not, or the reverse",
                    "this decides whether it runs");
  else
    writer.say(writer.discrepancy.newOp,
               writer.getEffect() + ", where the old program has no fault");
}

const Rule bufx::speculationRule = {
    "speculation", Level::Error,
    "A write, or an op that can fault, now runs where it did not."};
