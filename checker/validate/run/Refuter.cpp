//===- Refuter.cpp - Searching for an input on which the kernels differ ---===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/run/Refuter.h"

#include <random>

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

/// What shrinking the parameters, and then the cells, may cost.
static constexpr uint64_t shrinkingSteps = 200'000;
static constexpr unsigned numSmallSeeds = 4;
/// The dynamic sizes of trials, which their other parameters stay below.
static constexpr int64_t roomySize = 12;
static constexpr int64_t largestLandmark = 1'000'000;
static constexpr unsigned numHintsKept = 24, maxEnlargements = 4;
static constexpr int64_t largestEnlargement = 4096;

Refuter::Refuter(const KernelPair &kernels, Universe &universe)
    : kernels(kernels), universe(universe) {
  DenseSet<Term> seen, seenAsData;
  auto visit = [&](auto &self, Term term, bool steers) -> void {
    if (!(steers ? seen : seenAsData).insert(term).second)
      return;
    if (Integer size = std::max(term->value, -term->value);
        steers && size > roomySize && size < largestLandmark)
      landmarks.insert(int64_t(size));
    if (steers && term->kind == TermNode::Unknown) {
      controls.insert(term);
      isSteeredByData |= term->opaque && !universe.findBuffer(term);
    }
    for (auto [index, operand] : llvm::enumerate(term->operands))
      self(self, operand,
           steers || (index == 0 && getConnective(term) == Connective::Select));
  };
  for (Statement *kernel : {&kernels.before, &kernels.after}) {
    kernel->walk([&](Statement &statement) {
      bool hasData = statement.kind == Statement::Store ||
                     (statement.isPinned() && !statement.isLoopTest());
      isSteeredByData |=
          statement.kind == Statement::Call && !statement.results.empty();
      statement.visitTerms([&](Term &term) {
        visit(visit, term, !hasData || &term != statement.operands.data());
      });
    });
  }
}

bool Refuter::isControl(const Parameter &parameter) const {
  return controls.contains(parameter.term) &&
         (parameter.kind == Parameter::Scalar ||
          parameter.kind == Parameter::Size);
}

bool Refuter::hasControls() const {
  return llvm::any_of(
      universe.getParameters(),
      [&](const Parameter &parameter) { return isControl(parameter); });
}

Input Refuter::complete(const Model &hint) {
  Input input;
  input.parameters = hint;
  int64_t next = 2;
  for (const Parameter &parameter : universe.getParameters())
    input.parameters.try_emplace(parameter.term,
                                 parameter.kind == Parameter::Size ? roomySize
                                 : controls.contains(parameter.term) ||
                                         parameter.kind != Parameter::Scalar
                                     ? 0
                                     : fromInteger(next++, parameter.type));
  input.completeLayouts(universe);
  return input;
}

Comparison Refuter::compare(const Input &input, uint64_t maxSteps) {
  Interpreter interpreter(universe, input);
  Comparison comparison = compareRuns(kernels, interpreter, universe, maxSteps);
  spent += comparison.steps;
  isCutShort = comparison.stuckAt && comparison.steps >= maxSteps;
  missingCell = comparison.missingCell;
  if (!sought)
    return comparison;
  Discrepancy &fault = comparison.discrepancy;
  bool isFound = fault.kind == Discrepancy::Lifetime && fault.hazard == sought;
  if (sought == Hazard::Leak)
    isFound = comparison.newLeak != nullptr;
  fault.kind = Discrepancy::Lifetime;
  comparison.result = isFound ? Comparison::Different : Comparison::Same;
  return comparison;
}

/// A counterexample is more convincing if all that the old kernel gives is
/// defined, so the search goes on after one that is not.
bool Refuter::tryInput(Input input, uint64_t maxSteps) {
  Comparison comparison = compare(input, maxSteps);
  if (comparison.result != Comparison::Different ||
      (found && comparison.hasUndefinedOutput))
    return false;
  found.emplace(std::move(comparison), std::move(input));
  return !found->first.hasUndefinedOutput;
}

