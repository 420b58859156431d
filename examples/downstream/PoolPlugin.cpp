//===- PoolPlugin.cpp - The dialect and the pass, as plugins for bufx-lint ===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Pool.h"

#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

extern "C" mlir::DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Pool", "1",
          [](mlir::DialectRegistry *registry) {
            registry->insert<pool::PoolDialect>();
          }};
}

extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Pool", "1",
          [] { mlir::registerPass(pool::createReleaseEarlyPass); }};
}
