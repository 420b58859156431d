//===- Ownership.cpp - Which buffers the caller is left with --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/Ownership.h"

#include "checker/validate/kernel/Extraction.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

namespace {
/// One memref result of both kernels, with numbers for their buffers.
struct Result {
  Term oldBuffer, newBuffer;
  /// Whether its first cell, and whether all its cells, keep their places.
  Term keepsStart, keepsPlaces;
};

class Results {
public:
  Results(Universe &universe, Prover &prover);

  void check(const Statement &old, const Statement &next);

private:
  Term isAligned(Term buffer, int64_t alignment);

  Universe &universe;
  Expressions &terms;
  Prover &prover;
  /// A number for each handle, which is negative if the buffer is borrowed.
  TermMap numbers;
  /// The numbers of the heap buffers with each alignment.
  std::map<int64_t, SmallVector<Term>> aligned;
  SmallVector<Result> earlier;
};
} // namespace

Results::Results(Universe &universe, Prover &prover)
    : universe(universe), terms(universe.terms), prover(prover) {
  for (auto [index, buffer] : llvm::enumerate(universe.getBuffers())) {
    Term number =
        terms.constant(buffer.isShared() ? -1 - Integer(index) : index);
    if (buffer.isInput() && universe.argumentsMayAlias)
      number = universe.createUnknown(Role::Opaque, {std::nullopt, -1});
    numbers[buffer.handle] = number;
    if (IntegerAttr alignment = getAlignment(buffer.op);
        buffer.kind == Buffer::Heap && alignment && alignment.getInt() > 1)
      aligned[alignment.getInt()].push_back(number);
  }
}

Term Results::isAligned(Term buffer, int64_t alignment) {
  Term any = terms.flag(false);
  for (const auto &[own, buffers] : aligned) {
    universe.budget.spend(buffers.size());
    if (own % alignment == 0)
      for (Term number : buffers)
        any = terms.either(any, terms.equal(buffer, number));
  }
  return any;
}

void Results::check(const Statement &old, const Statement &next) {
  auto require = [&](Term premise, Term conclusion, StringLiteral reason) {
    universe.budget.spend();
    if (!prover.isImpossible(terms.both(premise, terms.invert(conclusion)),
                             "result"))
      throw Unsupported{next.op, reason};
  };
  auto isKept = [&](size_t part) {
    return terms.rewrite(terms.equal(old.operands[part], next.operands[part]),
                         numbers);
  };
  Result result;
  result.oldBuffer = terms.rewrite(old.operands[0], numbers);
  result.newBuffer = terms.rewrite(next.operands[0], numbers);
  result.keepsPlaces = result.keepsStart = terms.both(isKept(1), isKept(2));
  for (size_t stride = 3; stride < old.operands.size(); ++stride)
    result.keepsPlaces = terms.both(result.keepsPlaces, isKept(stride));

  require(terms.less(result.newBuffer, terms.constant(0)),
          terms.both(isKept(0), result.keepsPlaces),
          "may return cells of an argument or a global that the old function "
          "does not");
  for (const Result &other : earlier)
    require(terms.equal(result.newBuffer, other.newBuffer),
            terms.both(terms.equal(result.oldBuffer, other.oldBuffer),
                       terms.both(result.keepsPlaces, other.keepsPlaces)),
            "may return one buffer twice where the old function does not");
  for (int64_t alignment : llvm::make_first_range(aligned))
    require(
        isAligned(result.oldBuffer, alignment),
        terms.both(isAligned(result.newBuffer, alignment), result.keepsStart),
        "may return a buffer that is less aligned than before");
  earlier.push_back(result);
}

void validate::checkResults(ArrayRef<Statement *> before,
                            ArrayRef<Statement *> after, Universe &universe,
                            Prover &prover) {
  if (after.empty())
    return;
  Results results(universe, prover);
  // The old results that became out-parameters have no twin.
  for (const Statement *old : before)
    if (!after.empty() && old->signature == after.front()->signature)
      results.check(*old, *after.consume_front());
}

/// Whether its context says all about when it runs.
static bool hasPlainContext(const Statement &statement) {
  return !statement.parent || (statement.parent->kind != Statement::Opaque &&
                               hasPlainContext(*statement.parent));
}

void validate::checkFreedArguments(ArrayRef<Statement *> before,
                                   ArrayRef<Statement *> after,
                                   Universe &universe, Prover &prover) {
  Expressions &terms = universe.terms;
  for (const Statement *free : after) {
    const Buffer *buffer = universe.findBuffer(free->operands[0]);
    if (!buffer || !buffer->isShared())
      continue;
    universe.budget.spend(before.size());
    Term isNew = getContext(*free, nullptr, terms);
    for (const Statement *old : before)
      if (hasPlainContext(*old) &&
          universe.mayOverlap(old->operands[0], buffer->handle))
        isNew = terms.both(isNew,
                           terms.invert(terms.both(
                               getContext(*old, nullptr, terms),
                               terms.equal(old->operands[0], buffer->handle))));
    if (!prover.isImpossible(isNew, "free"))
      throw Unsupported{free->op,
                        "may free an argument whose contents are a result"};
  }
}
