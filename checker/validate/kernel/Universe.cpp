//===- Universe.cpp - What the kernels of one comparison share ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/kernel/Universe.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

static constexpr unsigned stepsPerStatement = 100;
static constexpr size_t maxOrigins = 16;

Universe::Universe(MLIRContext *context, Budget &budget, bool argumentsMayAlias)
    : context(context), budget(budget), argumentsMayAlias(argumentsMayAlias),
      undefined(terms.unknown({undefinedTag, Role::Opaque, {}, {}})),
      poison(terms, undefined) {}

Term Universe::createUnknown(Role role, Interval range) {
  return terms.unknown({nextTag++, role, range, {}});
}

Term Universe::getParameter(Parameter::Kind kind, unsigned argument,
                            unsigned index, Type type) {
  Term &term = parameterTerms[{kind, argument, index}];
  if (!term) {
    bool isCount = kind == Parameter::Size || kind == Parameter::Extent;
    term = createUnknown(Role::Input,
                         isCount ? Interval{0, std::nullopt} : getRange(type));
    parameters.push_back({term, kind, argument, index, type});
  }
  return term;
}

Buffer &Universe::createBuffer(Buffer::Kind kind, Operation *op) {
  Buffer &buffer = buffers.emplace_back();
  buffer.kind = kind;
  buffer.op = op;
  buffer.handle = createUnknown(Role::Opaque);
  buffer.offset = terms.constant(0);
  handles[buffer.handle] = &buffer;
  return buffer;
}

Buffer &Universe::getSharedBuffer(Buffer::Kind kind, unsigned number,
                                  StringRef name) {
  Buffer *&buffer = shared[{kind, number, name}];
  if (!buffer) {
    buffer = &createBuffer(kind, nullptr);
    buffer->number = number;
  }
  return *buffer;
}

SmallVector<Term> Universe::getHandles(Term buffer) const {
  llvm::SmallSetVector<Term, 8> seen;
  SmallVector<Term> found;
  seen.insert(buffer);
  for (size_t next = 0; next < seen.size(); ++next) {
    Term term = seen[next];
    if (next == maxOrigins)
      return {};
    if (findBuffer(term))
      found.push_back(term);
    else if (getConnective(term) == Connective::Select)
      seen.insert_range(term->operands.drop_front());
    else if (auto known = origins.find(term); known != origins.end())
      seen.insert_range(known->second);
    else
      return {};
  }
  return found;
}

bool Universe::mayOverlap(Term a, Term b) const {
  if (a == b)
    return true;
  const Buffer *first = findBuffer(a), *second = findBuffer(b);
  if ((first && first->kind == Buffer::Register) ||
      (second && second->kind == Buffer::Register))
    return false;
  if (!first || !second) {
    SmallVector<Term> candidates = getHandles(first ? b : a);
    return candidates.empty() || llvm::any_of(candidates, [&](Term handle) {
             return mayOverlap(handle, first ? a : b);
           });
  }
  return argumentsMayAlias && first->isInput() && second->isInput() &&
         (first->kind == Buffer::Argument || second->kind == Buffer::Argument);
}

bool Universe::mayInputsOverlap() const {
  return argumentsMayAlias &&
         llvm::count_if(buffers, std::mem_fn(&Buffer::isInput)) > 1;
}

std::optional<SmallVector<Term, 3>> Universe::getSubscripts(const Cell &cell) {
  if (cell.subscripts)
    return cell.subscripts;
  const Buffer *buffer = findBuffer(cell.buffer);
  if (!buffer || !buffer->isRowMajor)
    return std::nullopt;
  SmallVector<Term, 3> subscripts;
  for (auto [size, stride] : llvm::zip(buffer->sizes, buffer->strides)) {
    if (!stride->isConstant() || stride->value <= 0)
      return std::nullopt;
    Term subscript = terms.quotient(cell.position, stride);
    subscripts.push_back(subscripts.empty() ? subscript
                                            : terms.remainder(subscript, size));
  }
  return subscripts;
}

Statement &Universe::createStatement(Statement::Kind kind, Operation *op) {
  budget.spend(stepsPerStatement);
  Statement &statement = statements.emplace_back();
  statement.kind = kind;
  statement.op = op;
  return statement;
}

Statement &Universe::copyHead(const Statement &statement) {
  Statement &head = createStatement(statement.kind, statement.op);
  head.isParallel = statement.isParallel;
  head.isOptional = statement.isOptional;
  head.signature = statement.signature;
  head.cell = statement.cell;
  head.operands = statement.operands;
  head.results = statement.results;
  return head;
}

Statement &Universe::copy(const Statement &statement) {
  Statement &head = copyHead(statement);
  for (const Statement &child : statement.body)
    head.append(copy(child));
  return head;
}

Statement &Universe::copyUnderGuard(Statement &access, Term condition) {
  Statement &guard = createStatement(Statement::Guard, access.op);
  guard.operands.push_back(condition);
  guard.insertBefore(access);
  Statement &head = copyHead(access);
  for (Term &result : head.results)
    result = createUnknown(Role::Opaque, result->range);
  guard.append(head);
  return head;
}

const ScalarFunction &Universe::getFunction(const Twine &name, Interval range) {
  auto spell = [](std::optional<Integer> bound) {
    return bound ? toString(*bound) : "";
  };
  return functions.getNamed(
      StringAttr::get(context,
                      name + " " + spell(range.low) + " " + spell(range.high)),
      range);
}

Term Universe::keepPoison(ArrayRef<Term> operands, Term result) {
  if (!poison.isLost(operands, result))
    return result;
  SmallVector<Term> all(operands);
  all.push_back(result);
  return terms.call(getFunction("poison if", result->range), all);
}

Term Universe::rewrite(Term term, TermMap &map) {
  if (Term known = map.lookup(term))
    return known;
  if (term->operands.empty())
    return term;
  auto operands = llvm::map_to_vector<4>(
      term->operands, [&](Term operand) { return rewrite(operand, map); });
  if (ArrayRef(operands) == term->operands)
    return map[term] = term;
  // What a choice passes over may go.
  ArrayRef<Term> used = operands;
  if (getConnective(term) == Connective::Select)
    used = used.take_front();
  return map[term] = keepPoison(used, terms.rebuild(term, operands));
}

void Universe::rewriteAll(Statement &root, TermMap &map) {
  root.walk([&](Statement &statement) {
    statement.visitTerms([&](Term &term) { term = rewrite(term, map); });
  });
}
