//===- Term.h - Integer terms ---------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Terms over the mathematical integers. They fold as they are built, and sums
// have one normal form, so equal spellings are usually one pointer.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_SOLVER_TERM_H
#define BUFX_SOLVER_TERM_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/FoldingSet.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Allocator.h"

#include <functional>
#include <optional>
#include <string>

namespace bufx {

/// Wide enough for the product of two 64-bit values.
using Integer = __int128;

std::string toString(Integer value);

/// Inclusive bounds; a missing one is infinite.
struct Interval {
  std::optional<Integer> low, high;

  static Interval signedBits(unsigned width) {
    Integer half = Integer(1) << (width - 1);
    return {-half, half - 1};
  }
  bool contains(Integer value) const {
    return (!low || *low <= value) && (!high || value <= *high);
  }
};

/// What an unknown value means to a counterexample.
enum class Role : uint8_t {
  /// The counterexample chooses it.
  Input,
  /// It follows from the inputs, as an iteration count does.
  Derived,
  /// Nobody controls it, so a counterexample should hold for all its values.
  Opaque,
};

/// An integer unknown. Its `tag` is the client's name for it.
struct Symbol {
  uint32_t tag = 0;
  Role role = Role::Opaque;
  Interval range;
  /// Values worth trying, if the integer encodes something else: a float.
  llvm::ArrayRef<Integer> samples;
};

/// A function that proofs leave uninterpreted.
struct TermFunction {
  Interval range;
  /// Its value on constants, if that is known.
  std::function<std::optional<Integer>(llvm::ArrayRef<Integer>)> evaluate;
};

struct TermNode;
using Term = const TermNode *;

struct TermNode : llvm::FoldingSetNode {
  /// `Quotient` and `Remainder` are Euclidean: no remainder is negative.
  enum Kind : uint8_t {
    Constant,
    Unknown,
    Sum,
    Product,
    Quotient,
    Remainder,
    Call,
  };

  Kind kind = Constant;
  /// Whether inputs alone cannot determine the value.
  bool opaque = false;
  /// Numbers terms in order of creation.
  uint32_t id = 0;
  /// The value of a constant, or the constant part of a sum.
  Integer value = 0;
  llvm::ArrayRef<Term> operands;
  /// One for each operand of a sum.
  llvm::ArrayRef<Integer> coefficients;
  Interval range;
  const Symbol *symbol = nullptr;
  const TermFunction *function = nullptr;

  bool isConstant() const { return kind == Constant; }
  void Profile(llvm::FoldingSetNodeID &profile) const; // NOLINT: LLVM's name.
};

/// Owns and builds terms.
class Terms {
public:
  Terms() = default;
  Terms(const Terms &) = delete;

  Term constant(Integer value);
  /// The one unknown with this symbol's tag.
  Term unknown(const Symbol &symbol);
  Term add(Term a, Term b) { return combine(a, 1, b); }
  Term subtract(Term a, Term b) { return combine(a, -1, b); }
  Term multiply(Term a, Term b);
  Term quotient(Term a, Term b);
  Term remainder(Term a, Term b);
  /// The two's complement value of the low `width` bits.
  Term wrap(Term a, unsigned width);
  /// `function` must outlive the terms.
  Term call(const TermFunction &function, llvm::ArrayRef<Term> operands);

  /// A term like `term`, on other operands.
  Term rebuild(Term term, llvm::ArrayRef<Term> operands);
  /// Replaces unknowns by `map`'s answer, unless that is null.
  Term substitute(Term term, llvm::function_ref<Term(Term)> map);
  /// For `term <= 0`, the equivalent `result <= 0` or, if the flag is set, its
  /// negation. Comparisons that differ by sign or scale get the same result.
  std::pair<Term, bool> normalizeComparison(Term term);

private:
  struct LinearForm;

  Term combine(Term a, Integer factor, Term b);
  Term build(const LinearForm &form);
  Term intern(TermNode::Kind kind, llvm::ArrayRef<Term> operands,
              Interval range);
  Term intern(TermNode node);

  llvm::BumpPtrAllocator allocator;
  llvm::FoldingSet<TermNode> nodes;
  llvm::DenseMap<int32_t, Term> smallConstants;
  llvm::DenseMap<uint32_t, Term> unknowns;
  /// Stands for `a + factor * b` when that overflows `Integer`.
  TermFunction overflow;
};

/// Adds the unknowns in `term` to `unknowns`.
void collectUnknowns(Term term, llvm::SmallSetVector<Term, 4> &unknowns);

/// The term's own operation on constants, if it has a value there.
std::optional<Integer> applyOperation(Term term,
                                      llvm::ArrayRef<Integer> operands);

} // namespace bufx

#endif // BUFX_SOLVER_TERM_H
