//===- Instrumentation.cpp - Making a program's faults visible ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/reproducer/Instrumentation.h"

#include "checker/model/Control.h"
#include "checker/model/OpModel.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Async/IR/Async.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/Interfaces/MaskingOpInterface.h"
#include "mlir/IR/PatternMatch.h"

using namespace bufx;
using namespace bufx::reproducer;
using namespace mlir;

/// AddressSanitizer follows no frame of 64 KiB or more past its return.
static constexpr int64_t maxWatchedFrameBytes = 16 << 10;
/// How many pure ops may lie between a value and the use that keeps it.
static constexpr unsigned maxUseDistance = 4;

namespace {
class Instrumenter {
public:
  Instrumenter(ModuleOp module, Detector detector)
      : module(module), detector(detector), b(module.getLoc(), module) {}

  void keepDeadValues();
  void touchEmptyBuffers();
  void moveReallocations();
  void emulateTransfers();
  void moveStackToHeap();
  void inlineStackScopes();
  void delay(async::ExecuteOp task);
  void passTokensAsPointers();
  void giveFibers(Operation *loop);

private:
  /// Each of these also gives new ops the location of `op`.
  void insertBefore(Operation *op);
  void insertAfter(Operation *op);
  void insertAtStart(Operation *op);

  void call(StringRef callee, ValueRange arguments);
  Value callForIndex(StringRef callee, ValueRange arguments = {});
  Value getIndex(int64_t value);
  Value getInteger(int64_t value, unsigned width);
  Value getAddress(Value buffer);
  Value getAddress(const CellReference &cell);
  void keep(Value value);
  void startTransfer(const ops::StartTransfer &transfer);

  /// All ops that there are now, innermost first.
  SmallVector<Operation *> getOps();

  ModuleOp module;
  Detector detector;
  ImplicitLocOpBuilder b;
  DenseMap<Type, func::FuncOp> keepers;
};
} // namespace

SmallVector<Operation *> Instrumenter::getOps() {
  SmallVector<Operation *> ops;
  module.walk([&](Operation *op) { ops.push_back(op); });
  return ops;
}

void Instrumenter::insertBefore(Operation *op) {
  b.setLoc(op->getLoc());
  b.setInsertionPoint(op);
}

void Instrumenter::insertAfter(Operation *op) {
  // A mask holds exactly one op.
  if (isa<vector::MaskingOpInterface>(op->getParentOp()))
    op = op->getParentOp();
  b.setLoc(op->getLoc());
  b.setInsertionPointAfter(op);
}

void Instrumenter::insertAtStart(Operation *op) {
  b.setLoc(op->getLoc());
  b.setInsertionPointToStart(&op->getRegion(0).front());
}

void Instrumenter::call(StringRef callee, ValueRange arguments) {
  func::CallOp::create(b, callee, TypeRange(), arguments);
}

Value Instrumenter::callForIndex(StringRef callee, ValueRange arguments) {
  return func::CallOp::create(b, callee, b.getIndexType(), arguments)
      .getResult(0);
}

Value Instrumenter::getIndex(int64_t value) {
  return arith::ConstantIndexOp::create(b, value);
}

Value Instrumenter::getInteger(int64_t value, unsigned width) {
  return arith::ConstantIntOp::create(b, value, width);
}

Value Instrumenter::getAddress(Value buffer) {
  return memref::ExtractAlignedPointerAsIndexOp::create(b, buffer);
}

Value Instrumenter::getAddress(const CellReference &cell) {
  SmallVector<Value> subscripts;
  if (!cell.map)
    subscripts = cell.operands;
  for (unsigned dim = 0; cell.map && dim < cell.map.getNumResults(); ++dim)
    subscripts.push_back(affine::AffineApplyOp::create(
        b, cell.map.getSubMap(dim), cell.operands));
  auto addProduct = [&](Value sum, Value first, Value second) -> Value {
    return arith::AddIOp::create(b, sum,
                                 arith::MulIOp::create(b, first, second));
  };
  auto layout = memref::ExtractStridedMetadataOp::create(b, cell.buffer);
  Value position = layout.getOffset();
  for (auto [subscript, stride] : llvm::zip(subscripts, layout.getStrides()))
    position = addProduct(position, subscript, stride);
  Value start = getAddress(cell.buffer);
  return addProduct(
      start, position,
      getIndex(getCellBytes(cast<MemRefType>(cell.buffer.getType()))));
}

