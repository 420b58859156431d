//===- Proofs.cpp - Checking trials within one budget ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/fix/Proofs.h"

using namespace bufx;
using namespace bufx::fix;
using mlir::Operation;

/// A check is charged between these shares of the steps.
static constexpr uint64_t leastShare = 512, mostShare = 4;
static constexpr uint64_t briefShare = 32, lineShare = 64, stepsPerByte = 12;

bool fix::isDecided(const LifetimeResult &result, HazardSet errors) {
  auto isError = [&](const Incident &i) { return errors.contains(i.hazard); };
  return llvm::all_of(result.entries, [&](const EntryResult &entry) {
    return (!entry.limit && entry.open.empty()) ||
           llvm::any_of(entry.confirmed, isError);
  });
}

const EntryResult *fix::findOverBudget(const LifetimeResult &result) {
  auto entry = llvm::find_if(result.entries, [](const EntryResult &entry) {
    return entry.limit.has_value();
  });
  return entry == result.entries.end() ? nullptr : &*entry;
}

LifetimeResult Proofs::check(Operation *root, const LifetimeOptions &asked) {
  LifetimeResult result = checkLifetimes(root, asked);
  uint64_t cost = 0;
  for (const EntryResult &entry : result.entries)
    cost += entry.stepsSpent;
  spent += std::clamp(cost, steps / leastShare, steps / mostShare);
  return result;
}

LifetimeResult Proofs::checkBriefly(Operation *root, LifetimeOptions asked) {
  asked.steps = steps / briefShare + 1;
  return check(root, asked);
}

// Where the quickest proof runs out of steps, the finer ones end either soon or
// not at all, so they get only a brief check.
LifetimeResult Proofs::prove(Operation *root, const LifetimeOptions &asked) {
  LifetimeOptions quickest = asked;
  quickest.onlyProves = true;
  LifetimeResult result = check(root, quickest);
  if (isDecided(result, /*errors=*/{}))
    return result;
  // The quickest proof also ends early once it has a suspect.
  const EntryResult *entry = findOverBudget(result);
  bool isHopeless = entry && entry->stepsSpent >= steps / mostShare &&
                    findOverBudget(checkBriefly(root, asked));
  return isHopeless ? result : check(root, asked);
}

void Proofs::chargeForText(size_t bytes) { spent += stepsPerByte * bytes; }

uint64_t Proofs::getWorth(unsigned lines) const {
  return llvm::SaturatingMultiply<uint64_t>(lines, steps / lineShare);
}
