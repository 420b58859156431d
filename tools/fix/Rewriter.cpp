//===- Rewriter.cpp - Making a repair's edits to the text -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/fix/Rewriter.h"

#include "mlir/IR/Matchers.h"
#include "llvm/Support/FormatVariadic.h"

using namespace bufx;
using namespace bufx::fix;
using namespace bufx::repair;
using namespace mlir;

LogicalResult Rewriter::add(const Repair &repair, unsigned tag) {
  this->tag = tag;
  for (const Edit &edit : repair)
    std::visit([&](const auto &kind) { rewrite(kind); }, edit);
  return failure(std::exchange(hasFailed, false));
}

std::optional<Patch> Rewriter::finish() {
  for (auto &[edge, contents] : edges) {
    tag = contents.second;
    splitEdge(*edge, contents.first);
  }
  if (hasFailed || !sortPatch(patch))
    return std::nullopt;
  return std::move(patch);
}

//===----------------------------------------------------------------------===//
// Values and places
//===----------------------------------------------------------------------===//

Speller Rewriter::startAt(Point point) {
  Operation *parent = point.block->getParentOp();
  return {text, text.isGeneric(parent->isRegistered() || !parent->getParentOp()
                                   ? parent
                                   : getFunction(parent))};
}

Operand Rewriter::get(Value value) {
  Operation *op = value.getDefiningOp();
  if (!op || text.getStart(op) != text.getOffset(op))
    return {text.getMap().getName(value), spell(value.getType())};
  hasFailed |= op->getNumResults() != 1;
  auto [given, isNew] = givenNames.try_emplace(value);
  if (isNew) {
    given->second = text.makeName("%unnamed");
    put({text.getOffset(op), text.getOffset(op), given->second + " = "});
  }
  return {given->second, spell(value.getType())};
}

SmallVector<Operand> Rewriter::get(ArrayRef<Value> values) {
  return llvm::map_to_vector(values, [&](Value value) { return get(value); });
}

/// One of the constants that the function starts with, or else a new one.
Operand Rewriter::getConstant(bool value, Point point, Speller &speller) {
  Operation *next = point.getNext();
  for (Operation &op :
       next ? getFunction(next)->getRegion(0).front() : *point.block) {
    if (!op.hasTrait<OpTrait::ConstantLike>() || !next ||
        !flows.isVisible(op.getResult(0), next))
      break;
    if (BoolAttr constant; matchPattern(&op, m_Constant(&constant)) &&
                           constant.getValue() == value)
      return get(op.getResult(0));
  }
  return speller.constant(value);
}

Operand Rewriter::get(Condition condition, Point point, Speller &speller) {
  Operand flag = get(condition.flag);
  return condition.isNegated
             ? speller.negate(flag, getConstant(true, point, speller))
             : flag;
}

Operand Rewriter::get(Ownership ownership, Point point, Speller &speller) {
  if (auto *memref = std::get_if<Value>(&ownership))
    return getFlag(*memref).value;
  return getConstant(std::get<bool>(ownership), point, speller);
}

const Rewriter::Flag &Rewriter::getFlag(Value memref) {
  auto [entry, isNew] = flags.try_emplace(memref);
  if (isNew)
    entry->second = {{text.makeName("%owned"), "i1"},
                     text.makeName("%ownership")};
  return entry->second;
}

bool Rewriter::hasFreeLists(Operation *function) {
  auto [entry, isNew] = listingFunctions.try_emplace(function);
  if (isNew)
    function->walk([&, &found = entry->second](Operation *op) {
      found = found || std::holds_alternative<ops::FreeUnlessRetained>(
                           bufx::describe(op));
    });
  return entry->second;
}

void Rewriter::put(Replacement replacement) {
  replacement.tag = tag;
  patch.push_back(std::move(replacement));
}

void Rewriter::put(Point point, const Lines &lines) {
  if (point.edge) {
    edges[point.edge].first.append(lines);
    edges[point.edge].second = tag;
  } else if (std::optional<Replacement> insertion = text.insert(point, lines)) {
    put(std::move(*insertion));
  } else {
    hasFailed = true;
  }
}

