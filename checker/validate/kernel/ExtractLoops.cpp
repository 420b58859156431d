//===- ExtractLoops.cpp - Extracting loops that carry values --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What a loop does to its values shows only once its body is extracted. If they
// turn out to count or to cycle, it is extracted again with that knowledge.
//
//===----------------------------------------------------------------------===//

#include "checker/validate/kernel/Extractor.h"

#include "checker/model/Promises.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

bool Extractor::tryToEmit(function_ref<bool()> attempt) {
  auto last = std::prev(current->body.end());
  unsigned numBefore = numOpenLoops;
  if (attempt())
    return true;
  for (Statement &dropped :
       llvm::make_range(std::next(last), current->body.end()))
    dropped.walk([&](Statement &each) {
      if (options.groups && options.groups->lookup(each.op) == &each)
        options.groups->erase(each.op);
    });
  current->body.erase(std::next(last), current->body.end());
  numOpenLoops = numBefore;
  return false;
}

//===----------------------------------------------------------------------===//
// Carried values
//===----------------------------------------------------------------------===//

SmallVector<Term> Extractor::pack(const Bindings &values, TypeRange types) {
  SmallVector<Term> parts;
  for (auto [binding, type] : llvm::zip(values, types))
    parts.append(pack(binding, type));
  return parts;
}

Bindings Extractor::unpack(TypeRange types,
                           function_ref<Term(size_t, Interval)> getPart) {
  size_t next = 0;
  return llvm::map_to_vector<2>(types, [&](Type type) {
    return unpack(type, [&](Interval range) { return getPart(next++, range); });
  });
}

Recurrences Extractor::carry(const Bindings &initial, TypeRange types) {
  SmallVector<Recurrence, 0> parts;
  for (auto [binding, type] : llvm::zip(initial, types)) {
    for (Term part : pack(binding, type)) {
      parts.push_back({allocateRegister(), part, isBuffer(type)});
      store(parts.back().cell, part);
    }
  }
  return {std::move(parts), universe};
}

void Extractor::bindCarried(Recurrences &recurrences, ValueRange carried) {
  Term done = terms.subtract(current->getCounter(), current->getFirst());
  bind(carried, unpack(carried.getTypes(), [&](size_t index, Interval range) {
         Recurrence &part = recurrences.parts[index];
         return part.current = part.form ? recurrences.getValue(part, done)
                                         : load(part.cell, range);
       }));
}

void Extractor::storeCarried(Recurrences &recurrences, const Bindings &yielded,
                             TypeRange types) {
  for (auto [part, next] : llvm::zip(recurrences.parts, pack(yielded, types))) {
    store(part.cell, part.next = next);
    if (part.isOfView && !part.form)
      universe.noteOrigins(part.current, {part.initial, next});
  }
}

//===----------------------------------------------------------------------===//
// Counted loops
//===----------------------------------------------------------------------===//

Term Extractor::countTrips(const regions::Counted::Dimension &bounds) {
  Term distance = terms.subtract(unwrap(bounds.lower), unwrap(bounds.upper));
  return terms.maximum(terms.constant(0), terms.negate(terms.quotient(
                                              distance, unwrap(bounds.step))));
}

Bindings Extractor::extractSequential(const regions::Counted::Dimension &bounds,
                                      const Bindings &initial,
                                      ValueRange carried,
                                      function_ref<Bindings()> extractBody) {
  Recurrences recurrences = carry(initial, carried.getTypes());
  return extractSequential(bounds, recurrences, carried, extractBody)
      .value_or(initial);
}

std::optional<Bindings>
Extractor::extractSequential(const regions::Counted::Dimension &bounds,
                             Recurrences &recurrences, ValueRange carried,
                             function_ref<Bindings()> extractBody) {
  Statement *loop = nullptr;
  auto attempt = [&] {
    loop =
        emitLoop(unwrap(bounds.lower), unwrap(bounds.upper),
                 unwrap(bounds.step), [&](Term variable) {
                   if (bounds.inductionVariable)
                     bind(bounds.inductionVariable, variable);
                   bindCarried(recurrences, carried);
                   storeCarried(recurrences, extractBody(), carried.getTypes());
                 });
    return !loop || !recurrences.findCycles(*loop);
  };
  while (!tryToEmit(attempt))
    continue;
  if (!loop || recurrences.parts.empty())
    return std::nullopt;
  recurrences.closeSums(*loop);
  Term trips = countTrips(bounds);
  return unpack(carried.getTypes(), [&](size_t index, Interval range) {
    const Recurrence &part = recurrences.parts[index];
    if (part.form)
      return recurrences.getValue(part, trips);
    Term last = load(part.cell, range);
    if (part.isOfView)
      universe.noteOrigins(last, part.current);
    return last;
  });
}

