//===- Rewriter.h - Making a repair's edits to the text -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_FIX_REWRITER_H
#define BUFX_TOOLS_FIX_REWRITER_H

#include "tools/fix/Spelling.h"

namespace bufx::fix {

/// Gathers one patch from the repairs of any number of families.
class Rewriter {
public:
  Rewriter(Text &text, repair::Flows &flows) : text(text), flows(flows) {
    text.forgetNames();
  }

  /// Gives `tag` to the replacements. Fails if an edit cannot be written.
  mlir::LogicalResult add(const repair::Repair &repair, unsigned tag);
  /// Fails if edits overlap.
  std::optional<Patch> finish();

  /// What the edit does, for the report. Helpers of other edits have no note.
  std::optional<Note> describe(const repair::Edit &edit) const;

private:
  /// The names of an ownership flag, and of the cell that brings it.
  struct Flag {
    Operand value;
    std::string cell;
  };

  void rewrite(const repair::edits::Insert &insert);
  void rewrite(const repair::edits::Remove &remove);
  void rewrite(const repair::edits::Move &move);
  void rewrite(const repair::edits::Guard &guard);
  void rewrite(const repair::edits::ReplaceFlag &replacement);
  void rewrite(const repair::edits::Relist &relist);
  void rewrite(const repair::edits::DeclareOwnership &declaration);
  void rewrite(const repair::edits::StoreOwnership &store);
  void rewrite(const repair::edits::LoadOwnership &load);
  void rewrite(const repair::edits::SelectOwnership &select);

  Speller startAt(repair::Point point);
  Operand get(mlir::Value value);
  llvm::SmallVector<Operand> get(llvm::ArrayRef<mlir::Value> values);
  Operand getConstant(bool value, repair::Point point, Speller &speller);
  Operand get(repair::Condition condition, repair::Point point,
              Speller &speller);
  Operand get(repair::Ownership ownership, repair::Point point,
              Speller &speller);
  const Flag &getFlag(mlir::Value memref);
  bool hasFreeLists(mlir::Operation *function);
  void put(repair::Point point, const Lines &lines);
  void put(Replacement replacement);
  void splitEdge(mlir::BlockOperand &edge, const Lines &lines);

  Text &text;
  repair::Flows &flows;
  Patch patch;
  unsigned tag = 0;
  bool hasFailed = false;
  /// Results that the text left without a name.
  llvm::DenseMap<mlir::Value, std::string> givenNames;
  llvm::DenseMap<mlir::Value, Flag> flags;
  llvm::DenseMap<mlir::Operation *, bool> listingFunctions;
  /// What goes into a new block on each edge, and its last tag.
  llvm::MapVector<mlir::BlockOperand *, std::pair<Lines, unsigned>> edges;
};

} // namespace bufx::fix

#endif // BUFX_TOOLS_FIX_REWRITER_H
