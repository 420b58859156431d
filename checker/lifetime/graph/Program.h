//===- Program.h - The event graph that the engine runs on ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Each function is a control flow graph in SSA form. Regions have become
// edges, views have become the buffers that they view, and only the scalars
// that an event depends on remain. Ops are kept to point at, and to fold.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_LIFETIME_GRAPH_PROGRAM_H
#define BUFX_CHECKER_LIFETIME_GRAPH_PROGRAM_H

#include "checker/lifetime/Incident.h"

#include "llvm/Support/Allocator.h"

namespace bufx::graph {

/// A value of one function. Zero is no value.
using Register = uint32_t;
using BlockId = uint32_t;
using FunctionId = uint32_t;
inline constexpr uint32_t noIndex = ~0U;

enum class Kind : uint8_t {
  Flag,
  Number,
  Buffer,
  /// A task, a group of tasks or a scope.
  Token,
};

/// The kinds of the registers that stand for a value of this type.
llvm::SmallVector<Kind, 4> getPartKinds(mlir::Type type);

/// Operands are in parentheses; those in brackets may be zero.
enum class Opcode : uint8_t {
  /// `Program::constants[index]`.
  Constant,
  /// Its `primitive`.
  Compute,
  /// A pure op that is not modelled: `subject` is its result.
  Evaluate,
  /// A scalar of which nothing is known.
  Opaque,
  /// A number that the witness may pick freely, as it stands for all of them.
  Choose,
  /// `Program::inputs[index]`.
  Input,
  /// The scalar results of `Program::externals[index]`.
  CallExternal,
  /// (buffer, shift) as an integer.
  Address,
  /// (flag): the program aborts unless it holds.
  Assume,
  /// (flag): a witness should make it hold, and must if it `isRequired`.
  Prefer,

  /// ([stack scope], [bytes]): its `storage`, from the allocator or
  /// the `Lender` in `index`.
  Allocate,
  /// The buffer of `Program::globals[index]`.
  Global,
  /// (buffer) is that global from now on.
  DefineGlobal,
  /// (buffer, others): the caller may have passed it as any of the others too.
  MayOverlap,
  /// (buffer, is partial) goes back to allocator `index`.
  Free,
  /// (`index` buffers, as many flags, retained buffers).
  FreeUnlessRetained,
  /// (buffer or pointer, [byte address], [whether the `index` bytes there are
  /// touched]), by its kind of `access`.
  Use,
  /// ([buffer, or a value that may lead to one]) is returned; with none, the
  /// function is about to return. It `isExact` if the value is sure to.
  Return,
  /// (buffer) stays reachable.
  Keep,
  /// ([buffer]) goes where nothing can follow: its `obstacle`.
  Escape,
  /// (pointer, handle or tensor) does, if it leads to a buffer; with
  /// `onlyFromEntry`, only when an entry function runs this.
  EscapePointer,
  /// (integer) becomes a pointer.
  MakePointer,

  /// (buffer, position).
  Load,
  /// (buffer, position, value), where positions are below `index` if not zero.
  Store,
  /// (buffer, position, count, value).
  Fill,
  /// (buffer, position, count, source buffer, source position).
  Copy,
  /// (buffer) gets unknown contents.
  Clobber,
  /// So do the globals that code outside the module can write. Unless it
  /// `isByUnknownCode`, a witness may have it leave them alone.
  ClobberGlobals,
  /// The contents of (buffer) cannot be tracked, as it is seen with other cells
  /// or shared by a team of threads.
  Untrack,

  /// A stack scope or, if it `isIteration`, one iteration of a parallel loop.
  EnterScope,
  /// (scope).
  ExitScope,
  /// (tokens that it waits for); or none, if it `isGroup`.
  BeginTask,
  /// (task) is held up to here, so that all its uses are known when it dies.
  EndTask,
  /// (token, [whether it is waited for]).
  Await,
  /// (group, token, whether the group has room for it).
  AddToGroup,
  /// The operands of `TransferOperand`; `index` numbers the transfer.
  StartTransfer,
  /// (tag buffer, position, number of cells).
  WaitTransfer,

