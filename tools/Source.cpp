//===- Source.cpp - One parsed input --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/Source.h"

#include "tools/Inputs.h"
#include "tools/Nesting.h"
#include "tools/ParseAdvice.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Support/ToolUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/TimeProfiler.h"

using namespace bufx;
using namespace mlir;

/// Whether `loc` stands anywhere as a word, rather than as part of `alloc`.
static bool hasLocations(StringRef text) {
  // Unlike `StringRef`, this finds a short word with `memchr`.
  std::string_view view = text;
  for (size_t at = 0; (at = view.find("loc", at + 1)) != StringRef::npos;)
    if (!llvm::isAlpha(text[at - 1]) && !llvm::isAlpha(text.data()[at + 3]))
      return true;
  return false;
}

LogicalResult Source::parseText(Block &block, MLIRContext &context,
                                unsigned linesBefore) {
  const llvm::MemoryBuffer &buffer =
      *text.getMemoryBuffer(text.getMainFileID());
  StringRef contents = buffer.getBuffer(), path = buffer.getBufferIdentifier();
  // Recording positions is slow, and needless while ops have the parser's own.
  AsmParserState *recorded = hasLocations(contents) ? &positions : nullptr;
  map.emplace(path.str(), text, linesBefore, recorded);
  if (!mayBeUtf8(contents))
    return emitError(UnknownLoc::get(&context), notUtf8);
  if (const char *excess = findExcessNesting(contents)) {
    auto [line, column] = text.getLineAndColumn(SMLoc::getFromPointer(excess));
    return emitError(FileLineColLoc::get(&context, path, line, column),
                     tooDeep);
  }
  FallbackAsmResourceMap resources;
  return parseAsmSourceFile(
      text, &block,
      ParserConfig(&context, /*verifyAfterParse=*/false, &resources), recorded);
}

std::unique_ptr<Source> Source::parse(llvm::MemoryBufferRef contents,
                                      unsigned linesBefore,
                                      MLIRContext &context, FileReport &report,
                                      bool verifies) {
  llvm::TimeTraceScope trace("Parse");
  auto source = std::make_unique<Source>();
  StringRef path = contents.getBufferIdentifier();
  source->map.emplace(path.str());
  ScopedDiagnosticHandler handler(&context, [&](Diagnostic &diagnostic) {
    if (diagnostic.getSeverity() != DiagnosticSeverity::Error)
      return;
    Finding finding;
    finding.position = source->map->locate(diagnostic.getLocation());
    finding.message = diagnostic.str();
    for (Diagnostic &note : diagnostic.getNotes())
      finding.notes.push_back(
          {source->map->locate(note.getLocation()), note.str()});
    if (std::string advice = adviseOnError(finding.message, contents);
        !advice.empty())
      finding.notes.push_back({finding.position, std::move(advice)});
    report.reject(std::move(finding));
  });

  Block block;
  Location start = FileLineColLoc::get(&context, path, 0, 0);
  if (isBytecode(contents)) {
    FallbackAsmResourceMap resources;
    if (failed(readBytecodeFile(
            contents, &block,
            ParserConfig(&context, /*verifyAfterParse=*/false, &resources))))
      return nullptr;
    if (nestsTooDeep(block)) {
      emitError(start, tooDeep);
      return nullptr;
    }
  } else {
    StringRef text = dropByteOrderMark(contents.getBuffer());
    source->text.AddNewSourceBuffer(
        llvm::MemoryBuffer::getMemBuffer(text, path), SMLoc());
    if (failed(source->parseText(block, context, linesBefore)))
      return nullptr;
  }

  source->hasModule =
      llvm::hasSingleElement(block) && isa<ModuleOp>(block.front());
  if (source->hasModule) {
    source->root = cast<ModuleOp>(block.front());
    source->root->getOperation()->remove();
  } else {
    source->root = ModuleOp::create(start);
    source->root->getBody()->getOperations().splice(source->root->end(),
                                                    block.getOperations());
  }
  llvm::TimeTraceScope traceVerifier("Verify");
  return !verifies || succeeded(verify(source->getRoot())) ? std::move(source)
                                                           : nullptr;
}

/// The first `// -----` that only a comment follows on its line. MLIR's own
/// search also takes a longer rule or a heading, and parses the rest as code.
static size_t findSplitMarker(StringRef text) {
  StringRef marker = kDefaultSplitMarker;
  size_t at = text.find(marker);
  for (; at != StringRef::npos; at = text.find(marker, at + 1))
    if (StringRef rest = text.substr(at + marker.size()).ltrim(" \t\r");
        rest.empty() || rest.starts_with("\n") || rest.starts_with("//"))
      break;
  return at;
}

void bufx::forEachPart(
    llvm::MemoryBufferRef file, bool splits,
    function_ref<void(llvm::MemoryBufferRef, unsigned)> visit) {
  if (!splits || isBytecode(file))
    return visit(file, 0);
  StringRef rest = file.getBuffer();
  for (unsigned linesBefore = 0;;) {
    StringRef part = rest.take_front(findSplitMarker(rest));
    visit(
        *llvm::MemoryBuffer::getMemBufferCopy(part, file.getBufferIdentifier()),
        linesBefore);
    linesBefore += part.count('\n');
    rest = rest.drop_front(part.size());
    if (!rest.consume_front(kDefaultSplitMarker))
      return;
  }
}
