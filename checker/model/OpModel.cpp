//===- OpModel.cpp - What an op does to buffers ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/model/OpModel.h"

#include "checker/model/Offloading.h"
#include "checker/model/OpTable.h"
#include "checker/model/Pointers.h"
#include "checker/model/UserModels.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Async/IR/Async.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/EmitC/IR/EmitC.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace bufx;
using namespace mlir;
using ops::Effects;

bool bufx::holdsBuffer(Type type) {
  Type payload = getPayloadType(type);
  return isBuffer(payload ? payload : type);
}

bool bufx::takesOrGivesBuffer(Operation *op) {
  return llvm::any_of(op->getOperandTypes(), holdsBuffer) ||
         llvm::any_of(op->getResultTypes(), holdsBuffer);
}

static auto getBufferOperands(Operation *op) {
  return llvm::make_filter_range(
      op->getOperands(), [](Value value) { return isBuffer(value.getType()); });
}

static Effects borrow(Operation *op) {
  Effects effects;
  for (Value buffer : getBufferOperands(op))
    effects.accesses.push_back({buffer, AccessKind::Unspecified});
  return effects;
}

static OpModel describeFromTable(Operation *op, TableModel model) {
  using enum TableModel;
  auto buffers = getBufferOperands(op);
  bool borrows =
      llvm::is_contained({Borrows, Forwards, CopiesToForeign}, model);
  // Whoever writes to a memref of memrefs may leave another operand there.
  if (model == Unmodelled ||
      (borrows && llvm::any_of(op->getOperandTypes(), isTable)))
    return ops::Unknown();

  Effects effects = borrows ? borrow(op) : Effects();
  for (OpResult result : op->getResults()) {
    if (!holdsBuffer(result.getType()))
      continue;
    if (model == GivesForeign || model == CopiesToForeign)
      effects.allocations.push_back({result, Storage::Foreign, {}});
    else if ((model == Views || model == Forwards) && !buffers.empty())
      effects.views.push_back({result, *buffers.begin()});
    else
      return ops::Unknown();
  }
  return effects;
}

static StringRef getAllocator(Operation *op) {
  return isa<gpu::AllocOp, gpu::DeallocOp>(op) ? "gpu" : defaultAllocator;
}

/// Whether an allocation of this type is memory that nothing else tracks.
static bool isRawMemory(Type type, const SideEffects::Resource *resource) {
  return !isa<TensorType>(type) && !isToken(type) &&
         isa<SideEffects::DefaultResource,
             SideEffects::AutomaticAllocationScopeResource>(resource);
}

static OpModel describeFromInterfaces(Operation *op) {
  SmallVector<MemoryEffects::EffectInstance> declared;
  auto interface = dyn_cast<MemoryEffectOpInterface>(op);
  if (interface)
    interface.getEffects(declared);
  bool declaresAll =
      interface || op->hasTrait<OpTrait::HasRecursiveMemoryEffects>();
  if (!declaresAll && takesOrGivesBuffer(op))
    return ops::Unknown();

  Effects effects;
  effects.isPure = interface && declared.empty() && op->getNumRegions() == 0;
  for (const MemoryEffects::EffectInstance &instance : declared) {
    Value value = instance.getValue();
    const MemoryEffects::Effect *effect = instance.getEffect();
    bool allocates = isa<MemoryEffects::Allocate>(effect);
    bool frees = isa<MemoryEffects::Free>(effect);
    if (!value) {
      // An effect that names no value may be on any of them.
      if ((allocates || frees) && takesOrGivesBuffer(op))
        return ops::Unknown();
      effects.accesses.append(borrow(op).accesses);
    } else if (!isBuffer(value.getType())) {
      if (allocates && isRawMemory(value.getType(), instance.getResource()))
        return ops::LoweredAllocation();
    } else if (allocates && value.getDefiningOp() == op) {
      bool isStack = isa<SideEffects::AutomaticAllocationScopeResource>(
          instance.getResource());
      effects.allocations.push_back({cast<OpResult>(value),
                                     isStack ? Storage::Stack : Storage::Heap,
                                     getAllocator(op)});
    } else if (frees) {
      effects.frees.push_back({value, getAllocator(op)});
    } else if (!allocates && value.getDefiningOp() != op) {
      effects.accesses.push_back({value, isa<MemoryEffects::Read>(effect)
                                             ? AccessKind::Read
                                             : AccessKind::Write});
    }
  }

  if (auto view = dyn_cast<ViewLikeOpInterface>(op))
    if (isBuffer(view.getViewDest().getType()) &&
        isBuffer(view.getViewSource().getType()))
      effects.views.push_back(
          {cast<OpResult>(view.getViewDest()), view.getViewSource()});
  size_t explained = effects.views.size() + effects.allocations.size();
  if (size_t(llvm::count_if(op->getResultTypes(), holdsBuffer)) > explained)
    return ops::Unknown();
  return effects;
}