bool Refuter::tryVariants(Input input, uint64_t maxSteps) {
  bool needsSmallData = isSteeredByData || universe.functions.hasApproximate();
  for (; input.seed <= (needsSmallData ? numSmallSeeds : 0); ++input.seed)
    if (tryInput(input, maxSteps))
      return true;
  input.seed = 0;
  Input zeroed = input;
  zeroed.nonzeroCells.emplace();
  if (isSteeredByData && tryInput(zeroed, maxSteps))
    return true;
  if (!universe.argumentsMayAlias)
    return false;
  for (const Buffer &first : universe.getBuffers()) {
    for (const Buffer &second : universe.getBuffers()) {
      input.aliased = {first.number, second.number};
      if (first.kind == Buffer::Argument && second.kind == Buffer::Argument &&
          first.number < second.number && first.cellType == second.cellType &&
          tryInput(input, maxSteps))
        return true;
    }
  }
  return false;
}

bool Refuter::tryHint(const Model &hint, uint64_t maxSteps) {
  if (firstHints.size() < numHintsKept && !llvm::is_contained(firstHints, hint))
    firstHints.push_back(hint);
  return tryVariants(complete(hint), maxSteps);
}

SmallVector<Input, 0> Refuter::varyData(const Input &input) const {
  SmallVector<Input, 0> variants;
  for (unsigned seed = 1; seed <= numSmallSeeds; ++seed) {
    for (Input::Spread spread : {Input::Wide, Input::Small, Input::Edges}) {
      // Fast-math flags let the new kernel round where the old one does not.
      if (spread != Input::Small && universe.functions.hasApproximate())
        continue;
      Input &variant = variants.emplace_back(input);
      variant.seed = seed;
      variant.spread = spread;
      for (const Parameter &scalar : universe.getParameters())
        if (scalar.kind == Parameter::Scalar && !isControl(scalar))
          variant.parameters[scalar.term] =
              variant.getArbitrary(scalar.term->symbol->tag, 0, scalar.type);
    }
  }
  return variants;
}

bool Refuter::enlarge(Input &input) {
  if (!missingCell || missingCell->owner != CellName::Argument)
    return false;
  ArrayRef<int64_t> subscripts = missingCell->subscripts;
  bool hasGrown = false;
  for (const Parameter &size : universe.getParameters()) {
    if (size.kind != Parameter::Size || size.argument != missingCell->number ||
        size.index >= subscripts.size())
      continue;
    Integer &value = input.parameters[size.term];
    if (int64_t needed = subscripts[size.index];
        value <= needed && needed < largestEnlargement) {
      value = 2 * needed + 1;
      hasGrown = true;
    }
  }
  input.completeLayouts(universe);
  return hasGrown;
}

bool Refuter::tryOtherData(uint64_t maxSteps) {
  uint64_t stop = spent + maxSteps;
  for (const Model &hint : firstHints) {
    for (Input &input : varyData(complete(hint))) {
      for (unsigned round = 0; round <= maxEnlargements; ++round) {
        if (spent >= stop)
          return false;
        if (tryInput(input, stop - spent))
          return true;
        if (!enlarge(input))
          break;
      }
    }
  }
  return false;
}

bool Refuter::tryInputs(unsigned count, uint64_t maxSteps) {
  static constexpr int64_t values[] = {3, 0, 1, 6, -1, 2, 8, 5, 4, 7, 9};
  auto isOpen = [&](const Parameter &parameter) {
    return isControl(parameter);
  };
  unsigned end = nextTrial + count;
  if (!hasControls())
    nextTrial = 0, end = 1;
  for (uint64_t stop = spent + maxSteps; nextTrial < end && spent < stop;) {
    // The first trials give every parameter the same value.
    unsigned trial = nextTrial++;
    std::mt19937 random(trial);
    Model model;
    for (const Parameter &parameter :
         llvm::make_filter_range(universe.getParameters(), isOpen)) {
      int64_t value = values[trial < 5 ? trial : random() % std::size(values)];
      if (parameter.kind == Parameter::Scalar)
        model[parameter.term] = fromInteger(value, parameter.type);
      else if (trial % 4 == 3)
        model[parameter.term] = std::max<int64_t>(value, 0);
    }
    if (tryHint(model, stop - spent))
      return true;
  }
  return false;
}

