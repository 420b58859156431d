//===- LifetimeRules.cpp - From the engine's results to findings ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/lifetime/LifetimeRules.h"

#include "rules/Witnesses.h"
#include "rules/lifetime/Obstacles.h"

using namespace bufx;
using llvm::StringRef;

void bufx::selectHazards(const RuleLevels &levels, LifetimeOptions &options) {
  for (const Rule *rule : getRules()) {
    if (rule->hazard && levels.get(*rule) != Level::Off)
      options.checked.insert(*rule->hazard);
    if (rule->hazard && levels.get(*rule) == Level::Error)
      options.errors.insert(*rule->hazard);
  }
}

static StringRef spell(Assumption assumption) {
  switch (assumption) {
  case Assumption::IndexDoesNotWrap:
    return "Index arithmetic does not wrap, nor does a loop's counter of 32 "
           "bits or more.";
  case Assumption::AddressesDiffer:
    return "Distinct buffers have distinct addresses, a freed one included.";
  case Assumption::ArgumentsAreDisjoint:
    return "Distinct memref arguments of an entry function overlap neither "
           "each other nor a global.";
  case Assumption::HeldBuffersAreAlive:
    return "Buffers that arguments and globals hold on entry need not be "
           "freed. If code outside the module left them, they are alive and "
           "distinct.";
  case Assumption::ExternalsFollowConvention:
    return "A function without a body frees and keeps none of its buffer "
           "arguments, and returns fresh buffers.";
  case Assumption::NoDataRace:
    return "Tasks and parallel iterations do not race on a cell.";
  case Assumption::GroupsAreFilled:
    return "An async group gets as many tokens as its size says.";
  case Assumption::ExternalsLeaveGlobals:
    return "A function without a body touches no global that it is not given.";
  case Assumption::InterfacesAreTrue:
    return "A registered op does what its interfaces declare.";
  }
  llvm_unreachable("unknown assumption");
}

static Finding word(const Incident &incident, mlir::Operation *entry,
                    const RuleLevels &levels, const SourceMap &source) {
  Finding finding;
  finding.severity = Severity::Unproved;
  IncidentWriter writer(incident, entry, source, finding);
  if (isObstacle(incident.hazard)) {
    finding.rule = wordObstacle(incident, writer);
    return finding;
  }
  const Rule &rule = **llvm::find_if(
      getRules(), [&](const Rule *r) { return r->hazard == incident.hazard; });
  finding.rule = rule.name;
  rule.word(incident, writer);
  if (!incident.witness && incident.subject &&
      llvm::isa<mlir::TensorType>(incident.subject.getType())) {
    finding.message +=
        ": this tensor stands for the buffer if it is bufferized in place, so "
        "check the IR after bufferization";
    return finding;
  }
  if (!incident.witness) {
    finding.message +=
        ": no proof rules it out, and no input was found that shows it";
    return finding;
  }
  finding.severity =
      levels.get(rule) == Level::Error ? Severity::Error : Severity::Warning;
  attachWitness(finding, *incident.witness, entry, source);
  return finding;
}

static mlir::Operation *findFunction(mlir::Operation *op) {
  while (op && !llvm::isa<mlir::SymbolOpInterface>(op))
    op = op->getParentOp();
  return op;
}

void bufx::reportLifetimes(const LifetimeResult &result,
                           const RuleLevels &levels, const SourceMap &source,
                           FileReport &report) {
  report.numFunctions += result.numFunctions;
  report.numBuffers += result.numAllocations;
  report.usesBuffers |= result.usesBuffers;
  for (Assumption assumption : result.assumptions)
    report.assume(spell(assumption));

  // Several entry functions may reach one fault, and one model serves all ops
  // of a name. But a function that brings a fault of its own gets a finding of
  // its own, which no older one's suppression silences.
  llvm::DenseSet<std::tuple<IncidentKey, const void *, const void *>> seen;
  bool needsAdvice = result.numFrees == 0;
  auto add = [&](const Incident &incident, mlir::Operation *entry) {
    IncidentKey key = getKey(incident);
    if (incident.hazard == Hazard::UnknownOp)
      key.second = incident.op->getName().getAsOpaquePointer();
    mlir::Operation *home =
        incident.origin && !isObstacle(incident.hazard)
            ? mlir::Value(incident.origin).getParentRegion()->getParentOp()
            : nullptr;
    if (!seen.insert({key, findFunction(incident.op), findFunction(home)})
             .second)
      return;
    Finding finding = word(incident, entry, levels, source);
    if (incident.hazard == Hazard::Leak && std::exchange(needsAdvice, false))
      finding.notes.push_back({finding.position,
                               "this module frees nothing; for IR from before "
                               "deallocation, use --disable=leak"});
    report.add(std::move(finding));
  };
  for (const EntryResult &entry : result.entries)
    for (const Incident &incident : entry.confirmed)
      add(incident, entry.function);
  for (const EntryResult &entry : result.entries) {
    for (const Incident &incident : entry.open)
      add(incident, entry.function);
    if (entry.limit)
      report.add(describeLimit(*entry.limit, entry.function, source));
  }
}
