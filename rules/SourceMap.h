//===- SourceMap.h - From IR back to the text that was read ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The parser keeps neither SSA names nor, where the text has `loc(...)`, the
// positions of ops. Names are read back from the text, so that a file without
// findings pays nothing for them.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_RULES_SOURCEMAP_H
#define BUFX_RULES_SOURCEMAP_H

#include "rules/Finding.h"

#include "mlir/AsmParser/AsmParserState.h"
#include "mlir/IR/AsmState.h"
#include "llvm/Support/SourceMgr.h"

namespace bufx {

class SourceMap {
public:
  /// For IR that has no text: it gets the names that MLIR would print.
  explicit SourceMap(std::string path) : path(std::move(path)) {}
  /// For IR in memory. Positions are in the text that it would print as.
  SourceMap(std::string path, mlir::Operation *root)
      : path(std::move(path)), unprinted(root) {}
  /// For IR in memory. Positions are those of the ops' locations.
  static SourceMap byLocations() { return SourceMap(""); }
  /// `text` starts after `linesBefore` lines of the file. `positions` is needed
  /// if the text gives its ops locations of their own.
  SourceMap(std::string path, const llvm::SourceMgr &text, unsigned linesBefore,
            const mlir::AsmParserState *positions)
      : path(std::move(path)), text(&text), linesBefore(linesBefore),
        positions(positions) {}

  Position locate(mlir::Operation *op) const;
  Position locate(mlir::Value value) const;
  /// Where a location that the parser made points.
  Position locate(mlir::Location location) const {
    return locate(find(location));
  }
  /// Where a pointer into `getText()` points.
  Position locate(llvm::SMLoc place) const;
  /// Such as `%alloc_0` or `%3#1`.
  std::string getName(mlir::Value value) const;
  /// The front end's source position, if the op carries one.
  std::optional<std::string> getOrigin(mlir::Operation *op) const;

  /// The op that starts on the line of a position in the printed text, or null.
  mlir::Operation *findPrintedOp(const Position &position) const;

  llvm::StringRef getPath() const { return path; }
  /// The text that was read, without a byte order mark; empty for bytecode.
  llvm::StringRef getText() const;
  unsigned getLinesBefore() const { return linesBefore; }

private:
  struct Printed {
    std::shared_ptr<std::string> contents = std::make_shared<std::string>();
    llvm::SourceMgr text;
    mlir::AsmState::LocationMap places;
  };

  void print() const;
  llvm::SMLoc find(mlir::Location location) const;
  llvm::SMLoc find(mlir::Operation *op) const;
  llvm::SMLoc find(mlir::BlockArgument argument) const;
  std::string readName(mlir::Value value) const;

  std::string path;
  mutable const llvm::SourceMgr *text = nullptr;
  /// Printing waits for the first finding.
  mutable mlir::Operation *unprinted = nullptr;
  mutable std::unique_ptr<Printed> printed;
  unsigned linesBefore = 0;
  const mlir::AsmParserState *positions = nullptr;
  mutable llvm::DenseMap<mlir::Operation *, std::unique_ptr<mlir::AsmState>>
      printers;
};

} // namespace bufx

#endif // BUFX_RULES_SOURCEMAP_H
