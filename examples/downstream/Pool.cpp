//===- Pool.cpp - A dialect of pooled buffers, and a faulty pass ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Pool.h"

#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;
using Effects = SmallVectorImpl<MemoryEffects::EffectInstance>;

MLIR_DEFINE_EXPLICIT_TYPE_ID(pool::PoolDialect)

namespace {
// The effects that these ops declare are all that bufx-lint needs.
struct GetOp : Op<GetOp, OpTrait::OneResult, OpTrait::ZeroOperands,
                  MemoryEffectOpInterface::Trait> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(GetOp)
  using Op::Op;
  static StringRef getOperationName() { return "pool.get"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }
  void getEffects(Effects &effects) {
    effects.emplace_back(MemoryEffects::Allocate::get(),
                         (*this)->getOpResult(0));
  }
};

struct PutOp : Op<PutOp, OpTrait::ZeroResults, OpTrait::OneOperand,
                  MemoryEffectOpInterface::Trait> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PutOp)
  using Op::Op;
  static StringRef getOperationName() { return "pool.put"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }
  void getEffects(Effects &effects) {
    effects.emplace_back(MemoryEffects::Free::get(), &(*this)->getOpOperand(0));
  }
};

struct ReleaseEarlyPass : PassWrapper<ReleaseEarlyPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ReleaseEarlyPass)
  StringRef getArgument() const override { return "pool-release-early"; }
  StringRef getDescription() const override {
    return "Put pooled buffers back after their last user";
  }

  void runOnOperation() override {
    getOperation()->walk([](PutOp put) {
      for (Operation *earlier = put->getPrevNode(); earlier;
           earlier = earlier->getPrevNode())
        if (llvm::is_contained(earlier->getOperands(), put.getOperand()))
          return put->moveAfter(earlier);
    });
  }
};
} // namespace

pool::PoolDialect::PoolDialect(MLIRContext *context)
    : Dialect(getDialectNamespace(), context, TypeID::get<PoolDialect>()) {
  addOperations<GetOp, PutOp>();
}

std::unique_ptr<Pass> pool::createReleaseEarlyPass() {
  return std::make_unique<ReleaseEarlyPass>();
}
