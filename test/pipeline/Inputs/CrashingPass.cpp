//===- CrashingPass.cpp - A plugin whose passes misbehave -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir/IR/Builders.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "llvm/Support/FileSystem.h"

#include <fstream>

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

/// Crashes on its first run, which it knows by a file that it leaves. After
/// that it repeats each free, if asked to.
struct FlakyPass : mlir::PassWrapper<FlakyPass, mlir::OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FlakyPass)
  FlakyPass() = default;
  FlakyPass(const FlakyPass &other) : PassWrapper(other) {}
  llvm::StringRef getArgument() const override { return "flaky"; }
  void runOnOperation() override {
    if (!llvm::sys::fs::exists(marker)) {
      std::ofstream(marker.getValue()).close();
      std::abort();
    }
    if (miscompiles)
      getOperation()->walk([](mlir::Operation *op) {
        if (op->getName().getStringRef() == "memref.dealloc")
          mlir::OpBuilder(op).clone(*op);
      });
  }

  Option<std::string> marker{*this, "marker"};
  Option<bool> miscompiles{*this, "miscompiles"};
};
} // namespace

extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Crash", "1", [] {
            mlir::PassRegistration<CrashingPass>();
            mlir::PassRegistration<UnlinkingPass>();
            mlir::PassRegistration<FlakyPass>();
          }};
}
