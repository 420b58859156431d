//===- Control.cpp - How control moves through regions and blocks ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/model/Control.h"

#include "checker/model/Offloading.h"
#include "checker/model/OpTable.h"
#include "checker/model/UserModels.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Async/IR/Async.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/EmitC/IR/EmitC.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace bufx;
using namespace mlir;
using regions::Branching;
using regions::Counted;

static ControlEdge enter(Region &region, Scalar condition = Scalar::None) {
  return {condition, region.empty() ? nullptr : &region.front(), {}, {}};
}

static ControlEdge follow(RegionSuccessor successor, ValueRange operands) {
  Region *region = successor.getSuccessor();
  return {Scalar::None, region ? &region->front() : nullptr,
          llvm::to_vector<4>(operands), successor.getSuccessorInputs()};
}

static RegionModel describeSwitch(scf::IndexSwitchOp op, ScalarBuilder &b) {
  ControlEdges edges;
  for (auto [value, region] : llvm::zip(op.getCases(), op.getCaseRegions()))
    edges.push_back(
        enter(region, b.equal(b.get(op.getArg()), b.number(value))));
  edges.push_back(enter(op.getDefaultRegion()));
  return Branching{edges};
}

/// Whether a region ends in an op that does not say where control goes next.
static bool hasSilentExit(Operation *op) {
  return llvm::any_of(op->getRegions(), [](Region &region) {
    return llvm::any_of(region, [](Block &block) {
      return !block.empty() && !block.back().hasSuccessors() &&
             !isa<RegionBranchTerminatorOpInterface>(block.back()) &&
             !isUnreachable(&block.back());
    });
  });
}

static RegionModel describeBranching(RegionBranchOpInterface op) {
  if (hasSilentExit(op))
    return regions::Repeated();
  SmallVector<RegionSuccessor> successors;
  op.getSuccessorRegions(RegionBranchPoint::parent(), successors);
  ControlEdges edges;
  for (RegionSuccessor successor : successors)
    if (successor.isParent() || !successor.getSuccessor()->empty())
      edges.push_back(
          follow(successor, op.getEntrySuccessorOperands(successor)));
  if (edges.empty())
    return regions::Unknown();
  return Branching{edges};
}

static RegionModel describeFor(scf::ForOp op, ScalarBuilder &b) {
  if (getNumberWidth(op.getInductionVar().getType()) < 2)
    return describeBranching(op);
  Counted loop;
  loop.dimensions.push_back({b.get(op.getLowerBound()),
                             b.get(op.getUpperBound()), b.get(op.getStep()),
                             op.getInductionVar()});
  loop.body = &op.getRegion();
  loop.initial = op.getInitArgs();
  loop.carried = op.getRegionIterArgs();
  loop.isUnsigned = op.getUnsignedCmp();
  return loop;
}

static Counted::Dimension
describeAffineBounds(AffineMap lower, ValueRange lowerOperands, AffineMap upper,
                     ValueRange upperOperands, int64_t step, Value variable,
                     ScalarBuilder &b) {
  return {b.maximum(b.applyMap(lower, lowerOperands)),
          b.minimum(b.applyMap(upper, upperOperands)), b.number(step),
          variable};
}

static RegionModel describeAffineFor(affine::AffineForOp op, ScalarBuilder &b) {
  Counted loop;
  loop.dimensions.push_back(describeAffineBounds(
      op.getLowerBoundMap(), op.getLowerBoundOperands(), op.getUpperBoundMap(),
      op.getUpperBoundOperands(), op.getStepAsInt(), op.getInductionVar(), b));
  loop.body = &op.getRegion();
  loop.initial = op.getInits();
  loop.carried = op.getRegionIterArgs();
  return loop;
}

static Counted makeParallel(Region &body) {
  Counted loop;
  loop.body = &body;
  loop.isParallel = true;
  return loop;
}

static RegionModel describeAffineParallel(affine::AffineParallelOp op,
                                          ScalarBuilder &b) {
  Counted loop = makeParallel(op.getRegion());
  for (auto [dim, step] : llvm::enumerate(op.getSteps()))
    loop.dimensions.push_back(describeAffineBounds(
        op.getLowerBoundMap(dim), op.getLowerBoundsOperands(),
        op.getUpperBoundMap(dim), op.getUpperBoundsOperands(), step,
        op.getIVs()[dim], b));
  return loop;
}

