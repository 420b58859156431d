//===- Fixing.cpp - The --fix mode ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/fix/Fixing.h"

void bufx::fixFile(llvm::MemoryBufferRef, mlir::MLIRContext &, const Options &,
                   FileReport &report) {
  report.reject(llvm::createStringError("--fix is not available"));
}

void bufx::suggestFixes(Source &, llvm::MemoryBufferRef, unsigned,
                        const Options &, FileReport &) {}