void Rewriter::splitEdge(BlockOperand &edge, const Lines &lines) {
  Operation *branch = edge.getOwner();
  StringRef target = text.findSuccessor(edge);
  hasFailed |= target.empty();
  Speller speller = startAt(Point::before(branch));
  speller.lines = lines;
  std::string block = text.makeName("^free");
  std::string label =
      speller.passOn(block, target, edge.get()->getArgumentTypes());
  put(text.replace(target, block));
  put(text.insertBlock(branch, label, speller.lines));
}

//===----------------------------------------------------------------------===//
// Edits
//===----------------------------------------------------------------------===//

void Rewriter::rewrite(const edits::Insert &insert) {
  Speller speller = startAt(insert.point);
  Operand buffer = get(insert.buffer);
  SmallVector<Operand> spared = get(insert.spared);
  for (Value global : insert.sparedGlobals)
    spared.push_back(speller.getGlobal(
        std::get<ops::GlobalReference>(flows.describe(global.getDefiningOp()))
            .symbol,
        global.getType()));
  std::optional<Operand> condition;
  if (insert.condition.flag)
    condition = get(insert.condition, insert.point, speller);
  else if (insert.asksOwnership)
    condition = getFlag(insert.buffer).value;

  // One op does it all, in a function that has such ops still to be lowered.
  // Their lowering does not know a buffer by all of its views.
  if (insert.isConditional() && !insert.isPartial &&
      insert.allocator == defaultAllocator &&
      hasFreeLists(getFunction(insert.buffer))) {
    std::string results = spared.empty() ? "" : text.makeName("%spared");
    if (spared.size() > 1)
      results += ":" + std::to_string(spared.size());
    speller.freeUnlessRetained(
        results, buffer,
        condition ? *condition : getConstant(true, insert.point, speller),
        spared);
    return put(insert.point, speller.lines);
  }

  Operand address = spared.empty() ? Operand() : speller.getAddress(buffer);
  for (const Operand &other : spared) {
    Operand differs = speller.differ(address, speller.getAddress(other));
    condition = condition ? speller.both(*condition, differs) : differs;
  }
  size_t first = speller.lines.size();
  if (auto type = dyn_cast<MemRefType>(insert.buffer.getType());
      type && insert.isPartial && isStrided(type))
    buffer = speller.getBase(buffer, type);
  hasFailed |= failed(speller.free(buffer, insert.allocator, flows));
  if (condition)
    speller.guard(first, *condition);
  put(insert.point, speller.lines);
}

void Rewriter::rewrite(const edits::Remove &remove) {
  put(text.remove(remove.op));
}

void Rewriter::rewrite(const edits::Move &move) {
  Lines lines;
  put(text.remove(move.op, &lines));
  put(move.point, lines);
}

void Rewriter::rewrite(const edits::Guard &guard) {
  Point point = Point::after(guard.op);
  Speller speller = startAt(point);
  Operand condition = get(guard.condition, point, speller);
  size_t first = speller.lines.size();
  put(text.remove(guard.op, &speller.lines));
  speller.guard(first, condition);
  put(point, speller.lines);
}

void Rewriter::rewrite(const edits::ReplaceFlag &replacement) {
  StringRef token = text.findOperand(*replacement.operand);
  hasFailed |= token.empty();
  put(text.replace(token, get(replacement.flag).name));
}

void Rewriter::rewrite(const edits::Relist &relist) {
  Operation *op = relist.op;
  size_t start = text.getStart(op), end = text.getEnd(op);
  StringRef contents = text.getContents();
  std::string results =
      contents.slice(start, text.getOffset(op)).rtrim("= \t\r\n").str();
  if (size_t added = relist.retained.size() - op->getNumResults();
      added != 0 && results.empty() == (op->getNumResults() == 0))
    results += (results.empty() ? "" : ", ") + text.makeName("%spared") +
               (added == 1 ? "" : ":" + std::to_string(added));
  Speller speller(text, text.isGeneric(op));
  speller.freeUnlessRetained(results, get(relist.buffers),
                             get(relist.conditions), get(relist.retained));
  StringRef old = contents.slice(start, end);
  put(text.replace(old.take_front(old.find(" loc(")), speller.lines.front()));
}

