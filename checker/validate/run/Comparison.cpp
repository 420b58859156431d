//===- Comparison.cpp - Running both kernels on one input -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/run/Comparison.h"

#include "mlir/IR/TypeUtilities.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

bool validate::areDistinct(Integer a, Integer b, Type type,
                           const Universe &universe) {
  // An index may have wrapped on one side only.
  if (a == b || !isa_and_present<FloatType>(type) || getNumberWidth(type) == 0)
    return uint64_t(a) != uint64_t(b);
  APFloat first = cast<FloatAttr>(toAttribute(a, type)).getValue();
  APFloat second = cast<FloatAttr>(toAttribute(b, type)).getValue();
  if (first.isZero() && second.isZero())
    return !universe.functions.hasApproximate();
  return !first.isNaN() || !second.isNaN();
}

namespace {
class Comparer {
public:
  Comparer(Interpreter &interpreter, const Universe &universe,
           Comparison &comparison, const Run &before, const Run &after)
      : interpreter(interpreter), universe(universe), comparison(comparison),
        before(before), after(after) {}

  /// Each of these returns true once it has found a difference.
  bool compareAll();
  bool compareEvents();

private:
  bool compareRaces();
  bool compareMemory(size_t index);
  bool differ(const Datum &old, const Datum &next, Type type);

  Interpreter &interpreter;
  const Universe &universe;
  Comparison &comparison;
  const Run &before, &after;
};
} // namespace

bool Comparer::differ(const Datum &old, const Datum &next, Type type) {
  if (old.isUndefined ||
      (old.symbol == next.symbol && old.number == next.number &&
       !old.isUnknown && !next.isUnknown))
    return false;
  if (old.isUnknown || next.isUnknown ||
      (old.isNumber() && next.isNumber() &&
       (!areDistinct(old.number, next.number, type, universe) ||
        old.getAlternative() == next.number ||
        next.getAlternative() == old.number))) {
    comparison.result = Comparison::Inconclusive;
    return false;
  }
  Discrepancy &found = comparison.discrepancy;
  if (type && getNumberWidth(type) != 0 && old.isNumber() && next.isNumber()) {
    found.oldValue = toAttribute(old.number, type);
    found.newValue = toAttribute(next.number, type);
  }
  found.isUninitialized = next.isUndefined;
  return true;
}

bool Comparer::compareRaces() {
  for (const auto &[cell, race] : after.races) {
    if (!before.races.contains(cell)) {
      comparison.discrepancy = race;
      return true;
    }
    // Buffers that are not shared cannot be paired up.
    if (cell == localRace)
      comparison.result = Comparison::Inconclusive;
  }
  return false;
}

/// An event's operands have no types. This is one of the floats that its op
/// passes on, if two numbers may stand for the same value of it; or null.
static Type findCommonFloat(const Event &event, const Datum &a, const Datum &b,
                            const Universe &universe) {
  for (Type type : event.statement->op->getOperandTypes())
    if (auto real = dyn_cast<FloatType>(getElementTypeOrSelf(type));
        real && getRange(real).contains(a.number) &&
        getRange(real).contains(b.number) &&
        !areDistinct(a.number, b.number, real, universe))
      return real;
  return {};
}

bool Comparer::compareEvents() {
  auto isSame = [&](const Event &old, const Event &next) {
    return old.statement->kind == next.statement->kind &&
           old.statement->signature == next.statement->signature &&
           llvm::equal(old.operands, next.operands,
                       [&](const Datum &a, const Datum &b) {
                         return !differ(a, b,
                                        findCommonFloat(old, a, b, universe));
                       });
  };
  auto [old, next] =
      std::mismatch(before.events.begin(), before.events.end(),
                    after.events.begin(), after.events.end(), isSame);
  auto isAmong = [&](const Event &event, const Run &run) {
    return llvm::any_of(run.events, [&](const Event &other) {
      return &run == &before ? isSame(other, event) : isSame(event, other);
    });
  };
  if (before.hasUnorderedCalls && before.events.size() == after.events.size() &&
      old != before.events.end() && isAmong(*old, after) &&
      isAmong(*next, before)) {
    comparison.result = Comparison::Inconclusive;
    return false;
  }
  Discrepancy &found = comparison.discrepancy;
  if (old != before.events.end())
    found.oldOp = old->statement->op;
  if (next != after.events.end())
    found.newOp = next->statement->op;
  if (!found.oldOp && !found.newOp)
    return false;
  found.kind = Discrepancy::Call;
  return true;
}

