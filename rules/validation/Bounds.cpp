//===- Bounds.cpp - The bounds rule ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/validation/DifferenceWriter.h"

using namespace bufx;

void bufx::wordBounds(DifferenceWriter &writer) {
  writer.say(writer.discrepancy.newOp,
             writer.getEffect() + ", where the old program has no fault");
}

const Rule bufx::boundsRule = {
    "bounds", Level::Error,
    "The new program touches a cell outside its buffer."};