//===----------------------------------------------------------------------===//
// Accesses that would not happen
//===----------------------------------------------------------------------===//

/// Whether the value has a use that no lowering deletes. That of a view or of
/// its sizes may fold away.
static bool isUsed(Value value, unsigned distance = 0) {
  return llvm::any_of(value.getUsers(), [&](Operation *user) {
    if (user->hasTrait<OpTrait::IsTerminator>() || user->getNumRegions() != 0)
      return isa<func::ReturnOp>(user);
    if (!wouldOpBeTriviallyDead(user))
      return true;
    return !isBuffer(value.getType()) && distance < maxUseDistance &&
           llvm::any_of(
               user->getResults(),
               [&](Value result) { return isUsed(result, distance + 1); });
  });
}

void Instrumenter::keep(Value value) {
  func::FuncOp &keeper = keepers[value.getType()];
  if (!keeper) {
    OpBuilder::InsertionGuard guard(b);
    b.setInsertionPointToEnd(module.getBody());
    keeper = func::FuncOp::create(b, "keep." + std::to_string(keepers.size()),
                                  b.getFunctionType(value.getType(), {}));
    keeper.setPrivate();
    b.setInsertionPointToEnd(keeper.addEntryBlock());
    func::ReturnOp::create(b);
  }
  call(keeper.getName(), value);
}

/// The lowering would delete an unused load or allocation, and its fault too.
void Instrumenter::keepDeadValues() {
  for (Operation *op : getOps()) {
    if (op->getNumResults() == 0 || isPure(op) || !wouldOpBeTriviallyDead(op) ||
        isa<vector::MaskingOpInterface>(op->getParentOp()) ||
        isUsed(op->getResult(0)) ||
        (op->getNumRegions() != 0 && !isa<vector::MaskingOpInterface>(op)))
      continue;
    insertAfter(op);
    keep(op->getResult(0));
  }
}

/// An op uses a buffer even if that is empty, or if its region or the view
/// that it gives ignores the cells.
void Instrumenter::touchEmptyBuffers() {
  for (Operation *op : getOps()) {
    OpModel model = describe(op);
    auto *effects = std::get_if<ops::Effects>(&model);
    if (!effects || effects->accesses.empty() || !effects->frees.empty() ||
        op->hasTrait<OpTrait::IsTerminator>())
      continue;
    auto mayBeEmpty = [](const ops::Effects::Access &access) {
      auto type = cast<BaseMemRefType>(access.buffer.getType());
      return !type.hasStaticShape() || type.getNumElements() == 0;
    };
    if (op->getNumRegions() == 0 && effects->views.empty() &&
        llvm::none_of(effects->accesses, mayBeEmpty))
      continue;
    insertAfter(op);
    for (const ops::Effects::Access &access : effects->accesses)
      if (isBuffer(access.buffer.getType()))
        call("base.touch", getAddress(access.buffer));
  }
}

/// The stock lowering keeps a buffer that does not grow, which is only one of
/// the things that the op may do.
void Instrumenter::moveReallocations() {
  module.walk([&](memref::ReallocOp op) {
    insertBefore(op);
    Value source = op.getSource();
    Value target = memref::AllocOp::create(
        b, op.getType(), op.getOperands().drop_front(), op.getAlignmentAttr());
    OpFoldResult zero = b.getIndexAttr(0), one = b.getIndexAttr(1);
    Value oldSize = memref::DimOp::create(b, source, 0);
    OpFoldResult size =
        arith::MinSIOp::create(b, oldSize, memref::DimOp::create(b, target, 0))
            .getResult();
    Value from = memref::SubViewOp::create(b, source, zero, size, one);
    Value to = memref::SubViewOp::create(b, target, zero, size, one);
    memref::CopyOp::create(b, from, to);
    memref::DeallocOp::create(b, source);
    op.replaceAllUsesWith(target);
    op.erase();
  });
}

//===----------------------------------------------------------------------===//
// The stack
//===----------------------------------------------------------------------===//

