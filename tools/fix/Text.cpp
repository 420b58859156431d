//===- Text.cpp - Where ops stand in their text ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/fix/Text.h"

#include "tools/Inputs.h"

#include "llvm/ADT/StringExtras.h"

using namespace bufx;
using namespace bufx::fix;
using namespace mlir;

static bool isComment(StringRef token) { return token.starts_with("//"); }

/// Drops the name of a value or a block, and the result number that follows.
static StringRef dropName(StringRef rest) {
  rest = rest.drop_front();
  rest = !rest.empty() && llvm::isDigit(rest.front())
             ? rest.drop_while(llvm::isDigit)
             : rest.drop_while([](char c) {
                 return llvm::isAlnum(c) || StringRef("$._-").contains(c);
               });
  StringRef number = rest.ltrim();
  return number.consume_front("#") ? number.drop_while(llvm::isDigit) : rest;
}

/// Takes a comment, a string, a name or one other character from the front.
static StringRef takeToken(StringRef &rest) {
  rest = rest.ltrim();
  size_t size = 1;
  if (isComment(rest)) {
    size = rest.find_first_of("\r\n");
  } else if (rest.starts_with("\"")) {
    while (size < rest.size() && rest[size] != '"')
      size += rest[size] == '\\' ? 2 : 1;
    ++size;
  } else if (rest.starts_with("%") || rest.starts_with("^")) {
    size = rest.size() - dropName(rest).size();
  }
  StringRef token = rest.take_front(size);
  rest = rest.drop_front(token.size());
  return token;
}

Text::Text(StringRef contents, unsigned linesBefore, const SourceMap &map)
    : contents(contents), linesBefore(linesBefore), map(map) {
  lineStarts.push_back(contents.size() - dropByteOrderMark(contents).size());
  for (size_t end = 0; (end = contents.find('\n', end)) != StringRef::npos;)
    lineStarts.push_back(++end);
  newline = contents.take_front(findNextLine(contents, 0)).ends_with("\r\n")
                ? "\r\n"
                : "\n";
}

std::pair<unsigned, unsigned> Text::getLineAndColumn(size_t offset) const {
  size_t line = llvm::upper_bound(lineStarts, offset) - lineStarts.begin();
  return {line + linesBefore, offset - lineStarts[line - 1] + 1};
}

//===----------------------------------------------------------------------===//
// Finding
//===----------------------------------------------------------------------===//

size_t Text::getOffset(Operation *op) const {
  Position position = map.locate(op);
  if (position.line != 0)
    return lineStarts[position.line - linesBefore - 1] + position.column - 1;
  return op->getParentOp() ? getOffset(op->getParentOp()) : 0;
}

bool Text::hasText(Operation *op) const {
  return op && (!op->hasTrait<OpTrait::IsTerminator>() ||
                getOffset(op) > getOffset(op->getParentOp()));
}

Operation *Text::findOp(Operation *root, size_t offset) const {
  SmallVector<Operation *> children;
  for (Region &region : root->getRegions())
    for (Operation &op : region.getOps())
      if (hasText(&op))
        children.push_back(&op);
  // An op may keep its regions in another order than it prints them.
  if (root->getNumRegions() > 1)
    llvm::sort(children, [&](Operation *a, Operation *b) {
      return getOffset(a) < getOffset(b);
    });
  auto *after = llvm::partition_point(
      children, [&](Operation *op) { return getOffset(op) <= offset; });
  if (after == children.begin())
    return nullptr;
  return getOffset(after[-1]) == offset ? after[-1] : findOp(after[-1], offset);
}

size_t Text::getStart(Operation *op) const {
  size_t start = getOffset(op);
  StringRef separator = "=";
  for (int left = op->getNumResults(); left > 0; separator = ",") {
    StringRef before = contents.take_front(start).rtrim();
    if (!before.consume_back(separator) || !before.contains('%'))
      break;
    start = before.rfind('%');
    int count = 1;
    (void)before.substr(start).split(':').second.trim().getAsInteger(10, count);
    left -= count;
  }
  return start;
}

size_t Text::getEnd(Operation *op) const {
  Operation *next = op->getNextNode();
  size_t end = getOffset(op);
  StringRef rest =
      contents.slice(end, hasText(next) ? getStart(next) : contents.size());
  unsigned depth = 0, labelsLeft = op->getNumSuccessors();
  for (StringRef token; !(token = takeToken(rest)).empty();) {
    if ((token == "}" && depth-- == 0) ||
        (token.starts_with("^") && depth == 0 && labelsLeft-- == 0))
      break;
    depth += token == "{";
    if (!isComment(token))
      end = token.end() - contents.begin();
  }
  return end;
}

StringRef Text::findToken(Operation *op, unsigned number,
                          function_ref<bool(StringRef)> matches) const {
  StringRef rest = contents.slice(getOffset(op), getEnd(op)), token;
  do
    token = takeToken(rest);
  while (!token.empty() && !(matches(token) && number-- == 0));
  return token;
}

/// The name and the result number, so that `%x` and `%x#0` are the same.
static std::pair<StringRef, unsigned> readValue(StringRef token) {
  auto [name, digits] = token.split('#');
  unsigned number = 0;
  (void)digits.getAsInteger(10, number);
  return {name.rtrim(), number};
}

StringRef Text::findOperand(OpOperand &operand) const {
  Operation *op = operand.getOwner();
  std::string name = map.getName(operand.get());
  return findToken(
      op,
      llvm::count(op->getOperands().take_front(operand.getOperandNumber()),
                  operand.get()),
      [&](StringRef token) { return readValue(token) == readValue(name); });
}

