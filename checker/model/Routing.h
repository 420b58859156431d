//===- Routing.h - Which cells and lanes an op moves ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// `describe` says which buffers an op touches. Validation needs more: what
// goes to which cell.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_MODEL_ROUTING_H
#define BUFX_CHECKER_MODEL_ROUTING_H

#include "checker/model/OpModel.h"

namespace bufx {
namespace routes {

/// Nothing beyond what `describe` says.
struct None {};

/// Copies every cell to a buffer of the same shape, which may be its result.
struct Copy {
  mlir::Value source, target;
};

/// Makes a new buffer that starts with the cells of an old one, which it frees.
struct Resize {
  mlir::Value source;
};

/// Runs its body once for each point of its loops, on the cell of each operand
/// that its map gives, and stores what it yields into the last operands.
struct Structured {
  llvm::SmallVector<mlir::AffineMap> maps;
};

/// Gives a counter of the `Structured` op around it.
struct StructuredIndex {
  unsigned dimension;
};

/// Loads its result, or stores `stored`, starting at a cell.
struct VectorAccess {
  CellReference start;
  mlir::VectorType type;
  mlir::Value stored;
  /// From the buffer's dimensions to the vector's.
  mlir::AffineMap permutation;
  /// For each dimension of the vector, whether lanes past the end are skipped.
  llvm::SmallVector<bool> isClipped;
  /// What a skipped lane reads.
  mlir::Value padding;
};

/// Each lane of its result is a lane of an operand.
struct Shuffle {
  llvm::SmallVector<std::pair<mlir::Value, unsigned>> lanes;
};

/// Its result is its source under another type.
struct Cast {
  mlir::Value source;
};

/// Its result takes some of the subscripts of each dimension of its source.
struct Slice {
  mlir::Value source;
};

/// Its result views the bytes of its source as cells of another type.
struct Retype {
  mlir::Value source;
};

/// Its result views its source with the sizes that `shape` holds.
struct Reshape {
  mlir::Value source, shape;
};

/// Its result may be anything.
struct Undefined {};

/// It changes nothing that a program can see.
struct Hint {};

} // namespace routes

using Routing =
    std::variant<routes::None, routes::Copy, routes::Resize, routes::Structured,
                 routes::StructuredIndex, routes::VectorAccess, routes::Shuffle,
                 routes::Cast, routes::Slice, routes::Retype, routes::Reshape,
                 routes::Undefined, routes::Hint>;

Routing describeRouting(mlir::Operation *op);

/// How many scalars stand for a value: one for each lane of a small vector,
/// and otherwise one.
unsigned getNumLanes(mlir::Type type);
/// Whether the type is a vector that is followed lane by lane.
bool hasLanes(mlir::Type type);

/// How a parallel loop combines one value from all its iterations.
struct Reduction {
  mlir::Value initial, contribution;
  /// Takes two values and yields their combination.
  mlir::Block *combiner;
};

/// One for each result of a parallel loop, or nothing if they are not all
/// reductions. What the loop only names is built in `scratch`.
std::optional<llvm::SmallVector<Reduction>>
describeReductions(mlir::Operation *loop, mlir::Region &scratch);

/// Whether iterations of the loop can wait for each other.
bool canSynchronize(mlir::Operation *loop);

/// Whether an op without effects may still fault, in a way that `buildScalar`
/// does not state.
bool mayFaultUnseen(mlir::Operation *op);

} // namespace bufx

#endif // BUFX_CHECKER_MODEL_ROUTING_H
