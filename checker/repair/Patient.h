//===- Patient.h - A family, and the repairs to try on it -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_REPAIR_PATIENT_H
#define BUFX_CHECKER_REPAIR_PATIENT_H

#include "checker/lifetime/Incident.h"
#include "checker/repair/Placement.h"

namespace bufx::repair {

struct Candidate {
  Repair repair;
  /// Whether it places all the family's frees anew, and so is no guess.
  bool isPlacement = false;
};

/// A family that may have to be repaired.
class Patient {
public:
  Patient(mlir::Value member, Flows &flows, const Essentials &essentials);

  bool isGuessing() const { return current && !current->isPlacement; }
  bool canPlaceAnew() const { return placement && !hasTriedPlacement; }
  /// Whether a glance shows that its frees are wrong.
  bool isPlainlyFaulty() const { return placement && placement->isPlain; }
  /// About how many lines placing its frees anew would change.
  unsigned getPlacementSize() const {
    return placement ? getSize(placement->getAll()) : 0;
  }
  void placeAnew();
  /// Goes on to the next candidate, or returns false.
  bool advance(bool prefersPlacement);

  const Family family;
  std::optional<Candidate> current;
  /// The first fault that was traced to it, which guides the guesses.
  Hazard hazard = Hazard::Leak;
  mlir::Operation *culprit = nullptr;
  /// The warnings about its frees as they stand.
  HazardSet oldWarnings;

private:
  void listGuesses();

  Flows &flows;
  const Essentials &essentials;
  /// Unset if it fails, or changes nothing.
  std::optional<Placement> placement;
  bool hasTriedPlacement = false;
  /// By size, but for the likeliest. Unset until a guess is needed.
  std::optional<std::multimap<unsigned, Candidate>> waiting;
};

} // namespace bufx::repair

#endif // BUFX_CHECKER_REPAIR_PATIENT_H
