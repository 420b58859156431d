//===- Input.h - One input of both kernels --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_RUN_INPUT_H
#define BUFX_CHECKER_VALIDATE_RUN_INPUT_H

#include "checker/validate/Outcome.h"
#include "checker/validate/kernel/Universe.h"
#include "solver/Prover.h"

#include <set>

namespace bufx::validate {

/// A cell of an argument: the argument's number and the cell's position.
using InputCell = std::pair<unsigned, int64_t>;

struct Input {
  /// Those left out are zero.
  Model parameters;
  /// With zero, cells hold any bits and calls give zero. Each other seed gives
  /// both its own small numbers, which can serve as subscripts.
  unsigned seed = 0;
  /// Other numbers than small ones, for a seed that is not zero.
  enum Spread : uint8_t {
    Small,
    /// Both signs and many bits, so that sums of floats are rounded.
    Wide,
    /// Both zeros, both ones, and the least and greatest integers.
    Edges,
  } spread = Small;
  /// If set, all other cells of arguments hold zero.
  std::optional<std::set<InputCell>> nonzeroCells;
  /// Two arguments that are the same buffer.
  std::optional<std::pair<unsigned, unsigned>> aliased;

  /// What a cell of an argument or a global starts with, if that is known.
  std::optional<Integer> getCell(const Buffer &buffer, int64_t position,
                                 mlir::Type type) const;
  /// One of the arbitrary values of this type.
  Integer getArbitrary(uint64_t first, uint64_t second, mlir::Type type) const;
  /// Chooses strides and extents so that no two cells of an argument meet.
  void completeLayouts(Universe &universe);

  /// `cells` are those that were read.
  Witness toWitness(const Universe &universe,
                    const std::set<InputCell> &cells) const;
};

/// The parameters that a witness gives. A scalar that it leaves out is zero.
Model readWitness(const Witness &witness, const Universe &universe);

/// The number that stands for a small integer in this type.
Integer fromInteger(int64_t value, mlir::Type type);

/// The value that a global's definition gives a cell, if it can be read.
std::optional<Integer> getInitialValue(const Buffer &buffer, int64_t position);

CellName nameCell(const Buffer &buffer, llvm::ArrayRef<int64_t> subscripts);

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_RUN_INPUT_H
