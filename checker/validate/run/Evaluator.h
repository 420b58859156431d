//===- Evaluator.h - The values of terms ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_RUN_EVALUATOR_H
#define BUFX_CHECKER_VALIDATE_RUN_EVALUATOR_H

#include "checker/validate/kernel/Universe.h"

namespace bufx::validate {

/// A number, or a symbol that stands for many.
struct Datum {
  Integer number = 0;
  Term symbol = nullptr;
  /// Whether it was computed from memory that nothing had written.
  bool isUndefined = false;
  /// Whether it could not be computed.
  bool isUnknown = false;
  /// For a float zero that flags allow to have either sign, its width.
  uint8_t openZeroWidth = 0;

  static Datum of(Term term) {
    return term->isConstant() ? Datum{term->value} : Datum{0, term};
  }
  static Datum of(std::optional<Integer> number) {
    return {number.value_or(0), nullptr, false, !number};
  }
  bool isNumber() const { return !symbol && !isUnknown; }
  /// The other zero if its sign is open, and otherwise its number.
  Integer getAlternative() const {
    return openZeroWidth == 0 ? number
                              : number ^ -(Integer(1) << (openZeroWidth - 1));
  }
};

class Evaluator {
public:
  /// If `isSymbolic`, what has no number becomes a symbol, in a normal form
  /// that sees through the laws of integer arithmetic.
  Evaluator(Universe &universe, bool isSymbolic);

  void assign(Term unknown, const Datum &value) {
    getEntry(unknown).value = value;
    ++version;
  }
  Datum evaluate(Term term);
  Term toTerm(const Datum &datum) {
    return datum.symbol ? datum.symbol : terms.constant(datum.number);
  }

  /// Gives calls on numbers a value that their function does not.
  std::function<std::optional<Integer>(Term, llvm::ArrayRef<Integer>)>
      interpret;

private:
  struct Entry {
    Datum value = Datum::of(std::nullopt);
    uint64_t version = 0;
  };

  Entry &getEntry(Term term) {
    if (term->id >= entries.size())
      entries.resize(term->id + 1);
    return entries[term->id];
  }
  Datum compute(Term term);
  /// A `Select` or an `And`, if its first operand is a number.
  std::optional<Datum> computeChoice(Term term);
  Datum computeSymbol(Term term, llvm::ArrayRef<Datum> operands);
  Term applySymbolically(Term term, llvm::MutableArrayRef<Term> operands);

  Universe &universe;
  Expressions &terms;
  bool isSymbolic;
  std::vector<Entry> entries;
  /// An entry of a compound term is good until the next assignment.
  uint64_t version = 1;
};

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_RUN_EVALUATOR_H