static OpModel describeGeneral(Operation *op) {
  if (!takesOrGivesBuffer(op))
    return describeFromInterfaces(op);
  if (isDetached(op))
    return ops::Unknown();
  if (const TableEntry *entry = lookupOpTable(op->getName().getStringRef()))
    return describeFromTable(op, entry->model);
  return describeFromInterfaces(op);
}

static OpModel describeConversionCast(UnrealizedConversionCastOp op) {
  // Whatever the conversion, a memref that stays one keeps its buffer.
  auto isOneBuffer = [](TypeRange types) {
    return types.size() == 1 && isBuffer(types.front());
  };
  if (isOneBuffer(op->getOperandTypes()) && isOneBuffer(op->getResultTypes()))
    return describeFromTable(op, TableModel::Views);
  return describeGeneral(op);
}

static OpModel describeOpaqueCall(emitc::CallOpaqueOp op) {
  if (isRawAllocator(op.getCallee()))
    return ops::LoweredAllocation();
  return describeGeneral(op);
}

static OpModel describeClone(bufferization::CloneOp op) {
  OpModel model = describeFromInterfaces(op);
  if (auto *effects = std::get_if<Effects>(&model))
    effects->contents = op.getInput();
  return model;
}

static OpModel describeLinalg(linalg::LinalgOp op) {
  // The interface skips operands that the body ignores, but lowering loads
  // them.
  Effects effects;
  for (OpOperand &operand : op->getOpOperands()) {
    if (!isBuffer(operand.get().getType()))
      continue;
    AccessKind kind =
        op.isDpsInit(&operand) ? AccessKind::Write : AccessKind::Read;
    effects.accesses.push_back({operand.get(), kind});
  }
  if (isa<linalg::FillOp, linalg::CopyOp>(op) && op.hasPureBufferSemantics())
    effects.contents = op.getDpsInputs().front();
  return effects;
}

static OpModel describeRealloc(memref::ReallocOp op) {
  Effects effects;
  effects.accesses.push_back({op.getSource(), AccessKind::Read});
  effects.frees.push_back({op.getSource(), defaultAllocator});
  effects.allocations.push_back(
      {op->getOpResult(0), Storage::Heap, defaultAllocator});
  effects.contents = op.getSource();
  return effects;
}

static OpModel describeDistinctObjects(memref::DistinctObjectsOp op) {
  Effects effects;
  for (auto [result, source] : llvm::zip(op->getOpResults(), op.getOperands()))
    effects.views.push_back({result, source});
  return effects;
}

/// Whether the tensor is known not to be a buffer in disguise, nor to be freed
/// under any of its names.
static bool isPlainTensor(Value tensor) {
  llvm::SetVector<Value> names;
  auto addTensors = [&](ValueRange values) {
    for (Value value : values)
      if (isa<TensorType>(value.getType()))
        names.insert(value);
  };
  addTensors(tensor);
  for (size_t next = 0; next < names.size(); ++next) {
    Value name = names[next];
    Operation *op = name.getDefiningOp();
    if (op ? viewsAsTensor(op) || !op->isRegistered()
           : !isa<FunctionOpInterface>(name.getParentBlock()->getParentOp()))
      return false;
    if (op)
      addTensors(op->getOperands());
  }
  for (size_t next = 0; next < names.size(); ++next)
    for (Operation *user : names[next].getUsers()) {
      if (freesTensor(user))
        return false;
      if (isa<CastOpInterface, SelectLikeOpInterface,
              DestinationStyleOpInterface>(user))
        addTensors(user->getResults());
    }
  return true;
}

