//===- Scalars.cpp - Flags, numbers, addresses and inputs -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/engine/Executor.h"

using namespace bufx;
using namespace bufx::engine;
using llvm::ArrayRef;

Content Executor::makeConstant(Integer value, Kind kind) {
  return kind == Kind::Flag ? Content::of(Bdd::constant(value != 0))
                            : Content::of(formulas.constant(value));
}

Content Executor::makeOpaque(Kind kind) {
  if (kind == Kind::Flag)
    return Content::of(makeDoubt());
  if (kind == Kind::Number)
    return Content::of(
        session.makeNumber(makeName(TagNumber, graph::noIndex - numDoubts++)));
  return kind == Kind::Buffer ? Content::ofBuffer(0) : Content::ofToken(0);
}

Bdd Executor::compareEqual(const Content &a, const Content &b) {
  Bdd equal = formulas.equal(a.number, b.number);
  if (!a.handle && !b.handle)
    return equal;
  if ((a.handle && a.hold == Hold::Derived) ||
      (b.handle && b.hold == Hold::Derived))
    return makeDoubt();
  Bdd aIsAddress =
      store.get(a.handle, Fact::Exists).simplifyUnder(frame->guard);
  Bdd bIsAddress =
      store.get(b.handle, Fact::Exists).simplifyUnder(frame->guard);
  Bdd same = compareBuffers(a.handle, b.handle).simplifyUnder(frame->guard);
  equal &= aIsAddress.select(same, Bdd::constant(true));
  if (aIsAddress == bIsAddress)
    return equal;
  // Nothing is known of an address as a number, except that it is not null.
  Number zero = formulas.constant(0);
  Bdd isNull = aIsAddress.select(formulas.equal(b.number, zero),
                                 formulas.equal(a.number, zero));
  return (aIsAddress ^ bIsAddress).select(~isNull & makeDoubt(), equal);
}

Bdd Executor::compareOrder(const Content &a, const Content &b) {
  Bdd atMost = formulas.lessEqual(a.number, b.number);
  if (!a.handle && !b.handle)
    return atMost;
  Bdd isKnown =
      ~store.get(a.handle, Fact::Exists) & ~store.get(b.handle, Fact::Exists);
  if (a.hold == Hold::Address && b.hold == Hold::Address)
    isKnown |= store.getSame(a.handle, b.handle);
  return isKnown.simplifyUnder(frame->guard).select(atMost, makeDoubt());
}

/// A number that may point into the buffer of one of `operands`.
Content Executor::derive(ArrayRef<Content> operands) {
  Content result = makeOpaque(Kind::Number);
  result.hold = Hold::Derived;
  llvm::SmallSetVector<Handle, 2> targets;
  for (const Content &operand : operands)
    if (operand.handle)
      targets.insert(operand.handle);
  if (targets.size() == 1) {
    result.handle = targets.front();
    return result;
  }
  result.handle =
      store.create(makeName(TagHandle), store.getProvenance(targets.front()));
  Bdd rest = Bdd::constant(true);
  for (Handle target : targets) {
    Bdd isChosen = rest & store.get(target, Fact::Exists) & makeDoubt();
    store.addAlias(result.handle, target, isChosen);
    rest &= ~isChosen;
  }
  return result;
}

Content Executor::calculate(Primitive primitive, const Content &a,
                            const Content &b) {
  if (primitive == Primitive::Equal || primitive == Primitive::LessEqual) {
    Bdd result =
        primitive == Primitive::Equal ? compareEqual(a, b) : compareOrder(a, b);
    if (strategy.mode == Strategy::Prove && !a.handle && !b.handle)
      session.observe(result);
    return Content::of(result);
  }
  if (a.handle || b.handle)
    return derive({a, b});
  Terms &terms = session.terms;
  Number result = formulas.apply({a.number, b.number}, [&](ArrayRef<Term> x) {
    switch (primitive) {
    case Primitive::Add:
      return terms.add(x[0], x[1]);
    case Primitive::Subtract:
      return terms.subtract(x[0], x[1]);
    case Primitive::Multiply:
      return terms.multiply(x[0], x[1]);
    case Primitive::Quotient:
      return terms.quotient(x[0], x[1]);
    case Primitive::Remainder:
      return terms.remainder(x[0], x[1]);
    default:
      return terms.wrap(x[0], x[1]->value);
    }
  });
  if (Term term = result.getTerm(); !term || !term->isConstant())
    session.budget.spend(8 + (term ? term->operands.size() : 0));
  return result.getNumCases() > Store::maxCases ? makeOpaque(Kind::Number)
                                                : Content::of(result);
}

static bool isHuge(const Content &content) {
  return !Interval::signedBits(64).contains(
      content.number.getConstant().value_or(0));
}

static bool givesIndex(mlir::Operation *op) {
  return op->getNumResults() == 1 && op->getResult(0).getType().isIndex();
}

