//===- Extractor.h - The walk that builds a kernel ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Private to this folder. Each `extract` that returns false has emitted nothing
// but requirements and promises, and leaves the op to `extractOpaque`.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_KERNEL_EXTRACTOR_H
#define BUFX_CHECKER_VALIDATE_KERNEL_EXTRACTOR_H

#include "checker/model/Control.h"
#include "checker/model/Routing.h"
#include "checker/validate/kernel/BlockLoops.h"
#include "checker/validate/kernel/Extraction.h"
#include "checker/validate/kernel/KernelBuilder.h"
#include "checker/validate/kernel/Recurrences.h"

namespace bufx::validate {

class Extractor : public KernelBuilder {
public:
  Extractor(mlir::FunctionOpInterface function, Universe &universe,
            mlir::SymbolTableCollection &symbols,
            const ExtractionOptions &options)
      : KernelBuilder(universe, function), symbols(symbols), options(options) {}

  Statement &extractFunction(mlir::FunctionOpInterface function);

private:
  // Extraction.cpp: functions and scalars.
  Binding makeArgument(mlir::BlockArgument argument);
  View viewResult(unsigned number, mlir::MemRefType type,
                  llvm::ArrayRef<Term> sizes);
  void storeResult(unsigned number, const Binding &value, mlir::Type type);
  void extractOp(mlir::Operation *op);
  bool extractModelled(mlir::Operation *op);
  bool usesUndefined(Term term) const;
  bool extractPure(mlir::Operation *op);
  bool hidesPoison(llvm::ArrayRef<Term> operands, Term result);
  Term choose(Term condition, Term a, Term b);
  Term buildLane(mlir::OpResult result, mlir::OpResult meaning,
                 llvm::ArrayRef<Term> operands);
  bool extract(const ops::Select &select);
  bool extractUndefined(bool isPoison);
  bool extract(const ops::Poison &) {
    return extractUndefined(/*isPoison=*/true);
  }
  bool extract(const ops::Assertion &assertion);
  bool extract(const routes::Shuffle &shuffle);
  bool extract(const routes::Undefined &) {
    return extractUndefined(/*isPoison=*/false);
  }
  bool extract(const routes::Hint &) { return true; }
  template <typename Other>
  bool extract(const Other &) {
    return false;
  }

  // ExtractCalls.cpp
  bool extract(const ops::Call &call);
  bool extractExternalCall(const ops::Call &call);
  void exchangeCells(const View &view, bool isRead, bool isWritten);

  // ExtractMemory.cpp
  bool areFollowed(mlir::ValueRange values) const;
  Cell getCell(const CellReference &reference);
  using KernelBuilder::getCell;
  bool extractAllocation(mlir::OpResult result, Buffer::Kind kind);
  std::optional<View> deriveView(mlir::OpResult result, mlir::Value source);
  bool mayExceedPlaceholder(const View &view);
  Term countCells(const View &view);
  Term isSameBuffer(Term a, Term b);
  void readRegion(const CellRegion &region);
  bool extract(const ops::Effects &effects);
  bool extract(const ops::Load &access);
  bool extract(const ops::Store &access);
  bool extract(const ops::AddressOf &address);
  bool extract(const ops::GlobalReference &reference);
  bool extract(const ops::FreeUnlessRetained &free);
  bool extract(const ops::StartTransfer &transfer);
  bool extract(const ops::WaitTransfer &wait);
  bool extract(const routes::Copy &copy);
  bool extract(const routes::Resize &resize);
  bool extract(const routes::VectorAccess &access);
  bool extract(const routes::Cast &cast);
  bool extract(const routes::Slice &slice);
  bool extract(const routes::Retype &retype);
  bool extract(const routes::Reshape &reshape);

  // ExtractPromises.cpp
  void promiseAlignment(mlir::IntegerAttr claim, const Cell &cell);
  void promiseAlignment(mlir::IntegerAttr claim, const View &view);
  void promiseDistinct(mlir::Value first, mlir::Value second);
  void promiseOfArguments(mlir::FunctionOpInterface function,
                          mlir::ValueRange arguments);

  // ExtractBlocks.cpp
  /// Whether control moves only forward or round loops that their headers end,
  /// and then leaves its op.
  bool isStructured(mlir::Region &region);
  /// The values that such a region yields. Its arguments are already bound.
  Bindings extractRegion(mlir::Region &region);
  Bindings extractBlocks(const BlockLoops &loops, mlir::Block *header);
  void extractLoop(const BlockLoops &loops, mlir::Block &header);
  Bindings pass(mlir::ValueRange values) const;
  Bindings extractBlock(mlir::Block &block);
  Bindings merge(Term condition, const Bindings &a, const Bindings &b,
                 mlir::TypeRange types);
  using KernelBuilder::merge;

  // ExtractControl.cpp
  bool extract(const regions::Branching &branching);
  bool extract(const regions::Counted &loop);
  bool mayWrap(const regions::Counted::Dimension &bounds) const;
  bool extractParallel(const regions::Counted &loop);
  void reduce(const Reduction &reduction, const Cell &total);
  bool extract(const routes::Structured &structured);
  bool extract(const routes::StructuredIndex &index);
  void extractOpaque(mlir::Operation *op);
  void extractOpaque(mlir::Region &region);
  void bindUnknowns(Statement &statement, mlir::ValueRange values);

  // ExtractLoops.cpp
  /// Takes back the statements of an attempt that returns false.
  bool tryToEmit(llvm::function_ref<bool()> attempt);
  llvm::SmallVector<Term> pack(const Bindings &values, mlir::TypeRange types);
  Bindings unpack(mlir::TypeRange types,
                  llvm::function_ref<Term(size_t, Interval)> getPart);
  using KernelBuilder::pack;
  using KernelBuilder::unpack;
  Recurrences carry(const Bindings &initial, mlir::TypeRange types);
  /// Starts an iteration of the loop that statements now go into.
  void bindCarried(Recurrences &recurrences, mlir::ValueRange carried);
  void storeCarried(Recurrences &recurrences, const Bindings &yielded,
                    mlir::TypeRange types);
  Term countTrips(const regions::Counted::Dimension &bounds);
  /// Gives the last of the `carried` values, and `extractBody` the next ones.
  Bindings extractSequential(const regions::Counted::Dimension &bounds,
                             const Bindings &initial, mlir::ValueRange carried,
                             llvm::function_ref<Bindings()> extractBody);
  /// The same, but gives nothing if the values plainly stay the first ones.
  std::optional<Bindings>
  extractSequential(const regions::Counted::Dimension &bounds,
                    Recurrences &recurrences, mlir::ValueRange carried,
                    llvm::function_ref<Bindings()> extractBody);
  Statement &emitOpenLoop();
  /// Ends the open loop that statements now go into, unless `condition` holds.
  void emitTest(Term condition, Body rest);
  /// Extracts a loop that runs its header, and then its body if the condition
  /// holds. The header's arguments are already bound, and its values are left
  /// as they are when it ends the loop.
  void extractTested(mlir::Block &header,
                     llvm::function_ref<Term()> getCondition,
                     llvm::function_ref<Bindings()> extractBody);
  bool extractWhile(const ControlEdge &start);

  mlir::SymbolTableCollection &symbols;
  const ExtractionOptions &options;
  /// The functions that are being inlined, the outermost first.
  llvm::SmallSetVector<mlir::Operation *, 4> callStack;
  /// The counters of the structured op whose body is being extracted.
  llvm::ArrayRef<Term> structuredPoint;
  unsigned numOpenLoops = 0;
};

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_KERNEL_EXTRACTOR_H
