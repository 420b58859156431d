//===- Accesses.cpp - A kernel as affine reads and writes -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/flow/Accesses.h"

#include "checker/validate/flow/WholeCopies.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

Relation validate::getEarlier(const Scope &first, unsigned firstOrder,
                              const Scope &second, unsigned secondOrder) {
  Relation all = first.domain.then(second.domain.invert());
  unsigned shared =
      llvm::mismatch(first.loops, second.loops).first - first.loops.begin();
  Relation together = all.agreeOn(shared);
  Relation ordered = firstOrder < secondOrder ? together : together - all;
  for (unsigned depth = 0; depth < shared; ++depth)
    ordered = ordered | all.agreeOn(depth).increaseAt(depth);
  return ordered;
}

//===----------------------------------------------------------------------===//
// Arrays
//===----------------------------------------------------------------------===//

Arrays::Arrays(ArrayRef<Statement *> kernels, Universe &universe,
               Ordering ordering)
    : ordering(ordering), universe(universe) {
  SmallVector<Statement *> accesses;
  DenseMap<const Buffer *, Type> types;
  bool writesInput = false;
  for (Statement *kernel : kernels) {
    kernel->walk([&](Statement &statement) {
      if (statement.kind == Statement::Opaque)
        throw Unsupported{statement.op, "has no model of what it computes"};
      if (!statement.isAccess())
        return;
      accesses.push_back(&statement);
      const Buffer *buffer = universe.findBuffer(statement.cell.buffer);
      if (!buffer)
        throw Unsupported{statement.op,
                          "uses a buffer that changes as the program runs"};
      if (types.try_emplace(buffer, statement.cell.type).first->second !=
          statement.cell.type)
        throw Unsupported{statement.op, "uses one buffer under two cell types"};
      bool isStore = statement.kind == Statement::Store;
      writesInput |= isStore && buffer->isInput();
      if ((isStore || !buffer->isInput()) && !arrays.contains(buffer))
        arrays[buffer] = &storage.emplace_back(Array{Array::Cells, buffer});
    });
  }

  auto inputs =
      llvm::make_filter_range(universe.getBuffers(), [&](const Buffer &b) {
        return b.isInput() && types.contains(&b);
      });
  if (universe.argumentsMayAlias && writesInput &&
      llvm::hasNItemsOrMore(inputs, 2)) {
    Array &all = storage.emplace_back(Array{Array::Whole});
    for (const Buffer &buffer : inputs)
      arrays[&buffer] = &all;
  }

  TermMap known;
  for (Statement *access : accesses) {
    access->visitTerms(
        [&](Term &term) { term = universe.rewrite(term, known); });
    Array *array = arrays.lookup(universe.findBuffer(access->cell.buffer));
    if (!array) {
      known[access->results[0]] = getContents(access->cell);
      continue;
    }
    auto subscripts = universe.getSubscripts(access->cell);
    if (!subscripts || !llvm::all_of(*subscripts, [&](Term subscript) {
          return universe.terms.isAffine(subscript);
        }))
      array->kind = Array::Whole;
  }
}

Term Arrays::getContents(const Cell &cell) {
  auto subscripts = universe.getSubscripts(cell);
  const ScalarFunction &function = universe.getFunction(
      Twine(subscripts ? "cell of " : "position in ") + Twine(cell.buffer->id),
      getRange(cell.type));
  if (!subscripts)
    return universe.terms.call(function, cell.position);
  contents[&function] = universe.findBuffer(cell.buffer);
  return universe.terms.call(function, *subscripts);
}

//===----------------------------------------------------------------------===//
// Accesses
//===----------------------------------------------------------------------===//

namespace {
class Collector {
public:
  Collector(Arrays &arrays, Universe &universe, Polyhedra &polyhedra,
            Accesses &result)
      : arrays(arrays), universe(universe), terms(universe.terms),
        polyhedra(polyhedra), result(result), predicate(terms.flag(true)) {
    scope = &result.scopes.emplace_back(
        Scope{{}, {}, {}, polyhedra.getSet({}, predicate)});
  }

  void visit(Statement &statement);

private:
  void visitBody(Statement &statement);
  void visitLoop(Statement &loop);
  void visitGuard(Statement &guard);
  void visitAccess(const Statement &access);
  void visitCall(const Statement &call);
  bool visitWholeCopy(Statement &loop);
  void addCheck(Term condition);
  void addGuardedCheck(Term condition);
  void chainCheck(const Array &array, ArrayRef<Term> tuple, Term condition);
  void addMilestone(Statement &statement, Term buffer);

  /// The affine conjuncts of a condition, and the others.
  std::pair<Term, Term> separate(Term condition);
  Term resolve(Term term) { return universe.rewrite(term, known); }
  Term apply(const Twine &name, ArrayRef<Term> operands) {
    return terms.call(universe.getFunction(name), operands);
  }
  /// The iteration that allocated the buffer, if it is local.
  ArrayRef<Term> getAllocation(const Buffer &buffer) const {
    const Scope *allocation = allocationScopes.lookup(buffer.handle);
    return allocation ? allocation->counters : ArrayRef<Term>();
  }
  void add(const Array &array, ArrayRef<Term> tuple, bool isWrite, Term value);
  Term read(const Array &array, ArrayRef<Term> tuple);
  /// These store a value, or a function of the cell's, if the predicate holds.
  void write(const Array &array, ArrayRef<Term> tuple, Term value);
  void update(const Array &array, ArrayRef<Term> tuple,
              function_ref<Term(Term)> getNext);

