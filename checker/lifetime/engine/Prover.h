//===- Prover.h - Deciding one entry function -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_LIFETIME_ENGINE_PROVER_H
#define BUFX_CHECKER_LIFETIME_ENGINE_PROVER_H

#include "checker/lifetime/Lifetimes.h"
#include "checker/lifetime/graph/Program.h"

namespace bufx::engine {

/// Alternates proofs of growing precision with searches of growing depth, until
/// one proof has no suspects, a replay confirms an error, or the budget ends.
EntryResult prove(const graph::Program &program, graph::Entry entry,
                  HazardSet checked, const LifetimeOptions &options);

} // namespace bufx::engine

#endif // BUFX_CHECKER_LIFETIME_ENGINE_PROVER_H
