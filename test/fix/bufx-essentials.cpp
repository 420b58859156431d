//===- bufx-essentials.cpp - Whether two programs differ only in frees ----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Exits with 0 if they do and 1 if not. The check guards `--fix` against its
// own mistakes, so no input to the command should make it fail.
//
//===----------------------------------------------------------------------===//

#include "checker/repair/Essentials.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/InitAllDialects.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/CommandLine.h"

using namespace bufx::repair;
using namespace mlir;

int main(int argc, char **argv) {
  namespace cl = llvm::cl;
  cl::opt<std::string> oldPath(cl::Positional, cl::Required);
  cl::opt<std::string> newPath(cl::Positional, cl::init("-"));
  cl::ParseCommandLineOptions(argc, argv);
  DialectRegistry registry;
  registerAllDialects(registry);
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  auto before = parseSourceFile<ModuleOp>(oldPath, &context),
       after = parseSourceFile<ModuleOp>(newPath, &context);
  if (!before || !after)
    return 2;
  Flows oldFlows(*before), newFlows(*after);
  return Essentials(oldFlows).isSameAs(Essentials(newFlows)) ? 0 : 1;
}
