//===- Patient.cpp - A family, and the repairs to try on it ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/repair/Patient.h"

#include "checker/repair/LostFlags.h"
#include "checker/repair/SmallRepairs.h"

using namespace bufx;
using namespace bufx::repair;
using namespace mlir;

static constexpr size_t maxLostFlags = 2;

Patient::Patient(Value member, Flows &flows, const Essentials &essentials)
    : family(*Family::gather(member, flows)), flows(flows),
      essentials(essentials),
      placement(placeFrees(family, flows, &essentials)) {
  if (placement && placement->functions.empty())
    placement.reset();
}

void Patient::placeAnew() {
  current = {placement->getAll(), /*isPlacement=*/true};
  hasTriedPlacement = true;
}

/// The repair, on the guess that no two owners share a buffer.
static Repair withoutComparisons(Repair repair, Flows &flows) {
  for (Edit &edit : repair)
    if (auto *insert = std::get_if<edits::Insert>(&edit))
      llvm::erase_if(insert->spared, [&](Value other) {
        Definition definition = flows.getDefinition(other);
        return definition.isOwned() ||
               (definition.kind != Definition::Made &&
                definition.kind != Definition::Parameter);
      });
  return repair;
}

void Patient::listGuesses() {
  waiting.emplace();
  auto add = [&](Candidate candidate) {
    unsigned size = getSize(candidate.repair);
    waiting->emplace(size, std::move(candidate));
  };
  // Many such places are a style. One or two are the likeliest cause of all.
  if (std::vector<Repair> lost = guessLostFlags(family, flows, essentials);
      lost.size() <= maxLostFlags)
    for (Repair &guess : lost)
      waiting->emplace(0, Candidate{std::move(guess)});
  if (placement) {
    Repair whole = placement->getAll();
    if (!hasTriedPlacement)
      add({whole, /*isPlacement=*/true});
    SmallVector<Repair> parts = {withoutComparisons(whole, flows)};
    for (const auto &[function, repair] : placement->functions)
      if (placement->functions.size() > 1)
        parts.push_back(repair);
    for (Repair &part : parts)
      if (getSize(part) < getSize(whole))
        add({std::move(part)});
    // One new free does not do for several holders.
    DenseSet<Value> holders;
    for (const Edit &edit : whole)
      if (auto *insert = std::get_if<edits::Insert>(&edit))
        holders.insert(insert->buffer);
    if (family.frees.empty() && holders.size() > 1)
      return;
  }
  for (Repair &guess :
       guessSmallRepairs(family, hazard, culprit, flows, essentials))
    add({std::move(guess)});
}

bool Patient::advance(bool prefersPlacement) {
  if (canPlaceAnew() && (isPlainlyFaulty() || prefersPlacement)) {
    placeAnew();
    return true;
  }
  if (!waiting)
    listGuesses();
  if (waiting->empty())
    return false;
  current = std::move(waiting->extract(waiting->begin()).mapped());
  hasTriedPlacement |= current->isPlacement;
  return true;
}
