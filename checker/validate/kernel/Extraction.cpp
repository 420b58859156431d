//===- Extraction.cpp - Extracting functions and scalars ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/kernel/Extractor.h"

#include "checker/model/Promises.h"
#include "checker/model/UserModels.h"
#include "checker/validate/kernel/PoisonUses.h"

#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

static constexpr unsigned stepsPerOp = 50;

Statement &validate::extractKernel(FunctionOpInterface function,
                                   Universe &universe,
                                   SymbolTableCollection &symbols,
                                   const ExtractionOptions &options) {
  Statement &kernel =
      Extractor(function, universe, symbols, options).extractFunction(function);
  narrowPoisonTests(kernel, universe);
  return kernel;
}

bool validate::hideForeignWaits(Statement &kernel, Universe &universe) {
  SmallVector<Statement *> waits;
  DenseMap<Term, SmallVector<Term, 2>> started;
  kernel.walk([&](Statement &statement) {
    if (statement.kind == Statement::Start)
      started[statement.cell.buffer].push_back(statement.cell.position);
    if (statement.kind == Statement::Wait)
      waits.push_back(&statement);
  });
  llvm::erase_if(waits, [&](Statement *wait) {
    const Buffer *tag = universe.findBuffer(wait->cell.buffer);
    return (tag && !tag->isInput()) ||
           llvm::any_of(started[wait->cell.buffer], [&](Term position) {
             universe.budget.spend();
             return !isFalse(
                 universe.terms.equal(position, wait->cell.position));
           });
  });
  for (Statement *wait : waits) {
    Cell tag = std::exchange(wait->cell, {});
    wait->kind = Statement::Opaque;
    wait->signature = getSignature(wait->op);
    wait->operands.append({tag.buffer, tag.position});
  }
  return !waits.empty();
}

//===----------------------------------------------------------------------===//
// The entry function
//===----------------------------------------------------------------------===//

Binding Extractor::makeArgument(BlockArgument argument) {
  unsigned number = argument.getArgNumber();
  auto type = dyn_cast<BaseMemRefType>(argument.getType());
  if (!type) {
    Type whole = argument.getType();
    Type lane = hasLanes(whole) ? getElementTypeOrSelf(whole) : whole;
    unsigned next = 0;
    return unpack(whole, [&](Interval) {
      return universe.getParameter(Parameter::Scalar, number, next++, lane);
    });
  }

  Type index = IndexType::get(universe.context);
  SmallVector<std::pair<Parameter::Kind, unsigned>> open;
  auto ranked = dyn_cast<MemRefType>(type);
  for (unsigned dim = 0; ranked && dim < ranked.getRank(); ++dim)
    if (ranked.isDynamicDim(dim))
      open.emplace_back(Parameter::Size, dim);
  if (!ranked) {
    open.emplace_back(Parameter::Offset, 0);
  } else if (!ranked.getLayout().isIdentity() && ranked.isStrided()) {
    auto [strides, offset] = ranked.getStridesAndOffset();
    if (ShapedType::isDynamic(offset))
      open.emplace_back(Parameter::Offset, 0);
    for (auto [dim, stride] : llvm::enumerate(strides))
      if (ShapedType::isDynamic(stride))
        open.emplace_back(Parameter::Stride, dim);
  }
  size_t next = 0;
  Layout layout = makeLayout(type, [&] {
    auto [kind, dim] = open[next++];
    return universe.getParameter(kind, number, dim, index);
  });
  Buffer &buffer = universe.getSharedBuffer(Buffer::Argument, number);
  View view = viewWhole(buffer, type, layout);
  // A strided argument may be a part of a larger buffer.
  if (!buffer.isRowMajor)
    buffer.extent = view.extent =
        universe.getParameter(Parameter::Extent, number, 0, index);
  return view;
}

