//===- OpModel.h - What an op does to buffers -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// `describe` puts every op into one of a few kinds, so that engines never name
// an op. It asks MLIR's interfaces, and corrects them where they fall short.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_MODEL_OPMODEL_H
#define BUFX_CHECKER_MODEL_OPMODEL_H

#include "checker/model/Layouts.h"

#include "mlir/IR/SymbolTable.h"

#include <variant>

namespace bufx {

/// Where a buffer lives, which decides who may free it.
enum class Storage : uint8_t {
  Heap,
  Stack,
  Global,
  /// An argument of the entry function.
  Argument,
  /// Found in a cell of an argument or a global.
  Held,
  /// Returned by a function without a body, which may only have lent it.
  Lent,
  /// Alive and somebody else's, but possibly the same as another buffer.
  Foreign,
  /// Given by an op of which nothing is known.
  Unknown,
};

enum class AccessKind : uint8_t {
  Read,
  Write,
  /// Possibly either, of any cells.
  Unspecified,
};

/// One cell: `map` applied to `operands`, or just those if it is null.
struct CellReference {
  mlir::Value buffer;
  mlir::AffineMap map;
  mlir::ValueRange operands;
};

namespace ops {

/// Nothing is known, so nothing may be assumed.
struct Unknown {};

/// Allocates or frees without memrefs, where the engines cannot follow.
struct LoweredAllocation {};

/// The general kind. Accesses come first, then frees, then allocations.
struct Effects {
  struct Access {
    mlir::Value buffer;
    AccessKind kind;
  };
  struct Free {
    mlir::Value buffer;
    llvm::StringRef allocator;
  };
  struct Allocation {
    mlir::OpResult result;
    Storage storage;
    llvm::StringRef allocator;
  };
  struct View {
    mlir::OpResult result;
    mlir::Value source;
  };

  llvm::SmallVector<Access, 4> accesses;
  llvm::SmallVector<Free, 1> frees;
  llvm::SmallVector<Allocation, 1> allocations;
  llvm::SmallVector<View, 1> views;
  /// Whether its scalar results are functions of its operands.
  bool isPure = false;
  /// If set, the one buffer that it writes or makes gets this value in every
  /// cell, or the cells of this buffer.
  mlir::Value contents;
};

struct Load {
  CellReference cell;
};
struct Store {
  CellReference cell;
  mlir::Value value;
};
struct Select {
  mlir::Value condition, onTrue, onFalse;
};
/// Gives the aligned pointer as an integer.
struct AddressOf {
  mlir::Value buffer;
};
struct GlobalReference {
  mlir::SymbolRefAttr symbol;
};
struct FunctionReference {
  mlir::SymbolRefAttr symbol;
};
/// Gives a value that must not be used.
struct Poison {};
/// Aborts the program unless the condition holds.
struct Assertion {
  mlir::Value condition;
};

/// Frees, once, each buffer that is listed with a true condition and that no
/// retained value views. Each result tells if its retained value was spared.
struct FreeUnlessRetained {
  mlir::ValueRange buffers, conditions, retained;
};

struct Call {
  /// Either a symbol or a function value.
  mlir::SymbolRefAttr symbol;
  mlir::Value target;
  mlir::ValueRange arguments;
};

/// A DMA of `count` cells. If strided, the slower side takes `run` cells of
/// every `stride`.
struct StartTransfer {
  CellReference source, target, tag;
  mlir::Value count, stride, run;
  bool sourceIsSlower;
};
struct WaitTransfer {
  CellReference tag;
  mlir::Value count;
};

/// Blocks until a token, value or group is ready, and gives the value.
struct Await {
  mlir::Value token;
};
struct CreateGroup {};
struct AddToGroup {
  mlir::Value token, group;
};

} // namespace ops

using OpModel =
    std::variant<ops::Unknown, ops::LoweredAllocation, ops::Effects, ops::Load,
                 ops::Store, ops::Select, ops::AddressOf, ops::GlobalReference,
                 ops::FunctionReference, ops::Poison, ops::Assertion,
                 ops::FreeUnlessRetained, ops::Call, ops::StartTransfer,
                 ops::WaitTransfer, ops::Await, ops::CreateGroup,
                 ops::AddToGroup>;

/// The allocator of `memref.alloc`, and of ops that name no other.
inline constexpr llvm::StringLiteral defaultAllocator = "memref";

/// What `op` itself does, apart from its regions and its scheduling.
OpModel describe(mlir::Operation *op);

/// Whether `describe` may give a `StartTransfer`, at a fraction of its cost.
bool startsTransfer(mlir::Operation *op);

/// When an op runs relative to the thread that issues it.
struct Scheduling {
  /// It starts once these tokens are ready.
  mlir::ValueRange dependencies;
  /// If set, it runs in the background until this result is ready.
  mlir::Value token;
};
Scheduling getScheduling(mlir::Operation *op);

/// Whether the type is a buffer, or a token that brings one.
bool holdsBuffer(mlir::Type type);
bool takesOrGivesBuffer(mlir::Operation *op);

/// Whether values of this type can be waited for.
bool isToken(mlir::Type type);
/// The type of the value that arrives with such a token, or null.
mlir::Type getPayloadType(mlir::Type token);

/// What `symbol` names at `user`, or null.
mlir::Operation *findDefinition(mlir::Operation *user,
                                mlir::SymbolRefAttr symbol,
                                mlir::SymbolTableCollection &tables);

struct GlobalModel {
  mlir::MemRefType type;
  bool isConstant = false;
  /// Null if it is uninitialized or defined elsewhere.
  mlir::ElementsAttr initialValue;
  /// Whether code outside the module can name it.
  bool isShared = false;
};
bool isGlobal(mlir::Operation *definition);
GlobalModel describeGlobal(mlir::Operation *definition);

} // namespace bufx

#endif // BUFX_CHECKER_MODEL_OPMODEL_H
