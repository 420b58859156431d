//===- CallGraph.cpp - Who calls whom, and what gets inlined --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/graph/Passes.h"

#include "llvm/ADT/SCCIterator.h"

using namespace bufx;
using namespace bufx::graph;
using llvm::SmallVector;

/// A function this small is run in place however often it is called.
static constexpr uint64_t maxInlinedSize = 100;
/// Applying a summary takes about as long as running this many instructions.
static constexpr uint64_t summarySize = 40;

SmallVector<FunctionId> graph::getReachable(const Program &program,
                                            FunctionId root) {
  llvm::SmallSetVector<FunctionId, 8> reached;
  reached.insert(root);
  for (size_t next = 0; next < reached.size(); ++next)
    reached.insert_range(program.functions[reached[next]].callees);
  return {reached.begin(), reached.end()};
}

SmallVector<uint32_t> graph::getReachableGlobals(const Program &program,
                                                 FunctionId root) {
  if (program.globals.empty())
    return {};
  llvm::SmallSetVector<uint32_t, 8> globals;
  for (FunctionId id : getReachable(program, root))
    globals.insert_range(program.functions[id].globals);
  return {globals.begin(), globals.end()};
}

bool graph::keepsBooks(const Instruction &instruction, const Program &program) {
  if (instruction.opcode == Opcode::Call)
    return program.functions[instruction.index].keepsBooks;
  if ((instruction.opcode != Opcode::Load &&
       instruction.opcode != Opcode::Store) ||
      !instruction.subject)
    return false;
  mlir::Type type = instruction.subject.getType();
  return type.isInteger(1) || type.isIndex() || isBuffer(type);
}

namespace {
struct CallNode {
  Function *function = nullptr;
  SmallVector<CallNode *, 2> callees;
  unsigned numCalls = 0;
};
} // namespace

template <>
struct llvm::GraphTraits<CallNode *> {
  using NodeRef = CallNode *;
  using ChildIteratorType = CallNode **;
  static NodeRef getEntryNode(CallNode *root) { return root; }
  // NOLINTBEGIN(readability-identifier-naming): LLVM's names.
  static ChildIteratorType child_begin(NodeRef n) { return n->callees.begin(); }
  static ChildIteratorType child_end(NodeRef n) { return n->callees.end(); }
  // NOLINTEND(readability-identifier-naming)
};

/// Adds what `source` does, itself and through its callees, to `target`.
static void addTraits(Function &target, const Function &source,
                      const Program &program) {
  target.hasHiddenState |= source.hasHiddenState;
  for (const Block &block : source.blocks)
    for (const Instruction &instruction : block.instructions) {
      target.keepsBooks |= keepsBooks(instruction, program);
      switch (instruction.opcode) {
      case Opcode::CallExternal:
        target.readsInputs = true;
        break;
      case Opcode::ClobberGlobals:
        target.touchesCells = true;
        break;
      case Opcode::Use:
        target.touchesCells |=
            source.getKind(instruction.operands[0]) != Kind::Buffer;
        break;
      case Opcode::Load:
        target.touchesCells = true;
        target.hasHiddenState |=
            source.getKind(instruction.results[0]) == Kind::Buffer;
        break;
      case Opcode::Store:
      case Opcode::Fill:
      case Opcode::Copy:
      case Opcode::Clobber:
        target.touchesCells = true;
        target.hasHiddenState |= instruction.holdsBuffers;
        break;
      case Opcode::BeginTask:
      case Opcode::Await:
      case Opcode::AddToGroup:
      case Opcode::StartTransfer:
      case Opcode::WaitTransfer:
        target.hasHiddenState = true;
        break;
      case Opcode::Call: {
        const Function &callee = program.functions[instruction.index];
        target.readsInputs |= callee.readsInputs;
        target.touchesCells |= callee.touchesCells;
        target.hasHiddenState |= callee.hasHiddenState;
        break;
      }
      // A summary expresses these. There is no default, as it would let a new
      // opcode's effect go missing.
      case Opcode::Constant:
      case Opcode::Compute:
      case Opcode::Evaluate:
      case Opcode::Opaque:
      case Opcode::Choose:
      case Opcode::Input:
      case Opcode::Address:
      case Opcode::Assume:
      case Opcode::Prefer:
      case Opcode::Allocate:
      case Opcode::Global:
      case Opcode::DefineGlobal:
      case Opcode::MayOverlap:
      case Opcode::Free:
      case Opcode::FreeUnlessRetained:
      case Opcode::Return:
      case Opcode::Keep:
      case Opcode::Escape:
      case Opcode::EscapePointer:
      case Opcode::MakePointer:
      case Opcode::Untrack:
      case Opcode::EnterScope:
      case Opcode::ExitScope:
      case Opcode::EndTask:
        break;
      }
    }
}

static void measure(Function &function, const Program &program) {
  for (const Block &block : function.blocks)
    function.ownSize += block.instructions.size() + 1;
  function.size = function.expandedSize = function.ownSize;
  for (FunctionId id : function.callees) {
    const Function &callee = program.functions[id];
    function.size = llvm::SaturatingAdd(
        function.size, callee.isInlined ? callee.size : summarySize);
    function.expandedSize =
        llvm::SaturatingAdd(function.expandedSize, callee.expandedSize);
  }
}

void graph::planCalls(Program &program) {
  std::vector<CallNode> nodes(program.functions.size());
  CallNode root;
  for (auto [node, function] : llvm::zip_equal(nodes, program.functions)) {
    node.function = &function;
    root.callees.push_back(&node);
    for (FunctionId callee : function.callees) {
      node.callees.push_back(&nodes[callee]);
      ++nodes[callee].numCalls;
    }
  }

  for (auto scc = llvm::scc_begin(&root); !scc.isAtEnd(); ++scc) {
    if (scc->front() == &root)
      continue;
    Function &first = *scc->front()->function;
    for (CallNode *node : *scc)
      addTraits(first, *node->function, program);
    for (CallNode *node : *scc) {
      Function &function = *node->function;
      function.readsInputs = first.readsInputs;
      function.touchesCells = first.touchesCells;
      function.keepsBooks = first.keepsBooks;
      function.hasHiddenState = first.hasHiddenState;
      function.isRecursive = scc.hasCycle();
      measure(function, program);
      // A summary forgets cells, and knows nothing of work in flight.
      function.isInlined =
          !function.isRecursive &&
          (node->numCalls == 1 || function.size <= maxInlinedSize ||
           function.keepsBooks || function.hasHiddenState);
    }
  }
}
