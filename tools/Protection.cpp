//===- Protection.cpp - Refusing outputs that would cost a file -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/Protection.h"

#include "tools/Inputs.h"
#include "tools/Outputs.h"
#include "tools/Paths.h"
#include "tools/pipeline/SaveFailure.h"
#include "tools/reproducer/Reproducer.h"

#include "llvm/Support/FileSystem.h"

using namespace bufx;
using llvm::StringRef;
namespace fs = llvm::sys::fs;

static bool isSameFile(StringRef a, StringRef b) {
  if (a.empty() || a == "-" || b.empty())
    return false;
  return fs::exists(a) ? fs::is_regular_file(a) && fs::equivalent(a, b)
                       : !fs::exists(b) && getRealPath(a) == getRealPath(b);
}

llvm::Error bufx::protectFiles(const Options &options, const Plan &plan,
                               const ConfigFinder &configs) {
  std::vector<std::string> taken = {options.baseline};
  for (StringRef config : configs.getPaths())
    taken.push_back(config.str());
  auto take = [&](StringRef output) -> llvm::Error {
    if (llvm::any_of(taken,
                     [&](StringRef path) { return isSameFile(output, path); }))
      return refuseToReplace(output, "which this run uses for something else");
    taken.push_back(output.str());
    return llvm::Error::success();
  };
  // The IR may replace the input, and the new baseline the old one.
  taken.push_back(options.newBaseline);
  if (llvm::Error error = take(options.irOutput))
    return error;
  llvm::append_values(taken, options.before, options.dumps);
  for (const Job &job : plan.jobs)
    taken.push_back(job.path == "-" ? "/dev/stdin" : job.path);
  if (!options.failureFolder.empty())
    for (StringRef file : getFailureFiles(options.failureFolder))
      if (llvm::Error error = take(file))
        return error;
  if (llvm::Error error = take(options.reproducer))
    return error;
  if (wouldLoseContents(options.reproducer) &&
      !isReproducer(options.reproducer))
    return refuseToReplace(options.reproducer, "which is no reproducer");
  for (StringRef report :
       std::array<StringRef, 2>{options.output, options.timeTrace}) {
    if (isMlirFile(report) && fs::exists(report))
      return refuseToReplace(report, "a program, with a report");
    if (llvm::Error error = take(report))
      return error;
  }
  return llvm::Error::success();
}
