//===- bufx-lint.cpp - bufx-lint on the upstream dialects -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "bufx/Main.h"

#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "llvm/Support/InitLLVM.h"

#if __has_include(<malloc.h>)
#include <malloc.h>
#endif

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
#ifdef M_TOP_PAD
  // Otherwise a thread's heap grows by a system call for every few pages, and
  // each large table is given back only to be faulted in again.
  mallopt(M_TOP_PAD, 64 << 20);
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
#endif
  mlir::DialectRegistry registry;
  mlir::registerAllDialects(registry);
  mlir::registerAllExtensions(registry);
  return bufx::BufxLintMain(argc, argv, registry, mlir::registerAllPasses);
}
