//===- Essentials.h - A program apart from its frees ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_REPAIR_ESSENTIALS_H
#define BUFX_CHECKER_REPAIR_ESSENTIALS_H

#include "checker/repair/Flows.h"

namespace bufx::repair {

/// What is left of a module once its frees are set aside, with the pure ops,
/// the guards and the flags that nothing else depends on.
class Essentials {
public:
  explicit Essentials(Flows &flows);

  bool contains(mlir::Operation *op) const { return ops.contains(op); }
  bool contains(mlir::Value value) const { return values.contains(value); }
  bool contains(mlir::OpOperand &operand) const {
    return operands.contains(&operand);
  }

  /// Whether both modules are left with the same program.
  bool isSameAs(const Essentials &other) const;

private:
  struct Outline;

  bool hasOwnEffect(mlir::Operation *op);
  void keep(mlir::Operation *op);
  void keep(mlir::OpOperand &operand);
  void keepDefinition(mlir::Value value);
  bool isDetour(mlir::Block *block) const;
  void outline(mlir::Operation *op, Outline &into) const;

  Flows &flows;
  llvm::DenseSet<mlir::Operation *> ops;
  llvm::DenseSet<mlir::Value> values;
  llvm::DenseSet<mlir::OpOperand *> operands;
  llvm::SmallVector<mlir::Value> pending;
};

} // namespace bufx::repair

#endif // BUFX_CHECKER_REPAIR_ESSENTIALS_H
