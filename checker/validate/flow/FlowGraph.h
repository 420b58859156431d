//===- FlowGraph.h - Where each read's value comes from -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Exact last writers (Feautrier 1991), computed on demand.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_FLOW_FLOWGRAPH_H
#define BUFX_CHECKER_VALIDATE_FLOW_FLOWGRAPH_H

#include "checker/validate/flow/Accesses.h"

namespace bufx::validate {

struct Source {
  /// Null for what the array held before any write.
  const Access *write;
  const Array *array;
  /// From the read's iterations to the write's, or to the array's cells.
  Relation iterations;
};
using Sources = llvm::SmallVector<Source, 2>;

class FlowGraph : public Accesses {
public:
  /// The kernel must be one of those that `arrays` was made from.
  FlowGraph(Statement &kernel, Arrays &arrays, Universe &universe,
            Polyhedra &polyhedra);
  FlowGraph(const FlowGraph &) = delete;

  /// The read that defines an unknown, or null.
  const Access *findRead(Term term) const { return reads.lookup(term); }
  llvm::ArrayRef<const Access *> getWrites(const Array &array) const;
  /// Adds a read, after all else, whose iterations are `cells`.
  const Access &addFinalRead(const Array &array, const Relation &cells);

  const Sources &getSources(const Access &read);
  /// The same, but past the writes that only copy what was read. Through a
  /// cycle of copies this may relate more iterations than there are.
  const Sources &getOrigins(const Access &read);
  /// Whether `getOrigins` has gone through a cycle of copies.
  bool hasSkippedCycles() const { return !cycles.empty(); }
  /// From now on, one copy of each such cycle is an origin.
  void keepCycles();

private:
  Sources skipCopies(const Sources &sources);
  const Sources &getCopied(const Access &copy);

  Universe &universe;
  Polyhedra &polyhedra;
  llvm::DenseMap<Term, const Access *> reads;
  llvm::DenseMap<const Array *, llvm::SmallVector<const Access *>> writes;
  std::map<unsigned, Sources> sources, origins, copied;
  /// The copies whose origins are being worked out, or that are kept.
  llvm::DenseSet<const Access *> openCopies;
  /// The copies that were found to copy their own earlier iterations.
  llvm::SmallVector<const Access *, 0> cycles;
};

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_FLOW_FLOWGRAPH_H
