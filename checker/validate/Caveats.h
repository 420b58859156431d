//===- Caveats.h - What kernels do not show -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_CAVEATS_H
#define BUFX_CHECKER_VALIDATE_CAVEATS_H

#include "checker/validate/run/Comparison.h"
#include "solver/Prover.h"

#include "mlir/IR/SymbolTable.h"

namespace bufx::validate {

/// Throws `Unsupported` if what holds for the kernels may not hold for the
/// functions that they stand for.
void checkCaveats(const Outcome &outcome, const KernelPair &kernels,
                  Universe &universe, Prover &prover,
                  mlir::SymbolTableCollection &symbols);

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_CAVEATS_H
