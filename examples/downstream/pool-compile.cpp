//===- pool-compile.cpp - A compiler that checks its own passes -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Pool.h"
#include "bufx/Passes.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/InitAllDialects.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;

int main(int argc, char **argv) {
  DialectRegistry registry;
  registerAllDialects(registry);
  registry.insert<pool::PoolDialect>();
  MLIRContext context(registry);
  llvm::SourceMgr sources;
  SourceMgrDiagnosticHandler handler(sources, &context);
  auto module =
      parseSourceFile<ModuleOp>(argc > 1 ? argv[1] : "-", sources, &context);
  if (!module)
    return 2;

  PassManager manager(&context);
  manager.addPass(createCSEPass());
  manager.addNestedPass<func::FuncOp>(pool::createReleaseEarlyPass());
  manager.addPass(createCanonicalizerPass());
  bufx::checkEachPass(manager);
  if (failed(manager.run(*module)))
    return 1;
  module->print(llvm::outs());
}
