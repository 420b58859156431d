//===- Spelling.h - The text of the ops that a repair adds ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_FIX_SPELLING_H
#define BUFX_TOOLS_FIX_SPELLING_H

#include "tools/fix/Text.h"

namespace bufx::fix {

/// A value as the text has it.
struct Operand {
  std::string name, type;
};

std::string spell(mlir::Type type);

/// Writes ops one under another, in the custom or the generic form.
class Speller {
public:
  Speller(Text &text, bool isGeneric) : text(text), isGeneric(isGeneric) {}

  Operand constant(bool value);
  Operand negate(const Operand &flag, const Operand &yes);
  Operand both(const Operand &a, const Operand &b);
  void select(const Operand &result, const Operand &condition,
              const Operand &onTrue, const Operand &onFalse);
  Operand getAddress(const Operand &memref);
  Operand differ(const Operand &a, const Operand &b);
  Operand getGlobal(mlir::SymbolRefAttr symbol, mlir::Type type);
  /// The whole buffer that a memref of this type views.
  Operand getBase(const Operand &memref, mlir::MemRefType type);

  void declareFlagCell(llvm::StringRef cell);
  void storeFlag(const Operand &flag, llvm::StringRef cell);
  void loadFlag(const Operand &result, llvm::StringRef cell);

  /// Fails if it knows nothing that gives such a buffer back to the allocator.
  mlir::LogicalResult free(const Operand &memref, llvm::StringRef allocator,
                           repair::Flows &flows);
  /// Adds the op without the names of its results, which `results` has.
  void freeUnlessRetained(llvm::StringRef results,
                          llvm::ArrayRef<Operand> buffers,
                          llvm::ArrayRef<Operand> conditions,
                          llvm::ArrayRef<Operand> retained);
  /// Puts the lines from `first` on under a condition.
  void guard(size_t first, const Operand &condition);
  /// Adds a branch, and returns the label of a block that ends with it.
  std::string passOn(llvm::StringRef block, llvm::StringRef target,
                     mlir::TypeRange types);

  Lines lines;

private:
  /// `custom` follows the op's name in its custom form, and `extra` its
  /// operands in the generic one.
  void add(const Operand &result, llvm::StringRef op,
           llvm::ArrayRef<Operand> operands, const llvm::Twine &custom,
           const llvm::Twine &extra = "");
  Operand addValue(llvm::StringRef stem, std::string type, llvm::StringRef op,
                   llvm::ArrayRef<Operand> operands, const llvm::Twine &custom,
                   const llvm::Twine &extra = "");
  mlir::LogicalResult freeAsModelled(const Operand &memref,
                                     llvm::StringRef allocator,
                                     repair::Flows &flows);

  Text &text;
  bool isGeneric;
};

} // namespace bufx::fix

#endif // BUFX_TOOLS_FIX_SPELLING_H
