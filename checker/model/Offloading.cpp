//===- Offloading.cpp - Ops that run on other threads or devices ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/model/Offloading.h"

#include "mlir/Dialect/Async/IR/Async.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/OpenACC/OpenACC.h"
#include "mlir/Dialect/OpenMP/OpenMPDialect.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace bufx;
using namespace mlir;

bool bufx::isDetached(Operation *op) {
  return TypeSwitch<Operation *, bool>(op)
      .Case<ACC_DATA_ENTRY_OPS, ACC_DATA_EXIT_OPS, ACC_COMPUTE_CONSTRUCT_OPS,
            acc::DataOp, acc::KernelEnvironmentOp, acc::UpdateOp>([](auto op) {
        ArrayAttr devices = op.getAsyncOnlyAttr();
        return (devices && !devices.empty()) || !op.getAsyncOperands().empty();
      })
      .Case<acc::EnterDataOp, acc::ExitDataOp>(
          [](auto op) { return op.getAsync() || op.getAsyncOperand(); })
      .Case([](omp::TaskloopOp op) { return op.getNogroup(); })
      .Case([](gpu::LaunchFuncOp op) { return op.getAsyncObject() != nullptr; })
      .Default(false);
}

bool bufx::mayBeCancelled(Operation *op) {
  return isa<omp::ParallelOp, omp::WsloopOp, omp::SectionsOp>(op) &&
         op->walk([](omp::CancelOp) {
             return WalkResult::interrupt();
           }).wasInterrupted();
}

bool bufx::hasRoomForAll(Value group) {
  auto creation = group.getDefiningOp<async::CreateGroupOp>();
  APInt size;
  if (!creation || !matchPattern(creation.getSize(), m_ConstantInt(&size)))
    return false;
  int64_t numTokens = 0;
  for (Operation *user : group.getUsers()) {
    if (isa<async::AddToGroupOp>(user) &&
        user->getBlock() == creation->getBlock())
      ++numTokens;
    else if (!isa<async::AwaitAllOp>(user))
      return false;
  }
  return size.sge(numTokens);
}

bool bufx::isRecipe(Operation *op) {
  return isa<acc::PrivateRecipeOp, acc::FirstprivateRecipeOp,
             acc::ReductionRecipeOp>(op);
}

bool bufx::isTeam(Operation *op) {
  return isa<gpu::LaunchOp, gpu::GPUFuncOp, omp::ParallelOp, omp::LoopNestOp>(
      op);
}

bool bufx::isBarrier(Operation *op) {
  return isa<gpu::BarrierOp, omp::BarrierOp>(op);
}

std::optional<regions::Counted> bufx::describeLoopNest(Operation *op,
                                                       ScalarBuilder &b) {
  auto nest = dyn_cast<omp::LoopNestOp>(op);
  if (!nest)
    return std::nullopt;
  regions::Counted loop;
  loop.body = &nest.getRegion();
  loop.isParallel = true;
  for (auto [lower, upper, step, variable] :
       llvm::zip(nest.getLoopLowerBounds(), nest.getLoopUpperBounds(),
                 nest.getLoopSteps(), nest.getIVs())) {
    APInt stride;
    if (getNumberWidth(variable.getType()) < 2 ||
        !matchPattern(step, m_ConstantInt(&stride)) ||
        !stride.isStrictlyPositive())
      return std::nullopt;
    Scalar end = b.add(b.get(upper), b.number(nest.getLoopInclusive()));
    loop.dimensions.push_back({b.get(lower), end, b.get(step), variable});
  }
  return loop;
}
