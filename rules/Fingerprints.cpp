//===- Fingerprints.cpp - Knowing a finding again -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Baselines store these, so a change here needs a new baseline version.
//
//===----------------------------------------------------------------------===//

#include "rules/Fingerprints.h"

#include "rules/References.h"

#include "mlir/IR/SymbolTable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace bufx;
using namespace mlir;

/// Larger constants are weights, on which no lifetime depends.
static constexpr int64_t maxHashedElements = 1 << 16;

static uint32_t hashName(Operation *op) {
  return op ? llvm::xxh3_64bits(op->getName().getStringRef()) : 0;
}

/// Of the function around `op` and all that it names, whatever their lines,
/// their SSA names and their form.
static uint64_t hashCode(Operation *op) {
  while (op->getParentOp() && !isa<SymbolOpInterface>(op))
    op = op->getParentOp();
  llvm::SetVector<Operation *> parts;
  parts.insert(op);
  addReferencedSymbols(parts);
  OpPrintingFlags flags = OpPrintingFlags()
                              .printGenericOpForm()
                              .useLocalScope()
                              .enableDebugInfo(false)
                              .elideLargeElementsAttrs(maxHashedElements);
  std::string code;
  llvm::raw_string_ostream stream(code);
  for (Operation *part : parts)
    part->print(stream, flags);
  return llvm::xxh3_64bits(code);
}

Fingerprint bufx::takeFingerprint(const Finding &finding) {
  Operation *op = finding.position.op;
  Fingerprint fingerprint;
  llvm::raw_string_ostream text(fingerprint.op);
  text << op->getName();
  // Any fault may hide behind these, so they are known only for the same code.
  if (finding.rule == "limit" || finding.rule == "not-compared") {
    text << " in " << llvm::utohexstr(hashCode(op), /*LowerCase=*/true);
    return fingerprint;
  }
  // One finding stands for a function's unknown ops of a name, and an operand
  // that is not defined may not be there to read.
  if (finding.rule == "unknown-op" || finding.rule == "dominance")
    return fingerprint;

  llvm::ListSeparator separator(", ", " : ");
  for (Type type : op->getNumResults() != 0 ? TypeRange(op->getResults())
                                            : TypeRange(op->getOperands()))
    text << StringRef(separator) << type;
  // A sum, as the order of uses depends on how the IR was read.
  for (Operation *user : op->getUsers())
    fingerprint.users += hashName(user);
  if (op->getBlock())
    fingerprint.neighbours = hashName(op->getPrevNode()) * 31 * 31 +
                             hashName(op->getNextNode()) * 31 +
                             hashName(op->getParentOp());
  return fingerprint;
}
