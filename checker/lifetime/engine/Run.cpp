//===- Run.cpp - The state that all parts of an executor share ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/engine/Run.h"

using namespace bufx;
using namespace bufx::engine;
using namespace bufx::graph;
using llvm::ArrayRef;
using mlir::Value;

static constexpr size_t manyConstraints = 32;

/// One input can connect all constraints of a large function. The nearest do
/// where a doubt is cheap: in the first proof that asks Z3, and in an attempt
/// to step over a loop.
Bdd Run::constrain(Bdd condition) const {
  bool isFirstTry = strategy.mode == Strategy::Prove
                        ? strategy.relatesIntegers && strategy.maxPeeled == 0
                        : numSolving != 0;
  return isFirstTry && constraints.size() > manyConstraints
             ? constraints.conjoinNearest(condition)
             : constraints.conjoin(condition);
}

bool Run::isPossible(Bdd condition) {
  Bdd constrained = constrain(condition);
  return strategy.relatesIntegers ? session.solver.isPossible(constrained)
                                  : !constrained.isFalse();
}

Number Run::readNumber(Register reg) {
  const Number &number = store.get(getSlot(reg)).number;
  return number ? number : session.makeNumber(makeName(TagNumber, reg));
}

void Run::define(Register reg, const Content &content, Bdd guard) {
  if (!frame->function->registers[reg].escapesLoop || !read(reg).kind)
    return store.set(getSlot(reg), content);
  // Paths that left the loop in an earlier iteration keep their value. The
  // register gets a copy, and a new handle must die of its last reference.
  store.retain(content);
  store.set(getSlot(reg),
            store.merge(guard, content, read(reg), makeName(TagResult, reg)));
  store.release(content);
}

void Run::jump(BlockId target, Bdd taken, ArrayRef<Content> arguments) {
  Bdd earlier = getArrivals(target);
  Bdd reached = earlier | taken;
  store.set(getGuardSlot(target), Content::of(reached));
  const Function &function = *frame->function;
  for (auto [reg, argument] :
       llvm::zip_equal(function.blocks[target].parameters, arguments)) {
    if (earlier.isFalse()) {
      define(reg, argument, taken);
      continue;
    }
    Bdd choice = function.registers[reg].escapesLoop
                     ? taken
                     : taken.simplifyUnder(reached);
    Name name =
        function.getKind(reg) == Kind::Flag ? 0 : makeName(TagResult, reg);
    store.set(getSlot(reg), store.merge(choice, argument, read(reg), name));
  }
}

Name Run::makeName(uint32_t tag, uint32_t index) {
  Name site =
      session.names.getChild(frame->context, frame->block, frame->position);
  return tag == 0 ? site : session.names.getChild(site, tag, index);
}

Content Run::makeConstant(Integer value, Kind kind) {
  return kind == Kind::Flag ? Content::of(Bdd::constant(value != 0))
                            : Content::of(formulas.constant(value));
}

Content Run::makeOpaque(Kind kind) {
  if (kind == Kind::Flag)
    return Content::of(makeDoubt());
  if (kind == Kind::Number)
    return Content::of(
        session.makeNumber(makeName(TagNumber, graph::noIndex - numDoubts++)));
  return kind == Kind::Buffer ? Content::ofBuffer(0) : Content::ofToken(0);
}

static std::optional<Fact> getFact(Storage storage) {
  switch (storage) {
  case Storage::Heap:
    return Fact::Heap;
  case Storage::Stack:
    return Fact::Stack;
  case Storage::Global:
    return Fact::Global;
  case Storage::Argument:
    return Fact::Argument;
  case Storage::Lent:
    return Fact::Lent;
  case Storage::Foreign:
  case Storage::Unknown:
    return Fact::Foreign;
  case Storage::Held:
    return std::nullopt;
  }
  llvm_unreachable("unknown storage");
}

Handle Run::createBuffer(Storage storage, Value origin, Bdd guard,
                         uint32_t allocator) {
  bool mayBeOld = session.program.argumentsMayAlias &&
                  (storage == Storage::Argument || storage == Storage::Global);
  Provenance provenance = {origin, storage, nullptr, trace.getTime()};
  Handle buffer = mayBeOld ? store.create(makeName(), provenance)
                           : store.createOriginal(makeName(), provenance);
  store.set({buffer, Fact::Exists}, guard);
  if (std::optional<Fact> fact = getFact(storage))
    store.set({buffer, *fact, allocator}, guard);
  if (storage == Storage::Unknown)
    store.set({buffer, Fact::Escaped}, guard);
  if (frame->iteration)
    store.set({buffer, Fact::Within, frame->iteration}, guard);
  return buffer;
}