bool Comparer::compareMemory(size_t index) {
  const Memory &old = before.memories[index], &next = after.memories[index];
  // The caller cannot look at an argument that was freed.
  if (old.end)
    return false;
  if (next.end) {
    comparison.result = Comparison::Inconclusive;
    return false;
  }
  SmallVector<int64_t> written;
  for (const Memory *memory : {&old, &next})
    for (const auto &[position, slot] : memory->slots)
      if (slot.write.statement)
        written.push_back(position);
  llvm::sort(written);

  const Memory &typed = old.type ? old : next;
  for (int64_t position : written) {
    auto getFinal = [&](const Run &run, Operation *&writer) {
      Memory::Slot slot = run.memories[index].slots.lookup(position);
      writer = slot.write.statement ? slot.write.statement->op : nullptr;
      if (writer)
        return slot.value;
      if (old.buffer->kind == Buffer::Argument)
        comparison.cellsRead.emplace(old.buffer->number, position);
      return interpreter.getInitial(run, index, position, typed.type);
    };
    Operation *oldWriter, *newWriter;
    if (!differ(getFinal(before, oldWriter), getFinal(after, newWriter),
                typed.type))
      continue;
    Discrepancy &found = comparison.discrepancy;
    found.oldOp = oldWriter;
    found.newOp = newWriter;
    found.cell = typed.nameCell(position);
    return true;
  }
  return false;
}

bool Comparer::compareAll() {
  if (compareRaces())
    return true;
  // In another order, the same calls may get other answers.
  if (before.hasUnorderedCalls && !before.answers.empty() &&
      before.events.size() == after.events.size()) {
    comparison.result = Comparison::Inconclusive;
    return false;
  }
  if (compareEvents())
    return true;
  for (auto [index, memory] : llvm::enumerate(before.memories)) {
    if (!memory.buffer->isShared())
      break;
    if (compareMemory(index))
      return true;
  }
  return false;
}

static bool hasUndefinedOutput(const Run &run) {
  return llvm::any_of(run.memories, [](const Memory &memory) {
    return memory.buffer->isShared() &&
           llvm::any_of(memory.slots, [](const auto &entry) {
             return entry.second.value.isUndefined;
           });
  });
}

/// Each type has its own positions and initial values, which then disagree.
static bool differInCellTypes(const Run &before, const Run &after) {
  return llvm::any_of(llvm::zip(before.memories, after.memories),
                      [](auto pair) {
                        auto &[old, next] = pair;
                        return old.buffer->isShared() && old.type &&
                               next.type && old.type != next.type;
                      });
}

/// Whether the new run may not begin with the calls of the old one.
static bool mayCallOtherwise(const Run &before, Run after,
                             Interpreter &interpreter,
                             const Universe &universe) {
  if (after.events.size() > before.events.size())
    after.events.resize(before.events.size());
  Comparison calls;
  return Comparer(interpreter, universe, calls, before, after)
             .compareEvents() ||
         calls.result == Comparison::Inconclusive;
}

Comparison validate::compareRuns(const KernelPair &kernels,
                                 Interpreter &interpreter,
                                 const Universe &universe, uint64_t maxSteps) {
  Comparison comparison;
  auto isFinished = [&](Run &run, Comparison::Result ifFaulty) {
    comparison.steps += run.steps;
    comparison.cellsRead.merge(run.cellsRead);
    comparison.stuckAt = run.stuckAt;
    comparison.undecided = run.undecided;
    if (!run.isFinished())
      comparison.result = run.fault ? ifFaulty : Comparison::Inconclusive;
    return run.isFinished();
  };
  Run before = interpreter.run(kernels.before, maxSteps);
  if (!isFinished(before, Comparison::Excused)) {
    if (before.fault && before.fault->kind == Discrepancy::Bounds)
      comparison.missingCell = before.fault->cell;
    if (before.fault && !before.events.empty())
      comparison.mayDifferBeforeFault =
          mayCallOtherwise(before, interpreter.run(kernels.after, maxSteps),
                           interpreter, universe);
    return comparison;
  }
  if (before.mayBreakPromise) {
    comparison.result = Comparison::Inconclusive;
    return comparison;
  }
  comparison.hasUndefinedOutput = hasUndefinedOutput(before);
  Run after = interpreter.run(kernels.after, maxSteps);
  comparison.newLeak = after.leaked;
  if (differInCellTypes(before, after)) {
    comparison.steps += after.steps;
    comparison.result = Comparison::Inconclusive;
    return comparison;
  }

  if (isFinished(after, Comparison::Different)) {
    if (Comparer(interpreter, universe, comparison, before, after).compareAll())
      comparison.result = Comparison::Different;
  } else if (after.fault) {
    comparison.discrepancy = *after.fault;
  }
  comparison.discrepancy.witness.calls = std::move(before.answers);
  return comparison;
}
