//===- Refuter.h - Searching for an input on which the kernels differ -----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_RUN_REFUTER_H
#define BUFX_CHECKER_VALIDATE_RUN_REFUTER_H

#include "checker/validate/run/Comparison.h"

namespace bufx::validate {

class Refuter {
public:
  Refuter(const KernelPair &kernels, Universe &universe);

  /// Each of these returns true once there is a counterexample that needs no
  /// improving. `tryInputs` tries small ones, within `maxSteps` for them all.
  bool tryInputs(unsigned count, uint64_t maxSteps);
  /// Tries parameters just past the large constants of the kernels.
  bool tryLandmarks(uint64_t maxSteps);
  /// Tries the values of `hint`, with others for the parameters that it lacks.
  bool tryHint(const Model &hint, uint64_t maxSteps);
  /// Tries the first parameters again, with other data and longer arguments.
  bool tryOtherData(uint64_t maxSteps);

  /// Counts nothing else as a difference than this lifetime fault.
  void seekOnly(Hazard hazard) { sought = hazard; }
  /// Whether a parameter has a say in which cells are touched.
  bool hasControls() const;
  /// Whether the last run was too long.
  bool wasCutShort() const { return isCutShort; }
  /// `hint`, with a value for each parameter.
  Input complete(const Model &hint);
  /// Inputs that differ from `input` in their data only.
  llvm::SmallVector<Input, 0> varyData(const Input &input) const;

  bool hasCounterexample() const { return found.has_value(); }
  /// The best counterexample, made as small as a few more runs can.
  std::pair<Discrepancy, Input> finish();

private:
  Comparison compare(const Input &input, uint64_t maxSteps);
  bool isControl(const Parameter &parameter) const;
  bool tryInput(Input input, uint64_t maxSteps);
  bool tryVariants(Input input, uint64_t maxSteps);
  /// Makes room for the cell that the old kernel missed in the last run.
  bool enlarge(Input &input);
  /// Takes `input` instead if it shows the same kind of difference.
  bool tryInstead(Input input);
  void shrinkParameters();
  void shrinkCells();

  const KernelPair &kernels;
  Universe &universe;
  /// The parameters that decide which cells are touched.
  llvm::DenseSet<Term> controls;
  /// The large constants that they are compared with.
  std::set<int64_t> landmarks;
  /// Whether cells or the results of calls can steer a run.
  bool isSteeredByData = false;
  std::optional<Hazard> sought;
  bool isCutShort = false;
  std::optional<CellName> missingCell;
  llvm::SmallVector<Model, 0> firstHints;

  std::optional<std::pair<Comparison, Input>> found;
  unsigned nextTrial = 0;
  uint64_t spent = 0;
};

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_RUN_REFUTER_H
