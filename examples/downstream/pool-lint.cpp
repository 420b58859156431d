//===- pool-lint.cpp - bufx-lint with a dialect, a pass and a rule added --===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Pool.h"
#include "bufx/Main.h"
#include "bufx/Rules.h"

#include "mlir/InitAllDialects.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

static void findGetsInLoops(mlir::Operation *module,
                            bufx::ReportFunction report) {
  module->walk([&](mlir::Operation *op) {
    if (op->getName().getStringRef() == "pool.get" &&
        op->getParentOfType<mlir::LoopLikeOpInterface>())
      report(op, "the pool is locked in every iteration");
  });
}

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  mlir::registerAllDialects(registry);
  registry.insert<pool::PoolDialect>();
  bufx::registerRule("pool-in-loop", bufx::Level::Warning,
                     "A pooled buffer is taken in a loop.", findGetsInLoops);
  return bufx::BufxLintMain(argc, argv, registry, [] {
    mlir::registerAllPasses();
    mlir::registerPass(pool::createReleaseEarlyPass);
  });
}
