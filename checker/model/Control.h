//===- Control.h - How control moves through regions and blocks -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_MODEL_CONTROL_H
#define BUFX_CHECKER_MODEL_CONTROL_H

#include "checker/model/Scalars.h"

#include <variant>

namespace bufx {

/// One way on from a region op or a terminator. The first edge whose condition
/// holds is taken, and the last needs none.
struct ControlEdge {
  /// None if nothing is known of when the edge is taken.
  Scalar condition = Scalar::None;
  /// Null to leave the op that owns the region.
  mlir::Block *target = nullptr;
  /// A null operand is made by the terminator itself.
  llvm::SmallVector<mlir::Value, 4> operands;
  /// The block arguments or results that receive the operands.
  mlir::ValueRange inputs;
};
using ControlEdges = llvm::SmallVector<ControlEdge, 2>;

namespace regions {

/// Nothing is known of whether or when the regions run.
struct Unknown {};

/// Control enters by one of these edges, and goes on by the terminators'.
struct Branching {
  ControlEdges entries;
};

/// A nest of counted loops around one body.
struct Counted {
  struct Dimension {
    Scalar lower, upper, step;
    /// Null if the body has no argument for it.
    mlir::Value inductionVariable;
  };

  llvm::SmallVector<Dimension, 2> dimensions;
  mlir::Region *body = nullptr;
  /// Carried values: at entry, and as the body's arguments. The body's
  /// terminator gives the next ones, and the last are the op's results.
  mlir::ValueRange initial, carried;
  bool isParallel = false;
  bool isUnsigned = false;
};

/// The regions run any number of times, in any order, and are passed no values.
struct Repeated {
  bool atLeastOnce = false;
  /// If set, each region runs no more than once, and in order.
  bool atMostOnce = false;
  bool isParallel = true;
};

/// The one region runs once, on the values that arrive with `operands`, and
/// what it yields arrives with `results`.
struct Deferred {
  mlir::ValueRange operands, results;
};

/// The first region makes a private copy of somebody else's value. Each later
/// one runs once, and gets the copy as its last argument of that type.
struct Recipe {};

} // namespace regions

using RegionModel =
    std::variant<regions::Unknown, regions::Branching, regions::Counted,
                 regions::Repeated, regions::Deferred, regions::Recipe>;

RegionModel describeRegions(mlir::Operation *op, ScalarBuilder &builder);

/// Whether the op passes values into or out of its regions, so that its
/// operands and results mean nothing without them.
bool forwardsValues(mlir::Operation *op);

/// Whether the op itself may run for ever.
bool mayNotEnd(mlir::Operation *op);

/// Whether the stack buffers made in the op's regions end with each run of
/// them.
bool releasesStack(mlir::Operation *op);

/// Whether a region argument that no edge feeds is scratch memory of the op.
bool isScratchArgument(mlir::BlockArgument argument);

/// Whether the function is launched by ops that are taken to borrow its
/// arguments.
bool isKernel(mlir::Operation *function);

/// The edges to other blocks of a terminator that has successors.
ControlEdges getBlockEdges(mlir::Operation *terminator, ScalarBuilder &builder);

/// The edges of a terminator that leaves a region of a `Branching` op.
ControlEdges getRegionEdges(mlir::Operation *terminator,
                            ScalarBuilder &builder);

/// Whether control never gets past the terminator.
bool isUnreachable(mlir::Operation *terminator);

/// Whether the op ends the program, or is a function that is declared to.
bool neverReturns(mlir::Operation *op);

} // namespace bufx

#endif // BUFX_CHECKER_MODEL_CONTROL_H
