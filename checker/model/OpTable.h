//===- OpTable.h - Models for ops whose interfaces say too little ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_MODEL_OPTABLE_H
#define BUFX_CHECKER_MODEL_OPTABLE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace bufx {

enum class TableModel {
  /// May read and write its buffers; frees, keeps and gives none.
  Borrows,
  /// Only looks at its buffers' addresses or sizes, and gives none.
  Ignores,
  /// Ignores, and each buffer that it gives is its first buffer operand.
  Views,
  /// Borrows, and each buffer that it gives is its first buffer operand.
  Forwards,
  /// Ignores, and gives buffers that somebody else owns.
  GivesForeign,
  /// Borrows, and gives buffers that somebody else owns.
  CopiesToForeign,
  /// Has no model, whatever its interfaces claim.
  Unmodelled,
};

/// Applies only where the op takes or gives a buffer.
struct TableEntry {
  /// An op's name, or a prefix and `*`.
  llvm::StringLiteral pattern;
  TableModel model;
  /// Why the interfaces do not serve, or why there is no model.
  llvm::StringLiteral reason;
};

/// The first entry that matches `name`, or null.
const TableEntry *lookupOpTable(llvm::StringRef name);
llvm::ArrayRef<TableEntry> getOpTable();

/// How often an op runs its regions before it ends.
enum class Runs {
  Once,
  /// This and the next: in any order or at once.
  AtLeastOnce,
  AnyNumberOfTimes,
};

struct RegionTableEntry {
  llvm::StringLiteral pattern;
  Runs runs;
};

const RegionTableEntry *lookupRegionTable(llvm::StringRef name);
llvm::ArrayRef<RegionTableEntry> getRegionTable();

/// Whether a function of this name manages memory by raw pointers.
bool isRawAllocator(llvm::StringRef function);

/// Whether the C library's function of this name ends the program.
bool endsProgram(llvm::StringRef function);

} // namespace bufx

#endif // BUFX_CHECKER_MODEL_OPTABLE_H