static RegionModel describeParallel(LoopLikeOpInterface op, ScalarBuilder &b) {
  Counted loop = makeParallel(op->getRegion(0));
  for (auto [lower, upper, step, variable] :
       llvm::zip(*op.getLoopLowerBounds(), *op.getLoopUpperBounds(),
                 *op.getLoopSteps(), *op.getLoopInductionVars()))
    loop.dimensions.push_back(
        {b.getSigned(lower), b.getSigned(upper), b.getSigned(step), variable});
  return loop;
}

static RegionModel describeLaunch(gpu::LaunchOp op, ScalarBuilder &b) {
  Counted loop = makeParallel(op.getBody());
  auto add = [&](gpu::KernelDim3 sizes, gpu::KernelDim3 ids) {
    for (auto [size, id] :
         {std::pair(sizes.x, ids.x), std::pair(sizes.y, ids.y),
          std::pair(sizes.z, ids.z)})
      loop.dimensions.push_back({b.number(0), b.get(size), b.number(1), id});
  };
  add(op.getGridSizeOperandValues(), op.getBlockIds());
  add(op.getBlockSizeOperandValues(), op.getThreadIds());
  return loop;
}

static RegionModel describeLinalg(linalg::LinalgOp op, ScalarBuilder &b) {
  Counted loop = makeParallel(op->getRegion(0));
  for (auto [dim, range] : llvm::enumerate(op.getStaticLoopRanges())) {
    Value operand;
    unsigned operandDim = 0;
    Scalar size = b.number(range);
    if (ShapedType::isDynamic(range))
      size = succeeded(op.mapIterationSpaceDimToOperandDim(dim, operand,
                                                           operandDim)) &&
                     isa<MemRefType>(operand.getType())
                 ? b.getLayout(operand).sizes[operandDim]
                 : b.unknownNumber();
    loop.dimensions.push_back({b.number(0), size, b.number(1), {}});
  }
  return loop;
}

static RegionModel describeFromTable(Operation *op, Runs runs) {
  if (runs != Runs::Once || op->getRegion(0).empty())
    return regions::Repeated{runs == Runs::AtLeastOnce};
  Counted nestOfNoLoops;
  nestOfNoLoops.body = &op->getRegion(0);
  return nestOfNoLoops;
}

static RegionModel describeOtherRegions(Operation *op, ScalarBuilder &b) {
  if (isDetached(op) || mayBeCancelled(op))
    return regions::Unknown();
  if (isRecipe(op))
    return regions::Recipe();
  if (std::optional<Counted> loop = describeLoopNest(op, b))
    return *loop;
  if (const RegionTableEntry *entry =
          lookupRegionTable(op->getName().getStringRef()))
    return describeFromTable(op, entry->runs);
  if (auto branching = dyn_cast<RegionBranchOpInterface>(op))
    return describeBranching(branching);
  if (op->hasTrait<OpTrait::HasRecursiveMemoryEffects>())
    return regions::Repeated();
  return regions::Unknown();
}

static RegionModel describeFromUser(OpBehaviour::Regions runs) {
  if (runs == OpBehaviour::Regions::Unknown)
    return regions::Unknown();
  return regions::Repeated{.atLeastOnce = runs == OpBehaviour::Regions::Once,
                           .atMostOnce = runs != OpBehaviour::Regions::Loop,
                           .isParallel = false};
}

RegionModel bufx::describeRegions(Operation *op, ScalarBuilder &b) {
  if (const OpBehaviour *behaviour = findOpModel(op))
    return describeFromUser(behaviour->regions);
  return TypeSwitch<Operation *, RegionModel>(op)
      .Case([&](scf::IfOp op) {
        return Branching{{enter(op.getThenRegion(), b.get(op.getCondition())),
                          enter(op.getElseRegion())}};
      })
      .Case([&](affine::AffineIfOp op) {
        Scalar condition = b.isInSet(op.getIntegerSet(), op.getOperands());
        return Branching{
            {enter(op.getThenRegion(), condition), enter(op.getElseRegion())}};
      })
      .Case([&](scf::IndexSwitchOp op) { return describeSwitch(op, b); })
      .Case([&](scf::ForOp op) { return describeFor(op, b); })
      .Case([&](affine::AffineForOp op) { return describeAffineFor(op, b); })
      .Case([&](affine::AffineParallelOp op) {
        return describeAffineParallel(op, b);
      })
      .Case<scf::ParallelOp, scf::ForallOp>(
          [&](auto op) { return describeParallel(op, b); })
      .Case([&](gpu::LaunchOp op) { return describeLaunch(op, b); })
      .Case([&](linalg::LinalgOp op) { return describeLinalg(op, b); })
      .Case([](async::ExecuteOp op) {
        return regions::Deferred{op.getBodyOperands(), op.getBodyResults()};
      })
      .Default([&](Operation *op) { return describeOtherRegions(op, b); });
}

