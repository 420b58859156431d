//===- Cells.cpp - Flags, numbers and buffers kept in memory --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/engine/Cells.h"

#include "checker/lifetime/engine/Inputs.h"
#include "checker/lifetime/engine/Returns.h"
#include "checker/lifetime/engine/Scalars.h"

#include "mlir/IR/TypeUtilities.h"

using namespace bufx;
using namespace bufx::engine;
using llvm::ArrayRef;

/// The longest fill or copy that is followed cell by cell.
static constexpr Integer maxCopiedCells = 4096;

static std::optional<int64_t> getFixedPosition(Term position) {
  if (!position || !position->isConstant() || position->value < 0 ||
      position->value > INT64_MAX)
    return std::nullopt;
  return position->value;
}

void Cells::setSource(Handle buffer, Term source) {
  store.set(store.getCellSlot(buffer, Store::sourcePosition),
            Content::of(source));
}

void Cells::addSource(Handle buffer, Source source) {
  setSource(buffer, run.session.terms.constant(sources.size()));
  sources.push_back(source);
}

void Cells::defineGlobal(const Instruction &instruction) {
  Content buffer = run.globals[instruction.index] =
      run.read(instruction.operands[0]);
  store.retain(buffer);
  run.roots.push_back(buffer.handle);
  // A proof covers later calls too, but a witness is the first.
  const graph::Global &global = run.session.program.globals[instruction.index];
  if (global.model.initialValue && !store.getCells(buffer.handle).empty())
    addSource(buffer.handle,
              {{},
               global.isFixed || run.strategy.mode != Strategy::Prove
                   ? global.model.initialValue
                   : mlir::ElementsAttr()});
}

Content Cells::readSource(Term source, Term position, Kind kind) {
  std::optional<int64_t> place = getFixedPosition(position);
  Source known;
  if (source->isConstant() && source->value < Integer(sources.size()))
    known = sources[source->value];

  if (known.values && (place || known.values.isSplat()) &&
      place < known.values.getNumElements())
    if (auto values = known.values.tryGetValues<mlir::Attribute>())
      if (std::optional<Integer> value =
              toNumber(*std::next(values->begin(), place.value_or(0))))
        return run.makeConstant(*value, kind);

  mlir::Type type = known.argument ? mlir::getElementTypeOrSelf(known.argument)
                                   : mlir::Type();
  // A proof must know that equal positions give equal contents.
  if (type && place && getNumberWidth(type) != 0 &&
      (run.strategy.mode != Strategy::Prove || !run.strategy.relatesIntegers)) {
    Name cells = run.session.names.getChild(Names::root, TagCell,
                                            known.argument.getArgNumber());
    Name name = run.session.names.getCell(cells, *place);
    if (Integer value = getFixedInput(run, name).value_or(0); value != 0)
      run.trace.inputs.cells[known.argument.getArgNumber()][*place] =
          toAttribute(value, type);
    return makeInput(run, name, type);
  }
  Term value =
      run.session.terms.call(run.session.getCellFunction(), {source, position});
  return kind == Kind::Flag ? Content::of(run.formulas.lessEqual(
                                  run.session.terms.constant(1), value))
                            : Content::of(value);
}

Content Cells::getInitial(const Number &source, Term position, Kind kind) {
  if (kind == Kind::Buffer || kind == Kind::Token || !source)
    return run.makeOpaque(kind);
  Content cell;
  for (auto [condition, term] : source.getCases()) {
    Content next = readSource(term, position, kind);
    cell = cell.kind ? store.merge(condition, next, cell, run.makeName(TagCell))
                     : next;
  }
  return cell;
}

