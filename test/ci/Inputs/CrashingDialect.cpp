//===- CrashingDialect.cpp - A plugin whose dialect crashes its parser ----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir/IR/Dialect.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"

#include <csignal>

namespace {
struct CrashingDialect : mlir::Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CrashingDialect)
  explicit CrashingDialect(mlir::MLIRContext *context)
      : Dialect(getDialectNamespace(), context,
                mlir::TypeID::get<CrashingDialect>()) {}
  static llvm::StringRef getDialectNamespace() { return "crash"; }

  mlir::Type parseType(mlir::DialectAsmParser &) const override {
    (void)std::raise(SIGSEGV);
    return {};
  }
  mlir::Attribute parseAttribute(mlir::DialectAsmParser &,
                                 mlir::Type) const override {
    llvm::report_fatal_error("no attributes", /*gen_crash_diag=*/false);
  }
};
} // namespace

extern "C" mlir::DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Crash", "1",
          [](mlir::DialectRegistry *registry) {
            registry->insert<CrashingDialect>();
          }};
}
