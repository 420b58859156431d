//===- Pool.h - A dialect of pooled buffers, and a faulty pass ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_EXAMPLES_DOWNSTREAM_POOL_H
#define BUFX_EXAMPLES_DOWNSTREAM_POOL_H

#include "mlir/IR/Dialect.h"
#include "mlir/Pass/Pass.h"

namespace pool {

/// Has `%b = "pool.get"()` and `"pool.put"(%b)`.
class PoolDialect : public mlir::Dialect {
public:
  explicit PoolDialect(mlir::MLIRContext *context);
  static llvm::StringRef getDialectNamespace() { return "pool"; }
};

/// `pool-release-early` moves each `pool.put` up to its buffer's last user, and
/// forgets about views of the buffer.
std::unique_ptr<mlir::Pass> createReleaseEarlyPass();

} // namespace pool

MLIR_DECLARE_EXPLICIT_TYPE_ID(pool::PoolDialect)

#endif // BUFX_EXAMPLES_DOWNSTREAM_POOL_H