static OpModel describeToBuffer(bufferization::ToBufferOp op) {
  Effects effects;
  if (auto source = op.getTensor().getDefiningOp<bufferization::ToTensorOp>())
    effects.views.push_back({op->getOpResult(0), source.getBuffer()});
  else if (isPlainTensor(op.getTensor()))
    effects.allocations.push_back({op->getOpResult(0), Storage::Foreign, {}});
  else
    return ops::Unknown();
  return effects;
}

static OpModel describeCall(CallOpInterface op) {
  CallInterfaceCallable callee = op.getCallableForCallee();
  auto symbol = dyn_cast<SymbolRefAttr>(callee);
  if (symbol && isRawAllocator(symbol.getLeafReference()) &&
      !takesOrGivesBuffer(op))
    return ops::LoweredAllocation();
  if (isa<async::CallOp>(op))
    return ops::Unknown();
  return ops::Call{symbol, dyn_cast<Value>(callee), op.getArgOperands()};
}

template <typename DmaOp>
static OpModel describeTransfer(DmaOp op, AffineMap source, AffineMap target,
                                AffineMap tag) {
  auto getSpace = [](Value buffer) -> std::optional<int64_t> {
    Attribute space = cast<MemRefType>(buffer.getType()).getMemorySpace();
    if (auto number = dyn_cast_if_present<IntegerAttr>(space))
      return number.getValue().getSExtValue();
    return space ? std::nullopt : std::optional(0);
  };
  std::optional<int64_t> from = getSpace(op.getSrcMemRef()),
                         to = getSpace(op.getDstMemRef());
  // Only numbers tell which side is the slower, and so has the stride.
  if (op.getStride() && !(from && to))
    return ops::Unknown();
  return ops::StartTransfer{{op.getSrcMemRef(), source, op.getSrcIndices()},
                            {op.getDstMemRef(), target, op.getDstIndices()},
                            {op.getTagMemRef(), tag, op.getTagIndices()},
                            op.getNumElements(),
                            op.getStride(),
                            op.getNumElementsPerStride(),
                            from <= to};
}