bool bufx::forwardsValues(Operation *op) {
  return isa<RegionBranchOpInterface>(op) && !findOpModel(op) &&
         !lookupRegionTable(op->getName().getStringRef());
}

bool bufx::mayNotEnd(Operation *op) {
  return isa<scf::WhileOp>(op) || op->hasSuccessors();
}

bool bufx::releasesStack(Operation *op) {
  // Loops claim to be allocation scopes too, but their lowering releases
  // nothing. A recipe's regions are inlined.
  return op->hasTrait<OpTrait::AutomaticAllocationScope>() &&
         !isa<LoopLikeOpInterface>(op) && !isa<linalg::LinalgOp>(op) &&
         !isRecipe(op);
}

bool bufx::isScratchArgument(BlockArgument argument) {
  Operation *owner = argument.getOwner()->getParentOp();
  auto function = dyn_cast<gpu::GPUFuncOp>(owner);
  return isa<gpu::LaunchOp>(owner) ||
         (function && argument.getArgNumber() >= function.getNumArguments());
}

bool bufx::isKernel(Operation *function) {
  return gpu::GPUDialect::isKernel(function) ||
         (isa<gpu::GPUFuncOp>(function) &&
          cast<gpu::GPUFuncOp>(function).isKernel());
}

ControlEdges bufx::getBlockEdges(Operation *terminator, ScalarBuilder &b) {
  auto branch = dyn_cast<BranchOpInterface>(terminator);
  ControlEdges edges;
  for (auto [index, block] : llvm::enumerate(terminator->getSuccessors())) {
    ControlEdge &edge = edges.emplace_back();
    edge.target = block;
    edge.inputs = block->getArguments();
    edge.operands.resize(block->getNumArguments());
    if (!branch)
      continue;
    SuccessorOperands operands = branch.getSuccessorOperands(index);
    for (auto [position, operand] : llvm::enumerate(edge.operands))
      operand = operands[position];
  }

  if (isa<cf::CondBranchOp, LLVM::CondBrOp>(terminator))
    edges.front().condition = b.get(terminator->getOperand(0));
  auto choice = dyn_cast<cf::SwitchOp>(terminator);
  if (choice && choice.getCaseValues() &&
      getNumberWidth(choice.getFlag().getType()) != 0) {
    std::rotate(edges.begin(), edges.begin() + 1, edges.end());
    for (auto [edge, value] : llvm::zip(edges, *choice.getCaseValues()))
      edge.condition = b.equal(b.getSigned(choice.getFlag()),
                               b.number(value.getSExtValue()));
  }
  return edges;
}

ControlEdges bufx::getRegionEdges(Operation *terminator, ScalarBuilder &b) {
  Operation *owner = terminator->getParentOp();
  auto leave = [&](ValueRange operands) {
    return follow({owner, owner->getResults()}, operands);
  };
  if (auto test = dyn_cast<scf::ConditionOp>(terminator)) {
    Region &body = cast<scf::WhileOp>(owner).getAfter();
    ControlEdge again = follow({&body, body.getArguments()}, test.getArgs());
    again.condition = b.get(test.getCondition());
    return {again, leave(test.getArgs())};
  }
  auto branch = dyn_cast<RegionBranchTerminatorOpInterface>(terminator);
  if (!branch || isa<scf::IfOp, affine::AffineIfOp>(owner))
    return {leave(terminator->getOperands())};

  SmallVector<RegionSuccessor> successors;
  cast<RegionBranchOpInterface>(owner).getSuccessorRegions(branch, successors);
  ControlEdges edges;
  for (RegionSuccessor successor : successors)
    edges.push_back(follow(successor, branch.getSuccessorOperands(successor)));
  // An op that names no way on still ends.
  if (edges.empty())
    edges.push_back(leave({}));
  return edges;
}

bool bufx::isUnreachable(Operation *terminator) {
  StringRef name = terminator->getName().getStringRef();
  return name == "ub.unreachable" || name == "llvm.unreachable";
}

bool bufx::neverReturns(Operation *op) {
  return TypeSwitch<Operation *, bool>(op)
      .Case<LLVM::Trap, LLVM::UBSanTrap>([](auto) { return true; })
      .Case([](emitc::CallOpaqueOp op) { return endsProgram(op.getCallee()); })
      .Case([](LLVM::LLVMFuncOp op) {
        return op.getPassthrough() &&
               llvm::is_contained(*op.getPassthrough(),
                                  StringAttr::get(op.getContext(), "noreturn"));
      })
      .Default(false);
}