  Arrays &arrays;
  Universe &universe;
  Expressions &terms;
  Polyhedra &polyhedra;
  Accesses &result;

  const Statement *current = nullptr;
  const Statement *transfer = nullptr;
  bool addsChecksOnly = false;
  const Scope *scope;
  /// The part of the guards around `current` that depends on data.
  Term predicate;
  /// What the results of statements are in terms of reads.
  TermMap known;
  DenseMap<Term, const Scope *> allocationScopes;
};
} // namespace

std::pair<Term, Term> Collector::separate(Term condition) {
  Term affine = terms.flag(true), other = affine;
  for (Term conjunct : getConjuncts(resolve(condition))) {
    Term &part = terms.isAffine(conjunct) ? affine : other;
    part = terms.both(part, conjunct);
  }
  return {affine, other};
}

void Collector::add(const Array &array, ArrayRef<Term> tuple, bool isWrite,
                    Term value) {
  Relation cells = polyhedra.getFunction(scope->counters, tuple)
                       .restrictDomain(scope->domain);
  bool isExact =
      array.kind == Array::Cells && isTrue(predicate) && !current->isOptional;
  result.accesses.push_back({current->op, scope, &array, cells,
                             result.nextOrder++, isWrite, isExact, value,
                             transfer});
}

Term Collector::read(const Array &array, ArrayRef<Term> tuple) {
  Term value = universe.createUnknown(Role::Opaque);
  add(array, tuple, /*isWrite=*/false, value);
  return value;
}

void Collector::write(const Array &array, ArrayRef<Term> tuple, Term value) {
  if (isTrue(predicate))
    add(array, tuple, /*isWrite=*/true, value);
  else
    update(array, tuple, [&](Term) { return value; });
}

void Collector::update(const Array &array, ArrayRef<Term> tuple,
                       function_ref<Term(Term)> getNext) {
  Term old = read(array, tuple);
  add(array, tuple, /*isWrite=*/true,
      terms.select(predicate, getNext(old), old));
}

void Collector::chainCheck(const Array &array, ArrayRef<Term> tuple,
                           Term condition) {
  if (isTrue(condition))
    return;
  if (current->isPromise()) {
    result.hasPromisesOnData = true;
    return;
  }
  result.hasChecksOnData = true;
  // A call may not return, so it matters which calls come first.
  Term calls = read(arrays.calls, {});
  update(array, tuple, [&](Term earlier) {
    return apply("check", {earlier, calls, condition});
  });
}

/// Only the iterations that break the affine `condition` can fail. Any tuple
/// would be sound for them, and that of their cell survives reordering.
void Collector::addGuardedCheck(Term condition) {
  if (isTrue(condition))
    return;
  result.hasDroppedOrder = true;
  Scope &failing = result.scopes.emplace_back(*scope);
  failing.domain = scope->domain - polyhedra.getSet(scope->counters, condition);
  if (failing.domain.isEmpty())
    return;
  llvm::SaveAndRestore<const Scope *> entered(scope, &failing);
  const Buffer *buffer = universe.findBuffer(current->cell.buffer);
  auto subscripts = buffer && buffer->isShared()
                        ? universe.getSubscripts(current->cell)
                        : std::nullopt;
  if (subscripts && llvm::all_of(*subscripts, [&](Term subscript) {
        return terms.isAffine(subscript);
      }))
    chainCheck(arrays.getChecks(*buffer), *subscripts, terms.flag(false));
  else
    chainCheck(arrays.checks, {}, terms.flag(false));
}

void Collector::addCheck(Term condition) {
  auto [affine, other] = separate(condition);
  if (isTrue(predicate))
    for (Term conjunct : getConjuncts(affine))
      result.checks.push_back({current, scope, conjunct});
  else if (arrays.ordering == Ordering::Dropped)
    addGuardedCheck(affine);
  else
    other = terms.both(affine, other);
  chainCheck(arrays.checks, {}, other);
}

void Collector::addMilestone(Statement &statement, Term buffer) {
  SmallVector<Term> tuple;
  if (const Scope *allocation = allocationScopes.lookup(buffer))
    llvm::append_range(tuple, allocation->counters);
  Milestone milestone = {&statement,
                         scope,
                         result.nextOrder++,
                         isTrue(predicate),
                         unsigned(tuple.size()),
                         {}};
  if (statement.cell.buffer && universe.findBuffer(buffer)) {
    tuple.push_back(resolve(statement.cell.position));
    if (terms.isAffine(tuple.back()))
      milestone.tag = polyhedra.getFunction(scope->counters, tuple)
                          .restrictDomain(scope->domain);
  }
  result.milestones.push_back(milestone);
}

void Collector::visitBody(Statement &statement) {
  for (Statement &child : statement.body)
    visit(child);
}

