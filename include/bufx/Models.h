//===- Models.h - Telling bufx-lint what ops and functions do -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What `ops:` and `functions:` in `.bufx-lint.yaml` say, for C++ hosts. Models
// are kept in the context. Register them before passes run, as with dialects.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_MODELS_H
#define BUFX_MODELS_H

#include "mlir/IR/Location.h"

#include <string>

namespace bufx {

/// What an op or a call does to buffers. Numbers count all of its operands (of
/// a call, its arguments) or all of its results, from zero.
struct OpBehaviour {
  struct View {
    unsigned result = 0, operand = 0;
  };
  /// How often each region runs: one at a time, and before the op ends.
  enum class Regions : uint8_t { Unknown, Once, Maybe, Loop };

  /// Results that are new buffers, which the program must free.
  llvm::SmallVector<unsigned, 1> allocates;
  /// Operands that it frees.
  llvm::SmallVector<unsigned, 1> frees;
  /// Who allocates and frees those. If empty, the same as for `memref.alloc`.
  std::string allocator;
  /// Results that are an operand's buffer, or a part of it.
  llvm::SmallVector<View, 1> views;
  /// Results that somebody else owns and keeps alive.
  llvm::SmallVector<unsigned, 1> lends;
  /// Operands that it may read and write, but does not keep.
  llvm::SmallVector<unsigned, 1> borrows;
  /// Whether it borrows each buffer operand that it does not free.
  bool borrowsAll = false;
  Regions regions = Regions::Unknown;
  /// Optionally, where this was written, for reports to point at.
  mlir::FileLineColLoc origin;
};

/// Models the ops that match `pattern`: a name, or a prefix and `*`. A name
/// wins over a prefix, a longer prefix over a shorter, and a later model over
/// an earlier. An op stays unknown if it has a buffer that its model leaves
/// out.
void registerOpModel(mlir::MLIRContext &context, llvm::StringRef pattern,
                     OpBehaviour behaviour);

/// The same for functions without a body. Buffers that the model leaves out
/// follow MLIR's convention, as they do without one.
void registerFunctionModel(mlir::MLIRContext &context, llvm::StringRef pattern,
                           OpBehaviour behaviour);

} // namespace bufx

#endif // BUFX_MODELS_H
