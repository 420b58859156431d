//===- CellTypes.cpp - Buffers that are used under several types ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/flow/CellTypes.h"

#include "checker/model/Layouts.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

namespace {
class Separator {
public:
  explicit Separator(Universe &universe)
      : universe(universe), terms(universe.terms) {}

  bool findParts(Statement &kernel);
  void visitBody(Statement &parent);

private:
  using Parts = llvm::SmallMapVector<Type, const Buffer *, 2>;

  void separate(Statement &statement, const Parts &parts);
  void mirror(Statement &store, const Buffer &other);
  Statement &createBefore(Statement &place, Statement::Kind kind);

  Universe &universe;
  Expressions &terms;
  /// By the handle of the whole.
  llvm::MapVector<Term, Parts> wholes;
};
} // namespace

static unsigned getBits(Type type) {
  return CHAR_BIT * getCellBytes(UnrankedMemRefType::get(type, 0));
}

bool Separator::findParts(Statement &kernel) {
  kernel.walk([&](Statement &statement) {
    const Buffer *buffer = universe.findBuffer(statement.cell.buffer);
    if (statement.isAccess() && buffer && !buffer->isShared())
      wholes[buffer->handle].try_emplace(statement.cell.type);
  });
  wholes.remove_if([](const auto &whole) {
    return whole.second.size() == 1 ||
           llvm::any_of(llvm::make_first_range(whole.second),
                        [](Type type) { return getNumberWidth(type) == 0; });
  });
  for (auto &[handle, parts] : wholes) {
    const Buffer &whole = *universe.findBuffer(handle);
    for (auto &[type, part] : parts) {
      Buffer &buffer = universe.createBuffer(whole.kind, whole.op);
      buffer.cellType = type;
      buffer.extent = terms.quotient(whole.extent,
                                     terms.constant(getBits(type) / CHAR_BIT));
      buffer.sizes = {buffer.extent};
      buffer.strides = {terms.constant(1)};
      part = &buffer;
    }
  }
  return !wholes.empty();
}

Statement &Separator::createBefore(Statement &place, Statement::Kind kind) {
  Statement &statement = universe.createStatement(kind, place.op);
  statement.insertBefore(place);
  return statement;
}

/// Copies `count` bits of `value` into a cell of `width` bits.
static Integer splice(uint64_t cell, unsigned width, uint64_t value,
                      unsigned from, unsigned to, unsigned count) {
  APInt bits = APInt(64, cell).trunc(width);
  bits.insertBits(APInt(64, value).extractBits(count, from), to);
  return bits.getSExtValue();
}

static const TermFunction &getSplice() {
  static const TermFunction function = {{}, [](ArrayRef<Integer> x) {
                                          return splice(x[0], x[1], x[2], x[3],
                                                        x[4], x[5]);
                                        }};
  return function;
}

/// Sizes are powers of two, and each cell starts at a multiple of its own.
void Separator::mirror(Statement &store, const Buffer &other) {
  unsigned own = getBits(store.cell.type), others = getBits(other.cellType);
  bool isPadded = own != getNumberWidth(store.cell.type) ||
                  others != getNumberWidth(other.cellType);
  Term width = terms.constant(others);
  Term start = terms.multiply(terms.constant(own), store.cell.position);
  for (unsigned from = 0; from < own; from += others) {
    Term position =
        terms.quotient(terms.add(start, terms.constant(from)), width);
    auto access = [&](Statement::Kind kind) -> Statement & {
      Statement &statement = createBefore(store, kind);
      statement.isOptional = true;
      statement.cell = {other.handle, other.cellType, position,
                        SmallVector<Term, 3>{position}, terms.flag(true)};
      return statement;
    };
    Term old = terms.constant(0);
    if (own < others)
      old = access(Statement::Load)
                .results.emplace_back(universe.createUnknown(Role::Opaque));
    Term value =
        isPadded
            ? universe.createUnknown(Role::Opaque)
            : terms.call(getSplice(),
                         {old, width, store.operands[0], terms.constant(from),
                          terms.remainder(start, width),
                          terms.constant(std::min(own, others))});
    access(Statement::Store).operands = {value};
  }
}

void Separator::separate(Statement &statement, const Parts &parts) {
  for (auto [type, part] : parts) {
    if (statement.kind == Statement::Allocate)
      createBefore(statement, Statement::Allocate).results = {part->handle};
    else if (type == statement.cell.type)
      statement.cell.buffer = part->handle;
    else if (statement.kind == Statement::Store)
      mirror(statement, *part);
  }
  if (statement.isAccess())
    statement.cell.subscripts = {statement.cell.position};
}

void Separator::visitBody(Statement &parent) {
  for (Statement &statement : parent.body) {
    visitBody(statement);
    Term handle = statement.kind == Statement::Allocate ? statement.results[0]
                  : statement.isAccess()                ? statement.cell.buffer
                                                        : nullptr;
    if (auto *whole = wholes.find(handle); whole != wholes.end())
      separate(statement, whole->second);
  }
}

bool validate::separateCellTypes(Statement &kernel, Universe &universe) {
  Separator separator(universe);
  if (!separator.findParts(kernel))
    return false;
  separator.visitBody(kernel);
  return true;
}

bool validate::isSeparated(const Buffer &buffer, const Universe &universe) {
  return buffer.op &&
         llvm::any_of(universe.getBuffers(), [&](const Buffer &other) {
           return other.op == buffer.op && other.cellType != buffer.cellType;
         });
}
