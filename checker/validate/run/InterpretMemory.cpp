//===- InterpretMemory.cpp - Buffers and transfers in a run ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/run/Interpreter.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

//===----------------------------------------------------------------------===//
// Memory
//===----------------------------------------------------------------------===//

CellName Memory::nameCell(int64_t position) const {
  if (!buffer->isRowMajor || type != buffer->cellType ||
      (sizes.empty() && position != 0))
    return validate::nameCell(*buffer, position);
  SmallVector<int64_t, 4> subscripts(sizes.size());
  for (auto [subscript, size] : llvm::reverse(llvm::zip(subscripts, sizes))) {
    subscript = size > 0 ? position % size : position;
    position = size > 0 ? position / size : 0;
  }
  return validate::nameCell(*buffer, subscripts);
}

void Interpreter::allocate(const Buffer &buffer) {
  size_t index = state.memories.size();
  Memory &memory = state.memories.emplace_back();
  memory.buffer = &buffer;
  for (Term size : buffer.sizes)
    memory.sizes.push_back(int64_t(evaluator.evaluate(size).number));
  if (buffer.kind == Buffer::Stack)
    scopes.back().push_back(index);
  evaluator.assign(buffer.handle, {Integer(index)});
}

void Interpreter::release(const Statement &statement, size_t index) {
  if (const Statement *start = findTransfer(index, std::nullopt))
    fail(statement, Hazard::InFlight, start, index);
  Memory &memory = state.memories[index];
  memory.end = &statement;
  if (!memory.buffer->isShared())
    memory.slots.shrink_and_clear();
}

/// The function's own stack buffers end, though the caller may still need them.
void Interpreter::leaveFunction() {
  for (size_t index : scopes.front()) {
    if (const Statement *exit = returned.lookup(index))
      fail(*exit, Hazard::StackEscape, nullptr, index);
    if (const Statement *start = findTransfer(index, std::nullopt))
      fail(*start, Hazard::InFlight, start, index);
  }
}

Datum Interpreter::getInitial(const Run &run, size_t memory, int64_t position,
                              Type type) {
  const Buffer &buffer = *run.memories[memory].buffer;
  Interval range = type ? getRange(type) : Interval();
  if (!buffer.isInput()) {
    uint64_t name = uint64_t(numRuns) << 32 | memory;
    Datum fresh = isSymbolic ? makeSymbol(range, name, position)
                             : Datum{input.getArbitrary(name, position, type)};
    fresh.isUndefined = true;
    return fresh;
  }
  if (!isSymbolic)
    return Datum::of(input.getCell(buffer, position, type));
  if (buffer.isConstant && type == buffer.cellType)
    if (std::optional<Integer> value = getInitialValue(buffer, position))
      return {*value};
  return makeSymbol(range, memory, position);
}

std::pair<size_t, int64_t> Interpreter::locate(const Statement &statement) {
  const Cell &cell = statement.cell;
  size_t index = decide(statement, cell.buffer);
  Memory &memory = state.memories[index];
  if (memory.end)
    fail(statement,
         memory.end->kind == Statement::Free ? Hazard::UseAfterFree
                                             : Hazard::StackEscape,
         memory.end, index);
  if (decide(statement, cell.isInside) == 0) {
    SmallVector<int64_t> subscripts;
    for (Term subscript : cell.subscripts ? ArrayRef<Term>(*cell.subscripts)
                                          : ArrayRef<Term>(cell.position))
      subscripts.push_back(int64_t(evaluator.evaluate(subscript).number));
    Discrepancy fault;
    fault.kind = Discrepancy::Bounds;
    fault.cell = nameCell(*memory.buffer, subscripts);
    fail(statement, fault);
  }
  if (memory.type && memory.type != cell.type)
    getStuck(statement);
  memory.type = cell.type;
  return {index, decide(statement, cell.position)};
}

void Interpreter::executeAccess(const Statement &access) {
  auto [index, position] = locate(access);
  Memory &memory = state.memories[index];
  bool isStore = access.kind == Statement::Store;
  auto [entry, isNew] = memory.slots.try_emplace(position);
  Memory::Slot &slot = entry->second;
  if (slot.arrivals != 0 || (isStore && slot.departures != 0))
    fail(access, Hazard::InFlight, findTransfer(index, position), index);
  if (starting)
    starting->cells.emplace_back(index, position, isStore);
  if (!parallelLoops.empty() && memory.buffer->kind != Buffer::Register)
    checkRace(access, index, position, slot);

  if (isStore) {
    slot.value = evaluator.evaluate(access.operands[0]);
    slot.write = {state.steps, &access};
    return;
  }
  if (isNew) {
    slot.value = getInitial(state, index, position, memory.type);
    if (!isSymbolic && memory.buffer->kind == Buffer::Argument)
      state.cellsRead.emplace(memory.buffer->number, position);
  }
  evaluator.assign(access.results[0], slot.value);
}

bool Interpreter::isConcurrent(uint64_t time) const {
  return llvm::any_of(parallelLoops, [&](const ParallelLoop &loop) {
    return loop.start <= time && time < loop.iterationStart;
  });
}

void Interpreter::checkRace(const Statement &access, size_t index,
                            int64_t position, Memory::Slot &slot) {
  bool isStore = access.kind == Statement::Store;
  const Statement *other = nullptr;
  if (isConcurrent(slot.write.time))
    other = slot.write.statement;
  else if (isStore && isConcurrent(slot.read.time))
    other = slot.read.statement;
  // A read of an earlier iteration conflicts with all that this one would.
  if (!isStore && !isConcurrent(slot.read.time))
    slot.read = {state.steps, &access};
  if (!other)
    return;
  if (access.isOptional || other->isOptional)
    getStuck(access);
  const Memory &memory = state.memories[index];
  auto [entry, isNew] = state.races.try_emplace(
      memory.buffer->isShared() ? std::pair(index, position) : localRace);
  if (!isNew)
    return;
  Discrepancy &race = entry->second;
  race.kind = Discrepancy::Race;
  race.newOp = access.op;
  race.cause = other->op;
  race.cell = memory.nameCell(position);
}

//===----------------------------------------------------------------------===//
// Transfers
//===----------------------------------------------------------------------===//

const Statement *
Interpreter::findTransfer(size_t memory,
                          std::optional<int64_t> position) const {
  for (const Transfer &transfer : transfers) {
    if (!position && transfer.tag.first == memory)
      return transfer.start;
    for (auto [index, place, isStore] : transfer.cells)
      if (index == memory && (!position || place == *position))
        return transfer.start;
  }
  return nullptr;
}

/// Copying at once is as good as copying later, since a run ends when it
/// touches the cells in between.
void Interpreter::executeStart(const Statement &start) {
  starting = Transfer{&start, locate(start), {}};
  executeBody(start);
  for (auto [index, position, isStore] : starting->cells) {
    Memory::Slot &slot = state.memories[index].slots[position];
    ++(isStore ? slot.arrivals : slot.departures);
  }
  transfers.push_back(std::move(*starting));
  starting.reset();
}

void Interpreter::executeWait(const Statement &wait) {
  std::pair<size_t, int64_t> tag = locate(wait);
  llvm::erase_if(transfers, [&](const Transfer &transfer) {
    if (transfer.tag != tag)
      return false;
    for (auto [index, position, isStore] : transfer.cells) {
      Memory::Slot &slot = state.memories[index].slots[position];
      --(isStore ? slot.arrivals : slot.departures);
    }
    return true;
  });
}