View Extractor::viewResult(unsigned number, MemRefType type,
                           ArrayRef<Term> sizes) {
  auto dense = MemRefType::get(type.getShape(), type.getElementType());
  return viewWhole(universe.getSharedBuffer(Buffer::Result, number), dense,
                   makeLayout(dense, [&] { return sizes.consume_front(); }));
}

void Extractor::storeResult(unsigned number, const Binding &value, Type type) {
  auto storeAll = [&](Buffer::Kind kind, Type cell, ArrayRef<Term> values) {
    Buffer &buffer = universe.getSharedBuffer(kind, number);
    buffer.cellType = cell;
    for (auto [index, lane] : llvm::enumerate(values)) {
      Term position = terms.constant(index);
      store({buffer.handle, cell, position, {{position}}, terms.flag(true)},
            lane);
    }
  };
  if (!value.view)
    return storeAll(Buffer::Result, getElementTypeOrSelf(type), value.lanes);
  auto ranked = dyn_cast<MemRefType>(type);
  if (!ranked || isBuffer(ranked.getElementType()))
    throw Unsupported{currentOp, "returns a memref whose cells are not known"};

  const Layout &layout = value.view->layout;
  Statement &handover =
      emit(Statement::Return,
           {value.view->buffer, unwrap(layout.shift), unwrap(layout.offset)});
  handover.operands.append(unwrap(layout.strides));
  handover.signature = Builder(universe.context).getIndexAttr(number);

  SmallVector<Term, 4> sizes = unwrap(layout.sizes), dynamic;
  for (auto [dim, size] : llvm::enumerate(sizes))
    if (ranked.isDynamicDim(dim))
      dynamic.push_back(size);
  storeAll(Buffer::ResultSizes, IndexType::get(universe.context), dynamic);
  copyCells(*value.view, viewResult(number, ranked, dynamic), sizes);
}

Statement &Extractor::extractFunction(FunctionOpInterface function) {
  callStack.insert(function);
  Region &body = function.getFunctionBody();
  SmallVector<unsigned> numbers = options.resultNumbers;
  if (numbers.empty())
    numbers = llvm::to_vector(llvm::seq(function.getNumResults()));
  ArrayRef<unsigned> moved =
      ArrayRef(numbers).drop_front(function.getNumResults());
  for (BlockArgument argument : body.getArguments().drop_back(moved.size()))
    bind(argument, makeArgument(argument));
  for (auto [argument, number] :
       llvm::zip(body.getArguments().take_back(moved.size()), moved))
    bind(argument,
         viewResult(number, cast<MemRefType>(argument.getType()), {}));
  promiseOfArguments(function, body.getArguments());

  if (!isStructured(body)) {
    extractOpaque(body);
    return root;
  }
  Bindings results = extractRegion(body);
  if (body.back().mightHaveTerminator())
    currentOp = &body.back().back();
  for (auto [number, result, type] :
       llvm::zip(numbers, results, function.getResultTypes()))
    storeResult(number, result, type);
  return root;
}

//===----------------------------------------------------------------------===//
// Ops
//===----------------------------------------------------------------------===//

void Extractor::extractOp(Operation *op) {
  universe.budget.spend(stepsPerOp);
  llvm::SaveAndRestore origin(currentOp, op);
  auto extractAny = [&] {
    if (!extractModelled(op))
      extractOpaque(op);
  };
  if (!options.groups || callStack.size() > 1)
    return extractAny();
  if (op == options.readAt)
    emitInto(emit(Statement::Guard, terms.flag(true)),
             [&] { readRegion(*options.regionToRead); });
  Statement &group = emit(Statement::Guard, terms.flag(true));
  (*options.groups)[op] = &group;
  emitInto(group, extractAny);
}

