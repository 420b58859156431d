//===- ValidationRules.cpp - From what validation found to findings -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/validation/ValidationRules.h"

#include "checker/model/Promises.h"
#include "rules/Witnesses.h"
#include "rules/lifetime/LifetimeRules.h"
#include "rules/lifetime/Obstacles.h"
#include "rules/validation/DifferenceWriter.h"

#include "mlir/IR/Verifier.h"

#include <thread>

using namespace bufx;
using namespace mlir;

std::vector<Diagnostic> bufx::getVerifierErrors(Operation *root) {
  std::vector<Diagnostic> errors;
  // Passes may be running on other threads, and keep their own diagnostics.
  std::thread::id verifier = std::this_thread::get_id();
  ScopedDiagnosticHandler handler(
      root->getContext(), [&](Diagnostic &diagnostic) {
        if (std::this_thread::get_id() != verifier)
          return failure();
        if (diagnostic.getSeverity() == DiagnosticSeverity::Error)
          errors.push_back(std::move(diagnostic));
        return success();
      });
  if (succeeded(verify(root)))
    return {};
  // Their handlers may in turn have taken the verifier's.
  if (errors.empty())
    errors.emplace_back(root->getLoc(), DiagnosticSeverity::Error)
        << "the program does not verify";
  return errors;
}

LogicalResult bufx::verifyNewProgram(Operation *root, const SourceMap &source,
                                     FileReport &report) {
  // Some verifiers follow operands, and cannot be trusted with such a use.
  if (OpOperand *use = findUndefinedUse(root)) {
    report.add(describeDominance(*use, source));
    return failure();
  }
  std::vector<Diagnostic> errors = getVerifierErrors(root);
  for (Diagnostic &error : errors)
    report.add(describeInvalidIr(error, source));
  return success(errors.empty());
}

namespace {
struct Wording {
  const Rule *rule;
  void (*word)(DifferenceWriter &);
};
} // namespace

static Wording getWording(Discrepancy::Kind kind) {
  switch (kind) {
  case Discrepancy::Bounds:
    return {&boundsRule, wordBounds};
  case Discrepancy::Requirement:
    return {&speculationRule, wordSpeculation};
  case Discrepancy::Race:
    return {&raceRule, wordRace};
  default:
    return {&contentsRule, wordContents};
  }
}

static std::optional<Wording> getWording(MoveCondition condition) {
  switch (condition) {
  case MoveCondition::Invariance:
    return {{&invarianceRule, wordInvariance}};
  case MoveCondition::Speculation:
    return {{&speculationRule, wordSpeculation}};
  case MoveCondition::Clobber:
    return {{&clobberRule, wordClobber}};
  case MoveCondition::Race:
    return {{&raceRule, wordRace}};
  case MoveCondition::Dominance:
    return std::nullopt;
  }
  llvm_unreachable("unknown condition");
}

static Finding word(const FunctionOutcome &function,
                    const outcomes::Refuted &refuted, const RuleLevels &levels,
                    const SourcePair &sources) {
  Wording wording = getWording(refuted.discrepancy.kind);
  if (auto ofMove =
          refuted.move ? getWording(refuted.move->condition) : std::nullopt;
      ofMove && levels.get(*ofMove->rule) != Level::Off)
    wording = *ofMove;
  Finding finding;
  finding.rule = wording.rule->name;
  DifferenceWriter writer(function, sources, finding);
  wording.word(writer);
  writer.attachWitness();
  if (levels.get(*wording.rule) == Level::Off) {
    finding.severity = Severity::Unproved;
    finding.message += "; the rule is off, but nothing else was proved";
  }
  return finding;
}

static Finding word(const FunctionOutcome &function,
                    const outcomes::Unproved &unproved,
                    const SourcePair &sources) {
  if (unproved.limit)
    return describeLimit(*unproved.limit, function.after, sources.afterMap);
  Operation *op = unproved.op ? unproved.op : function.after;
  Finding finding;
  finding.rule = "not-compared";
  finding.severity = Severity::Unproved;
  finding.function = getFunctionName(op);
  finding.position = sources.getMap(op).locate(op);
  finding.message =
      (op->getName().getStringRef() + " " + unproved.reason).str();
  finding.notes.push_back(
      {finding.position,
       "no input was found on which the programs differ; comparing smaller "
       "steps, one pass at a time, may give a proof"});
  return finding;
}

static bool reliesOnLayouts(const FunctionOutcome &function) {
  auto *proved = std::get_if<outcomes::Proved>(&function.outcome);
  return proved && proved->method != outcomes::Proved::Unchanged &&
         llvm::any_of(function.before->getRegion(0).getArgumentTypes(),
                      [](mlir::Type type) {
                        auto ranked = llvm::dyn_cast<mlir::MemRefType>(type);
                        return ranked && !hasDistinctCells(ranked);
                      });
}

void bufx::reportValidation(const ValidationResult &result,
                            const RuleLevels &levels, const SourcePair &sources,
                            FileReport &report) {
  reportLifetimes(result.lifetimes, levels, sources.afterMap, report);
  if (llvm::any_of(result.functions, reliesOnLayouts))
    report.assume(
        "An argument's layout gives each of its cells a place of its own.");
  for (const FunctionOutcome &function : result.functions) {
    if (auto *refuted = std::get_if<outcomes::Refuted>(&function.outcome))
      report.add(word(function, *refuted, levels, sources));
    if (auto *unproved = std::get_if<outcomes::Unproved>(&function.outcome))
      report.add(word(function, *unproved, sources));
  }
}
