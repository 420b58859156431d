//===- Lifetimes.cpp - Proving buffer lifetimes ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/Lifetimes.h"

#include "checker/lifetime/engine/Prover.h"
#include "checker/lifetime/graph/Passes.h"
#include "support/Workers.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/Support/TimeProfiler.h"

#include <set>

using namespace bufx;
using namespace bufx::graph;
using llvm::TimeTraceScope;

/// Fewer ops than this are checked sooner than a thread starts.
static constexpr size_t minOpsPerThread = 1000;
/// A unit this large has its entry functions shared among the threads. Smaller
/// ones are shared out whole.
static constexpr size_t minSharedUnitOps = 10'000;

/// Notes what the program contains, and so what its proofs rest on.
static void survey(const Program &program, LifetimeResult &result) {
  std::set<Assumption> used;
  bool isConcurrent = false, readsCells = false, hasArguments = false,
       tellsBuffersApart = false;
  for (const Function &function : program.functions)
    for (const Block &block : function.blocks)
      for (const Instruction &instruction : block.instructions)
        switch (instruction.opcode) {
        case Opcode::Compute:
          if (instruction.primitive <= Primitive::Multiply)
            used.insert(Assumption::IndexDoesNotWrap);
          break;
        case Opcode::Address:
          used.insert(Assumption::AddressesDiffer);
          tellsBuffersApart = true;
          break;
        case Opcode::Free:
        case Opcode::FreeUnlessRetained:
          ++result.numFrees;
          tellsBuffersApart = true;
          break;
        case Opcode::Load:
        case Opcode::StartTransfer:
          readsCells = tellsBuffersApart = true;
          break;
        case Opcode::AddToGroup:
          used.insert(Assumption::GroupsAreFilled);
          break;
        case Opcode::BeginTask:
        case Opcode::EnterScope:
          isConcurrent |= instruction.opcode == Opcode::BeginTask ||
                          instruction.isIteration;
          break;
        case Opcode::Allocate:
          result.usesBuffers = true;
          hasArguments |= instruction.storage == Storage::Argument;
          if (instruction.storage == Storage::Held)
            used.insert(Assumption::HeldBuffersAreAlive);
          break;
        default:
          break;
        }
  if (hasArguments && tellsBuffersApart && !program.argumentsMayAlias)
    used.insert(Assumption::ArgumentsAreDisjoint);
  if (isConcurrent && readsCells)
    used.insert(Assumption::NoDataRace);
  if (program.callsExternals)
    used.insert(Assumption::ExternalsFollowConvention);
  used.insert(Assumption::InterfacesAreTrue);
  result.assumptions.assign(used.begin(), used.end());
  result.numAllocations = program.numAllocations;
}

static void build(const Unit &unit, mlir::SymbolTableCollection &tables,
                  Program &program, llvm::raw_ostream *dump) {
  auto runStage = [&](llvm::StringRef name, auto stage) {
    TimeTraceScope scope(name);
    stage();
    if (dump)
      print(program, *dump << "// After " << name << '\n');
  };
  runStage("Reduce", [&] { reduce(unit, tables, program); });
  runStage("Slice", [&] { slice(program); });
  runStage("Schedule", [&] {
    planCalls(program);
    for (Function &function : program.functions) {
      schedule(function, program);
      annotate(function, program);
    }
  });
}

static unsigned limitThreads(unsigned threads, size_t numOps) {
  return std::min<size_t>(threads, numOps / minOpsPerThread);
}

static LifetimeResult checkUnit(const Unit &unit,
                                mlir::SymbolTableCollection &tables,
                                const LifetimeOptions &options,
                                unsigned threads) {
  Program program;
  program.argumentsMayAlias = options.argumentsMayAlias;
  build(unit, tables, program, options.graphDump);
  LifetimeResult result;
  survey(program, result);

  llvm::SmallVector<std::pair<Entry, HazardSet>> selected;
  for (Entry entry : program.entries)
    if (HazardSet checked = options.checked;
        !options.select ||
        options.select(program.functions[entry.function].op, checked))
      selected.emplace_back(entry, checked);
  result.entries.resize(selected.size());
  auto proveEntry = [&](size_t index) {
    auto [entry, checked] = selected[index];
    result.entries[index] = engine::prove(program, entry, checked, options);
  };
  auto proveAll = [&] {
    forEachIndex(unit.bodies.front()->getContext(),
                 limitThreads(threads, unit.numOps), selected.size(),
                 proveEntry);
  };
  proveAll();
  program.globalsHoldOddBuffers =
      llvm::any_of(result.entries, std::mem_fn(&EntryResult::leavesOddBuffer));
  if (program.globalsHoldOddBuffers)
    proveAll();
  return result;
}

static LifetimeResult combine(llvm::MutableArrayRef<LifetimeResult> parts,
                              const Partition &partition) {
  LifetimeResult whole;
  std::set<Assumption> used;
  for (LifetimeResult &part : parts) {
    llvm::move(part.entries, std::back_inserter(whole.entries));
    used.insert(part.assumptions.begin(), part.assumptions.end());
    whole.numAllocations += part.numAllocations;
    whole.numFrees += part.numFrees;
    whole.usesBuffers |= part.usesBuffers;
  }
  if (whole.usesBuffers)
    whole.assumptions.assign(used.begin(), used.end());
  for (const Unit &unit : partition.units)
    whole.numFunctions +=
        llvm::count_if(unit.bodies, llvm::IsaPred<mlir::FunctionOpInterface>);
  auto comesFirst = [&](const EntryResult &a, const EntryResult &b) {
    return partition.positions.at(a.function) <
           partition.positions.at(b.function);
  };
  if (!llvm::is_sorted(whole.entries, comesFirst))
    llvm::sort(whole.entries, comesFirst);
  return whole;
}

LifetimeResult bufx::checkLifetimes(mlir::Operation *root,
                                    const LifetimeOptions &given) {
  TimeTraceScope scope("Lifetimes");
  LifetimeOptions options = given;
  for (auto hazard = unsigned(Hazard::UnknownOp);
       hazard <= unsigned(Hazard::StatefulRecursion); ++hazard)
    options.checked.insert(Hazard(hazard));
  if (!options.errors.contains(Hazard::Leak))
    options.checked.erase(Hazard::LentBuffer);

  mlir::SymbolTableCollection unlocked;
  Partition parts = partition(root, unlocked);
  mlir::LockedSymbolTableCollection tables(unlocked);
  std::vector<LifetimeResult> results(parts.units.size());
  llvm::SmallVector<size_t> small;
  size_t numSmallOps = 0;
  for (auto [index, unit] : llvm::enumerate(parts.units)) {
    if (options.select || unit.numOps >= minSharedUnitOps ||
        parts.units.size() == 1) {
      results[index] = checkUnit(unit, unlocked, options, options.threads);
    } else {
      small.push_back(index);
      numSmallOps += unit.numOps;
    }
  }
  forEachIndex(root->getContext(), limitThreads(options.threads, numSmallOps),
               small.size(), [&](size_t next) {
                 results[small[next]] =
                     checkUnit(parts.units[small[next]], tables, options, 1);
               });
  return combine(results, parts);
}
