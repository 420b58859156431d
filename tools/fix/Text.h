//===- Text.h - Where ops stand in their text -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The parser only tells where an op's name is. The rest is found by scanning
// from there, so that an edit costs as much as the ops next to it.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_FIX_TEXT_H
#define BUFX_TOOLS_FIX_TEXT_H

#include "checker/repair/Edits.h"
#include "rules/SourceMap.h"
#include "tools/fix/Patch.h"

#include "llvm/ADT/StringSet.h"

namespace bufx::fix {

using Lines = llvm::SmallVector<std::string, 1>;

/// The text of one module. Offsets count its byte order mark, if it has one.
class Text {
public:
  Text(llvm::StringRef contents, unsigned linesBefore, const SourceMap &map);

  llvm::StringRef getContents() const { return contents; }
  const SourceMap &getMap() const { return map; }
  /// The line and the column of an offset, as positions count them.
  std::pair<unsigned, unsigned> getLineAndColumn(size_t offset) const;

  /// Where the op's name is. An op without text has that of its parent.
  size_t getOffset(mlir::Operation *op) const;
  /// The op under `root` whose name is at `offset`, or null.
  mlir::Operation *findOp(mlir::Operation *root, size_t offset) const;
  /// From the names of the op's results to its last token.
  size_t getStart(mlir::Operation *op) const;
  size_t getEnd(mlir::Operation *op) const;
  bool isGeneric(mlir::Operation *op) const {
    return contents.substr(getOffset(op)).starts_with("\"");
  }
  /// The token that names it, or none.
  llvm::StringRef findOperand(mlir::OpOperand &operand) const;
  llvm::StringRef findSuccessor(mlir::BlockOperand &edge) const;

  /// `stem`, with a number if the text or an earlier call has it already.
  std::string makeName(const llvm::Twine &stem);
  /// Lets `makeName` give its names again.
  void forgetNames() { counts.clear(); }

  /// Adds lines in the style of those around. Fails if the block is not found.
  std::optional<Replacement> insert(repair::Point point,
                                    llvm::ArrayRef<std::string> lines) const;
  /// Adds a block after that of the terminator.
  Replacement insertBlock(mlir::Operation *terminator, llvm::StringRef label,
                          llvm::ArrayRef<std::string> lines) const;
  /// Removes the op but not its comments. With `taken`, they go too, and that
  /// gets the lines.
  Replacement remove(mlir::Operation *op, Lines *taken = nullptr) const;
  Replacement replace(llvm::StringRef token, std::string text) const;

private:
  bool hasText(mlir::Operation *op) const;
  /// The token of the op with this number among those that `matches`, or none.
  llvm::StringRef
  findToken(mlir::Operation *op, unsigned number,
            llvm::function_ref<bool(llvm::StringRef)> matches) const;
  llvm::StringRef getIndent(size_t offset) const;
  bool startsLine(size_t offset) const;
  std::optional<size_t> findEmptyBlock(mlir::Block *block) const;
  std::string join(llvm::ArrayRef<std::string> lines,
                   llvm::StringRef indent) const;
  Replacement insertAfter(size_t offset, llvm::ArrayRef<std::string> lines,
                          llvm::StringRef indent) const;

  llvm::StringRef contents, newline;
  unsigned linesBefore;
  const SourceMap &map;
  std::vector<size_t> lineStarts;
  /// Those of the text's values and blocks, once one is to be made.
  std::optional<llvm::StringSet<>> names;
  llvm::StringMap<unsigned> counts;
};

} // namespace bufx::fix

#endif // BUFX_TOOLS_FIX_TEXT_H
