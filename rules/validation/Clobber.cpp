//===- Clobber.cpp - The clobber rule -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/validation/DifferenceWriter.h"

using namespace bufx;

void bufx::wordClobber(DifferenceWriter &writer) {
  writer.sayMoved("moved across an access to the same cell",
                  "this is the access that it crossed");
}

const Rule bufx::clobberRule = {
    "clobber", Level::Error,
    "An access moved across another that may touch the same cell."};