/// The result comes with a reference.
Content Cells::loadCell(Handle buffer, const Number &position, Kind kind) {
  Content cell;
  auto add = [&](Bdd condition, const Content &value) {
    Content merged =
        cell.kind ? store.merge(condition, value, cell, run.makeName(TagCell))
                  : value;
    store.retain(merged);
    store.release(std::exchange(cell, merged));
  };
  for (auto [condition, term] : position.getCases()) {
    if (std::optional<int64_t> place = getFixedPosition(term)) {
      numDataAccesses += !store.getStoredCell(buffer, *place).kind;
      add(condition,
          buffer ? store.getCell(buffer, *place, kind) : run.makeOpaque(kind));
      continue;
    }
    if (store.getCells(buffer).size() > 4 * Store::maxCases) {
      if (kind == Kind::Buffer)
        overwriteUnknown(buffer, run.getGuard() & condition,
                         /*holdsBuffers=*/true, {});
      add(condition, run.makeOpaque(kind));
      continue;
    }
    add(condition, getInitial(store.getSource(buffer), term, kind));
    for (auto [place, slot] : store.getCells(buffer)) {
      Content stored = store.get(slot);
      if (place == Store::sourcePosition || stored.kind != kind)
        continue;
      Bdd isHere = run.formulas.equal(term, run.formulas.constant(place));
      run.session.observe(isHere);
      add(condition & isHere, stored);
    }
  }
  return cell;
}

/// Most branches on data do not matter, and following it through a kernel's
/// loops is costly. Returns whether the access has been dealt with.
bool Cells::skipData(const Instruction &instruction) {
  if (!run.strategy.forgetsNumbers || !instruction.subject)
    return false;
  mlir::Type cell = instruction.subject.getType();
  if (instruction.opcode != graph::Opcode::Load &&
      instruction.opcode != graph::Opcode::Store)
    cell = mlir::getElementTypeOrSelf(cell);
  if (!cell.isIntOrFloat() || cell.isInteger(1))
    return false;
  if (instruction.opcode == graph::Opcode::Load) {
    run.forgotNumbers = true;
    run.define(instruction,
               run.makeOpaque(run.getKind(instruction.results[0])));
  }
  return true;
}

void Cells::access(const Instruction &instruction) {
  if (skipData(instruction))
    return;
  if (instruction.opcode == graph::Opcode::Load)
    return load(instruction);
  Handle buffer = run.readHandle(instruction.operands[0]);
  if (instruction.opcode == graph::Opcode::Clobber)
    return overwriteUnknown(buffer, run.getGuard(), instruction.holdsBuffers,
                            instruction.subject);
  if (instruction.opcode == graph::Opcode::Store)
    storeCell(instruction);
  else
    storeRange(instruction);
  Bdd races = run.getGuard() & tasks.getConcurrentUse(buffer);
  run.session.hasRacingStore |= !races.isFalse();
  // A witness may run the iterations in order.
  if (instruction.isUniform && run.strategy.mode == Strategy::Prove)
    races |= run.getGuard() & run.isShared(buffer);
  // It is not known whose store comes last, nor which of another argument's
  // cells these are.
  if (Bdd isShared =
          races | (run.getGuard() & store.get(buffer, Fact::Overlaps));
      !isShared.isFalse())
    overwriteUnknown(buffer, isShared, instruction.holdsBuffers,
                     instruction.subject);
}

/// Where a task may write the buffer at any time, or this one may run so late
/// that it sees later stores.
Bdd Cells::getRacingStores(Handle buffer) const {
  return tasks.getConcurrentUse(buffer) |
         Bdd::constant(run.frame->task && run.session.hasRacingStore);
}

/// The same, or where it may have been written under another name.
Bdd Cells::getUnseenStores(Handle buffer) const {
  return getRacingStores(buffer) | store.get(buffer, Fact::Foreign) |
         store.get(buffer, Fact::Escaped);
}

