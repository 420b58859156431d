//===- Rerun.cpp - Running one pass again, in a new process ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/pipeline/Rerun.h"

#include "tools/Comparing.h"
#include "tools/Outputs.h"

#include "mlir/Parser/Parser.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

#include <unistd.h>

using namespace bufx;
using namespace mlir;
namespace fs = llvm::sys::fs;

static constexpr unsigned maxSeconds = 30;

/// The user's own heap first. Without glibc's cache of small blocks, freed
/// memory holds other bytes and is reused in another order.
static constexpr StringLiteral heaps[] = {
    "", "GLIBC_TUNABLES=glibc.malloc.tcache_count=0",
    "GLIBC_TUNABLES=glibc.malloc.tcache_count=1",
    "GLIBC_TUNABLES=glibc.malloc.tcache_count=0:glibc.malloc.mxfast=0"};

static llvm::cl::opt<std::string>
    resultPath("rerun-into", llvm::cl::Hidden,
               llvm::cl::desc("Run the passes unchecked, into this file"));

/// Keeps locations and constants, whatever the user's flags for printing say.
static LogicalResult save(Operation *root, StringRef path) {
  OpPrintingFlags flags;
  flags.printGenericOpForm()
      .enableDebugInfo()
      .useLocalScope(false)
      .skipRegions(false)
      .elideLargeElementsAttrs(INT64_MAX)
      .elideLargeResourceString(INT64_MAX);
  return failure(llvm::errorToBool(
      writeFile(path, [&](raw_ostream &os) { root->print(os, flags); })));
}

static SmallVector<StringRef> getEnvironment(StringRef setting) {
  SmallVector<StringRef> variables;
  for (char **variable = environ; *variable; ++variable)
    if (StringRef(*variable).split('=').first != setting.split('=').first)
      variables.push_back(*variable);
  if (!setting.empty())
    variables.push_back(setting);
  return variables;
}

void bufx::rerunPass(const PassLabel &pass, Operation *ir,
                     const Options &options,
                     function_ref<bool(Snapshot)> take) {
  SmallString<64> folder;
  if (fs::createUniqueDirectory("bufx-lint", folder))
    return;
  llvm::scope_exit removal([&] { (void)fs::remove_directories(folder); });
  std::string before = (folder + "/before.mlir").str(),
              after = (folder + "/after.mlir").str();
  if (failed(save(ir, before)))
    return;

  std::vector<std::string> command = {
      fs::getMainExecutable("bufx-lint", reinterpret_cast<void *>(isRerun)),
      before, "--pass-pipeline=" + pass.pipeline,
      ("--" + resultPath.ArgStr + "=" + after).str()};
  llvm::append_range(command, options.pluginFlags);
  for (StringRef heap : heaps) {
    if (llvm::sys::ExecuteAndWait(
            command.front(), llvm::to_vector_of<StringRef>(command),
            getEnvironment(heap), /*Redirects=*/{"", "", ""}) != 0)
      continue;
    Snapshot result = parseSourceFile(after, ParserConfig(ir->getContext()));
    if (!result)
      continue;
    shareResources(result.get());
    if (take(std::move(result)))
      return;
  }
}

bool bufx::isRerun() { return !resultPath.empty(); }

void bufx::serveRerun(PassManager &manager, Operation *root) {
  // The parent cannot keep the time: LLVM's way is not for several threads.
  alarm(maxSeconds);
  // Left to itself, a crash would spend seconds on a stack trace.
  bool isSaved = false;
  llvm::CrashRecoveryContext().RunSafely([&] {
    isSaved = succeeded(manager.run(root)) && succeeded(save(root, resultPath));
  });
  std::_Exit(isSaved ? EXIT_SUCCESS : EXIT_FAILURE);
}
