//===- BlockLoops.cpp - Loops that are made of blocks ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/kernel/BlockLoops.h"

#include "checker/model/Control.h"
#include "checker/model/Promises.h"
#include "checker/validate/kernel/KernelBuilder.h"

#include "mlir/Analysis/CFGLoopInfo.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "llvm/ADT/PostOrderIterator.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

SmallVector<Block *> validate::sortBlocks(Region &region) {
  if (region.empty())
    return {};
  if (region.front().empty() || region.front().hasNoSuccessors())
    return {&region.front()};
  return llvm::to_vector(
      llvm::ReversePostOrderTraversal<Block *>(&region.front()));
}

namespace {
/// Tells what an op with two operands computes, by building it on unknowns.
class Probe : KernelBuilder {
public:
  Probe(Universe &universe, Operation *op) : KernelBuilder(universe, op) {
    for (auto [operand, unknown] : llvm::zip(op->getOperands(), unknowns)) {
      unknown =
          universe.createUnknown(Role::Opaque, getRange(operand.getType()));
      bind(operand, unknown);
    }
    if (Scalar scalar = buildScalar(op->getOpResult(0), *this);
        scalar != Scalar::None)
      result = unwrap(scalar);
  }

  bool isSum() {
    Type type = currentOp->getResult(0).getType();
    Term sum = terms.add(unknowns[0], unknowns[1]);
    return result ==
           (type.isIndex() ? sum : terms.wrap(sum, getNumberWidth(type)));
  }

  /// Whether `branch`, which tests the op, takes its first edge exactly if the
  /// op's first operand is the less.
  bool isTestForLess(Operation *branch) {
    if (!result)
      return false;
    bind(currentOp->getResult(0), result);
    ControlEdges edges = getBlockEdges(branch, *this);
    return edges.size() == 2 && edges[0].target == branch->getSuccessor(0) &&
           edges[0].condition != Scalar::None &&
           unwrap(edges[0].condition) == terms.less(unknowns[0], unknowns[1]);
  }

private:
  std::array<Term, 2> unknowns = {};
  Term result = nullptr;
};
} // namespace

/// The op that computes `value` from two others of one type, or null.
static Operation *getBinaryOp(Value value) {
  Operation *op = value ? value.getDefiningOp() : nullptr;
  return op && op->getNumOperands() == 2 && op->getNumResults() == 1 &&
                 op->getOperand(0) != op->getOperand(1) &&
                 llvm::all_equal(op->getOperandTypes())
             ? op
             : nullptr;
}

static std::optional<BlockLoop> recognizeFor(CFGLoop &cycle,
                                             Universe &universe) {
  Block *header = cycle.getHeader(), *latch = cycle.getLoopLatch();
  Operation *test = &header->back();
  Operation *comparison = getBinaryOp(test->getOperand(0));
  if (!comparison || latch == header)
    return std::nullopt;

  BlockLoop loop;
  loop.counter = dyn_cast<BlockArgument>(comparison->getOperand(0));
  loop.upper = comparison->getOperand(1);
  // Only counters of 32 bits or more are taken not to wrap.
  if (!loop.counter || loop.counter.getOwner() != header ||
      !loop.counter.getType().isIntOrIndex() ||
      getNumberWidth(loop.counter.getType()) < 32 ||
      (cycle.contains(loop.upper.getParentBlock()) &&
       !matchPattern(loop.upper, m_Constant())) ||
      !Probe(universe, comparison).isTestForLess(test))
    return std::nullopt;

  Operation *increment =
      getBinaryOp(cast<BranchOpInterface>(latch->back())
                      .getSuccessorOperands(0)[loop.counter.getArgNumber()]);
  APInt step;
  if (!increment || increment->getOperand(0) != loop.counter ||
      !matchPattern(increment->getOperand(1), m_ConstantInt(&step)) ||
      !step.isStrictlyPositive() || hasNoUnsignedWrap(increment) ||
      !Probe(universe, increment).isSum())
    return std::nullopt;
  // A constant bound may show that it wraps all the same.
  if (APInt bound;
      matchPattern(loop.upper, m_ConstantInt(&bound)) &&
      !Interval::signedBits(bound.getBitWidth())
           .contains(Integer(bound.getSExtValue()) - 1 + step.getSExtValue()))
    return std::nullopt;
  loop.step = step.getSExtValue();
  return loop;
}

bool validate::definesUnranked(Block &block) {
  auto isUnranked = llvm::IsaPred<UnrankedMemRefType>;
  return llvm::any_of(block.getArgumentTypes(), isUnranked) ||
         llvm::any_of(block, [&](Operation &op) {
           return llvm::any_of(op.getResultTypes(), isUnranked);
         });
}

static std::optional<BlockLoop> recognize(CFGLoop &cycle, Universe &universe) {
  Block *header = cycle.getHeader(), *latch = cycle.getLoopLatch();
  Operation *test = &header->back();
  if (!latch || (latch != header && latch->getNumSuccessors() != 1) ||
      cycle.getExitingBlock() != header || test->getNumSuccessors() != 2 ||
      !cycle.contains(test->getSuccessor(0)) || test->getNumOperands() == 0)
    return std::nullopt;
  if (std::optional<BlockLoop> loop = recognizeFor(cycle, universe))
    return loop;
  if (!test->getOperand(0).getType().isInteger(1) || definesUnranked(*header))
    return std::nullopt;
  return BlockLoop();
}

std::optional<BlockLoops> validate::findBlockLoops(Region &region,
                                                   Universe &universe) {
  SmallVector<Block *> blocks = sortBlocks(region);
  SmallPtrSet<Block *, 4> seen;
  SmallVector<std::pair<Block *, Block *>> backEdges;
  for (Block *block : blocks) {
    seen.insert(block);
    for (Block *next : block->getSuccessors())
      if (seen.contains(next))
        backEdges.emplace_back(block, next);
  }
  BlockLoops loops;
  if (backEdges.empty()) {
    loops[nullptr].blocks = std::move(blocks);
    return loops;
  }

  DominanceInfo dominance;
  CFGLoopInfo cycles(dominance.getDomTree(&region));
  for (auto [latch, header] : backEdges) {
    CFGLoop *cycle = cycles.getLoopFor(latch);
    std::optional<BlockLoop> loop = cycle && cycle->getHeader() == header
                                        ? recognize(*cycle, universe)
                                        : std::nullopt;
    if (!loop)
      return std::nullopt;
    loops[header] = std::move(*loop);
  }
  for (Block *block : blocks) {
    CFGLoop *owner = cycles.getLoopFor(block);
    if (owner && owner->getHeader() == block)
      owner = owner->getParentLoop();
    loops[owner ? owner->getHeader() : nullptr].blocks.push_back(block);
  }
  return loops;
}