static bool isWatchedBySanitizer(Operation *scope,
                                 ArrayRef<memref::AllocaOp> allocas) {
  int64_t bytes = 0;
  return isa<func::FuncOp>(scope) &&
         llvm::all_of(allocas, [&](memref::AllocaOp alloca) {
           MemRefType type = alloca.getType();
           return alloca->getBlock() == &scope->getRegion(0).front() &&
                  type.hasStaticShape() && type.getLayout().isIdentity() &&
                  (bytes += type.getNumElements() * getCellBytes(type)) <=
                      maxWatchedFrameBytes;
         });
}

void Instrumenter::moveStackToHeap() {
  llvm::MapVector<Operation *, SmallVector<memref::AllocaOp>> scopes;
  module.walk([&](memref::AllocaOp alloca) {
    Operation *scope = alloca->getParentOp();
    while (scope && !releasesStack(scope))
      scope = scope->getParentOp();
    if (scope)
      scopes[scope].push_back(alloca);
  });
  for (auto &[scope, allocas] : scopes) {
    if (detector == Detector::Scopes && isWatchedBySanitizer(scope, allocas)) {
      // It watches only those that come before any access.
      for (memref::AllocaOp alloca : llvm::reverse(allocas))
        alloca->moveBefore(&alloca->getBlock()->front());
      continue;
    }
    insertAtStart(scope);
    Value buffers = callForIndex("stack.enter");
    for (memref::AllocaOp alloca : allocas) {
      insertBefore(alloca);
      Value buffer = memref::AllocOp::create(
          b, alloca.getType(), alloca.getDynamicSizes(),
          alloca.getSymbolOperands(), alloca.getAlignmentAttr());
      call("stack.add", {buffers, getAddress(buffer)});
      alloca.replaceAllUsesWith(buffer);
      alloca.erase();
    }
    for (Block &block : scope->getRegion(0)) {
      if (!block.hasNoSuccessors())
        continue;
      insertBefore(block.getTerminator());
      call("stack.leave", buffers);
    }
  }
}

/// As the stock lowering does, except that it fails on branches in a scope.
void Instrumenter::inlineStackScopes() {
  module.walk([&](memref::AllocaScopeOp scope) {
    Block &body = scope.getBodyRegion().front();
    Operation *end = body.getTerminator();
    insertBefore(scope);
    Value top = LLVM::StackSaveOp::create(
        b, LLVM::LLVMPointerType::get(b.getContext()));
    IRRewriter rewriter(b.getContext());
    rewriter.inlineBlockBefore(&body, scope);
    LLVM::StackRestoreOp::create(b, top);
    rewriter.replaceOp(scope, end->getOperands());
    end->erase();
  });
}

//===----------------------------------------------------------------------===//
// Work that overlaps
//===----------------------------------------------------------------------===//

void Instrumenter::startTransfer(const ops::StartTransfer &transfer) {
  Value cellBytes = getIndex(
      getCellBytes(cast<MemRefType>(transfer.source.buffer.getType())));
  auto toBytes = [&](Value cells) -> Value {
    return arith::MulIOp::create(b, cells ? cells : transfer.count, cellBytes);
  };
  Value run = toBytes(transfer.run), stride = toBytes(transfer.stride);
  call("transfer.start",
       {getAddress(transfer.tag), getAddress(transfer.source),
        transfer.sourceIsSlower ? stride : run, getAddress(transfer.target),
        transfer.sourceIsSlower ? run : stride, toBytes(transfer.count), run});
}

void Instrumenter::emulateTransfers() {
  SmallVector<Operation *> ops = getOps();
  bool checksCells =
      detector == Detector::Waits && llvm::any_of(ops, startsTransfer);
  for (Operation *op : ops) {
    OpModel model = describe(op);
    insertBefore(op);
    if (auto *start = std::get_if<ops::StartTransfer>(&model)) {
      startTransfer(*start);
      op->erase();
    } else if (auto *wait = std::get_if<ops::WaitTransfer>(&model)) {
      call("transfer.wait", getAddress(wait->tag));
      op->erase();
    } else if (auto *load = std::get_if<ops::Load>(&model);
               load && checksCells) {
      call("transfer.check", {getAddress(load->cell), getInteger(0, 1)});
    } else if (auto *store = std::get_if<ops::Store>(&model);
               store && checksCells) {
      call("transfer.check", {getAddress(store->cell), getInteger(1, 1)});
    }
  }
}

