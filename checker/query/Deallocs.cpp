//===- Deallocs.cpp - Finding the frees of a buffer -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "bufx/Queries.h"
#include "checker/lifetime/Lifetimes.h"
#include "checker/query/Aliases.h"

#include "mlir/Interfaces/ControlFlowInterfaces.h"

using namespace bufx;
using namespace bufx::query;
using namespace mlir;

static bool isHeapAllocation(Value value) {
  Operation *op = value.getDefiningOp();
  OpModel model = op ? describe(op) : OpModel();
  auto *effects = std::get_if<ops::Effects>(&model);
  return effects && llvm::any_of(effects->allocations, [&](const auto &made) {
           return made.result == value && made.storage == Storage::Heap;
         });
}

/// Whether the use lets the buffer outlive the program, or hides it.
static bool isEscape(OpOperand &use, const AliasGraph &graph) {
  Operation *user = use.getOwner();
  if (auto function = dyn_cast<FunctionOpInterface>(user->getParentOp());
      function && user->hasTrait<OpTrait::ReturnLike>())
    return !function.isPrivate() || !graph.isForwarding(use);
  if (graph.isForwarding(use))
    return false;
  OpModel model = describe(user);
  auto *store = std::get_if<ops::Store>(&model);
  auto *call = std::get_if<ops::Call>(&model);
  return (store && store->value == use.get()) || (call && !call->symbol) ||
         std::holds_alternative<ops::Unknown>(model);
}

/// What the lifetime engine says about leaks and double frees of the buffers.
static Answer checkPaths(Operation *root, const AliasGraph::Values &origins,
                         const AliasGraph::Values &aliases,
                         const QueryOptions &given) {
  LifetimeOptions options;
  for (Hazard hazard : {Hazard::Leak, Hazard::DoubleFree}) {
    options.checked.insert(hazard);
    options.errors.insert(hazard);
  }
  options.steps = given.steps;
  options.timeout = given.timeout;

  Answer answer;
  for (const EntryResult &entry : checkLifetimes(root, options).entries) {
    for (const Incident &incident : entry.confirmed)
      if (origins.contains(incident.origin))
        return {Answer::No,
                incident.hazard == Hazard::Leak ? Answer::NotFreed
                                                : Answer::FreedTwice,
                incident.op};
    // A path ends at a double free, whichever buffer that is of.
    for (const Incident &incident :
         llvm::concat<const Incident>(entry.confirmed, entry.open))
      if (incident.hazard != Hazard::Leak || !incident.origin ||
          aliases.contains(incident.origin) ||
          aliases.contains(incident.subject))
        answer = {Answer::Unknown, Answer::Unsupported, incident.op};
    if (entry.limit)
      answer = {Answer::Unknown, Answer::OverBudget, entry.function};
  }
  return answer;
}

Deallocs bufx::findDeallocs(Value memref, const QueryOptions &options) {
  Operation *root = memref.getParentBlock()->getParentOp();
  while (root->getParentOp())
    root = root->getParentOp();
  SymbolTableCollection symbols;
  AliasGraph graph(root, symbols);
  AliasGraph::Values origins = graph.findOrigins(memref);
  AliasGraph::Values aliases = graph.findAliases(origins);

  Deallocs result;
  Operation *escape = nullptr;
  root->walk([&](Operation *op) {
    bool frees = false;
    for (OpOperand &use : op->getOpOperands()) {
      if (!aliases.contains(use.get()))
        continue;
      frees |= isFreeing(use);
      if (!escape && isEscape(use, graph))
        escape = op;
    }
    if (frees)
      result.ops.push_back(op);
  });

  const auto *foreign = llvm::find_if_not(origins, isHeapAllocation);
  if (result.ops.empty() && !escape)
    result.exactlyOne = {Answer::No, Answer::NotFreed};
  else if (foreign != origins.end())
    result.exactlyOne = {Answer::Unknown, Answer::Unsupported,
                         foreign->getDefiningOp()};
  else
    result.exactlyOne = checkPaths(root, origins, aliases, options);
  if (escape && result.exactlyOne.verdict != Answer::No)
    result.exactlyOne = {Answer::Unknown, Answer::Escapes, escape};
  return result;
}
