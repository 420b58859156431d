//===- Jobs.cpp - Checking files side by side -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/Jobs.h"

#include "support/Threads.h"
#include "tools/FileChecker.h"
#include "tools/Heap.h"
#include "tools/Inputs.h"
#include "tools/Paths.h"

#include "llvm/ADT/StringSet.h"

#include <condition_variable>

using namespace bufx;
using llvm::StringRef;

/// How far each thread may get ahead of a slow file.
static constexpr size_t reportsPerThread = 64;

Plan bufx::planJobs(const Options &options, ConfigFinder &configs) {
  Plan plan;
  if (options.inputs.empty())
    plan.jobs.push_back({"", &configs.find(options.dumps), ""});
  // What has an output of its own to write is wanted whatever the config says.
  bool excludes = options.before.empty() && options.dumps.empty() &&
                  options.irOutput.empty() && options.reproducer.empty();
  auto isExcluded = [&](StringRef path) {
    bool isOut = excludes && configs.find(path).excludes(path);
    plan.numExcluded += isOut;
    return isOut;
  };
  llvm::StringSet<> named;
  auto isRepeated = [&](StringRef path) {
    // Two threads must not repair one file, even under two names.
    return !named
                .insert(options.fix ? getRealPath(path) : getAbsolutePath(path))
                .second;
  };
  for (const std::string &input : options.inputs) {
    std::vector<std::string> files;
    if (input.empty())
      plan.jobs.push_back({input, nullptr, "the name of an input is empty"});
    else if (llvm::Error error = findFiles(input, isExcluded).moveInto(files))
      plan.jobs.push_back({input, nullptr, llvm::toString(std::move(error))});
    for (const std::string &file : files)
      if (!isRepeated(file))
        plan.jobs.push_back({file, &configs.find(file), ""});
  }
  return plan;
}

namespace {
/// Deals out job numbers, and puts their reports back in order.
class Queue {
public:
  Queue(size_t numJobs, size_t window,
        llvm::function_ref<void(FileReport &)> publish)
      : numJobs(numJobs), window(window), publish(publish) {}

  std::optional<size_t> take() {
    std::unique_lock lock(mutex);
    hasRoom.wait(lock, [&] { return numTaken - numPublished < window; });
    return numTaken == numJobs ? std::nullopt : std::optional(numTaken++);
  }

  void finish(size_t number, FileReport report) {
    std::scoped_lock lock(mutex);
    waiting.emplace(number, std::move(report));
    for (; !waiting.empty() && waiting.begin()->first == numPublished;
         ++numPublished)
      publish(waiting.extract(waiting.begin()).mapped());
    hasRoom.notify_all();
  }

private:
  size_t numJobs, window, numTaken = 0, numPublished = 0;
  llvm::function_ref<void(FileReport &)> publish;
  std::map<size_t, FileReport> waiting;
  std::mutex mutex;
  std::condition_variable hasRoom;
};
} // namespace

static FileReport run(const Job &job, bool isLast, FileChecker &checker) {
  if (job.problem.empty())
    return checker.check(job.path, *job.config, isLast);
  FileReport report;
  report.path = job.path;
  report.reject({job.path}, job.problem);
  return report;
}

void bufx::runJobs(llvm::ArrayRef<Job> jobs, Options options,
                   const mlir::DialectRegistry &registry,
                   llvm::function_ref<void(FileReport &)> publish) {
  // Threads that no file needs go to the functions in each.
  size_t numThreads =
      getAffordableThreads(std::min<size_t>(jobs.size(), options.jobs));
  options.lifetimes.threads = getAffordableThreads(options.jobs) / numThreads;
  Queue queue(jobs.size(), reportsPerThread * numThreads, publish);
  auto work = [&] {
    adviseHugePages();
    FileChecker checker(options, registry);
    while (std::optional<size_t> number = queue.take())
      queue.finish(*number,
                   run(jobs[*number], *number + 1 == jobs.size(), checker));
  };

  // Otherwise a fatal error in LLVM ends the process with the status "faulty".
  llvm::ScopedFatalErrorHandler handler([](void *, const char *reason, bool) {
    llvm::errs() << "bufx-lint: fatal error: " << reason << '\n';
    std::abort();
  });
  enableCrashRecovery();
  std::vector<llvm::thread> threads;
  while (threads.size() < numThreads)
    threads.push_back(startThread(engineStackSize, work));
  for (llvm::thread &thread : threads)
    thread.join();
}
