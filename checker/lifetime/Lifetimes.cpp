//===- Lifetimes.cpp - Proving buffer lifetimes ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/Lifetimes.h"

#include "checker/lifetime/engine/Prover.h"
#include "checker/lifetime/graph/Passes.h"

#include <set>

using namespace bufx;
using namespace bufx::graph;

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
          if (Primitive(instruction.detail) <= Primitive::Multiply)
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
        case Opcode::BeginTask:
        case Opcode::EnterScope:
          isConcurrent |= instruction.opcode == Opcode::BeginTask ||
                          instruction.detail != 0;
          break;
        case Opcode::Allocate:
          result.usesBuffers = true;
          hasArguments |= Storage(instruction.detail) == Storage::Argument;
          if (Storage(instruction.detail) == Storage::Held)
            used.insert(Assumption::HeldBuffersAreAlive);
          break;
        default:
          break;
        }
  if (hasArguments && tellsBuffersApart)
    used.insert(Assumption::ArgumentsAreDisjoint);
  if (hasArguments && tellsBuffersApart && !program.globals.empty())
    used.insert(Assumption::ArgumentsAreNotGlobals);
  if (isConcurrent && readsCells)
    used.insert(Assumption::NoDataRace);
  if (program.callsExternals)
    used.insert(Assumption::ExternalsFollowConvention);
  used.insert(Assumption::InterfacesAreTrue);
  if (result.usesBuffers)
    result.assumptions.assign(used.begin(), used.end());
}

LifetimeResult bufx::checkLifetimes(mlir::Operation *root,
                                    const LifetimeOptions &given) {
  Program program;
  reduce(root, program);
  slice(program);
  planCalls(program);
  for (Function &function : program.functions) {
    schedule(function, program);
    annotate(function, program);
  }

  LifetimeOptions options = given;
  for (auto hazard = unsigned(Hazard::UnknownOp);
       hazard <= unsigned(Hazard::StatefulRecursion); ++hazard)
    options.checked.insert(Hazard(hazard));
  if (!options.errors.contains(Hazard::Leak))
    options.checked.erase(Hazard::LentBuffer);

  LifetimeResult result;
  result.numFunctions = program.numDefinitions;
  result.numAllocations = program.numAllocations;
  survey(program, result);
  for (Entry entry : program.entries) {
    LifetimeOptions own = options;
    if (!own.select ||
        own.select(program.functions[entry.function].op, own.checked))
      result.entries.push_back(engine::prove(program, entry, own));
  }
  return result;
}
