//===- Invariance.cpp - The invariance rule -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/validation/DifferenceWriter.h"

using namespace bufx;

void bufx::wordInvariance(DifferenceWriter &writer) {
  writer.sayMoved("now uses one cell or buffer where iterations had their own",
                  "it differs between the iterations of this loop");
}

const Rule bufx::invarianceRule = {
    "invariance", Level::Error,
    "A value or buffer that differs between iterations is now made once."};
