//===- Passes.h - From IR to a runnable event graph -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_LIFETIME_GRAPH_PASSES_H
#define BUFX_CHECKER_LIFETIME_GRAPH_PASSES_H

#include "checker/lifetime/graph/Program.h"
#include "checker/lifetime/graph/Units.h"

namespace bufx::graph {

/// Turns the unit's functions, which must verify, into events.
void reduce(const Unit &unit, mlir::SymbolTableCollection &tables,
            Program &program);

/// Deletes the scalars and the stores that no event depends on.
void slice(Program &program);

/// Orders the blocks, and gives every cycle one header and one latch.
void schedule(Function &function, Program &program);

/// Finds where each register dies, and what each loop counts and exports.
void annotate(Function &function, Program &program);

/// Decides which functions are inlined, and passes their traits to callers.
void planCalls(Program &program);

void print(const Program &program, llvm::raw_ostream &out);

} // namespace bufx::graph

#endif // BUFX_CHECKER_LIFETIME_GRAPH_PASSES_H
