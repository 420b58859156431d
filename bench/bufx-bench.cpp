//===- bufx-bench.cpp - An mlir-opt that links the library ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// With `--check-each-pass` it has the library's instrumentation. Its pass
// `ask-queries` asks what a pass that hoists and frees would.
//
//===----------------------------------------------------------------------===//

#include "bufx/Passes.h"
#include "bufx/Queries.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace mlir;

namespace {
/// Asks how high each op with effects in a loop could stand, and where the
/// module's first buffer is freed.
struct AskQueries : PassWrapper<AskQueries, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(AskQueries)
  StringRef getArgument() const override { return "ask-queries"; }

  void runOnOperation() override {
    Value buffer;
    bufx::SymbolCache symbols;
    for (auto function : getOperation().getOps<FunctionOpInterface>()) {
      bufx::BufferAnalysis analysis(function, {.symbols = &symbols});
      function->walk([&](Operation *op) {
        if (op->getNumRegions() == 0 && !isMemoryEffectFree(op) &&
            op->getParentOfType<LoopLikeOpInterface>())
          analysis.highestHoistPoint(op);
        if (!buffer && op->getNumResults() == 1 &&
            hasSingleEffect<MemoryEffects::Allocate>(op))
          buffer = op->getResult(0);
      });
    }
    if (buffer)
      bufx::findDeallocs(buffer);
    markAllAnalysesPreserved();
  }
};
} // namespace

int main(int argc, char **argv) {
  llvm::cl::opt<bool> checksEachPass("check-each-pass");
  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllExtensions(registry);
  registerAllPasses();
  PassRegistration<AskQueries>();
  auto [input, output] =
      registerAndParseCLIOptions(argc, argv, "bufx-bench", registry);
  auto text = llvm::MemoryBuffer::getFileOrSTDIN(input);
  if (!text) {
    llvm::errs() << input << ": " << text.getError().message() << '\n';
    return 2;
  }

  const MlirOptMainConfig given = MlirOptMainConfig::createFromCLOptions();
  MlirOptMainConfig config = given;
  config.setPassPipelineSetupFn([&](PassManager &manager) {
    LogicalResult result = given.setupPassPipeline(manager);
    bufx::CheckOptions options;
    options.lifetimesOnly = true;
    if (checksEachPass)
      bufx::checkEachPass(manager, options);
    return result;
  });
  return asMainReturnCode(
      MlirOptMain(llvm::nulls(), std::move(*text), registry, config));
}
