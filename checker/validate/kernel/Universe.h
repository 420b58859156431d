//===- Universe.h - What the kernels of one comparison share --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Both sides name the same arguments, globals and functions by the same terms.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_KERNEL_UNIVERSE_H
#define BUFX_CHECKER_VALIDATE_KERNEL_UNIVERSE_H

#include "checker/model/ScalarFunctions.h"
#include "checker/validate/kernel/Kernel.h"
#include "checker/validate/kernel/Poison.h"
#include "solver/Budget.h"

#include <deque>
#include <map>

namespace bufx::validate {

struct Buffer {
  /// The first four kinds are shared, and what they hold at the end matters.
  enum Kind : uint8_t {
    Argument,
    Global,
    Result,
    /// The dynamic sizes of a result.
    ResultSizes,
    Heap,
    Stack,
    /// Holds one carried value.
    Register,
  };

  Kind kind = Heap;
  /// Which argument or result it is.
  unsigned number = 0;
  /// A global's definition, or the op that allocates it.
  mlir::Operation *op = nullptr;
  mlir::Type cellType;
  Term handle = nullptr;
  Term offset = nullptr;
  /// How many cells its memory has.
  Term extent = nullptr;
  llvm::SmallVector<Term, 3> sizes, strides;
  bool isRowMajor = true;
  bool isConstant = false;
  /// What a global starts with, or null.
  mlir::ElementsAttr initialValue;

  bool isShared() const { return kind <= ResultSizes; }
  bool isInput() const { return kind <= Global; }
};

/// A number that the caller chooses.
struct Parameter {
  enum Kind : uint8_t { Scalar, Size, Offset, Stride, Extent };

  Term term;
  Kind kind;
  unsigned argument;
  /// The lane of a scalar, or the dimension of a size or a stride.
  unsigned index;
  mlir::Type type;
};

class Universe {
public:
  Universe(mlir::MLIRContext *context, Budget &budget, bool argumentsMayAlias);

  Term createUnknown(Role role, Interval range = {});
  /// Unknowns are tagged in order of creation, from this on.
  uint32_t getNextTag() const { return nextTag; }
  Term getParameter(Parameter::Kind kind, unsigned argument, unsigned index,
                    mlir::Type type);
  llvm::ArrayRef<Parameter> getParameters() const { return parameters; }

  Buffer &createBuffer(Buffer::Kind kind, mlir::Operation *op);
  /// The one shared buffer with this number or, for a global, this name.
  Buffer &getSharedBuffer(Buffer::Kind kind, unsigned number,
                          llvm::StringRef name = {});
  /// Null unless the term is a buffer's own handle.
  const Buffer *findBuffer(Term handle) const { return handles.lookup(handle); }
  const std::deque<Buffer> &getBuffers() const { return buffers; }
  /// Learns that an unknown can give no other buffers than these terms do.
  void noteOrigins(Term unknown, llvm::ArrayRef<Term> sources) {
    origins[unknown].assign(sources);
  }
  /// Whether two terms may give the same buffer, or overlapping ones.
  bool mayOverlap(Term a, Term b) const;
  /// Whether two of the arguments and globals may.
  bool mayInputsOverlap() const;
  /// The cell's subscripts in its whole buffer, if they can be had.
  std::optional<llvm::SmallVector<Term, 3>> getSubscripts(const Cell &cell);

  /// Statements live as long as the universe.
  Statement &createStatement(Statement::Kind kind, mlir::Operation *op);
  /// A copy without the body, and one with it. Both define the same unknowns.
  Statement &copyHead(const Statement &statement);
  Statement &copy(const Statement &statement);
  /// Puts a guard before the access, and gives the copy in it. That defines
  /// unknowns of its own.
  Statement &copyUnderGuard(Statement &access, Term condition);

  /// A function that has no other meaning than its name.
  const ScalarFunction &getFunction(const llvm::Twine &name,
                                    Interval range = {});
  /// `result`, but poison if it lost a part of the operands that is.
  Term keepPoison(llvm::ArrayRef<Term> operands, Term result);
  /// As `Expressions::rewrite`, but no poison cancels.
  Term rewrite(Term term, TermMap &map);
  /// Rewrites the terms of `root` and of all that it contains.
  void rewriteAll(Statement &root, TermMap &map);

  /// Takes a buffer and a shift.
  const ScalarFunction &getAddress() { return getFunction("address"); }
  /// Takes a step of a parallel reduction whose result depends on the order.
  const ScalarFunction &getAnyOrder() { return getFunction("in any order"); }
  /// Takes a buffer, a number of bytes into it and an alignment.
  const ScalarFunction &getAlignmentTest() {
    return getFunction("aligned", {0, 1});
  }

  mlir::MLIRContext *const context;
  Budget &budget;
  bool argumentsMayAlias;
  ScalarFunctions functions;
  Expressions terms;
  /// A value that may be anything.
  const Term undefined;
  Poison poison;
  /// Ops that were built to spell out others.
  mlir::Region scratch;

private:
  static constexpr uint32_t undefinedTag = 0;

  /// The handles that the term may give; none if that is not known.
  llvm::SmallVector<Term> getHandles(Term buffer) const;

  uint32_t nextTag = undefinedTag + 1;
  llvm::SmallVector<Parameter> parameters;
  std::map<std::tuple<Parameter::Kind, unsigned, unsigned>, Term>
      parameterTerms;
  std::deque<Buffer> buffers;
  std::map<std::tuple<Buffer::Kind, unsigned, llvm::StringRef>, Buffer *>
      shared;
  llvm::DenseMap<Term, const Buffer *> handles;
  llvm::DenseMap<Term, llvm::SmallVector<Term, 2>> origins;
  std::deque<Statement> statements;
};

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_KERNEL_UNIVERSE_H
