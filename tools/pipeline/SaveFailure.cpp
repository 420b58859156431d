//===- SaveFailure.cpp - A bug report for a faulty pass -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/pipeline/SaveFailure.h"

#include "rules/References.h"
#include "tools/Inputs.h"
#include "tools/Outputs.h"
#include "tools/Paths.h"
#include "tools/report/Escaping.h"

#include "mlir/IR/SymbolTable.h"
#include "llvm/Support/FileSystem.h"

using namespace bufx;
using namespace mlir;

static constexpr StringLiteral scriptStart =
    "#!/bin/sh\n# Runs the pass on before.mlir, and checks it. after.mlir is "
    "what it gave.\n";

/// A copy without the symbols that the `kept` ones cannot reach.
static Snapshot cutDown(Operation *module, ArrayRef<StringRef> kept) {
  Snapshot copy = module->clone();
  if (!module->hasTrait<OpTrait::SymbolTable>())
    return copy;
  SymbolTable symbols(copy.get());
  SetVector<Operation *> needed;
  for (StringRef name : kept)
    if (Operation *symbol = symbols.lookup(name))
      needed.insert(symbol);
  if (needed.empty())
    return copy;
  Block &body = copy.get()->getRegion(0).front();
  for (Operation &op : body)
    if (!isa<SymbolOpInterface>(op))
      needed.insert(&op);
  addReferencedSymbols(needed);
  for (Operation &op : llvm::make_early_inc_range(body))
    if (!needed.contains(&op))
      op.erase();
  return copy;
}

static void writeScript(raw_ostream &os, const Options &options,
                        const PassLabel &pass, const Finding &finding) {
  os << scriptStart << "cd \"$(dirname \"$0\")\" || exit 2\nbufx-lint";
  auto addFlag = [&](const Twine &flag) {
    os << ' ' << quoteForShell(flag.str());
  };
  llvm::for_each(options.pluginFlags, addFlag);
  if (!options.config.empty())
    addFlag("--config=" + getAbsolutePath(options.config));
  if (pass.pipeline.empty())
    addFlag("--before=before.mlir");
  else
    os << " \\\n  " << quoteForShell("--pass-pipeline=" + pass.pipeline)
       << " \\\n ";
  // The IR between two passes may leak by design.
  if (finding.rule != leakRule.name)
    addFlag("--disable=leak");
  if (findRule(finding.rule)->defaultLevel != Level::Error)
    addFlag("--error=" + finding.rule);
  if (options.lifetimesOnly)
    addFlag("--lifetimes-only");
  if (options.lifetimes.argumentsMayAlias)
    addFlag("--args-may-alias");
  os << (pass.pipeline.empty() ? " after.mlir\n" : " before.mlir\n");
}

std::array<std::string, 3> bufx::getFailureFiles(const std::string &folder) {
  return {folder + "/before.mlir", folder + "/after.mlir",
          folder + "/repeat.sh"};
}

llvm::Error bufx::saveFailure(const Options &options, const PassLabel &pass,
                              Operation *before, Operation *after,
                              const Finding &finding) {
  const std::string &folder = options.failureFolder;
  if (std::error_code error = llvm::sys::fs::create_directories(folder))
    return llvm::createFileError(folder, error);
  SmallVector<StringRef, 2> kept = {finding.function};
  if (const llvm::json::Object *witness = finding.witness.getAsObject())
    kept.push_back(witness->getString("entry").value_or(""));

  std::array<std::string, 3> paths = getFailureFiles(folder);
  auto [beforePath, afterPath, scriptPath] = paths;
  for (StringRef path : paths)
    if (wouldLoseContents(path) && !fileStartsWith(scriptPath, scriptStart))
      return refuseToReplace(path, "which is of no earlier failure");
  // The script comes first, as it marks the others.
  if (llvm::Error error = writeFile(scriptPath, [&](raw_ostream &os) {
        writeScript(os, options, pass, finding);
      }))
    return error;
  for (auto [path, module] :
       {std::pair(beforePath, before), std::pair(afterPath, after)})
    if (llvm::Error error = writeFile(path, [&](raw_ostream &os) {
          cutDown(module, kept).get()->print(os);
        }))
      return error;
  return llvm::Error::success();
}
