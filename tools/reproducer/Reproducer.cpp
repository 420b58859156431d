//===- Reproducer.cpp - A program that shows a fault ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Copies what the witness's entry function needs, makes its fault visible, and
// puts a harness before it and the helpers that both use after it.
//
//===----------------------------------------------------------------------===//

#include "tools/reproducer/Reproducer.h"

#include "rules/Embedded.h"
#include "rules/Rule.h"
#include "tools/Inputs.h"
#include "tools/Outputs.h"
#include "tools/reproducer/Commands.h"
#include "tools/reproducer/Harness.h"
#include "tools/reproducer/Instrumentation.h"

#include "mlir/Parser/Parser.h"

using namespace bufx;
using namespace bufx::reproducer;
using namespace mlir;

static constexpr EmbeddedFile runtimeFiles[] = {
#include "RuntimeFiles.inc"
};

/// A file is included in each program that names a function with its prefix.
static constexpr std::pair<StringRef, StringRef> runtime[] = {
    {"@compare.", "Compare.mlir"},   {"@__tsan_", "Fibers.mlir"},
    {"@stack.", "Stack.mlir"},       {"@task.", "Task.mlir"},
    {"@transfer.", "Transfer.mlir"}, {"@base.", "Base.mlir"}};

/// The first error, unless it is a leak whose witness meets another one: leaks
/// show only once a run has ended.
static const Finding *chooseError(ArrayRef<Finding> findings) {
  const Finding *first = nullptr;
  for (const Finding &finding : findings) {
    if (finding.severity != Severity::Error || finding.silencer)
      continue;
    first = first ? first : &finding;
    if (finding.rule != leakRule.name && finding.witness == first->witness)
      return &finding;
  }
  return first;
}

static Detector chooseDetector(const Finding &finding) {
  using enum Detector;
  static const std::pair<const Rule &, Detector> detectors[] = {
      {leakRule, Leaks},         {doubleFreeRule, Frees},
      {invalidFreeRule, Frees},  {useAfterFreeRule, Uses},
      {stackEscapeRule, Scopes}, {inFlightRule, Waits},
      {raceRule, Races},         {dominanceRule, Verifier},
      {invalidIrRule, Verifier}, {invarianceRule, Comparison},
      {clobberRule, Comparison}, {speculationRule, Comparison},
      {boundsRule, Comparison},  {contentsRule, Comparison}};
  for (auto [rule, detector] : detectors)
    if (finding.rule == rule.name)
      return detector;
  if (finding.rule == mismatchedFreeRule.name)
    throw Unsupported("the stock lowering for a CPU has only one allocator, so "
                      "it cannot show a {0}",
                      finding.rule);
  throw Unsupported("{0} is no fault that a run on a CPU shows", finding.rule);
}

/// Prints `module` with locations, and with text before and after its ops.
static std::string printAround(ModuleOp module, StringRef before,
                               StringRef after) {
  std::string text;
  llvm::raw_string_ostream os(text);
  // What the ops call is not there yet, so they would not verify.
  module.print(os, OpPrintingFlags().enableDebugInfo().assumeVerified());
  // Only the module's own braces stand on lines without indentation.
  static constexpr StringLiteral opening = "module {\n";
  auto indent = [](StringRef lines) {
    std::string indented;
    for (StringRef line : llvm::split(lines, '\n'))
      indented += (line.empty() ? "" : "  ") + line.str() + "\n";
    return indented;
  };
  text.insert(text.find("\n} loc(") + 1, indent(after));
  text.insert(("\n" + text).find(("\n" + opening).str()) + opening.size(),
              indent(before.str() + "\n// The code that was checked."));
  return text;
}

