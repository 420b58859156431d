//===- OpTable.h - Models for ops whose interfaces say too little ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_MODEL_OPTABLE_H
#define BUFX_CHECKER_MODEL_OPTABLE_H

#include "llvm/ADT/StringRef.h"

#include <optional>

namespace bufx {

enum class TableModel {
  /// May read and write its buffers; frees, keeps and gives none.
  Borrows,
  /// Only looks at its buffers' addresses or sizes.
  Ignores,
  /// Borrows, and each buffer that it gives is its first buffer operand.
  Forwards,
  /// Gives buffers that somebody else owns.
  GivesForeign,
  /// Has no model, whatever its interfaces claim.
  Unmodelled,
};

struct TableEntry {
  /// An op's name, or a prefix and `*`.
  llvm::StringLiteral pattern;
  TableModel model;
  /// Why the interfaces do not serve, or why there is no model.
  llvm::StringLiteral reason;
};

/// The first entry that matches `name`, or null.
const TableEntry *lookupOpTable(llvm::StringRef name);

/// An op whose regions run any number of times, in any order or at once.
struct RegionTableEntry {
  llvm::StringLiteral pattern;
  bool runsAtLeastOnce;
};

const RegionTableEntry *lookupRegionTable(llvm::StringRef name);

/// Whether a function of this name manages memory by raw pointers.
bool isRawAllocator(llvm::StringRef function);

} // namespace bufx

#endif // BUFX_CHECKER_MODEL_OPTABLE_H
