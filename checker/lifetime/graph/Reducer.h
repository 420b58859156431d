//===- Reducer.h - Turning one function into events -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Private to this folder. `ReduceOps.cpp` has a method for each kind of op in
// the model, `ReduceCells.cpp` those that touch cells, `ReduceControl.cpp`
// regions and terminators, and `Reduce.cpp` functions and their harnesses.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_LIFETIME_GRAPH_REDUCER_H
#define BUFX_CHECKER_LIFETIME_GRAPH_REDUCER_H

#include "checker/lifetime/graph/GraphBuilder.h"
#include "checker/lifetime/graph/Symbols.h"
#include "checker/model/Control.h"
#include "checker/model/Pointers.h"

namespace bufx::graph {

class Reducer {
public:
  Reducer(Program &program, Symbols &symbols, Function &function)
      : program(program), symbols(symbols), b(program, function) {}

  void reduceBody();
  /// Builds a function that calls `entry` on arbitrary inputs.
  void buildHarness(FunctionId entry);

private:
  /// Emits the edges of a terminator that leaves its region. It gets null if
  /// the block has no terminator.
  using RegionExit = llvm::function_ref<void(mlir::Operation *)>;

  void reduceOp(mlir::Operation *op);
  void reduceModel(mlir::Operation *op);
  void bindRemainingResults();
  void reduce(const ops::Unknown &);
  void reduce(const ops::LoweredAllocation &);
  void reduce(const ops::Effects &effects);
  void reduce(const ops::Load &load);
  void reduce(const ops::Store &store);
  void reduce(const ops::Select &select);
  void reduce(const ops::AddressOf &address);
  void reduce(const ops::GlobalReference &reference);
  void reduce(const ops::FunctionReference &reference);
  void reduce(const ops::Poison &);
  void reduce(const ops::Assertion &assertion);
  void reduce(const ops::FreeUnlessRetained &free);
  void reduce(const ops::Call &call);
  void reduce(const ops::StartTransfer &transfer);
  void reduce(const ops::WaitTransfer &wait);
  void reduce(const ops::Await &await);
  void reduce(const ops::CreateGroup &);
  void reduce(const ops::AddToGroup &addition);

  void allocate(mlir::Value memref, Storage storage, const Layout &layout,
                llvm::StringRef allocator = defaultAllocator);
  void access(const ops::Effects &effects);
  void requireSameSizes(mlir::Value first, mlir::Value second);
  void escapeBuffers(mlir::ValueRange values);
  /// The same for whatever leads to a buffer.
  void escapeAll(mlir::ValueRange values);
  void endProgram() { b.emit(Opcode::Assume, toRegister(b.flag(false))); }
  Parts callFunction(FunctionId callee, llvm::ArrayRef<Register> arguments,
                     mlir::TypeRange results);
  Parts callExternal(llvm::StringRef name, mlir::ValueRange arguments,
                     mlir::ValueRange values);
  void mayCallBack();
  void callModelled(llvm::StringRef name, const OpModel &model);
  void callIndirect(const ops::Call &call);

  /// Whether a value of this type, which is no memref, may lead to a buffer.
  bool mayLeadToBuffer(mlir::Type type) const;
  void computeResults(bool isPure);
  /// The op may follow the pointers, and wait for the tokens, among `values`.
  void useHandles(mlir::ValueRange values);
  /// Whether a value of this type is a tensor that may stand for a buffer.
  bool isTensorView(mlir::Type type) const;
  void useTensors(mlir::ValueRange values);
  void escapePointer(mlir::Value value, Hazard obstacle,
                     bool onlyFromEntry = false);
  void escapeRawPointers(mlir::ValueRange values, bool onlyFromEntry = false);
  void followPointers(const ops::Effects &effects);

  void useCells(mlir::Value memref, AccessKind kind);
  /// Returns the cell's position.
  Scalar useCell(const CellReference &cell, AccessKind kind);
  void emitUse(mlir::Value memref, AccessKind kind, Scalar address,
               Scalar touched, unsigned bytes = 1);
  Scalar getPosition(const CellReference &cell);
  Scalar getByteAddress(mlir::Value memref, Scalar position);
  Register getTagAddress(const CellReference &tag);
  Scalar getCellCount(const Layout &layout);
  void storeCell(Register buffer, mlir::BaseMemRefType type, Scalar position,
                 llvm::ArrayRef<Register> parts, mlir::Value stored = {},
                 bool isUniform = false);
  bool isUniform(const CellReference &cell, Scalar position);
  bool mayBeRead(mlir::BaseMemRefType type);
  void escapeCopiedTable(mlir::Value source);
  void overwrite(mlir::Value memref, mlir::Value contents = {});
  void appendTransferSide(const ops::StartTransfer &transfer, bool isSource,
                          Parts &operands);

  bool hasEvents(mlir::Operation *op) const;
  void loseForwardedOperands();
  void reduceRegions(mlir::Operation *op);
  /// Visits each use, in the op's regions, of a value from outside.
  void forEachCaptured(llvm::function_ref<void(mlir::Value)> visit);
  bool runsAsTeam(mlir::Operation *op) const;
  void shareWithTeam(mlir::Value value);
  void repeatAccesses(mlir::Operation *op);
  void reduce(const regions::Unknown &);
  void reduce(const regions::Branching &branching);
  void reduce(const regions::Counted &loop);
  void reduce(const regions::Repeated &repeated);
  void reduce(const regions::Deferred &deferred);
  void reduce(const regions::Recipe &);
  Parts reduceDimension(const regions::Counted &loop, size_t dim,
                        llvm::ArrayRef<Register> initial);
  /// Runs `region` from the current block, and returns what it yields.
  Parts runRegion(mlir::Region &region, mlir::TypeRange yielded,
                  bool isParallel);
  void reduceBlocks(mlir::Region &region, RegionExit exit);
  void reduceBlock(mlir::Block &block, RegionExit exit);
  void follow(const ControlEdges &edges, BlockId exit);
  void yieldTo(BlockId target, mlir::TypeRange types,
               mlir::Operation *terminator);
  BlockId getBlock(mlir::Block *block);
  void enterBlock(mlir::Block &block);
  void noteSkipped(mlir::Block &block);
  Register enterScope(bool isIteration);

  void returnValues(mlir::ValueRange results);
  Parts makeArgument(mlir::BlockArgument argument);
  void fillWithHeldBuffers(Register buffer, mlir::Type type,
                           mlir::Value subject);

  Program &program;
  Symbols &symbols;
  GraphBuilder b;
  llvm::SmallDenseMap<mlir::Block *, BlockId, 16> blocks;
  /// The scope that owns new stack buffers.
  Register stackScope = 0;
  /// The innermost region whose runs may overlap in time.
  mlir::Region *parallelBody = nullptr;
};

/// The most cells that are told apart under a subscript that is not constant.
inline constexpr int64_t maxSelectedCells = 64;

} // namespace bufx::graph

#endif // BUFX_CHECKER_LIFETIME_GRAPH_REDUCER_H