void Rewriter::rewrite(const edits::DeclareOwnership &declaration) {
  Speller speller = startAt(declaration.point);
  speller.declareFlagCell(getFlag(declaration.memref).cell);
  put(declaration.point, speller.lines);
}

void Rewriter::rewrite(const edits::StoreOwnership &store) {
  Speller speller = startAt(store.point);
  Operand flag = get(store.ownership, store.point, speller);
  speller.storeFlag(flag, getFlag(store.memref).cell);
  put(store.point, speller.lines);
}

void Rewriter::rewrite(const edits::LoadOwnership &load) {
  Point point = Point::afterDefinition(load.memref);
  Speller speller = startAt(point);
  const Flag &flag = getFlag(load.memref);
  speller.loadFlag(flag.value, flag.cell);
  put(point, speller.lines);
}

void Rewriter::rewrite(const edits::SelectOwnership &select) {
  Point point = Point::afterDefinition(select.memref);
  Speller speller = startAt(point);
  Operand onTrue = get(select.onTrue, point, speller),
          onFalse = get(select.onFalse, point, speller);
  speller.select(getFlag(select.memref).value, get(select.condition), onTrue,
                 onFalse);
  put(point, speller.lines);
}

//===----------------------------------------------------------------------===//
// Notes
//===----------------------------------------------------------------------===//

static std::string word(Condition condition, const SourceMap &map) {
  return llvm::formatv("when {0} is {1}", map.getName(condition.flag),
                       !condition.isNegated);
}

/// The op by which a point is told, and how the point lies to it.
static std::pair<Operation *, StringRef> relate(Point point) {
  if (point.edge)
    return {point.edge->getOwner(), "on an edge of"};
  if (point.previous)
    return {point.previous, "after"};
  Operation *next = point.getNext();
  if (next && (next->getNextNode() || !point.block->isEntryBlock()))
    return {next, "before"};
  return {point.block->getParentOp(), "within"};
}

std::optional<Note> Rewriter::describe(const Edit &edit) const {
  const SourceMap &map = text.getMap();
  auto say = [&](Operation *op, const Twine &message) {
    Note note{map.locate(op), message.str()};
    note.position.op = nullptr;
    return note;
  };
  auto name = [](Operation *op) {
    return op->getNumRegions() == 0 ? "this free" : "this guarded free";
  };
  if (auto *insert = std::get_if<edits::Insert>(&edit)) {
    auto [op, relation] = relate(insert->point);
    std::string condition;
    if (insert->condition.flag)
      condition = " " + word(insert->condition, map);
    else if (insert->isConditional())
      condition = ", unless its buffer is borrowed or still needed";
    return say(op, "free " + map.getName(insert->buffer) + " " + relation +
                       " this op" + condition);
  }
  if (auto *remove = std::get_if<edits::Remove>(&edit);
      remove && !remove->isLeftover)
    return say(remove->op, Twine("remove ") + name(remove->op));
  if (auto *move = std::get_if<edits::Move>(&edit)) {
    auto [op, relation] = relate(move->point);
    return say(move->op,
               llvm::formatv("put {0} {1} the op on line {2}", name(move->op),
                             relation, map.locate(op).line));
  }
  if (auto *guard = std::get_if<edits::Guard>(&edit))
    return say(guard->op, "free only " + word(guard->condition, map));
  if (auto *replacement = std::get_if<edits::ReplaceFlag>(&edit))
    return say(replacement->operand->getOwner(),
               "use " + map.getName(replacement->flag) + " in place of " +
                   map.getName(replacement->operand->get()));
  if (auto *relist = std::get_if<edits::Relist>(&edit))
    return say(relist->op, "change what this op frees or retains");
  return std::nullopt;
}
