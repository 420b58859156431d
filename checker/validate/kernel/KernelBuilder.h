//===- KernelBuilder.h - Appending statements to a kernel -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Knows what each value stands for and how to reach a cell through a view, but
// nothing about ops.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_KERNEL_KERNELBUILDER_H
#define BUFX_CHECKER_VALIDATE_KERNEL_KERNELBUILDER_H

#include "checker/model/Layouts.h"
#include "checker/validate/kernel/Universe.h"

#include "llvm/Support/SaveAndRestore.h"

namespace bufx::validate {

/// What a memref stands for.
struct View {
  Term buffer = nullptr;
  mlir::Type cellType;
  /// How many cells the whole buffer has.
  Term extent = nullptr;
  /// False if the rank is not known.
  bool hasLayout = true;
  Layout layout;
  /// For each dimension of the whole buffer, a layout whose positions are the
  /// subscripts in that dimension.
  std::optional<llvm::SmallVector<Layout, 0>> axes;
};

/// What a value stands for: a term for each lane, or a view.
struct Binding {
  llvm::SmallVector<Term, 1> lanes;
  std::shared_ptr<const View> view;

  Binding() = default;
  Binding(Term term) : lanes({term}) {}
  Binding(View view) : view(std::make_shared<View>(std::move(view))) {}
};
using Bindings = llvm::SmallVector<Binding, 2>;

class KernelBuilder : public ScalarBuilder {
public:
  KernelBuilder(Universe &universe, mlir::Operation *function);

  Scalar get(mlir::Value value) override { return wrap(getTerm(value)); }
  Layout getLayout(mlir::Value memref) override;
  Scalar number(Integer value) override { return wrap(terms.constant(value)); }
  Scalar flag(bool value) override { return number(value); }
  Scalar unknownNumber() override { return wrap(unspecified); }
  Scalar apply(Primitive primitive, llvm::ArrayRef<Scalar> operands) override;
  void require(Scalar condition) override { require(unwrap(condition)); }

protected:
  using Body = llvm::function_ref<void()>;

  Scalar wrap(Term term);
  Term unwrap(Scalar scalar) const { return scalars[size_t(scalar)]; }
  llvm::SmallVector<Term, 4> unwrap(llvm::ArrayRef<Scalar> values) const;
  /// Whether the model could say what the terms are.
  bool areSpecified(llvm::ArrayRef<Term> parts) const;

  void bind(mlir::Value value, Binding binding);
  void bind(mlir::ValueRange values, llvm::ArrayRef<Binding> bindings);
  Binding lookup(mlir::Value value) const;
  Bindings lookup(mlir::ValueRange values) const;
  Term getTerm(mlir::Value value) const { return lookup(value).lanes[0]; }
  const View &getView(mlir::Value value) const { return *lookup(value).view; }

  /// All terms that a binding consists of.
  llvm::SmallVector<Term> flatten(const Binding &binding) const;
  /// Those that a value of this type does not fix, and the reverse.
  llvm::SmallVector<Term> pack(const Binding &binding, mlir::Type type) const;
  Binding unpack(mlir::Type type, llvm::function_ref<Term(Interval)> next);
  Binding merge(Term condition, const Binding &a, const Binding &b,
                mlir::Type type);

  Statement &emit(Statement::Kind kind, llvm::ArrayRef<Term> operands = {});
  /// Makes a new unknown a result of the statement.
  Term define(Statement &statement, Interval range);
  void require(Term condition);
  /// Makes it a fault if `term` is poison.
  void requireDefined(Term term);
  void promise(Term condition);
  void emitInto(Statement &statement, Body body);
  void emitGuard(Term condition, Body body);
  /// Gives `body` the induction variable. Null if the loop is plainly empty.
  Statement *emitLoop(Term lower, Term upper, Term step,
                      llvm::function_ref<void(Term)> body);
  void emitLoopNest(llvm::ArrayRef<Term> sizes,
                    llvm::function_ref<void(llvm::ArrayRef<Term>)> body);

  /// The layout of a buffer of this type. One that is not strided counts as
  /// row-major, which no load or store can tell apart.
  Layout makeLayout(mlir::BaseMemRefType type,
                    llvm::function_ref<Term()> dynamic);
  /// Gives `buffer` a layout, and returns the view of all of it.
  View viewWhole(Buffer &buffer, mlir::BaseMemRefType type, Layout layout);
  View allocate(Buffer::Kind kind, mlir::BaseMemRefType type, Layout layout);
  Cell allocateRegister();

  Cell getCell(const View &view, llvm::ArrayRef<Term> subscripts);
  /// The cell so many positions after `start`.
  Cell advance(const View &view, const Cell &start, Term distance);
  Term load(const Cell &cell, Interval range);
  Term load(const Cell &cell) { return load(cell, getRange(cell.type)); }
  void store(const Cell &cell, Term value, bool isOptional = false);
  void copyCells(const View &source, const View &target,
                 llvm::ArrayRef<Term> sizes);

  Universe &universe;
  Expressions &terms;
  Statement &root;
  /// The op that new statements come from, and where they go.
  mlir::Operation *currentOp;
  Statement *current;

private:
  /// Calls `access` under a guard for each buffer that a choice can give.
  bool splitChoice(const Cell &cell,
                   llvm::function_ref<void(const Cell &)> access);

  Term unspecified;
  std::vector<Term> scalars;
  llvm::DenseMap<mlir::Value, Binding> bindings;
  unsigned choiceDepth = 0;
};

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_KERNEL_KERNELBUILDER_H