bool Extractor::extractModelled(Operation *op) {
  auto dispatch = [&](const auto &model) { return extract(model); };
  if (op->hasTrait<OpTrait::IsTerminator>() || op->getNumSuccessors() != 0 ||
      getScheduling(op).token || !getScheduling(op).dependencies.empty())
    return false;
  // A term has no place, so it would lose the mask.
  if (op->getParentOp() && masksLanes(op->getParentOp()))
    return false;
  // A user's model tells of lifetimes, not of what the op computes.
  if (findOpModel(op))
    return false;
  if (Routing routing = describeRouting(op);
      !std::holds_alternative<routes::None>(routing))
    return std::visit(dispatch, routing);
  if (op->getNumRegions() != 0)
    return std::visit(dispatch, describeRegions(op, *this));
  return std::visit(dispatch, describe(op));
}

bool Extractor::usesUndefined(Term term) const {
  if (!universe.poison.isUndefinedUsed() || !term->opaque)
    return false;
  auto unknowns = getUnknowns(term);
  universe.budget.spend(unknowns.size());
  return unknowns.contains(universe.undefined);
}

/// Whether `result` may be no poison although one of the operands is.
bool Extractor::hidesPoison(ArrayRef<Term> operands, Term result) {
  Poison &poison = universe.poison;
  if (!poison.isPossible())
    return false;
  Term definedness = poison.getDefinedness(result);
  bool isConjunction = !isTrue(definedness) &&
                       (getConnective(result) == Connective::And ||
                        getConnective(terms.invert(result)) == Connective::And);
  return isConjunction || poison.isLost(operands, result);
}

/// `meaning` is the result of an op on scalars that is bound to `operands`.
Term Extractor::buildLane(OpResult result, OpResult meaning,
                          ArrayRef<Term> operands) {
  // Arithmetic on data keeps the shape that it has in the program, which is
  // what the two sides have in common. So does what may give poison, which no
  // algebra may cancel.
  Type type = meaning.getType();
  auto isAffine = [&](Term term) { return terms.isAffine(term); };
  bool isControl = type.isIndex() || type.isInteger(1);
  const ScalarFunction *onData = isControl || llvm::all_of(operands, isAffine)
                                     ? nullptr
                                     : &universe.functions.get(result);
  // An op with laws never faults, so on data there is nothing to build.
  Scalar scalar = onData && onData->algebra != ScalarFunction::Plain
                      ? Scalar::None
                      : buildScalar(meaning, *this);
  if (scalar != Scalar::None && !onData &&
      !hasPoisonFlags(meaning.getOwner()) &&
      llvm::none_of(operands, [&](Term term) { return usesUndefined(term); }) &&
      (isControl || isAffine(unwrap(scalar))) &&
      (takesOrGivesBuffer(currentOp) || !hidesPoison(operands, unwrap(scalar))))
    return unwrap(scalar);
  const ScalarFunction &function =
      onData ? *onData : universe.functions.get(result);
  SmallVector<Term, 3> ordered(operands);
  // Folding moves constants to the right.
  if (ordered.size() == 2 && ordered[0]->isConstant() &&
      !ordered[1]->isConstant() &&
      currentOp->hasTrait<OpTrait::IsCommutative>())
    std::swap(ordered[0], ordered[1]);
  SmallVector<std::optional<Integer>, 3> constants;
  for (Term operand : ordered)
    constants.push_back(operand->isConstant() ? std::optional(operand->value)
                                              : std::nullopt);
  size_t open = llvm::count(constants, std::nullopt);
  if (open != 0 && open != constants.size())
    if (auto unchanged = findUnchangedOperand(function, constants);
        unchanged && !(universe.poison.isProper() &&
                       universe.poison.isLost(ordered, ordered[*unchanged])))
      return ordered[*unchanged];
  Term call = terms.call(function, ordered);
  universe.poison.noteCall(call, currentOp,
                           /*isTotal=*/scalar != Scalar::None ||
                               function.algebra != ScalarFunction::Plain);
  return call;
}

static std::optional<SmallVector<Integer>> getConstantLanes(Operation *op) {
  DenseElementsAttr elements;
  if (!matchPattern(op, m_Constant(&elements)) ||
      !hasLanes(op->getResult(0).getType()) ||
      getNumberWidth(elements.getElementType()) == 0)
    return std::nullopt;
  return llvm::map_to_vector(elements.getValues<Attribute>(),
                             [](Attribute lane) { return *toNumber(lane); });
}