void Executor::compute(const Instruction &instruction) {
  ArrayRef<Register> operands = instruction.operands;
  auto primitive = Primitive(instruction.detail);
  switch (primitive) {
  case Primitive::And:
    return define(instruction,
                  Content::of(readFlag(operands[0]) & readFlag(operands[1])));
  case Primitive::Or:
    return define(instruction,
                  Content::of(readFlag(operands[0]) | readFlag(operands[1])));
  case Primitive::Xor:
    return define(instruction,
                  Content::of(readFlag(operands[0]) ^ readFlag(operands[1])));
  case Primitive::Select: {
    Bdd condition = readFlag(operands[0]).simplifyUnder(frame->guard);
    return define(instruction,
                  store.merge(condition, read(operands[1]), read(operands[2]),
                              condition.isConstant() ? 0 : makeName()));
  }
  default:
    Content a = read(operands[0]), b = read(operands[1]);
    a.number = readNumber(operands[0]);
    b.number = readNumber(operands[1]);
    Content result = calculate(primitive, a, b);
    // A proof assumes that an index does not wrap, so a witness must not.
    if (strategy.mode == Strategy::Replay && isHuge(result) && !isHuge(a) &&
        !isHuge(b) && givesIndex(instruction.op))
      assume(~frame->guard);
    return define(instruction, result);
  }
}

void Executor::evaluate(const Instruction &instruction) {
  Kind kind = frame->function->getKind(instruction.results[0]);
  Contents contents = readAll(instruction.operands);
  if (llvm::any_of(contents,
                   [](const Content &content) { return content.handle != 0; }))
    return define(instruction,
                  kind == Kind::Flag ? makeOpaque(kind) : derive(contents));

  llvm::SmallVector<Number, 4> operands;
  size_t numCases = 1;
  for (Register reg : instruction.operands) {
    operands.push_back(frame->function->getKind(reg) == Kind::Flag
                           ? formulas.select(readFlag(reg),
                                             formulas.constant(1),
                                             formulas.constant(0))
                           : readNumber(reg));
    numCases =
        llvm::SaturatingMultiply(numCases, operands.back().getNumCases());
  }
  if (numCases > Store::maxCases ||
      operands.size() != instruction.op->getNumOperands())
    return define(instruction, makeOpaque(kind));
  const TermFunction &function =
      session.getFunction(llvm::cast<mlir::OpResult>(instruction.subject));
  Number result = formulas.apply(operands, [&](ArrayRef<Term> x) {
    return session.terms.call(function, x);
  });
  define(instruction,
         kind == Kind::Flag
             ? Content::of(formulas.lessEqual(formulas.constant(1), result))
             : Content::of(result));
}

std::optional<Integer> Executor::getFixedInput(Name name) const {
  if (strategy.inputs)
    if (auto fixed = strategy.inputs->find(name);
        fixed != strategy.inputs->end())
      return fixed->second;
  return strategy.mode == Strategy::Replay ? std::optional<Integer>(0)
                                           : std::nullopt;
}

Content Executor::makeInput(Name name, mlir::Type type, bool isSize) {
  bool isFlag = type.isInteger(1);
  if (std::optional<Integer> fixed = getFixedInput(name))
    return makeConstant(*fixed, isFlag ? Kind::Flag : Kind::Number);
  if (isFlag)
    return Content::of(session.makeFlag(name, Role::Input));
  return Content::of(
      isSize ? session.makeNumber(name, Role::Input, Interval{0, INT64_MAX})
             : session.makeNumber(name, Role::Input, type));
}

void Executor::readInput(const Instruction &instruction) {
  const graph::Input &input = session.program.inputs[instruction.index];
  Name name = makeName();
  define(instruction, makeInput(name, input.type, input.isSize));
  if (strategy.mode != Strategy::Replay)
    return;
  Integer value = getFixedInput(name).value_or(0);
  if (input.part.empty() && strategy.inputs->contains(name))
    trace.inputs.deciding.push_back(input.argument);
  if (input.part.empty())
    trace.inputs.arguments[input.argument] = toAttribute(value, input.type);
  else
    trace.inputs.layouts[input.argument][input.part] = int64_t(value);
}

bool Executor::isInFocus() const {
  return strategy.focus.empty() || llvm::any_of(strategy.focus, [&](Name loop) {
           return session.names.isWithin(frame->context, loop);
         });
}

void Executor::callExternal(const Instruction &instruction) {
  ++numVisibleEvents;
  bool isReplay = strategy.mode == Strategy::Replay;
  // Once the witness cannot tell which call this is, all give zero.
  if (isReplay && !isSteppingOver &&
      (numSolving != 0 || !frame->guard.isTrue()))
    trace.uncountedExternals.insert(instruction.index);
  bool isCounted = isReplay && !isSteppingOver &&
                   !trace.uncountedExternals.contains(instruction.index);
  const graph::External &external =
      session.program.externals[instruction.index];
  bool isZero = isReplay ? !isCounted : !isInFocus();
  for (auto [reg, type] :
       llvm::zip_equal(instruction.results, external.types)) {
    std::optional<Integer> fixed = 0;
    Name name = 0;
    if (!isZero) {
      name = makeName(TagResult, &reg - instruction.results.data());
      fixed = getFixedInput(name);
    }
    define(reg,
           fixed ? makeConstant(*fixed, frame->function->getKind(reg))
                 : makeInput(name, type),
           frame->guard);
    if (isCounted)
      trace.inputs.calls[external.name].push_back(
          session.getAttribute(*fixed, type));
  }
}
