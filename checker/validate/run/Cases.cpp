//===- Cases.cpp - Proof by running on symbols ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/run/Cases.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

/// A parameter that still matters this far from zero probably always will.
static constexpr Integer largestSplit = 64;

/// An interval for each parameter.
using Box = SmallVector<Interval>;

/// Two halves, the one further from zero last, so that a search that cannot
/// end finds out early.
static std::optional<std::array<Interval, 2>> split(Interval whole) {
  auto [low, high] = whole;
  if (whole.contains(-1) && whole.contains(0))
    return {{{{low, -1}, {0, high}}}};
  if (low && *low >= 0 && *low < largestSplit)
    return {{{{low, low}, {*low + 1, high}}}};
  if (high && *high < 0 && *high > -largestSplit)
    return {{{{high, high}, {low, *high - 1}}}};
  return std::nullopt;
}

static Model getNearestPoint(const Box &box, ArrayRef<Parameter> parameters) {
  Model point;
  for (auto [range, parameter] : llvm::zip(box, parameters))
    if (!range.contains(0) || range.low == range.high)
      point[parameter.term] =
          range.low && *range.low >= 0 ? *range.low : *range.high;
  return point;
}

CasesResult validate::proveByCases(const KernelPair &kernels,
                                   Universe &universe, Term condition,
                                   unsigned maxCases, uint64_t maxSteps) {
  if (universe.mayInputsOverlap())
    return {};
  ArrayRef<Parameter> parameters = universe.getParameters();
  SmallVector<Box> pending(1);
  for (const Parameter &parameter : parameters)
    pending[0].push_back(parameter.term->range);

  uint64_t steps = 0;
  for (unsigned count = 0; !pending.empty(); ++count) {
    if (count == maxCases || steps >= maxSteps)
      return {};
    Box box = pending.pop_back_val();
    TermMap values;
    for (auto [range, parameter] : llvm::zip(box, parameters))
      values[parameter.term] = range.low && range.low == range.high
                                   ? universe.terms.constant(*range.low)
                                   : universe.createUnknown(Role::Input, range);
    if (isFalse(universe.terms.rewrite(condition, values)))
      continue;
    Interpreter interpreter(universe, values);
    Comparison comparison =
        compareRuns(kernels, interpreter, universe, maxSteps - steps);
    steps += comparison.steps;
    if (comparison.result == Comparison::Different)
      return {false, getNearestPoint(box, parameters)};
    if (comparison.mayDifferBeforeFault)
      return {};
    if (comparison.result != Comparison::Inconclusive)
      continue;
    if (!comparison.undecided || comparison.undecided->opaque)
      return {};

    auto open = getUnknowns(comparison.undecided);
    std::optional<size_t> chosen;
    for (auto [index, parameter] : llvm::enumerate(parameters))
      if (!chosen && open.contains(values[parameter.term]) && split(box[index]))
        chosen = index;
    if (!chosen)
      return {};
    std::array<Interval, 2> halves = *split(box[*chosen]);
    for (Interval half : halves) {
      box[*chosen] = half;
      pending.push_back(box);
    }
  }
  return {true, std::nullopt};
}
