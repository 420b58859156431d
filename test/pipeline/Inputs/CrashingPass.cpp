//===- CrashingPass.cpp - A plugin whose passes misbehave -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

namespace {
struct CrashingPass : mlir::PassWrapper<CrashingPass, mlir::OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CrashingPass)
  llvm::StringRef getArgument() const override { return "crash"; }
  void runOnOperation() override { std::abort(); }
};

/// Takes the first op out of a function, and leaves its uses behind.
struct UnlinkingPass : mlir::PassWrapper<UnlinkingPass, mlir::OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(UnlinkingPass)
  llvm::StringRef getArgument() const override { return "unlink"; }
  void runOnOperation() override {
    getOperation()->getRegion(0).front().front().remove();
  }
};
} // namespace

extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Crash", "1", [] {
            mlir::PassRegistration<CrashingPass>();
            mlir::PassRegistration<UnlinkingPass>();
          }};
}