bool Refuter::tryLandmarks(uint64_t maxSteps) {
  uint64_t stop = spent + maxSteps;
  for (int64_t landmark : landmarks) {
    for (const Parameter &large : universe.getParameters()) {
      if (!isControl(large) || spent >= stop)
        continue;
      Model model;
      for (const Parameter &parameter : universe.getParameters()) {
        if (parameter.kind == Parameter::Size)
          model[parameter.term] =
              &parameter == &large || large.kind == Parameter::Scalar
                  ? landmark + 2
                  : 2;
        else if (isControl(parameter))
          model[parameter.term] = fromInteger(
              &parameter == &large ? landmark + 1 : 2, parameter.type);
      }
      if (tryHint(model, stop - spent))
        return true;
    }
  }
  return false;
}

bool Refuter::tryInstead(Input input) {
  const Comparison &best = found->first;
  input.completeLayouts(universe);
  Comparison comparison = compare(input, 2 * best.steps + 1000);
  if (comparison.result != Comparison::Different ||
      comparison.discrepancy.kind != best.discrepancy.kind ||
      comparison.hasUndefinedOutput > best.hasUndefinedOutput)
    return false;
  found.emplace(std::move(comparison), std::move(input));
  return true;
}

void Refuter::shrinkParameters() {
  uint64_t stop = spent + shrinkingSteps;
  // Sizes come last, since the other parameters decide how small they can be.
  for (Parameter::Kind kind : {Parameter::Scalar, Parameter::Size}) {
    for (const Parameter &parameter : universe.getParameters()) {
      if (parameter.kind != kind)
        continue;
      Integer current = found->second.parameters.lookup(parameter.term);
      bool isFloat = isa<FloatType>(parameter.type);
      Integer end = isFloat ? 2 : current < 0 ? 1 - current : current;
      for (int64_t value = 0; value < std::min<Integer>(end, roomySize);
           ++value) {
        Input smaller = found->second;
        smaller.parameters[parameter.term] = fromInteger(value, parameter.type);
        if (spent >= stop || tryInstead(smaller))
          break;
      }
    }
  }
}

void Refuter::shrinkCells() {
  if (found->second.nonzeroCells)
    return;
  uint64_t stop = spent + shrinkingSteps;
  std::vector<InputCell> needed(found->first.cellsRead.begin(),
                                found->first.cellsRead.end());
  for (size_t chunk = needed.size(); chunk != 0; chunk /= 2) {
    for (size_t first = 0; first < needed.size();) {
      if ((spent += needed.size()) + found->first.steps >= stop)
        return;
      std::vector<InputCell> fewer = needed;
      fewer.erase(fewer.begin() + first,
                  fewer.begin() + std::min(first + chunk, fewer.size()));
      Input input = found->second;
      input.nonzeroCells.emplace(fewer.begin(), fewer.end());
      if (tryInstead(input))
        needed = fewer;
      else
        first += chunk;
    }
  }
}

std::pair<Discrepancy, Input> Refuter::finish() {
  try {
    shrinkParameters();
    // One size may be large only because a later one was.
    if (llvm::any_of(universe.getParameters(), [&](const Parameter &size) {
          return size.kind == Parameter::Size &&
                 found->second.parameters.lookup(size.term) > roomySize;
        }))
      shrinkParameters();
    shrinkCells();
  } catch (const BudgetExceeded &) {
    // A counterexample that is not the smallest is still one.
    spent = 0;
  }
  auto &[comparison, input] = *found;
  Discrepancy discrepancy = comparison.discrepancy;
  discrepancy.witness = input.toWitness(universe, comparison.cellsRead);
  discrepancy.witness.calls = comparison.discrepancy.witness.calls;
  discrepancy.aliased = input.aliased;
  return {discrepancy, input};
}