StringRef Text::findSuccessor(BlockOperand &edge) const {
  return findToken(edge.getOwner(), edge.getOperandNumber(),
                   [](StringRef token) { return token.starts_with("^"); });
}

/// Where the brace ends that opens a block without text.
std::optional<size_t> Text::findEmptyBlock(Block *block) const {
  Operation *parent = block->getParentOp();
  unsigned depth = 0, earlier = 0;
  for (Region &region :
       parent->getRegions().take_front(block->getParent()->getRegionNumber()))
    earlier += !region.empty() &&
               !hasText(repair::Point::atStart(&region.front()).getNext());
  StringRef rest = contents.slice(getOffset(parent), getEnd(parent)), last;
  for (StringRef token; !(token = takeToken(rest)).empty();) {
    depth += token == "{";
    if (token == "}" && --depth == 0 && last == "{" && earlier-- == 0)
      return last.end() - contents.begin();
    if (!isComment(token))
      last = token;
  }
  return std::nullopt;
}

std::string Text::makeName(const Twine &stem) {
  if (!names) {
    names.emplace();
    StringRef rest = contents;
    for (StringRef token; !(token = takeToken(rest)).empty();)
      if (token.starts_with("%") || token.starts_with("^"))
        names->insert(token);
  }
  std::string name;
  unsigned &count = counts[stem.str()];
  do
    name = count++ == 0 ? stem.str() : (stem + "_" + Twine(count - 1)).str();
  while (names->contains(name));
  return name;
}

//===----------------------------------------------------------------------===//
// Editing
//===----------------------------------------------------------------------===//

StringRef Text::getIndent(size_t offset) const {
  return contents.substr(findLineStart(contents, offset))
      .take_while([](char c) { return c == ' ' || c == '\t'; });
}

bool Text::startsLine(size_t offset) const {
  return getIndent(offset).end() == contents.begin() + offset;
}

/// Whether `rest` has no more code on its first line.
static bool endsLine(StringRef rest) {
  rest = rest.ltrim(" \t\r");
  return rest.empty() || rest.starts_with("\n") || isComment(rest);
}

std::string Text::join(ArrayRef<std::string> lines, StringRef indent) const {
  std::string text;
  for (const std::string &line : lines)
    text += (indent + line + newline).str();
  return text;
}

Replacement Text::insertAfter(size_t offset, ArrayRef<std::string> lines,
                              StringRef indent) const {
  if (!endsLine(contents.substr(offset))) {
    // Within a line, only a comment calls for another.
    std::string text;
    for (StringRef line : lines)
      text += (" " + line.ltrim() + (line.contains("//") ? newline : "")).str();
    return {offset, offset, text};
  }
  offset = findNextLine(contents, offset);
  std::string text = join(lines, indent);
  if (contents[offset - 1] != '\n')
    text = (newline + StringRef(text).drop_back(newline.size())).str();
  return {offset, offset, text};
}

std::optional<Replacement> Text::insert(repair::Point point,
                                        ArrayRef<std::string> lines) const {
  if (point.previous)
    return insertAfter(getEnd(point.previous), lines,
                       getIndent(getStart(point.previous)));
  if (!hasText(point.getNext())) {
    std::optional<size_t> brace = findEmptyBlock(point.block);
    if (!brace)
      return std::nullopt;
    return insertAfter(*brace, lines, (getIndent(*brace) + "  ").str());
  }
  size_t start = getStart(point.getNext());
  if (!startsLine(start)) {
    Replacement insertion = insertAfter(start, lines, "");
    insertion.text = insertion.text.substr(1) + " ";
    return insertion;
  }
  // Comments stay with the op below them.
  size_t line = findLineStart(contents, start);
  while (line != 0 &&
         isComment(
             contents.substr(findLineStart(contents, line - 1)).ltrim(" \t")))
    line = findLineStart(contents, line - 1);
  return Replacement{line, line, join(lines, getIndent(start))};
}

Replacement Text::insertBlock(Operation *terminator, StringRef label,
                              ArrayRef<std::string> lines) const {
  StringRef indent = getIndent(getStart(terminator));
  StringRef outer = indent.substr(indent.starts_with("\t") ? 1 : 2);
  Lines block = {(outer + label).str()};
  for (const std::string &line : lines)
    block.push_back((indent + line).str());
  return insertAfter(getEnd(terminator), block, "");
}

Replacement Text::remove(Operation *op, Lines *taken) const {
  size_t start = getStart(op), end = getEnd(op);
  StringRef indent = getIndent(start);
  bool hasOwnLines = startsLine(start) && endsLine(contents.substr(end));
  if (hasOwnLines)
    end = findNextLine(contents, end);
  StringRef rest = contents.slice(start, end);

  Lines comments;
  if (taken) {
    for (StringRef line : llvm::split(rest.rtrim(), '\n')) {
      line.consume_front(indent);
      taken->push_back(line.rtrim('\r').str());
    }
  } else {
    for (StringRef token; !(token = takeToken(rest)).empty();)
      if (isComment(token))
        comments.push_back(token.str());
  }
  if (!hasOwnLines)
    return {start, end, join(comments, "")};
  Replacement removal{start - indent.size(), end, join(comments, indent)};
  // A text without a final newline is not to gain one.
  if (contents[end - 1] != '\n' && comments.empty() &&
      contents.take_front(removal.begin).ends_with(newline))
    removal.begin -= newline.size();
  return removal;
}

Replacement Text::replace(StringRef token, std::string text) const {
  size_t begin = token.begin() - contents.begin();
  return {begin, begin + token.size(), std::move(text)};
}
