//===- Progress.cpp - The progress line -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/report/Progress.h"

#include "llvm/Support/raw_ostream.h"

#include <utility>

using namespace bufx;
using Clock = std::chrono::steady_clock;

static constexpr std::chrono::milliseconds updateInterval(100);

static std::string describe(size_t done, size_t total) {
  return "checked " + std::to_string(done) + " of " + std::to_string(total) +
         " files";
}

Progress::Progress(size_t total)
    : total(total), isWanted(total > 1 && llvm::errs().is_displayed()),
      nextUpdate(Clock::now()) {}

void Progress::hide() {
  if (std::exchange(isShown, false))
    llvm::errs() << '\r' + std::string(describe(total, total).size(), ' ') +
                        '\r';
}

void Progress::advance() {
  ++done;
  if (!isWanted || (isShown && Clock::now() < nextUpdate))
    return;
  llvm::outs().flush();
  llvm::errs() << '\r' + describe(done, total);
  isShown = true;
  nextUpdate = Clock::now() + updateInterval;
}