  /// Of `Program::functions[index]`.
  Call,
};

/// Whether running the instruction does nothing but define its results.
inline bool onlyComputes(Opcode opcode) {
  using enum Opcode;
  return llvm::is_contained({Constant, Compute, Evaluate, Opaque, Choose, Load},
                            opcode);
}

/// Each side of a transfer covers `length` bytes from `start`, but only the
/// first `run` of every `stride`. The tag is named by its byte address.
enum TransferOperand : uint8_t {
  TagBuffer,
  TagPosition,
  NumCells,
  SourceBuffer,
  SourceStart,
  SourceLength,
  SourceStride,
  SourceRun,
  TargetBuffer,
  TargetStart,
  TargetLength,
  TargetStride,
  TargetRun,
  NumTransferOperands,
};

/// What an argument has in place of an allocator.
enum Lender : uint8_t { LentByCaller, LentByLaunch };

struct Instruction {
  Opcode opcode;
  /// Its opcode says which of these it has, if any.
  union {
    Primitive primitive = {};
    Storage storage;
    AccessKind access;
    Hazard obstacle;
  };
  /// For `Allocate`: anything reads the buffer's cells.
  bool tracksCells : 1 = false;
  /// For `Store`, `Fill`, `Copy` and `Clobber`: the cells are memrefs.
  bool holdsBuffers : 1 = false;
  /// For the first three of those and `StartTransfer`: all iterations of a
  /// parallel loop write the same place of the buffer.
  bool isUniform : 1 = false;
  /// Each of these belongs to the opcode that names it.
  bool isRequired : 1 = false, isExact : 1 = false, onlyFromEntry : 1 = false,
                    isByUnknownCode : 1 = false, isIteration : 1 = false,
                    isGroup : 1 = false;
  uint32_t index = 0;
  llvm::MutableArrayRef<Register> results = {}, operands = {};
  mlir::Operation *op = nullptr;
  /// The value that a finding would name.
  mlir::Value subject = {};
};

/// The first edge whose condition holds is taken; the last has none.
struct Edge {
  Register condition = 0;
  BlockId target = 0;
  llvm::MutableArrayRef<Register> arguments;
  /// Where it leads in the IR.
  mlir::Block *destination = nullptr;
  bool leavesLoop = false;
};

/// A register that is dead once `position` instructions of its block have run.
/// One past the last instruction stands for the edges.
struct Drop {
  uint32_t position;
  Register reg;
};

/// A block without edges aborts the program, unless it is the function's last.
struct Block {
  llvm::MutableArrayRef<Register> parameters;
  llvm::MutableArrayRef<Instruction> instructions;
  llvm::MutableArrayRef<Edge> edges;
  llvm::MutableArrayRef<Drop> drops;
  /// The op that chooses among the edges.
  mlir::Operation *op = nullptr;
  /// Whether the edges test the counter of a structured loop.
  bool testsCounter = false;
  /// The innermost task and parallel iteration around it in its function.
  Register task = 0, iteration = 0;
  /// The loop that it heads.
  uint32_t loop = noIndex;
};

/// A loop's counter of at least this many bits is assumed not to wrap.
inline constexpr unsigned minUnwrappedWidth = 32;

/// A loop is a range of blocks. Only the first is entered from outside, and
/// only the last, by its only edge, goes back to it.
struct Loop {
  /// A header parameter that grows by `step`, defined outside, each iteration.
  struct Counter {
    Register parameter, step;
    /// The width at which it wraps, or zero.
    unsigned width;
    bool isDescending;
  };

  /// The header goes on while `counter < bound`.
  struct Test {
    Register counter, bound, step;
  };

  BlockId header = 0, latch = 0;
  std::optional<Test> test;
  llvm::SmallVector<Counter, 1> counters;
  llvm::SmallVector<BlockId, 1> exits;
  /// Registers that it defines and that are read after it.
  llvm::SmallVector<Register, 0> escaping;
  /// Registers from outside that are dead after it.
  llvm::SmallVector<Register, 0> drops;
  /// Whether it is sure to end: it is structured or its test's step is
  /// positive, and its counter cannot wrap past the bound.
  bool isCounted = false;
  /// Whether it keeps flags, indices or memrefs in cells, or calls a function
  /// that does.
  bool keepsBooks = false;
  /// Whether it makes stack buffers that outlive their iteration.
  bool growsStack = false;
  /// Whether a value that it computes is read after it, and whether a number
  /// is.
  bool exportsValues = false, exportsNumbers = false;
  /// If it and its inner loops end, and do nothing but use buffers from outside
  /// it: those buffers.
  std::optional<llvm::SmallSetVector<Register, 4>> onlyUses;
};

struct RegisterInfo {
  Kind kind = Kind::Flag;
  bool escapesLoop = false;
};

/// The first block takes the arguments, and the last one the results. Once
/// scheduled, every edge but a latch's goes to a later block.
struct Function {
  mlir::Operation *op = nullptr;
  llvm::SmallVector<RegisterInfo, 16> registers{1};
  llvm::SmallVector<Block, 0> blocks;
  BlockId exit = 0;
  llvm::SmallVector<Loop, 0> loops;

