//===- Fingerprints.cpp - Knowing a finding again -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Baselines store these, so a change here needs a new baseline version.
//
//===----------------------------------------------------------------------===//

#include "rules/Fingerprints.h"

#include "mlir/IR/Operation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace bufx;
using namespace mlir;

static uint32_t hashName(Operation *op) {
  return op ? llvm::xxh3_64bits(op->getName().getStringRef()) : 0;
}

Fingerprint bufx::takeFingerprint(const Finding &finding) {
  Operation *op = finding.position.op;
  Fingerprint fingerprint;
  llvm::raw_string_ostream text(fingerprint.op);
  text << op->getName();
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
