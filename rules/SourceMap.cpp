//===- SourceMap.cpp - From IR back to the text that was read -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/SourceMap.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace bufx;
using namespace mlir;

/// How much of a long line is kept before and after the position.
static constexpr size_t excerptBefore = 80, excerptAfter = 100;

StringRef SourceMap::getText() const {
  return text ? text->getMemoryBuffer(text->getMainFileID())->getBuffer() : "";
}

static bool isNameCharacter(char c) {
  return llvm::isAlnum(c) || StringRef("%$._-").contains(c);
}

SMLoc SourceMap::find(Location location) const {
  auto position = location->findInstanceOf<FileLineColLoc>();
  if (!text || !position || position.getLine() == 0 ||
      position.getFilename() !=
          text->getMemoryBuffer(text->getMainFileID())->getBufferIdentifier())
    return {};
  // LLVM's search is not const only because it fills a cache.
  return const_cast<llvm::SourceMgr *>(text)->FindLocForLineAndColumn(
      text->getMainFileID(), position.getLine(), position.getColumn());
}

void SourceMap::print() const {
  printed = std::make_unique<Printed>();
  llvm::raw_string_ostream stream(*printed->contents);
  AsmState state(unprinted,
                 OpPrintingFlags().useLocalScope().elideLargeElementsAttrs(),
                 &printed->places);
  std::exchange(unprinted, nullptr)->print(stream, state);
  printed->text.AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBuffer(*printed->contents, path), SMLoc());
  text = &printed->text;
}

Operation *SourceMap::findPrintedOp(const Position &position) const {
  if (printed && position.path == path)
    for (auto [op, place] : printed->places)
      if (place.first == position.line)
        return op;
  return nullptr;
}

SMLoc SourceMap::find(Operation *op) const {
  if (unprinted)
    print();
  for (; op && printed; op = op->getParentOp()) {
    auto place = printed->places.find(op);
    if (place == printed->places.end())
      continue;
    // The printer gives the start of the line; the op's name follows its
    // results.
    const char *start =
        printed->text
            .FindLocForLineAndColumn(printed->text.getMainFileID(),
                                     place->second.first, 1)
            .getPointer();
    StringRef line = StringRef(start, getText().end() - start).ltrim(' ');
    return SMLoc::getFromPointer(
        line.starts_with("%") ? line.split(" = ").second.data() : line.data());
  }
  // An implicit terminator has no text, so its parent stands in.
  for (; op; op = op->getParentOp()) {
    const auto *definition = positions ? positions->getOpDef(op) : nullptr;
    SMLoc place = definition  ? definition->loc.Start
                  : positions ? SMLoc()
                              : find(op->getLoc());
    if (place.isValid())
      return place;
  }
  return {};
}

SMLoc SourceMap::find(BlockArgument argument) const {
  if (!positions)
    return find(argument.getLoc());
  const AsmParserState::BlockDefinition *block =
      positions->getBlockDef(argument.getOwner());
  if (!block || argument.getArgNumber() >= block->arguments.size())
    return {};
  return block->arguments[argument.getArgNumber()].loc.Start;
}

Position SourceMap::locate(SMLoc place) const {
  Position position{path};
  if (!place.isValid())
    return position;
  std::tie(position.line, position.column) = text->getLineAndColumn(place);
  position.line += linesBefore;
  StringRef contents = getText();
  size_t before = std::min<size_t>(position.column - 1, excerptBefore);
  position.excerpt =
      contents
          .substr(place.getPointer() - contents.data() - before,
                  before + excerptAfter)
          .take_until([](char c) { return c == '\n' || c == '\r'; });
  position.excerptColumn = before;
  if (printed)
    position.printedText = printed->contents;
  return position;
}

Position SourceMap::locate(Operation *op) const {
  auto place = op->getLoc()->findInstanceOf<FileLineColLoc>();
  Position position = path.empty() && place
                          ? Position{place.getFilename().str(), place.getLine(),
                                     place.getColumn()}
                          : locate(find(op));
  position.op = op;
  return position;
}

Position SourceMap::locate(Value value) const {
  if (auto argument = dyn_cast<BlockArgument>(value)) {
    SMLoc place = find(argument);
    return place.isValid() ? locate(place)
                           : locate(argument.getOwner()->getParentOp());
  }
  return locate(value.getDefiningOp());
}

std::string SourceMap::readName(Value value) const {
  auto argument = dyn_cast<BlockArgument>(value);
  SMLoc place = argument ? find(argument) : find(value.getDefiningOp());
  if (!place.isValid())
    return {};
  StringRef contents = getText();
  size_t offset = place.getPointer() - contents.data();
  if (argument) {
    StringRef name = contents.drop_front(offset).take_while(isNameCharacter);
    return name.starts_with("%") ? name.str() : "";
  }

  // Reads a list such as `%a, %b:2 =` from its end.
  auto result = cast<OpResult>(value);
  unsigned end = result.getOwner()->getNumResults();
  StringRef rest = contents.take_front(offset).rtrim();
  for (StringRef separator = "="; rest.consume_back(separator);
       separator = ",") {
    size_t start = rest.rfind('%');
    auto [name, digits] = rest.substr(start).split(':');
    unsigned count = 1;
    if (start == StringRef::npos ||
        (!digits.empty() && digits.trim().getAsInteger(10, count)) ||
        count > end)
      break;
    end -= count;
    if (result.getResultNumber() >= end)
      return name.trim().str() +
             (count == 1
                  ? ""
                  : "#" + std::to_string(result.getResultNumber() - end));
    rest = rest.take_front(start).rtrim();
  }
  return {};
}

std::string SourceMap::getName(Value value) const {
  std::string name = readName(value);
  if (!name.empty())
    return name;
  Operation *scope = value.getParentRegion()->getParentOp();
  while (scope->getParentOp() &&
         !scope->hasTrait<OpTrait::IsIsolatedFromAbove>())
    scope = scope->getParentOp();
  std::unique_ptr<AsmState> &printer = printers[scope];
  if (!printer)
    printer = std::make_unique<AsmState>(
        scope, OpPrintingFlags().useLocalScope().assumeVerified());
  llvm::raw_string_ostream stream(name);
  value.printAsOperand(stream, *printer);
  return name;
}

std::optional<std::string> SourceMap::getOrigin(Operation *op) const {
  auto position = op->getLoc()->findInstanceOf<FileLineColLoc>();
  if (!position || path.empty() || unprinted || printed ||
      (text && position.getFilename() == path))
    return std::nullopt;
  return llvm::formatv("{0}:{1}:{2}", position.getFilename().getValue(),
                       position.getLine(), position.getColumn());
}
