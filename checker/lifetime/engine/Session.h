//===- Session.h - What the runs on one entry function share --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_LIFETIME_ENGINE_SESSION_H
#define BUFX_CHECKER_LIFETIME_ENGINE_SESSION_H

#include "checker/lifetime/engine/Names.h"
#include "checker/lifetime/graph/Program.h"
#include "solver/Solver.h"

namespace bufx::engine {

class Session {
public:
  Session(const graph::Program &program, HazardSet enabled, Budget &budget)
      : program(program), enabled(enabled), budget(budget), formulas(budget),
        terms(formulas.getTerms()), solver(formulas) {}

  Bdd makeFlag(Name name, Role role = Role::Opaque) {
    return formulas.flag(name, role);
  }
  Term makeNumber(Name name, Role role = Role::Opaque, Interval range = {}) {
    return terms.unknown({name, role, range, {}});
  }
  /// An unknown that ranges over a type's values.
  Term makeNumber(Name name, Role role, mlir::Type type);

  /// The same as `toAttribute`, but quick for a run of equal values.
  mlir::TypedAttr getAttribute(Integer value, mlir::Type type);

  /// The function that the pure op behind `result` computes. Ops that differ
  /// only in their operands share one.
  const TermFunction &getFunction(mlir::OpResult result);
  /// Gives the contents of a cell from its buffer's source and its position.
  const TermFunction &getCellFunction() const { return cellFunction; }

  /// Whether it depends on something named under `context`.
  bool isLocal(Variable variable, Name context) const;
  bool isLocal(Term term, Name context) const;

  /// Remembers a comparison that the program makes, as a hint for invariants.
  void observe(Bdd comparison) {
    if (!comparison.isConstant() && observed.insert(comparison.getId()).second)
      unindexed.push_back(comparison);
  }
  /// The atoms of such comparisons that mention `unknown`.
  llvm::ArrayRef<Variable> getObservedAtoms(Term unknown);

  const graph::Program &program;
  HazardSet enabled;
  Budget &budget;
  Names names;
  Formulas formulas;
  Terms &terms;
  Solver solver;
  /// Whether some run has stored to a buffer that a task still used.
  bool hasRacingStore = false;
  /// Whether some proof has returned with an odd buffer in a global.
  bool leavesOddBuffer = false;

private:
  std::deque<TermFunction> functions;
  llvm::DenseMap<std::pair<mlir::Attribute, unsigned>, const TermFunction *>
      functionsByKey;
  llvm::DenseMap<mlir::Value, const TermFunction *> functionsByResult;
  TermFunction cellFunction;
  std::tuple<Integer, mlir::Type, mlir::TypedAttr> lastAttribute;
  std::map<const void *, llvm::SmallVector<Integer>> floatSamples;
  llvm::DenseSet<uint32_t> observed;
  llvm::SmallVector<Bdd> unindexed;
  llvm::DenseMap<Term, llvm::SmallSetVector<Variable, 4>> atomsByUnknown;
};

} // namespace bufx::engine

#endif // BUFX_CHECKER_LIFETIME_ENGINE_SESSION_H
