//===- Queries.h - Questions that a pass can ask before a change ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The answers come from the code that validates a change afterwards. No query
// changes the IR, which must verify.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_QUERIES_H
#define BUFX_QUERIES_H

#include "mlir/IR/OpDefinition.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

#include <chrono>
#include <memory>

namespace bufx {

/// What the analyses of one module's functions can share, so that each need not
/// read the whole module. It is good until a symbol comes or goes, or gains a
/// use.
class SymbolCache {
public:
  /// Whether the module that holds the function may call it.
  bool isUsed(mlir::FunctionOpInterface function);

  mlir::SymbolTableCollection tables;

private:
  /// For each module, the names in use, unless unknown ops may hide some.
  llvm::DenseMap<mlir::Operation *,
                 std::optional<llvm::DenseSet<mlir::StringAttr>>>
      used;
};

struct QueryOptions {
  /// Arguments of a function that its module calls always may.
  bool argumentsMayAlias = false;
  /// The budget of each query.
  uint64_t steps = 100'000'000;
  std::chrono::milliseconds timeout{10'000};
  /// If null, each analysis has its own.
  SymbolCache *symbols = nullptr;
};

/// A yes is proved. A no names a condition that fails, although the program's
/// results may not always show it.
struct Answer {
  enum Verdict : uint8_t { Yes, No, Unknown };
  enum Reason : uint8_t {
    None,
    /// `culprit` defines an operand, later than the new place.
    Dominance,
    /// The op depends on the iterations of the loop `culprit`.
    Invariance,
    /// The op would write or fault where `culprit` now keeps it from running.
    Speculation,
    /// `culprit` touches the same cells.
    Clobber,
    /// Iterations of a parallel loop would share a cell.
    Race,
    /// `culprit` uses the buffer outside the loop.
    UsedOutside,
    /// `culprit` reads what an earlier iteration wrote.
    CarriesData,
    /// On some path the buffer is not freed.
    NotFreed,
    /// `culprit` frees it a second time.
    FreedTwice,
    /// The buffer leaves through `culprit`, to where it cannot be followed.
    Escapes,
    /// `culprit`, or the question itself, is outside the model.
    Unsupported,
    OverBudget,
  };

  Verdict verdict = Yes;
  Reason reason = None;
  mlir::Operation *culprit = nullptr;
  /// With a yes to hoisting an allocation: its dealloc, if that has to move
  /// too, to just after the outermost op that the allocation leaves.
  mlir::Operation *dealloc = nullptr;

  explicit operator bool() const { return verdict == Yes; }
};

/// The cells of `memref` from `offsets` on, `sizes` in each dimension.
struct MemRefRegion {
  mlir::Value memref;
  llvm::SmallVector<mlir::OpFoldResult> offsets, sizes;
};

/// Answers many questions about one function, until that changes.
class BufferAnalysis {
public:
  explicit BufferAnalysis(mlir::FunctionOpInterface function,
                          const QueryOptions &options = {});
  ~BufferAnalysis();

  /// Whether `op` may move to just before `target`, which contains it or stands
  /// before it or before an op that contains it.
  Answer canHoist(mlir::Operation *op, mlir::Operation *target);
  /// The outermost op around `op` that it may move to just before, or `op`.
  mlir::Operation *highestHoistPoint(mlir::Operation *op);
  /// The same for a copy out of `region` that would stand just before `op`.
  mlir::Operation *highestHoistPoint(const MemRefRegion &region,
                                     mlir::Operation *op);
  /// Whether each iteration of `loop` may use another copy of the buffer that
  /// `allocation`, outside the loop, makes.
  Answer canMultiBuffer(mlir::Operation *allocation, mlir::Operation *loop);

private:
  class Model;

  Model &getModel();

  mlir::FunctionOpInterface function;
  QueryOptions options;
  std::unique_ptr<Model> model;
};

/// Shorthands for one question. The ops must be in a function.
Answer canHoist(mlir::Operation *op, mlir::Operation *target,
                const QueryOptions &options = {});
mlir::Operation *highestHoistPoint(mlir::Operation *op,
                                   const QueryOptions &options = {});
Answer canMultiBuffer(mlir::Operation *allocation, mlir::Operation *loop,
                      const QueryOptions &options = {});

struct Deallocs {
  /// Each op that may free the buffer, in the order of the text.
  llvm::SmallVector<mlir::Operation *> ops;
  /// Whether exactly one of them does on each path.
  Answer exactlyOne;
};

/// Follows the buffer that `memref` views through aliases, branches and calls.
/// Give this 64 MiB of stack if calls nest deeply.
Deallocs findDeallocs(mlir::Value memref, const QueryOptions &options = {});

} // namespace bufx

#endif // BUFX_QUERIES_H
