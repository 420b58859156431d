//===- Reproducer.cpp - A program that shows a fault ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/reproducer/Reproducer.h"

void bufx::writeReproducer(mlir::Operation *, mlir::Operation *,
                           const Options &, FileReport &report) {
  report.reject(llvm::createStringError("--reproducer is not available"));
}
