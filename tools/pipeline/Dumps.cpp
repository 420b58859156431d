//===- Dumps.cpp - The --dumps mode ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/pipeline/Dumps.h"

#include "tools/Comparing.h"
#include "tools/Inputs.h"
#include "tools/pipeline/NestedPasses.h"

#include "mlir/IR/Verifier.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace bufx;
using namespace mlir;

static constexpr llvm::StringLiteral headerStart = "// -----// IR Dump ";

namespace {
struct Dump {
  bool isBefore, hasFailed;
  StringRef pass, text;
  unsigned linesBefore;
};

class DumpReader {
public:
  DumpReader(Source *input, const Options &options, MLIRContext &context,
             FileReport &report)
      : checker(options, input ? &input->getMap() : nullptr, report),
        context(context), report(report) {
    checker.verifiesSteps = true;
    if (input)
      checker.start(input->getRoot()->clone());
  }

  llvm::Error read(StringRef path);
  llvm::Error finish();

private:
  void add(const Dump &dump, StringRef path);
  void addModule(const Dump &dump, const PassLabel &pass, Snapshot module);
  void addPart(const PassLabel &pass, Snapshot part);

  PipelineChecker checker;
  NestedPasses nested;
  MLIRContext &context;
  FileReport &report;
  llvm::StringSet<> passNames;
  /// Of the symbols in the current module.
  DenseMap<StringAttr, size_t> positions;
  bool isBroken = false;
};
} // namespace

/// A dump ends at a blank line, unless its resources follow. A log may go on
/// with anything that the compiler printed.
static StringRef takeIr(StringRef rest) {
  StringRef text = rest;
  while (!rest.empty() && !rest.starts_with(headerStart)) {
    auto [line, next] = rest.split('\n');
    if (line.trim().empty() && !next.starts_with("{-#"))
      break;
    rest = next;
  }
  return text.drop_back(rest.size());
}

llvm::Error DumpReader::read(StringRef path) {
  std::unique_ptr<llvm::MemoryBuffer> file;
  if (llvm::Error error = readFile(path).moveInto(file))
    return error;
  static const llvm::Regex header(
      R"(^(Before|After) [^(]*[^ (]( Failed)? \(([^)]*)\))");
  StringRef rest = file->getBuffer();
  unsigned lines = 0;
  for (size_t start;
       !isBroken && (start = rest.find(headerStart)) != StringRef::npos;) {
    lines += rest.take_front(start).count('\n') + 1;
    StringRef title;
    std::tie(title, rest) =
        rest.drop_front(start + headerStart.size()).split('\n');
    SmallVector<StringRef, 4> parts;
    if (!header.match(title, &parts))
      return llvm::createStringError("line " + Twine(lines) + " of " + path +
                                     " names no pass");
    StringRef name =
        parts[3].empty() ? title.split(' ').second.split(" (").first : parts[3];
    add({parts[1] == "Before", title.contains(" Failed ("), name, takeIr(rest),
         lines},
        path);
  }
  return llvm::Error::success();
}

void DumpReader::addModule(const Dump &dump, const PassLabel &pass,
                           Snapshot module) {
  if (checker.getCurrent()) {
    nested.flush(checker);
    checker.step(pass, std::move(module));
  } else {
    if (succeeded(verify(module.get())))
      checker.start(std::move(module));
    if (!dump.isBefore)
      checker.skip(pass, "the IR before it is unknown");
  }
  positions.clear();
}

void DumpReader::addPart(const PassLabel &pass, Snapshot part) {
  if (positions.empty() && checker.getCurrent())
    for (auto [position, op] :
         llvm::enumerate(checker.getCurrent()->getRegion(0).front()))
      if (auto symbol = dyn_cast<SymbolOpInterface>(op))
        positions[symbol.getNameAttr()] = position;
  auto position = positions.find(
      part.get()->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName()));
  if (position != positions.end())
    nested.add(position->second, &*passNames.insert(pass.name).first, pass,
               std::move(part));
  else if (report.passes.empty() || report.passes.back().name != pass.name)
    checker.skip(pass, "the module around its op is unknown");
}

void DumpReader::add(const Dump &dump, StringRef path) {
  PassLabel pass = {dump.pass.str(), ""};
  if (dump.hasFailed) {
    nested.flush(checker);
    isBroken = true;
    return checker.fail(pass, "failed");
  }
  if (dump.isBefore && checker.getCurrent())
    return;
  auto text = llvm::MemoryBuffer::getMemBufferCopy(dump.text, path);
  std::unique_ptr<Source> source = Source::parse(
      *text, dump.linesBefore, context, report, /*verifies=*/false);
  isBroken = !source;
  if (isBroken)
    return;

  // Findings point at the lines of the log.
  Operation *root = source->getRoot();
  shareResources(root);
  root->walk([&](Operation *op) {
    if (auto place = dyn_cast<FileLineColLoc>(op->getLoc());
        place && place.getFilename() == path && place.getLine() != 0)
      op->setLoc(FileLineColLoc::get(place.getFilename(),
                                     place.getLine() + dump.linesBefore,
                                     place.getColumn()));
  });
  Block &body = root->getRegion(0).front();
  if (source->isWholeModule())
    addModule(dump, pass, root->clone());
  else if (!dump.isBefore && llvm::hasSingleElement(body))
    addPart(pass, body.front().clone());
}

llvm::Error DumpReader::finish() {
  if (isBroken)
    return llvm::Error::success();
  if (report.passes.empty() && passNames.empty())
    return llvm::createStringError("there is no IR dump after a pass here; "
                                   "write them with --mlir-print-ir-after-all");
  nested.flush(checker);
  checker.finish();
  return llvm::Error::success();
}

/// Files are named by the counters of their scopes, as in `3_1_cse.mlir`.
static std::vector<unsigned> getCounters(StringRef path) {
  std::vector<unsigned> counters;
  unsigned counter;
  for (StringRef name = llvm::sys::path::filename(path);
       !name.consumeInteger(10, counter) && name.consume_front("_");)
    counters.push_back(counter);
  return counters;
}

static llvm::Error readAll(DumpReader &reader, StringRef path) {
  std::vector<std::string> files;
  if (llvm::Error error = findFiles(path).moveInto(files))
    return error;
  llvm::sort(files, [](StringRef a, StringRef b) {
    return std::pair(getCounters(a), a) < std::pair(getCounters(b), b);
  });
  for (StringRef file : files)
    if (llvm::Error error = reader.read(file))
      return error;
  return reader.finish();
}

void bufx::checkDumps(Source *input, const Options &options,
                      MLIRContext &context, FileReport &report) {
  DumpReader reader(input, options, context, report);
  if (llvm::Error error = readAll(reader, options.dumps))
    report.reject({options.dumps}, llvm::toString(std::move(error)));
}
