//===- Ownership.h - Which buffers the caller is left with ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Two functions may leave the same contents, and still differ in what their
// caller may write to or free afterwards.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_OWNERSHIP_H
#define BUFX_CHECKER_VALIDATE_OWNERSHIP_H

#include "checker/validate/kernel/Universe.h"
#include "solver/Prover.h"

namespace bufx::validate {

/// Compares the `Return` statements of two kernels. Throws `Unsupported` unless
/// each new result is the same view as before, or a fresh buffer of its own
/// that is aligned no worse.
void checkResults(llvm::ArrayRef<Statement *> before,
                  llvm::ArrayRef<Statement *> after, Universe &universe,
                  Prover &prover);

/// Compares their `Free` statements. Throws `Unsupported` if the new kernel may
/// free an argument where the old one leaves it to the caller. Frees of chosen
/// or carried buffers are left to the lifetime engine.
void checkFreedArguments(llvm::ArrayRef<Statement *> before,
                         llvm::ArrayRef<Statement *> after, Universe &universe,
                         Prover &prover);

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_OWNERSHIP_H