  /// One for each call, and for each mention of a global.
  llvm::SmallVector<FunctionId, 2> callees;
  llvm::SmallVector<uint32_t, 0> globals;
  /// Instructions: its own, with the inlined callees, and with all callees.
  uint64_t ownSize = 0, size = 0, expandedSize = 0;
  /// Whether calls to it are run in place rather than summarized.
  bool isInlined = false;
  bool isRecursive = false;
  /// These hold if they do of any function that it calls.
  bool readsInputs = false, touchesCells = false, keepsBooks = false,
       hasHiddenState = false;

  Register addRegister(Kind kind) {
    registers.push_back({kind});
    return registers.size() - 1;
  }
  Kind getKind(Register reg) const { return registers[reg].kind; }
};

/// A part of an entry function's argument.
struct Input {
  unsigned argument;
  /// Empty for a scalar argument, else the name of a part of the layout.
  std::string part;
  mlir::Type type;
  bool isSize = false;
};

/// A function without a body, and the types of its scalar results.
struct External {
  llvm::StringRef name;
  llvm::SmallVector<mlir::Type, 1> types;
};

struct Global {
  mlir::Operation *op;
  GlobalModel model;
  /// Whether nothing can have changed its initial value.
  bool isFixed = false;
  /// Whether a function without a body can change it, itself or by a callback.
  bool isExposed = false;
};

/// A function that is checked for all inputs, and the one that calls it on
/// them.
struct Entry {
  FunctionId function, harness;
};

struct Program {
  llvm::SmallVector<Function, 0> functions;
  std::vector<Entry> entries;
  std::vector<Integer> constants;
  std::vector<Input> inputs;
  std::vector<Global> globals;
  std::vector<External> externals;
  std::vector<llvm::StringRef> allocators = {defaultAllocator};
  unsigned numTransfers = 0;
  bool argumentsMayAlias = false;
  /// Whether a call of an entry function may have left a buffer in a global
  /// that is not fit to use and to free.
  bool globalsHoldOddBuffers = false;
  /// Whether a team of threads may share the globals.
  bool hasTeams = false, hasBarriers = false;
  bool callsExternals = false, hasCallbacks = false, tracksCells = false;
  /// How many ops make a buffer.
  unsigned numAllocations = 0;
  /// Owns the arrays of blocks, edges and instructions.
  llvm::BumpPtrAllocatorImpl<llvm::MallocAllocator, 1 << 16> allocator;

  /// Copies `first` and `second`, end to end, into the program.
  template <typename T = Register>
  llvm::MutableArrayRef<T>
  save(llvm::ArrayRef<std::type_identity_t<T>> first,
       llvm::ArrayRef<std::type_identity_t<T>> second = {}) {
    size_t size = first.size() + second.size();
    T *saved = size == 0 ? nullptr : allocator.Allocate<T>(size);
    llvm::uninitialized_copy(second, llvm::uninitialized_copy(first, saved));
    return {saved, size};
  }
};

/// Whether the instruction handles cells that may be bookkeeping rather than
/// data: flags, indices or memrefs.
bool keepsBooks(const Instruction &instruction, const Program &program);

/// The functions that `root` can reach, itself first.
llvm::SmallVector<FunctionId> getReachable(const Program &program,
                                           FunctionId root);

/// The globals that those functions name, in order.
llvm::SmallVector<uint32_t> getReachableGlobals(const Program &program,
                                                FunctionId root);

} // namespace bufx::graph

#endif // BUFX_CHECKER_LIFETIME_GRAPH_PROGRAM_H