void Collector::visitLoop(Statement &loop) {
  Term condition = resolve(getBodyCondition(loop, terms));
  if (!terms.isAffine(condition))
    throw Unsupported{loop.op, "has bounds or a step that are not affine"};
  Scope &inner = result.scopes.emplace_back(*scope);
  if (loop.isParallel)
    inner.parallel.push_back(inner.counters.size());
  inner.counters.push_back(loop.getCounter());
  inner.loops.push_back(result.scopes.size());
  inner.domain = scope->domain.padInputs(inner.counters.size()) &
                 polyhedra.getSet(inner.counters, condition);
  llvm::SaveAndRestore<const Scope *> entered(scope, &inner);
  visitBody(loop);
}

bool Collector::visitWholeCopy(Statement &loop) {
  if (arrays.ordering == Ordering::Kept || addsChecksOnly)
    return false;
  std::optional<WholeCopy> copy = matchWholeCopy(loop, universe);
  auto isOneCell = [&](const Buffer *buffer) {
    const Array *array = arrays.get(*buffer);
    return array && array->kind == Array::Whole && array->buffer;
  };
  if (!copy || !isOneCell(copy->source) || !isOneCell(copy->target))
    return false;
  result.hasDroppedOrder = true;
  Term contents =
      read(*arrays.get(*copy->source), getAllocation(*copy->source));
  write(*arrays.get(*copy->target), getAllocation(*copy->target), contents);
  llvm::SaveAndRestore checking(addsChecksOnly, true);
  visitLoop(loop);
  return true;
}

void Collector::visitGuard(Statement &guard) {
  auto [affine, other] = separate(guard.operands[0]);
  Scope &inner = result.scopes.emplace_back(*scope);
  inner.domain = scope->domain & polyhedra.getSet(inner.counters, affine);
  llvm::SaveAndRestore<const Scope *> entered(scope, &inner);
  llvm::SaveAndRestore guarded(predicate, terms.both(predicate, other));
  visitBody(guard);
}

void Collector::visitAccess(const Statement &access) {
  const Cell &cell = access.cell;
  addCheck(cell.isInside);
  if (addsChecksOnly)
    return;
  const Buffer &buffer = *universe.findBuffer(cell.buffer);
  const Array *array = arrays.get(buffer);
  if (!array) {
    known[access.results[0]] = resolve(arrays.getContents(cell));
    return;
  }
  SmallVector<Term> tuple(getAllocation(buffer));
  Term stored =
      access.kind == Statement::Store ? resolve(access.operands[0]) : nullptr;

  if (array->kind == Array::Cells) {
    llvm::append_range(tuple, *universe.getSubscripts(cell));
    if (stored)
      write(*array, tuple, stored);
    else
      add(*array, tuple, /*isWrite=*/false, access.results[0]);
    return;
  }
  Term name = terms.constant(array->buffer ? 0 : cell.buffer->id);
  Term position = resolve(cell.position);
  if (stored) {
    update(*array, tuple, [&](Term whole) {
      return apply("store", {whole, name, position, stored});
    });
    return;
  }
  Term value = apply("load", {read(*array, tuple), name, position});
  known[access.results[0]] = value;
}

void Collector::visitCall(const Statement &call) {
  update(arrays.calls, {}, [&](Term earlier) {
    SmallVector<Term> operands = {earlier};
    for (Term operand : call.operands)
      operands.push_back(resolve(operand));
    return call.signature
               ? terms.call(universe.functions.getNamed(call.signature),
                            operands)
               : apply("exchange", operands);
  });
  for (auto [index, answer] : llvm::enumerate(call.results)) {
    Term value =
        apply("answer", {read(arrays.calls, {}), terms.constant(index)});
    known[answer] = value;
  }
}

void Collector::visit(Statement &statement) {
  current = &statement;
  switch (statement.kind) {
  case Statement::Loop:
    if (!visitWholeCopy(statement))
      visitLoop(statement);
    return;
  case Statement::Guard:
    return visitGuard(statement);
  case Statement::Require:
    return addCheck(statement.operands[0]);
  case Statement::Load:
  case Statement::Store:
    return visitAccess(statement);
  case Statement::Allocate:
    allocationScopes[statement.results[0]] = scope;
    return;
  case Statement::Call:
  case Statement::Exchange:
    return visitCall(statement);
  case Statement::Start:
  case Statement::Wait: {
    // A transfer may as well end at once, since touching its cells before its
    // wait is a lifetime fault.
    addCheck(statement.cell.isInside);
    addMilestone(statement, statement.cell.buffer);
    llvm::SaveAndRestore<const Statement *> inFlight(transfer, &statement);
    return visitBody(statement);
  }
  case Statement::Free:
    return addMilestone(statement, statement.operands[0]);
  case Statement::LeaveScope:
    return addMilestone(statement, nullptr);
  default:
    return;
  }
}

void validate::collectAccesses(Statement &kernel, Arrays &arrays,
                               Universe &universe, Polyhedra &polyhedra,
                               Accesses &result) {
  Collector(arrays, universe, polyhedra, result).visit(kernel);
}