OpModel bufx::describe(Operation *op) {
  if (const OpBehaviour *behaviour = findOpModel(op))
    return applyOpModel(*behaviour, op);
  return TypeSwitch<Operation *, OpModel>(op)
      .Case([](memref::LoadOp op) {
        return ops::Load{{op.getMemRef(), {}, op.getIndices()}};
      })
      .Case([](memref::StoreOp op) {
        return ops::Store{{op.getMemRef(), {}, op.getIndices()}, op.getValue()};
      })
      .Case([](affine::AffineLoadOp op) {
        return ops::Load{{op.getMemRef(), op.getMap(), op.getIndices()}};
      })
      .Case([](affine::AffineStoreOp op) {
        return ops::Store{{op.getMemRef(), op.getMap(), op.getIndices()},
                          op.getValue()};
      })
      // These three only say what their interfaces do, but sooner.
      .Case([](memref::AllocOp op) {
        Effects effects;
        effects.allocations.push_back(
            {op->getOpResult(0), Storage::Heap, defaultAllocator});
        return effects;
      })
      .Case([](memref::DeallocOp op) {
        Effects effects;
        effects.frees.push_back({op.getMemref(), defaultAllocator});
        return effects;
      })
      .Case([](memref::CopyOp op) {
        Effects effects;
        effects.accesses = {{op.getSource(), AccessKind::Read},
                            {op.getTarget(), AccessKind::Write}};
        effects.contents = op.getSource();
        return effects;
      })
      .Case(describeClone)
      .Case(describeRealloc)
      .Case(describeDistinctObjects)
      .Case(describeToBuffer)
      .Case(describeConversionCast)
      .Case(describeOpaqueCall)
      .Case([](memref::GetGlobalOp op) {
        return ops::GlobalReference{op.getNameAttr()};
      })
      .Case([](memref::ExtractAlignedPointerAsIndexOp op) {
        return ops::AddressOf{op.getSource()};
      })
      .Case([](bufferization::DeallocOp op) {
        return ops::FreeUnlessRetained{op.getMemrefs(), op.getConditions(),
                                       op.getRetained()};
      })
      .Case([](func::ConstantOp op) {
        return ops::FunctionReference{op.getValueAttr()};
      })
      .Case([](ub::PoisonOp) { return ops::Poison(); })
      .Case([](cf::AssertOp op) { return ops::Assertion{op.getArg()}; })
      .Case([](LLVM::AssumeOp op) { return ops::Assertion{op.getCond()}; })
      .Case([](LLVM::StackRestoreOp) { return ops::LoweredAllocation(); })
      .Case([](memref::DmaStartOp op) {
        return describeTransfer(op, {}, {}, {});
      })
      .Case([](affine::AffineDmaStartOp op) {
        return describeTransfer(op, op.getSrcMap(), op.getDstMap(),
                                op.getTagMap());
      })
      .Case([](memref::DmaWaitOp op) {
        return ops::WaitTransfer{{op.getTagMemRef(), {}, op.getTagIndices()},
                                 op.getNumElements()};
      })
      .Case([](affine::AffineDmaWaitOp op) {
        return ops::WaitTransfer{
            {op.getTagMemRef(), op.getTagMap(), op.getTagIndices()},
            op.getNumElements()};
      })
      .Case<async::AwaitOp, async::AwaitAllOp>(
          [](auto op) { return ops::Await{op.getOperand()}; })
      .Case([](async::CreateGroupOp) { return ops::CreateGroup(); })
      .Case([](async::AddToGroupOp op) {
        return ops::AddToGroup{op.getOperand(), op.getGroup()};
      })
      .Case([](gpu::WaitOp) { return Effects(); })
      .Case(describeLinalg)
      .Case(describeCall)
      .Case([](SelectLikeOpInterface op) -> OpModel {
        if (!op.getCondition().getType().isInteger(1))
          return describeGeneral(op);
        return ops::Select{op.getCondition(), op.getTrueValue(),
                           op.getFalseValue()};
      })
      .Default(describeGeneral);
}

bool bufx::startsTransfer(Operation *op) {
  return isa<memref::DmaStartOp, affine::AffineDmaStartOp>(op);
}

Scheduling bufx::getScheduling(Operation *op) {
  if (auto execute = dyn_cast<async::ExecuteOp>(op))
    return {execute->getOperands(), execute.getToken()};
  if (auto launch = dyn_cast<gpu::AsyncOpInterface>(op))
    return {launch.getAsyncDependencies(), launch.getAsyncToken()};
  return {};
}

bool bufx::isToken(Type type) {
  return isa<async::TokenType, async::ValueType, async::GroupType,
             gpu::AsyncTokenType>(type);
}

Type bufx::getPayloadType(Type token) {
  auto value = dyn_cast<async::ValueType>(token);
  return value ? value.getValueType() : Type();
}

Operation *bufx::findDefinition(Operation *user, SymbolRefAttr symbol,
                                SymbolTableCollection &tables) {
  // MLIR's own search gives up at an unregistered op with a region.
  Operation *scope = user->getParentWithTrait<OpTrait::SymbolTable>();
  return scope ? tables.lookupSymbolIn(scope, symbol) : nullptr;
}

bool bufx::isGlobal(Operation *definition) {
  return isa_and_present<memref::GlobalOp>(definition);
}

GlobalModel bufx::describeGlobal(Operation *definition) {
  auto global = cast<memref::GlobalOp>(definition);
  auto values = dyn_cast_if_present<ElementsAttr>(global.getInitialValueAttr());
  // Under another layout, an element's number is not its cell's position.
  if (!global.getType().getLayout().isIdentity())
    values = nullptr;
  return {global.getType(), global.getConstant(), values,
          !global.isPrivate() || global.isExternal()};
}
