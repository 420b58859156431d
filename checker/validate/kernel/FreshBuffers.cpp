//===- FreshBuffers.cpp - Buffers that one iteration hands to the next ----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/kernel/FreshBuffers.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

namespace {
/// What a load from a loop's register gives.
struct Carried {
  /// The buffer that the loop starts with, and the one that it yields.
  Term initial, yielded;
  /// Whether an iteration is over.
  Term isLater;
  /// The counter of the latest that is; null if all yield the same buffer.
  Term iteration;
};

/// All buffers of one allocation in a loop.
struct Stack {
  Statement *loop;
  const Buffer *rows = nullptr;
};

class Stacker {
public:
  Stacker(Statement &kernel, Universe &universe);

  bool canResolveAll() const;
  void resolveAll();

private:
  bool isDefinedIn(Term term, const Statement &loop) const;
  bool canStack(const Buffer &buffer, const Statement &loop) const;
  void recognize(const Statement &load);
  bool canResolve(Term buffer) const;
  void createRows(Term fresh, Stack &stack);
  void moveToRow(Cell &cell, Term iteration);
  /// Gives the value of a load.
  Term resolve(Statement &access);

  Statement &kernel;
  Universe &universe;
  Expressions &terms;
  SmallVector<Statement *> accesses;
  DenseMap<Term, Statement *> definitions;
  DenseMap<Term, SmallVector<Statement *, 2>> stores;
  DenseMap<Term, Carried> carried;
  llvm::MapVector<Term, Stack> stacks;
};
} // namespace

Stacker::Stacker(Statement &kernel, Universe &universe)
    : kernel(kernel), universe(universe), terms(universe.terms) {
  kernel.walk([&](Statement &statement) {
    for (Term result : statement.results)
      definitions[result] = &statement;
    if (statement.kind == Statement::Store)
      stores[statement.cell.buffer].push_back(&statement);
    if (statement.isAccess())
      accesses.push_back(&statement);
  });
  for (Statement *access : accesses)
    if (const Buffer *buffer = universe.findBuffer(access->cell.buffer);
        access->kind == Statement::Load && buffer &&
        buffer->kind == Buffer::Register)
      recognize(*access);
}

bool Stacker::isDefinedIn(Term term, const Statement &loop) const {
  return llvm::any_of(getUnknowns(term), [&](Term unknown) {
    const Statement *definition = definitions.lookup(unknown);
    return definition && loop.contains(*definition);
  });
}

/// Whether each iteration allocates it once, and with the same sizes.
bool Stacker::canStack(const Buffer &buffer, const Statement &loop) const {
  return definitions.lookup(buffer.handle)->parent == &loop &&
         buffer.isRowMajor && llvm::none_of(buffer.sizes, [&](Term size) {
           return isDefinedIn(size, loop);
         });
}

/// A loop's register is stored to just before the loop and at the end of its
/// body, and is loaded at the start of its body and just after it.
void Stacker::recognize(const Statement &load) {
  ArrayRef<Statement *> both = stores[load.cell.buffer];
  if (both.size() != 2)
    return;
  Statement &loop = *both[1]->parent;
  Term yielded = both[1]->operands[0];
  if (loop.kind != Statement::Loop || loop.isOpenLoop() ||
      loop.parent != both[0]->parent || !universe.findBuffer(yielded))
    return;
  bool isFresh = isDefinedIn(yielded, loop);
  if (isFresh && !canStack(*universe.findBuffer(yielded), loop))
    return;

  Term one = terms.constant(1);
  Term iteration = load.parent == &loop
                       ? terms.subtract(loop.getCounter(), one)
                       : terms.quotient(terms.subtract(loop.getLimit(), one),
                                        loop.getScale());
  carried[load.results[0]] = {both[0]->operands[0], yielded,
                              terms.lessEqual(loop.getFirst(), iteration),
                              isFresh ? iteration : nullptr};
  if (isFresh)
    stacks.try_emplace(yielded, Stack{&loop});
}

bool Stacker::canResolve(Term buffer) const {
  auto found = carried.find(buffer);
  return found == carried.end() ? universe.findBuffer(buffer) != nullptr
                                : canResolve(found->second.initial);
}

/// Whatever still reached a fresh buffer by its handle would miss its cells.
bool Stacker::canResolveAll() const {
  return !carried.empty() && kernel.count(Statement::Opaque) == 0 &&
         kernel.count(Statement::Start) == 0 &&
         llvm::all_of(accesses, [&](const Statement *access) {
           return canResolve(access->cell.buffer);
         });
}

void Stacker::createRows(Term fresh, Stack &stack) {
  const Buffer &one = *universe.findBuffer(fresh);
  Buffer &rows = universe.createBuffer(one.kind, one.op);
  rows.cellType = one.cellType;
  rows.isRowMajor = false;
  stack.rows = &rows;
  Statement &allocation = universe.createStatement(Statement::Allocate, one.op);
  allocation.results.push_back(rows.handle);
  allocation.insertBefore(*stack.loop);
}

void Stacker::moveToRow(Cell &cell, Term iteration) {
  Term fresh = cell.buffer;
  cell.subscripts = universe.getSubscripts(cell);
  if (cell.subscripts)
    cell.subscripts->insert(cell.subscripts->begin(), iteration);
  cell.position =
      terms.add(terms.multiply(iteration, universe.findBuffer(fresh)->extent),
                cell.position);
  cell.buffer = stacks[fresh].rows->handle;
}

Term Stacker::resolve(Statement &access) {
  Cell &cell = access.cell;
  bool isLoad = access.kind == Statement::Load;
  auto found = carried.find(cell.buffer);
  if (found == carried.end()) {
    if (const auto *own = stacks.find(cell.buffer); own != stacks.end())
      moveToRow(cell, own->second.loop->getCounter());
    return isLoad ? access.results[0] : nullptr;
  }

  auto [initial, yielded, isLater, iteration] = found->second;
  Statement &later = universe.copyUnderGuard(access, isLater);
  Statement &first = universe.copyUnderGuard(access, terms.invert(isLater));
  access.parent->body.remove(access);
  later.cell.buffer = yielded;
  if (iteration)
    moveToRow(later.cell, iteration);
  first.cell.buffer = initial;
  Term laterValue = resolve(later), firstValue = resolve(first);
  return isLoad ? terms.select(isLater, laterValue, firstValue) : nullptr;
}

void Stacker::resolveAll() {
  for (auto &[fresh, stack] : stacks)
    createRows(fresh, stack);
  TermMap values;
  for (Statement *access : accesses)
    if (Term value = resolve(*access))
      values[access->results[0]] = value;
  universe.rewriteAll(kernel, values);
}

bool validate::stackFreshBuffers(Statement &kernel, Universe &universe) {
  Stacker stacker(kernel, universe);
  if (!stacker.canResolveAll())
    return false;
  stacker.resolveAll();
  return true;
}