bool Extractor::extractPure(Operation *op) {
  // An op without operands that is no constant reads its surroundings.
  if (mayFaultUnseen(op) ||
      (op->getNumOperands() == 0 && !op->hasTrait<OpTrait::ConstantLike>() &&
       llvm::any_of(op->getResults(), [&](OpResult result) {
         return buildScalar(result, *this) == Scalar::None;
       })))
    return false;
  if (auto constants = getConstantLanes(op)) {
    Binding binding;
    for (Integer lane : *constants)
      binding.lanes.push_back(terms.constant(lane));
    bind(op->getResult(0), binding);
    return true;
  }

  Bindings operands = lookup(op->getOperands());
  SmallVector<Term> all;
  for (const Binding &operand : operands)
    all.append(flatten(operand));
  for (OpResult result : op->getResults()) {
    if (isBuffer(result.getType()))
      continue;
    if (!isa<VectorType>(result.getType()) && isLanewise(op)) {
      bind(result, buildLane(result, result, all));
      continue;
    }
    Operation *scalar = hasLanes(result.getType())
                            ? universe.functions.get(result).op
                            : nullptr;
    Binding binding;
    for (unsigned lane : llvm::seq(getNumLanes(result.getType()))) {
      if (!scalar) {
        const ScalarFunction &whole =
            universe.functions.getNamed(ArrayAttr::get(
                universe.context,
                {getSignature(op), Builder(op).getIndexArrayAttr(
                                       {result.getResultNumber(), lane})}));
        binding.lanes.push_back(terms.call(whole, all));
        universe.poison.noteCall(binding.lanes.back(), op, /*isTotal=*/false);
        continue;
      }
      SmallVector<Term> inputs;
      for (auto [value, operand] : llvm::zip(scalar->getOperands(), operands)) {
        inputs.push_back(operand.lanes[operand.lanes.size() == 1 ? 0 : lane]);
        bind(value, inputs.back());
      }
      binding.lanes.push_back(
          isa<SelectLikeOpInterface>(op)
              ? choose(inputs[0], inputs[1], inputs[2])
              : buildLane(result, scalar->getOpResult(result.getResultNumber()),
                          inputs));
    }
    bind(result, binding);
  }
  return true;
}

Term Extractor::choose(Term condition, Term a, Term b) {
  return universe.keepPoison(condition, terms.select(condition, a, b));
}

bool Extractor::extract(const ops::Select &select) {
  Value result = currentOp->getResult(0);
  Term condition = getTerm(select.condition);
  Binding chosen = lookup(select.onTrue), other = lookup(select.onFalse);
  if (chosen.view)
    chosen = merge(condition, chosen, other, result.getType());
  for (auto [lane, otherLane] : llvm::zip(chosen.lanes, other.lanes))
    lane = choose(condition, lane, otherLane);
  bind(result, chosen);
  return true;
}

bool Extractor::extractUndefined(bool isPoison) {
  universe.poison.noteUndefined(isPoison);
  Value result = currentOp->getResult(0);
  bind(result,
       unpack(result.getType(), [&](Interval) { return universe.undefined; }));
  return true;
}

bool Extractor::extract(const ops::Assertion &assertion) {
  requireDefined(getTerm(assertion.condition));
  require(getTerm(assertion.condition));
  return true;
}

bool Extractor::extract(const routes::Shuffle &shuffle) {
  Binding binding;
  llvm::SmallDenseMap<Value, Binding> sources;
  for (auto [value, lane] : shuffle.lanes) {
    if (!sources.contains(value))
      sources[value] = lookup(value);
    binding.lanes.push_back(sources[value].lanes[lane]);
  }
  bind(currentOp->getResult(0), binding);
  return true;
}