static std::string writeProgram(Operation *root, Operation *old,
                                const Plan &plan) {
  const llvm::json::Object *witness = plan.finding.witness.getAsObject();
  Operation *entry = witness ? findEntry(root, *witness) : nullptr;
  if (!entry)
    throw Unsupported("the fault is in no function that could be called");
  Operation *oldEntry = old ? findEntry(old, *witness) : nullptr;
  // A lifetime fault is one whatever the old program does.
  if (auto a = dyn_cast_if_present<func::FuncOp>(oldEntry),
      b = dyn_cast<func::FuncOp>(entry);
      a && b && !takeSameInputs(a.getFunctionType(), b.getFunctionType()))
    oldEntry = nullptr;
  bool compares = plan.detector == Detector::Comparison;
  if (compares && !oldEntry)
    throw Unsupported("the old program has no such function to compare with");

  OwningOpRef<ModuleOp> module = ModuleOp::create(FileLineColLoc::get(
      root->getContext(), plan.finding.position.path, 0, 0));
  std::optional<Program> before;
  if (oldEntry)
    before = copyProgram(old, oldEntry, "old", compares, *module);
  Program suspect =
      copyProgram(root, entry, before ? "new" : "program", compares, *module);
  bool hasTransfers = module
                          ->walk([](Operation *op) {
                            return startsTransfer(op) ? WalkResult::interrupt()
                                                      : WalkResult::advance();
                          })
                          .wasInterrupted();
  if (hasTransfers && plan.detector == Detector::Races)
    throw Unsupported("its DMAs need AddressSanitizer, which shows no race");
  instrument(*module, suspect, plan);

  std::string harness =
      writeHarness(suspect, before ? &*before : nullptr, plan, hasTransfers);
  for (auto function :
       llvm::make_early_inc_range(module->getOps<func::FuncOp>()))
    if (function.isExternal())
      function.erase();
  llvm::StringSet<> callees;
  module->walk([&](func::CallOp call) { callees.insert(call.getCallee()); });
  std::string helpers;
  for (auto [prefix, file] : runtime)
    if (StringRef(harness).contains(prefix) ||
        llvm::any_of(callees.keys(), [&](StringRef callee) {
          return callee.starts_with(prefix.drop_front());
        }))
      helpers += "\n" + findText(runtimeFiles, file).str();
  return printAround(*module, harness, StringRef(helpers).rtrim());
}

/// Reads the program back, so that no broken one is ever written.
static llvm::StringSet<> findDialects(StringRef program, MLIRContext *context) {
  std::string error;
  ScopedDiagnosticHandler handler(
      context, [&](Diagnostic &diagnostic) { error = diagnostic.str(); });
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(program, context);
  if (!module)
    throw Unsupported("it would not be valid MLIR: {0}", error);
  llvm::StringSet<> dialects;
  module->walk([&](Operation *op) {
    dialects.insert(op->getName().getDialectNamespace());
  });
  return dialects;
}

static std::string writeText(Operation *root, Operation *old,
                             const Finding &finding, StringRef path) {
  Plan plan = {finding, chooseDetector(finding)};
  if (plan.detector != Detector::Verifier) {
    std::string program = writeProgram(root, old, plan);
    return writeHeader(plan, path, findDialects(program, root->getContext())) +
           "\n" + program;
  }
  std::string text = writeHeader(plan, path, {}) + "\n";
  llvm::raw_string_ostream os(text);
  root->print(os, OpPrintingFlags().printGenericOpForm().enableDebugInfo());
  return text;
}

void bufx::writeReproducer(Operation *root, Operation *old,
                           const Options &options, FileReport &report) {
  if (report.verdict == Verdict::Invalid)
    return;
  StringRef path = options.reproducer;
  auto remark = [&](const Twine &message) {
    report.remarks.push_back({{report.path}, message.str()});
  };
  report.sort();
  const Finding *error = chooseError(report.findings);
  if (!error)
    return remark("wrote no reproducer: there is no error to show");
  std::string subject = "the " + error->rule + " error";
  if (error->position.line != 0)
    subject += " on line " + std::to_string(error->position.line);
  try {
    if (llvm::Error failure =
            writeFile(path, writeText(root, old, *error, path)))
      return report.reject(std::move(failure));
    remark("wrote a reproducer for " + subject + " to " + path +
           "; the commands that run it are at its top");
  } catch (const Unsupported &unsupported) {
    remark("wrote no reproducer for " + subject + ": " + unsupported.reason);
  }
}

bool bufx::isReproducer(StringRef path) {
  return fileStartsWith(path, firstLine);
}
