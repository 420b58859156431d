//===- Recurrences.h - Closed forms of what a loop carries ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A carried value lives in a register, where it is data. With a closed form it
// is a function of the counter, and so may be an affine subscript or bound.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_KERNEL_RECURRENCES_H
#define BUFX_CHECKER_VALIDATE_KERNEL_RECURRENCES_H

#include "checker/validate/kernel/Universe.h"

namespace bufx::validate {

/// A lane of a carried value, or one of the terms of a carried view.
struct Recurrence {
  Cell cell;
  Term initial = nullptr;
  bool isOfView = false;
  /// Its value in an iteration, and in the one after that.
  Term current = nullptr, next = nullptr;
  /// For `Recurrences::getValue`; null if none is known.
  Term form = nullptr;
};

struct LoopBounds {
  Term lower, upper, step;
};

class Recurrences {
public:
  /// Must be made just before the loop is.
  Recurrences(llvm::SmallVector<Recurrence, 0> parts, Universe &universe);

  /// The value of a part that has a form, after so many iterations.
  Term getValue(const Recurrence &part, Term count);
  /// Whether the term uses nothing that the loop defines.
  bool isInvariant(Term term) const;

  /// Gives forms to the views and subscripts that repeat themselves, as a swap
  /// or the slot of a ring does. If it does, the loop must be extracted again.
  bool findCycles(Statement &loop);
  /// The bounds of a loop that runs while `condition` holds, if that compares
  /// counters with affine bounds. The counters then get forms.
  std::optional<LoopBounds> findBounds(Term condition);
  /// Gives forms to the parts that grow by the same amount each time, and puts
  /// them into the loop. Returns that substitution.
  TermMap closeSums(Statement &loop);

  llvm::SmallVector<Recurrence, 0> parts;

private:
  Term getGrowth(const Recurrence &part);
  Term getWrappingGrowth(const Recurrence &part);
  /// The part and all that it depends on; none if it depends on anything else.
  llvm::SmallVector<Recurrence *> getSystem(Recurrence &part);
  Term findCycle(Recurrence &part);
  Term buildCycle(llvm::ArrayRef<Term> prefix, llvm::ArrayRef<Term> cycle);
  Recurrence *findPart(Term current);

  Universe &universe;
  Expressions &terms;
  /// Stands in forms for the number of iterations that are over.
  Term done;
  uint32_t firstTag;
};

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_KERNEL_RECURRENCES_H
