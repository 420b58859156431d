//===- Inputs.cpp - The values that a witness gives -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/engine/Inputs.h"

using namespace bufx;
using namespace bufx::engine;

std::optional<Integer> engine::getFixedInput(const Run &run, Name name) {
  if (run.strategy.inputs)
    if (auto fixed = run.strategy.inputs->find(name);
        fixed != run.strategy.inputs->end())
      return fixed->second;
  return run.strategy.mode == Strategy::Replay ? std::optional<Integer>(0)
                                               : std::nullopt;
}

Content engine::makeInput(Run &run, Name name, mlir::Type type, bool isSize) {
  bool isFlag = type.isInteger(1);
  if (std::optional<Integer> fixed = getFixedInput(run, name))
    return run.makeConstant(*fixed, isFlag ? Kind::Flag : Kind::Number);
  if (isFlag)
    return Content::of(run.session.makeFlag(name, Role::Input));
  return Content::of(
      isSize ? run.session.makeNumber(name, Role::Input, Interval{0, INT64_MAX})
             : run.session.makeNumber(name, Role::Input, type));
}

void engine::readInput(Run &run, const Instruction &instruction) {
  const graph::Input &input = run.session.program.inputs[instruction.index];
  Name name = run.makeName();
  run.define(instruction, makeInput(run, name, input.type, input.isSize));
  if (run.strategy.mode != Strategy::Replay)
    return;
  Integer value = getFixedInput(run, name).value_or(0);
  if (input.part.empty() && run.strategy.inputs->contains(name))
    run.trace.inputs.deciding.push_back(input.argument);
  if (input.part.empty())
    run.trace.inputs.arguments[input.argument] = toAttribute(value, input.type);
  else
    run.trace.inputs.layouts[input.argument][input.part] = int64_t(value);
}

static bool isInFocus(const Run &run) {
  return run.strategy.focus.empty() ||
         llvm::any_of(run.strategy.focus, [&](Name loop) {
           return run.session.names.isWithin(run.frame->context, loop);
         });
}

void engine::callExternal(Run &run, const Instruction &instruction) {
  ++run.numVisibleEvents;
  bool isReplay = run.strategy.mode == Strategy::Replay;
  // Once the witness cannot tell which call this is, all give zero.
  if (isReplay && !run.isSteppingOver &&
      (run.numSolving != 0 || !run.getGuard().isTrue()))
    run.trace.uncountedExternals.insert(instruction.index);
  bool isCounted = isReplay && !run.isSteppingOver &&
                   !run.trace.uncountedExternals.contains(instruction.index);
  const graph::External &external =
      run.session.program.externals[instruction.index];
  bool isZero = isReplay ? !isCounted : !isInFocus(run);
  for (auto [reg, type] :
       llvm::zip_equal(instruction.results, external.types)) {
    std::optional<Integer> fixed = 0;
    Name name = 0;
    if (!isZero) {
      name = run.makeName(TagResult, &reg - instruction.results.data());
      fixed = getFixedInput(run, name);
    }
    run.define(reg,
               fixed ? run.makeConstant(*fixed, run.getKind(reg))
                     : makeInput(run, name, type),
               run.getGuard());
    if (isCounted)
      run.trace.inputs.calls[external.name].push_back(
          run.session.getAttribute(*fixed, type));
  }
}
