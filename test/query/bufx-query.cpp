//===- bufx-query.cpp - Asks the queries that a test's attributes name ----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// An op is named by its `id` attribute, and asks with one of these:
//
//   hoist = ["target", ...]    highest    multibuffer = "loop"    deallocs
//   copy    (on a subview: how high a copy of its cells could stand)
//
//===----------------------------------------------------------------------===//

#include "bufx/Queries.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/InitAllDialects.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/CommandLine.h"

using namespace bufx;
using namespace mlir;

static std::string getName(Operation *op) {
  auto id = op->getAttrOfType<StringAttr>("id");
  return id ? id.str() : op->getName().getStringRef().str();
}

static std::string spell(const Answer &answer) {
  static constexpr const char *verdicts[] = {"yes", "no", "unknown"};
  static constexpr const char *reasons[] = {"",
                                            " dominance",
                                            " invariance",
                                            " speculation",
                                            " clobber",
                                            " race",
                                            " used-outside",
                                            " carries-data",
                                            " not-freed",
                                            " freed-twice",
                                            " escapes",
                                            " unsupported",
                                            " over-budget"};
  return std::string(verdicts[answer.verdict]) + reasons[answer.reason] +
         (answer.culprit ? " " + getName(answer.culprit) : "") +
         (answer.dealloc ? " with " + getName(answer.dealloc) : "");
}

static void answerQueries(FunctionOpInterface function,
                          const QueryOptions &options) {
  llvm::StringMap<Operation *> named;
  function->walk([&](Operation *op) { named[getName(op)] = op; });
  BufferAnalysis analysis(function, options);
  function->walk<WalkOrder::PreOrder>([&](Operation *op) {
    auto print = [&](const Twine &question, const Twine &answer) {
      llvm::outs() << '@' << function.getName() << ": " << question << ": "
                   << answer << '\n';
    };
    std::string name = getName(op);
    if (auto targets = op->getAttrOfType<ArrayAttr>("hoist"))
      for (StringRef target : targets.getAsValueRange<StringAttr>())
        print("hoist " + name + " to " + target,
              spell(analysis.canHoist(op, named.at(target))));
    if (op->hasAttr("highest"))
      print("highest " + name, getName(analysis.highestHoistPoint(op)));
    if (auto view = dyn_cast<memref::SubViewOp>(op);
        view && op->hasAttr("copy"))
      print("copy " + name, getName(analysis.highestHoistPoint(
                                {view.getSource(), view.getMixedOffsets(),
                                 view.getMixedSizes()},
                                op)));
    if (auto loop = op->getAttrOfType<StringAttr>("multibuffer"))
      print("multibuffer " + name,
            spell(analysis.canMultiBuffer(op, named.at(loop))));
    if (op->hasAttr("deallocs")) {
      Deallocs found = findDeallocs(op->getResult(0), options);
      print("deallocs " + name,
            "[" + llvm::join(llvm::map_range(found.ops, getName), ", ") + "] " +
                spell(found.exactlyOne));
    }
  });
}

/// Prints the module once for each allowed move out of a loop or a branch.
static void hoistEach(ModuleOp module, FunctionOpInterface function) {
  BufferAnalysis analysis(function);
  function->walk([&](Operation *op) {
    for (Operation *target = op->getParentOp();
         target && function->isProperAncestor(target);
         target = target->getParentOp()) {
      Answer answer = analysis.canHoist(op, target);
      if (!answer || op->hasTrait<OpTrait::ConstantLike>())
        continue;
      IRMapping copies;
      OwningOpRef<Operation *> copy = module->clone(copies);
      copies.lookup(op)->moveBefore(copies.lookup(target));
      if (answer.dealloc)
        copies.lookup(answer.dealloc)->moveAfter(copies.lookup(target));
      llvm::outs() << **copy << "\n// -----\n";
    }
  });
}

int main(int argc, char **argv) {
  namespace cl = llvm::cl;
  cl::opt<std::string> input(cl::Positional, cl::init("-"));
  cl::opt<bool> hoistsEach("hoist-each"), argumentsMayAlias("args-may-alias");
  cl::ParseCommandLineOptions(argc, argv);
  DialectRegistry registry;
  registerAllDialects(registry);
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects();
  OwningOpRef<ModuleOp> module = parseSourceFile<ModuleOp>(input, &context);
  if (!module)
    return 1;
  SymbolCache symbols;
  QueryOptions options;
  options.argumentsMayAlias = argumentsMayAlias;
  options.symbols = &symbols;
  for (auto function : module->getOps<FunctionOpInterface>()) {
    if (hoistsEach)
      hoistEach(*module, function);
    else
      answerQueries(function, options);
  }
  return 0;
}
