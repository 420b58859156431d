//===- Hints.cpp - Fix-its for plain faults -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A hint comes with every check, so it gets no proof. It is given only where
// the buffer's few uses are all in sight and no free of it has a condition.
//
//===----------------------------------------------------------------------===//

#include "tools/fix/Fixing.h"

#include "checker/repair/Placement.h"
#include "rules/Rule.h"
#include "tools/fix/Rewriter.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "llvm/ADT/StringExtras.h"

using namespace bufx;
using namespace bufx::fix;
using namespace bufx::repair;
using namespace mlir;

static constexpr size_t maxMembers = 64, maxEdits = 4;

/// A memref that the finding's allocation makes, or that its free frees.
static Value findMember(const Finding &finding, Flows &flows) {
  const Rule *rule = findRule(finding.rule);
  if (!llvm::is_contained({&leakRule, &doubleFreeRule, &useAfterFreeRule,
                           &invalidFreeRule, &mismatchedFreeRule},
                          rule))
    return {};
  Operation *op = finding.position.op;
  if (*rule->hazard == Hazard::UseAfterFree)
    for (const Note &note : finding.notes)
      if (note.position.op && flows.getPlainFree(note.position.op))
        op = note.position.op;
  if (!op)
    return {};
  if (*rule->hazard == Hazard::Leak)
    return op->getNumResults() == 1 && isBuffer(op->getResultTypes()[0])
               ? op->getResult(0)
               : Value();
  std::optional<ops::Effects::Free> free = flows.getPlainFree(op);
  return free ? free->buffer : Value();
}

static std::optional<Repair> findPlainRepair(Value member, Flows &flows,
                                             DenseSet<Value> &seen) {
  if (!member || seen.contains(member))
    return std::nullopt;
  std::optional<Family> family = Family::gather(member, flows, maxMembers);
  if (!family)
    return std::nullopt;
  seen.insert_range(family->members);
  std::optional<Placement> placement =
      placeFrees(*family, flows, /*essentials=*/nullptr);
  if (!placement || !placement->isPlain || placement->functions.size() != 1 ||
      placement->functions.front().second.size() > maxEdits)
    return std::nullopt;
  return placement->getAll();
}

void bufx::suggestFixes(Source &source, llvm::MemoryBufferRef contents,
                        unsigned linesBefore, FileReport &report) {
  if (isBytecode(contents))
    return;
  Flows flows(source.getRoot());
  std::optional<Text> text;
  // A family gets one hint, so that all hints can be applied together.
  DenseSet<Value> seen;
  for (Finding &finding : report.findings) {
    if (finding.severity != Severity::Error || finding.silencer ||
        finding.position.line <= linesBefore)
      continue;
    std::optional<Repair> repair =
        findPlainRepair(findMember(finding, flows), flows, seen);
    if (!repair)
      continue;
    if (!text)
      text.emplace(contents.getBuffer(), linesBefore, source.getMap());
    Rewriter rewriter(*text, flows);
    std::optional<Patch> patch =
        succeeded(rewriter.add(*repair, 0)) ? rewriter.finish() : std::nullopt;
    // Readers of a hint disagree on how to count the columns of other scripts.
    auto hasPlainColumn = [&](size_t offset) {
      return llvm::isASCII(contents.getBuffer().take_front(offset).take_back(
          text->getLineAndColumn(offset).second - 1));
    };
    if (!patch || !llvm::all_of(*patch, [&](const Replacement &replacement) {
          return hasPlainColumn(replacement.begin) &&
                 hasPlainColumn(replacement.end);
        }))
      continue;
    for (const Replacement &replacement : *patch) {
      auto [line, column] = text->getLineAndColumn(replacement.begin);
      auto [endLine, endColumn] = text->getLineAndColumn(replacement.end);
      FixIt fixIt{line, column, endLine, endColumn, replacement.text};
      // Edits that touch read better as one.
      if (!finding.fixIts.empty() && finding.fixIts.back().endLine == line &&
          finding.fixIts.back().endColumn == column) {
        FixIt &last = finding.fixIts.back();
        last = {last.line, last.column, endLine, endColumn,
                last.text + fixIt.text};
      } else {
        finding.fixIts.push_back(std::move(fixIt));
      }
    }
  }
}