void Cells::load(const Instruction &instruction) {
  Handle buffer = run.readHandle(instruction.operands[0]);
  Kind kind = run.getKind(instruction.results[0]);
  Bdd guard = run.getGuard();
  Content stored = loadCell(buffer,
                            run.formulas.simplifyUnder(
                                run.readNumber(instruction.operands[1]), guard),
                            kind);
  Content cell = stored;
  Bdd isUnknown = getUnseenStores(buffer);
  if (kind == Kind::Buffer) {
    reporter.report(Hazard::UntrackedCell, guard & getRacingStores(buffer),
                    buffer, {});
    // A proof objects to an empty cell where it is used. A witness must allow
    // for a buffer that was lost track of.
    Bdd isEmpty = ~store.get(stored.handle, Fact::Exists);
    isUnknown |= run.strategy.mode == Strategy::Prove
                     ? isEmpty & ~isOurs(store, buffer)
                     : isEmpty;
  }
  isUnknown = isUnknown.simplifyUnder(guard);
  Content unknown;
  if (!isUnknown.isFalse()) {
    unknown = kind == Kind::Buffer
                  ? Content::ofBuffer(run.createBuffer(
                        Storage::Foreign, instruction.subject, guard))
                  : run.makeOpaque(kind);
    store.retain(unknown);
    if (unknown.handle)
      doubtIfLeftBehind(run, unknown.handle);
    cell = store.merge(isUnknown, unknown, stored, run.makeName(TagResult));
  }
  cell.flag = cell.flag.simplifyUnder(guard);
  cell.number = run.formulas.simplifyUnder(cell.number, guard);
  run.define(instruction, cell);
  store.release(unknown);
  store.release(stored);
}

void Cells::writeCell(Handle buffer, int64_t position, const Content &value,
                      Bdd condition) {
  for (auto [fact, owner, applies] : store.getAliases(buffer, condition)) {
    if (!store.isHeld(owner))
      continue;
    // Where the table does not exist a scalar is never read, but a memref there
    // would hide a leak.
    if (value.kind != Kind::Buffer)
      applies = applies.simplifyUnder(store.get(owner, Fact::Exists));
    Content cell = value;
    if (!applies.isTrue())
      cell = store.merge(
          applies, value, store.getCell(owner, position, *value.kind),
          run.session.names.getCell(run.makeName(TagCell, store.getName(owner)),
                                    position));
    store.set(store.getCellSlot(owner, position), cell);
  }
}

void Cells::storeCell(const Instruction &instruction) {
  Handle buffer = run.readHandle(instruction.operands[0]);
  Content value = run.read(instruction.operands[2]);
  if (!value.kind)
    value = run.makeOpaque(run.getKind(instruction.operands[2]));
  Number position = run.formulas.simplifyUnder(
      run.readNumber(instruction.operands[1]), run.getGuard());
  bool isBuffer = value.kind == Kind::Buffer;
  auto loseTrack = [&](Bdd condition) {
    reporter.report(Hazard::UntrackedCell, condition, value.handle, {});
    if (!condition.isFalse())
      escape(value.handle, condition);
  };
  if (isBuffer)
    loseTrack(run.getGuard() & store.get(buffer, Fact::Foreign));

  for (auto [choice, term] : position.getCases()) {
    Bdd condition = run.getGuard() & choice;
    if (std::optional<int64_t> place = getFixedPosition(term)) {
      numDataAccesses += store.getCells(buffer).size() > maxBookCells;
      writeCell(buffer, *place, value, condition);
    } else if (instruction.index == 0) {
      if (isBuffer)
        loseTrack(condition);
      overwriteUnknown(buffer, condition, isBuffer, {});
    } else {
      for (int64_t place = 0; place < instruction.index; ++place) {
        Bdd isHere = run.formulas.equal(term, run.formulas.constant(place));
        run.session.observe(isHere);
        writeCell(buffer, place, value, condition & isHere);
      }
    }
  }
}