void Instrumenter::delay(async::ExecuteOp task) {
  insertBefore(task);
  Value microseconds = callForIndex("task.next_delay");
  insertAtStart(task);
  call("usleep", microseconds);
}

/// The stock lowering makes each token a pointer, but not where a loop, a
/// branch or a select passes it on.
void Instrumenter::passTokensAsPointers() {
  Type pointer = LLVM::LLVMPointerType::get(b.getContext());
  auto convert = [&](Value value, Type type) {
    if (detector == Detector::Leaks)
      throw Unsupported("a loop or a branch passes on an async token, which "
                        "would leak too");
    return UnrealizedConversionCastOp::create(b, type, value).getResult(0);
  };
  auto retype = [&](Value value) {
    if (!isToken(value.getType()))
      return;
    b.setInsertionPointAfterValue(value);
    Value token = convert(value, value.getType());
    value.replaceAllUsesExcept(token, token.getDefiningOp());
    value.setType(pointer);
  };
  for (Operation *op : getOps()) {
    insertBefore(op);
    bool isLowered =
        isa<async::AsyncDialect, func::FuncDialect>(op->getDialect());
    for (Region &region : op->getRegions())
      for (Block &block : region)
        if (!isLowered || !block.isEntryBlock())
          llvm::for_each(block.getArguments(), retype);
    if (isLowered)
      continue;
    insertBefore(op);
    for (OpOperand &operand : op->getOpOperands())
      if (isToken(operand.get().getType()))
        operand.set(convert(operand.get(), pointer));
    llvm::for_each(op->getResults(), retype);
  }
}

/// The calls stand in the loop itself, since each fiber has its own call stack.
/// No fiber is destroyed: a new one at its address would inherit its order.
void Instrumenter::giveFibers(Operation *loop) {
  insertBefore(loop);
  Value parent = callForIndex("__tsan_get_current_fiber");
  Value ordered = getInteger(0, 32), unordered = getInteger(1, 32);
  insertAtStart(loop);
  call("__tsan_switch_to_fiber",
       {callForIndex("__tsan_create_fiber", ordered), ordered});
  insertBefore(loop->getRegion(0).front().getTerminator());
  call("__tsan_release", parent);
  call("__tsan_switch_to_fiber", {parent, unordered});
  insertAfter(loop);
  call("__tsan_acquire", parent);
}

/// A CPU has one memory space, and the sanitizers watch no other.
static void dropMemorySpaces(ModuleOp module) {
  AttrTypeReplacer replacer;
  replacer.addReplacement([](MemRefType type) -> Type {
    return MemRefType::get(type.getShape(), type.getElementType(),
                           type.getLayout());
  });
  replacer.addReplacement([](UnrankedMemRefType type) -> Type {
    return UnrankedMemRefType::get(type.getElementType(), Attribute());
  });
  replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
}

void reproducer::instrument(ModuleOp module, const Program &suspect,
                            const Plan &plan) {
  using enum Detector;
  Detector detector = plan.detector;
  module.getContext()
      ->loadDialect<affine::AffineDialect, arith::ArithDialect,
                    LLVM::LLVMDialect, memref::MemRefDialect>();
  Instrumenter instrumenter(module, detector);
  for (const Note &note : plan.finding.notes)
    if (auto task = dyn_cast_if_present<async::ExecuteOp>(
            suspect.copies.lookupOrNull(note.position.op));
        task && detector == Waits)
      instrumenter.delay(task);
  for (Operation *copy :
       llvm::make_second_range(suspect.copies.getOperationMap()))
    if (detector == Races &&
        isa<affine::AffineParallelOp, scf::ForallOp, scf::ParallelOp>(copy))
      instrumenter.giveFibers(copy);

  instrumenter.moveReallocations();
  instrumenter.keepDeadValues();
  if (llvm::is_contained({Uses, Scopes, Waits}, detector))
    instrumenter.touchEmptyBuffers();
  instrumenter.emulateTransfers();
  // On the heap, memory that nothing has written is also sure not to be zero.
  if (llvm::is_contained({Scopes, Waits, Comparison}, detector))
    instrumenter.moveStackToHeap();
  instrumenter.inlineStackScopes();
  instrumenter.passTokensAsPointers();
  dropMemorySpaces(module);
}
