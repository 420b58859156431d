//===- Scalars.cpp - Computing on flags, numbers and addresses ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/engine/Scalars.h"

using namespace bufx;
using namespace bufx::engine;
using llvm::ArrayRef;

Bdd engine::compareBuffers(Run &run, Handle a, Handle b) {
  const Store &store = run.store;
  Bdd same = store.getSame(a, b);
  Bdd aIsForeign = store.get(a, Fact::Foreign),
      bIsForeign = store.get(b, Fact::Foreign);
  if (aIsForeign.isFalse() && bIsForeign.isFalse())
    return same;
  auto isKnownElsewhere = [&](Handle handle) {
    return ~isOurs(store, handle) | store.get(handle, Fact::Escaped);
  };
  return same | (run.makeDoubt() & ((aIsForeign & isKnownElsewhere(b)) |
                                    (bIsForeign & isKnownElsewhere(a))));
}

static Bdd compareEqual(Run &run, const Content &a, const Content &b) {
  const Store &store = run.store;
  Formulas &formulas = run.formulas;
  Bdd equal = formulas.equal(a.number, b.number);
  if (!a.handle && !b.handle)
    return equal;
  if ((a.handle && a.hold == Hold::Derived) ||
      (b.handle && b.hold == Hold::Derived))
    return run.makeDoubt();
  Bdd aIsAddress =
      store.get(a.handle, Fact::Exists).simplifyUnder(run.getGuard());
  Bdd bIsAddress =
      store.get(b.handle, Fact::Exists).simplifyUnder(run.getGuard());
  Bdd same =
      compareBuffers(run, a.handle, b.handle).simplifyUnder(run.getGuard());
  equal &= aIsAddress.select(same, Bdd::constant(true));
  if (aIsAddress == bIsAddress)
    return equal;
  // Nothing is known of an address as a number, except that it is not null.
  Number zero = formulas.constant(0);
  Bdd isNull = aIsAddress.select(formulas.equal(b.number, zero),
                                 formulas.equal(a.number, zero));
  return (aIsAddress ^ bIsAddress).select(~isNull & run.makeDoubt(), equal);
}

static Bdd compareOrder(Run &run, const Content &a, const Content &b) {
  const Store &store = run.store;
  Bdd atMost = run.formulas.lessEqual(a.number, b.number);
  if (!a.handle && !b.handle)
    return atMost;
  Bdd isKnown =
      ~store.get(a.handle, Fact::Exists) & ~store.get(b.handle, Fact::Exists);
  if (a.hold == Hold::Address && b.hold == Hold::Address)
    isKnown |= store.getSame(a.handle, b.handle);
  return isKnown.simplifyUnder(run.getGuard()).select(atMost, run.makeDoubt());
}

/// A number that may point into the buffer of one of `operands`.
static Content derive(Run &run, ArrayRef<Content> operands) {
  Store &store = run.store;
  Content result = run.makeOpaque(Kind::Number);
  result.hold = Hold::Derived;
  llvm::SmallSetVector<Handle, 2> targets;
  for (const Content &operand : operands)
    if (operand.handle)
      targets.insert(operand.handle);
  if (targets.size() == 1) {
    result.handle = targets.front();
    return result;
  }
  result.handle = store.create(run.makeName(TagHandle),
                               store.getProvenance(targets.front()));
  Bdd rest = Bdd::constant(true);
  for (Handle target : targets) {
    Bdd isChosen = rest & store.get(target, Fact::Exists) & run.makeDoubt();
    store.addAlias(result.handle, target, isChosen);
    rest &= ~isChosen;
  }
  return result;
}

Content engine::calculate(Run &run, Primitive primitive, const Content &a,
                          const Content &b) {
  if (primitive == Primitive::Equal || primitive == Primitive::LessEqual) {
    Bdd result = primitive == Primitive::Equal ? compareEqual(run, a, b)
                                               : compareOrder(run, a, b);
    if (run.strategy.mode == Strategy::Prove && !a.handle && !b.handle)
      run.session.observe(result);
    return Content::of(result);
  }
  if (a.handle || b.handle)
    return derive(run, {a, b});
  Terms &terms = run.session.terms;
  Number result =
      run.formulas.apply({a.number, b.number}, [&](ArrayRef<Term> x) {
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
    run.session.budget.spend(8 + (term ? term->operands.size() : 0));
  return result.getNumCases() > Store::maxCases ? run.makeOpaque(Kind::Number)
                                                : Content::of(result);
}

static bool isHuge(const Content &content) {
  return !Interval::signedBits(64).contains(
      content.number.getConstant().value_or(0));
}

static bool givesIndex(mlir::Operation *op) {
  return op->getNumResults() == 1 && op->getResult(0).getType().isIndex();
}

void engine::compute(Run &run, const Instruction &instruction) {
  ArrayRef<Register> operands = instruction.operands;
  Primitive primitive = instruction.primitive;
  auto flag = [&](size_t operand) { return run.readFlag(operands[operand]); };
  switch (primitive) {
  case Primitive::And:
    return run.define(instruction, Content::of(flag(0) & flag(1)));
  case Primitive::Or:
    return run.define(instruction, Content::of(flag(0) | flag(1)));
  case Primitive::Xor:
    return run.define(instruction, Content::of(flag(0) ^ flag(1)));
  case Primitive::Select: {
    Bdd condition = flag(0).simplifyUnder(run.getGuard());
    return run.define(
        instruction,
        run.store.merge(condition, run.read(operands[1]), run.read(operands[2]),
                        condition.isConstant() ? 0 : run.makeName()));
  }
  default:
    Content a = run.read(operands[0]), b = run.read(operands[1]);
    a.number = run.readNumber(operands[0]);
    b.number = run.readNumber(operands[1]);
    Content result = calculate(run, primitive, a, b);
    // A proof assumes that an index does not wrap, so a witness must not.
    if (run.strategy.mode == Strategy::Replay && isHuge(result) && !isHuge(a) &&
        !isHuge(b) && givesIndex(instruction.op))
      run.assume(~run.getGuard());
    return run.define(instruction, result);
  }
}

void engine::evaluate(Run &run, const Instruction &instruction) {
  Formulas &formulas = run.formulas;
  Kind kind = run.getKind(instruction.results[0]);
  Contents contents = run.readAll(instruction.operands);
  if (llvm::any_of(contents,
                   [](const Content &content) { return content.handle != 0; }))
    return run.define(instruction, kind == Kind::Flag ? run.makeOpaque(kind)
                                                      : derive(run, contents));

  llvm::SmallVector<Number, 4> operands;
  size_t numCases = 1;
  for (Register reg : instruction.operands) {
    operands.push_back(run.getKind(reg) == Kind::Flag
                           ? formulas.select(run.readFlag(reg),
                                             formulas.constant(1),
                                             formulas.constant(0))
                           : run.readNumber(reg));
    numCases =
        llvm::SaturatingMultiply(numCases, operands.back().getNumCases());
  }
  if (numCases > Store::maxCases ||
      operands.size() != instruction.op->getNumOperands())
    return run.define(instruction, run.makeOpaque(kind));
  const TermFunction &function =
      run.session.getFunction(llvm::cast<mlir::OpResult>(instruction.subject));
  Number result = formulas.apply(operands, [&](ArrayRef<Term> x) {
    return run.session.terms.call(function, x);
  });
  run.define(instruction,
             kind == Kind::Flag
                 ? Content::of(formulas.lessEqual(formulas.constant(1), result))
                 : Content::of(result));
}