void Cells::storeRange(const Instruction &instruction) {
  ArrayRef<Register> operands = instruction.operands;
  auto getFixed = [&](Register reg) {
    return getFixedPosition(
        run.formulas.simplifyUnder(run.readNumber(reg), run.getGuard())
            .getTerm());
  };
  Handle buffer = run.readHandle(operands[0]);
  Content value = run.read(operands[3]);
  bool isCopy = instruction.opcode == graph::Opcode::Copy,
       holdsBuffers = instruction.holdsBuffers;
  std::optional<int64_t> start = getFixed(operands[1]),
                         count = getFixed(operands[2]);
  std::optional<int64_t> from = isCopy ? getFixed(operands[4]) : 0;
  if (!start || !count || !from || *count > maxCopiedCells || !value.kind ||
      (isCopy && !getUnseenStores(value.handle).isFalse()) ||
      (holdsBuffers && !store.get(buffer, Fact::Foreign).isFalse())) {
    if (holdsBuffers)
      overwriteUnknown(value.handle, run.getGuard(), holdsBuffers,
                       instruction.subject);
    return overwriteUnknown(buffer, run.getGuard(), holdsBuffers,
                            instruction.subject);
  }

  llvm::SmallVector<Kind, 4> kinds =
      graph::getPartKinds(mlir::getElementTypeOrSelf(instruction.subject));
  Contents cells;
  for (int64_t i = 0; i < *count; ++i)
    store.retain(cells.emplace_back(
        isCopy ? store.getCell(value.handle, *from + i, kinds[i % kinds.size()])
               : value));
  for (auto [i, cell] : llvm::enumerate(cells)) {
    if (cell.kind)
      writeCell(buffer, *start + i, cell, run.getGuard());
    store.release(cell);
  }
}

void Cells::clobber(Handle buffer, Bdd condition) {
  Term source = nullptr;
  if (!store.getCells(buffer).empty())
    run.session.hasRacingStore |=
        !(condition & tasks.getConcurrentUse(buffer)).isFalse();
  for (const Store::Entry &alias : store.getAliases(buffer, condition)) {
    Handle owner = alias.argument;
    if (store.getCells(owner).empty() || !store.isHeld(owner))
      continue;
    Bdd applies = alias.condition.simplifyUnder(store.get(owner, Fact::Exists));
    if (!source)
      source = run.session.makeNumber(run.makeName(TagSource, run.numDoubts++));
    for (auto [position, slot] : store.getCells(owner)) {
      Content before = store.get(slot);
      if (before.kind != Kind::Flag && before.kind != Kind::Number)
        continue;
      run.session.budget.spend(4);
      Content after =
          position == Store::sourcePosition
              ? Content::of(source)
              : readSource(source, run.session.terms.constant(position),
                           *before.kind);
      store.set(slot, store.merge(applies, after, before,
                                  run.makeName(TagCell, slot)));
    }
  }
}

void Cells::clobberExposedGlobals(bool isByUnknownCode) {
  if (run.strategy.mode == Strategy::Prove || isByUnknownCode)
    for (auto [index, global] : run.globals)
      if (run.session.program.globals[index].isExposed)
        overwriteUnknown(global.handle, run.getGuard(),
                         /*holdsBuffers=*/run.session.program.hasCallbacks, {});
}

void Cells::overwriteUnknown(Handle buffer, Bdd condition, bool holdsBuffers,
                             mlir::Value subject) {
  if (holdsBuffers)
    for (auto [position, slot] : store.getCells(buffer))
      if (Content cell = store.get(slot); cell.kind == Kind::Buffer) {
        reporter.report(Hazard::UntrackedCell,
                        condition & store.get(cell.handle, Fact::Exists),
                        buffer, subject);
        escape(cell.handle, condition);
        writeCell(buffer, position, Content::ofBuffer(0), condition);
      }
  clobber(buffer, condition);
}

void Cells::dropHeldBuffers(Handle buffer, Bdd condition) {
  for (auto [position, slot] : store.getCells(buffer))
    if (store.get(slot).kind == Kind::Buffer)
      writeCell(buffer, position, Content::ofBuffer(0), condition);
}

void Cells::escape(Handle buffer, Bdd condition) {
  if (!buffer)
    return;
  store.mark({buffer, Fact::Escaped}, condition);
  for (auto [position, slot] : store.getCells(buffer))
    if (store.get(slot).kind == Kind::Buffer)
      escape(store.get(slot).handle, condition);
  clobber(buffer, condition);
}
