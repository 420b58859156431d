//===- Jobs.h - Checking files side by side -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_JOBS_H
#define BUFX_TOOLS_JOBS_H

#include "tools/Config.h"

namespace bufx {

struct Job {
  /// Empty for dumps that come without an input.
  std::string path;
  const Config *config = nullptr;
  /// Why there is nothing to check, as for a folder without MLIR files.
  std::string problem;
};

struct Plan {
  std::vector<Job> jobs;
  /// The files and folders that a config left out.
  unsigned numExcluded = 0;
};

Plan planJobs(const Options &options, ConfigFinder &configs);

/// Hands each job's report to `publish`, in order and one at a time. Only a few
/// reports ever wait for an earlier one.
void runJobs(llvm::ArrayRef<Job> jobs, Options options,
             const mlir::DialectRegistry &registry,
             llvm::function_ref<void(FileReport &)> publish);

} // namespace bufx

#endif // BUFX_TOOLS_JOBS_H
