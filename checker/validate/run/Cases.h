//===- Cases.h - Proof by running on symbols ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Both kernels run with symbols in their cells, and with each parameter known
// only to lie in an interval. Whenever a run cannot decide a branch, the
// interval is split. It is a proof only if the cases cover every input, which
// they do when small buffers or constants bound the loops. Unlike value flow,
// it sees that `x - x` is zero and that sums may be reordered.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_RUN_CASES_H
#define BUFX_CHECKER_VALIDATE_RUN_CASES_H

#include "checker/validate/run/Comparison.h"

namespace bufx::validate {

struct CasesResult {
  bool isProved = false;
  /// Parameters of a case whose outputs were not plainly the same.
  std::optional<Model> suspect;
};

/// Covers all parameter values for which `condition` holds, in at most
/// `maxSteps` statements and `maxCases` runs.
CasesResult proveByCases(const KernelPair &kernels, Universe &universe,
                         Term condition, unsigned maxCases, uint64_t maxSteps);

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_RUN_CASES_H
