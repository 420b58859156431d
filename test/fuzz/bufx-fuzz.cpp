//===- bufx-fuzz.cpp - libFuzzer on the project's own readers -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/Suppressions.h"
#include "tools/Baseline.h"
#include "tools/Config.h"
#include "tools/Outputs.h"
#include "tools/pipeline/Dumps.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"

using namespace bufx;
using llvm::StringRef;

static void (*reader)(StringRef text);
/// For the readers that take a path.
static llvm::SmallString<128> scratch;

static FileReport makeReport() {
  FileReport report;
  report.path = "a.mlir";
  for (unsigned line : {1, 2, 2, 3}) {
    Finding finding;
    finding.rule = "leak";
    finding.position = {report.path, line, 1, "", 0};
    report.add(std::move(finding));
  }
  return report;
}

static void readConfig(StringRef text) {
  llvm::cantFail(writeFile(scratch, text));
  Config config(scratch.c_str());
  mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
  config.registerModels(context);
  (void)config.excludes("a/b.mlir");
  config.print("", {}, llvm::nulls());
}

static void readBaseline(StringRef text) {
  Baseline baseline("baseline.json");
  FileReport report = makeReport();
  if (!llvm::errorToBool(baseline.parse(text)))
    baseline.apply(report);
}

static void readDumps(StringRef text) {
  llvm::cantFail(writeFile(scratch, text));
  mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
  context.loadDialect<mlir::func::FuncDialect, mlir::memref::MemRefDialect>();
  context.allowUnregisteredDialects();
  Options options;
  options.dumps = scratch.c_str();
  FileReport report;
  if (succeeded(applyConfig("", context, options, report)))
    checkDumps(nullptr, options, context, report);
}

static void readSuppressions(StringRef text) {
  llvm::SourceMgr manager;
  manager.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(text), {});
  mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
  mlir::OwningOpRef<mlir::ModuleOp> root =
      mlir::ModuleOp::create(mlir::UnknownLoc::get(&context));
  FileReport report = makeReport();
  applySuppressions(SourceMap(report.path, manager, 0, nullptr), *root, {}, 0,
                    report);
}

// NOLINTBEGIN(readability-identifier-naming): the runtimes look for these.

/// MLIR's libraries are not instrumented, and so never undo such poison.
extern "C" const char *__asan_default_options() {
  return "allow_user_poisoning=0";
}

extern "C" int LLVMFuzzerInitialize(int *argc, char ***argv) {
  reader = llvm::StringSwitch<decltype(reader)>(*argc > 1 ? (*argv)[1] : "")
               .Case("--config", readConfig)
               .Case("--baseline", readBaseline)
               .Case("--dumps", readDumps)
               .Case("--suppressions", readSuppressions)
               .Default(nullptr);
  if (!reader || llvm::sys::fs::createTemporaryFile("bufx-fuzz", "", scratch))
    llvm::reportFatalUsageError(
        "start with --config, --baseline, --dumps or --suppressions");
  static llvm::FileRemover remover(scratch);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  // The readers want a zero byte after the text.
  reader(std::string(data, size));
  return 0;
}

// NOLINTEND(readability-identifier-naming)
