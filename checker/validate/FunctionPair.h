//===- FunctionPair.h - One function before and after ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Tries the provers from the cheapest to the dearest, and between them looks
// for a counterexample where the last one failed.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_FUNCTIONPAIR_H
#define BUFX_CHECKER_VALIDATE_FUNCTIONPAIR_H

#include "checker/validate/Retries.h"
#include "checker/validate/flow/ValueFlow.h"
#include "checker/validate/motion/Motion.h"
#include "checker/validate/run/Refuter.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace bufx::validate {

/// What a comparison needs to know about the programs around the functions.
struct Surroundings {
  mlir::SymbolTableCollection &symbols;
  /// Whether an op of the old program names a symbol whose meaning changed.
  llvm::function_ref<bool(mlir::Operation *)> usesChangedSymbol;
  /// Whether the old function is known to have no lifetime error but leaks.
  llvm::function_ref<bool()> isOldSafe;
  bool argumentsMayAlias;
  bool checksRaces;
  QuestionLog log;
};

class FunctionPair {
public:
  FunctionPair(mlir::FunctionOpInterface before,
               mlir::FunctionOpInterface after,
               const Surroundings &surroundings, Budget &budget);

  /// Compares all but lifetimes, though a run may meet a fault in those too.
  Outcome compare();

  enum class Run : uint8_t { Finishes, Faults, Unknown };
  /// Runs the old function on a witness, whose open sizes it may fill in.
  Run runOld(Witness &witness);
  /// An input on which only the new function meets the hazard.
  std::optional<Discrepancy> findFault(Hazard hazard);

  /// Whether one of the two is proved to have nothing in flight for too long.
  bool awaitsTransfers(bool isNew);
  /// Whether the old function, once looked at, is known to be too long to run.
  bool isTooLongToRun() const;
  /// After a proof, a new op that frees a chosen or carried buffer; or null.
  mlir::Operation *findIndirectFree() const;

private:
  /// Throws `Unsupported`.
  void extract();
  Outcome compareKernels();
  std::optional<Outcome> tryMotion();
  std::optional<Outcome> tryRuns();
  std::optional<Outcome> tryValueFlow();
  std::optional<Outcome> tryAgain(Retry retry);
  std::optional<Outcome> tryCases(unsigned maxCases, uint64_t maxSteps);
  std::optional<Outcome> tryLongRuns();
  std::optional<Outcome> confirmOnOtherData();
  std::optional<Outcome> followSuspicions(unsigned count);
  std::optional<Outcome> followFirstSuspicion();
  std::optional<Outcome> confirm(const Suspicion &suspicion,
                                 const Input &input);
  std::optional<BadMove> blameMove(const Discrepancy &discrepancy,
                                   const Input &input);
  Outcome refute();
  /// Whether no input is known to make either kernel run longer than this.
  bool mayEndWithin(uint64_t steps) const {
    return !length || *length <= steps;
  }

  mlir::FunctionOpInterface before, after;
  const Surroundings &surroundings;
  Universe universe;
  Prover prover;

  std::optional<KernelPair> kernels;
  std::optional<Refuter> refuter;
  std::optional<ValueFlow> flow;
  /// How long the old kernel runs, if no parameter matters to that.
  std::optional<Integer> length;
  uint64_t numStatements = 0;
  bool hasOpaque = false;
  /// Whether a buffer has several cell types, which no run gets past.
  bool hasMixedTypes = false;
  llvm::SmallVector<SuspectMove, 1> suspects;
  /// The parameters for which nothing is proved yet, and the reason.
  Term doubt;
  outcomes::Unproved obstacle = {nullptr, "could not be matched"};
};

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_FUNCTIONPAIR_H