//===----------------------------------------------------------------------===//
// Loops that end by a test
//===----------------------------------------------------------------------===//

/// The values of the header that may be needed once its test has failed.
static SmallVector<Value> getKeptValues(Block &header) {
  SmallVector<Value> kept(header.getArguments());
  for (Operation &op : header)
    llvm::append_range(kept, op.getResults());
  llvm::erase_if(kept, [&](Value value) {
    return llvm::all_of(value.getUsers(), [&](Operation *user) {
      return user != &header.back() && header.findAncestorOpInBlock(*user);
    });
  });
  return kept;
}

Statement &Extractor::emitOpenLoop() {
  unsigned number = numOpenLoops++;
  SmallVector<Term> instance = {terms.constant(number)};
  for (Statement *around = current; around; around = around->parent)
    if (around->kind == Statement::Loop)
      instance.push_back(around->getCounter());
  Interval count = {0, std::nullopt};
  Term trips = terms.call(
      universe.getFunction("trips at depth " + Twine(instance.size()), count),
      instance);
  Term one = terms.constant(1);
  Statement &loop =
      emit(Statement::Loop, {terms.constant(0), one, terms.add(trips, one)});
  loop.signature = Builder(universe.context).getIndexAttr(number);
  loop.results.push_back(universe.createUnknown(Role::Derived, count));
  return loop;
}

void Extractor::emitTest(Term condition, Body rest) {
  requireDefined(condition);
  emit(Statement::Call, condition).signature = current->signature;
  Term next = terms.add(current->getCounter(), terms.constant(1));
  emitInto(emit(Statement::Guard, terms.less(next, current->getLimit())), rest);
}

void Extractor::extractTested(Block &header, function_ref<Term()> getCondition,
                              function_ref<Bindings()> extractBody) {
  ValueRange carried = header.getArguments();
  SmallVector<Value> kept = getKeptValues(header);
  auto keptTypes = llvm::to_vector(ValueRange(kept).getTypes());
  Bindings initial = lookup(carried);
  Recurrences recurrences = carry(initial, carried.getTypes());
  Statement *loop = nullptr;
  SmallVector<Cell, 0> registers;
  SmallVector<Term> keptParts;
  std::optional<LoopBounds> bounds;
  auto attempt = [&] {
    registers.clear();
    unpack(keptTypes, [&](size_t, Interval) {
      return registers.emplace_back(allocateRegister()).buffer;
    });
    Term condition = nullptr;
    loop = &emitOpenLoop();
    emitInto(*loop, [&] {
      bindCarried(recurrences, carried);
      extractBlock(header);
      keptParts = pack(lookup(kept), keptTypes);
      for (auto [cell, part] : llvm::zip(registers, keptParts))
        store(cell, part);
      condition = getCondition();
      emitTest(condition, [&] {
        storeCarried(recurrences, extractBody(), carried.getTypes());
      });
    });
    // A counted loop's header is extracted twice, but an op has only one group.
    if (!options.groups)
      bounds = recurrences.findBounds(condition);
    return !bounds && !recurrences.findCycles(*loop);
  };
  while (!bounds && !tryToEmit(attempt))
    continue;

  if (bounds) {
    std::optional<Bindings> last = extractSequential(
        {wrap(bounds->lower), wrap(bounds->upper), wrap(bounds->step), {}},
        recurrences, carried, [&] {
          extractBlock(header);
          return extractBody();
        });
    bind(carried, last.value_or(initial));
    extractBlock(header);
    return;
  }
  TermMap closed = recurrences.closeSums(*loop);
  bind(kept, unpack(keptTypes, [&](size_t index, Interval range) {
         Term last = universe.rewrite(keptParts[index], closed);
         return recurrences.isInvariant(last) ? last
                                              : load(registers[index], range);
       }));
}

bool Extractor::extractWhile(const ControlEdge &start) {
  Block &header = *start.target;
  if (canSynchronize(currentOp) || definesUnranked(header))
    return false;
  auto getEdges = [&] { return getRegionEdges(&header.back(), *this); };
  bind(start.inputs, lookup(start.operands));
  extractTested(
      header, [&] { return unwrap(getEdges().front().condition); },
      [&] {
        ControlEdge entry = getEdges().front();
        bind(entry.inputs, lookup(entry.operands));
        return extractBlock(*entry.target);
      });
  bind(currentOp->getResults(), lookup(getEdges().back().operands));
  return true;
}
