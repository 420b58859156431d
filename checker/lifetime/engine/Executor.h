//===- Executor.h - Running the event graph on all paths at once ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Blocks run once, in order, each under the condition that reaches it, and all
// update one store. The same code proves, searches and replays; a `Strategy`
// says what inputs are, and what happens at loops and calls.
//
// The methods are spread over files by subject, as their groups below say.
// Loops and calls that are not simply run go to `LoopSolver` and `Summaries`.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_LIFETIME_ENGINE_EXECUTOR_H
#define BUFX_CHECKER_LIFETIME_ENGINE_EXECUTOR_H

#include "checker/lifetime/engine/Store.h"
#include "checker/lifetime/engine/Strategy.h"
#include "checker/lifetime/engine/SuspectList.h"
#include "checker/lifetime/engine/Trace.h"

namespace bufx::engine {

using graph::BlockId;
using graph::Instruction;
using graph::Register;
class Summaries;
struct LoopMemo;

class Executor final : Store::Observer {
public:
  Executor(Session &session, Summaries &summaries, const Strategy &strategy);
  ~Executor() override;

  /// Runs a harness. What it found so far is valid after `BudgetExceeded` too.
  void run(graph::FunctionId harness);

  llvm::ArrayRef<Suspect> getSuspects() const { return suspects.getAll(); }
  /// Conditions that keep a run from failing for other reasons.
  llvm::ArrayRef<Bdd> getPreferences() const { return preferences; }
  /// The inputs that a replay has read.
  const Witness &getWitness() const { return trace.inputs; }
  bool hasForgottenNumbers() const { return forgotNumbers; }
  /// Whether some path may abort, or never end.
  bool mayStop() const { return hasStops; }
  /// Whether a search has left paths out.
  bool hasCutPaths() const { return cutPaths; }

private:
  friend class LoopSolver;
  friend class Summaries;
  using Contents = llvm::SmallVector<Content, 4>;

  /// The most cells of one buffer that a loop is unrolled for.
  static constexpr size_t maxBookCells = 4096;

  struct Frame {
    const graph::Function *function = nullptr;
    Frame *caller = nullptr;
    /// Its registers, then for each block the condition that leads to it.
    Slot base = 0;
    /// Names what is made in the current call and iteration.
    Name context = Names::root;
    BlockId block = 0;
    uint32_t position = 0;
    mlir::Operation *op = nullptr;
    /// The condition of the current block, and that of the call.
    Bdd guard, entryGuard;
    /// What the current block runs inside, and what the call did.
    Handle task = 0, iteration = 0, callerTask = 0, callerIteration = 0;
    unsigned depth = 0, forks = 0;
    bool isEntry = false;

    bool isHarness() const { return !caller && context == Names::root; }
  };
  struct ActiveLoop {
    mlir::Operation *op;
    /// How many iterations came before this one.
    Term iteration;
    /// Changes when invariants of inner loops no longer apply.
    unsigned epoch;
  };
  /// A buffer that is unreachable; a leak unless the path aborts first.
  struct Loss {
    SharedIncident incident;
    Bdd condition;
    Trace::Time madeAt, lostAt;
    /// The last handle, which an address may keep alive.
    Name handle;
  };
  /// Where the initial contents of cells come from.
  struct Source {
    mlir::BlockArgument argument;
    mlir::ElementsAttr values;
  };

  // Executor.cpp
  Contents callInPlace(const graph::Function &function,
                       llvm::ArrayRef<Content> arguments, Bdd guard,
                       Name context);
  void runBlocks(BlockId first, BlockId last);
  void runBlock(BlockId id);
  void runInstruction(const Instruction &instruction);
  void runEdges(const graph::Block &block, llvm::ArrayRef<graph::Drop> drops);
  /// Whether only real paths are being followed.
  bool isExact() const {
    return strategy.mode != Strategy::Prove && numSolving == 0;
  }
  /// Whether the rest of the run can be left out.
  bool stopIfOver() {
    // With no path left, what the rest would free is no leak.
    if (isExact() && session.budget.getSpent() >= stopAt)
      assume({});
    return isExact() && constraints.isContradictory();
  }
  void runCall(const Instruction &call);
  void jump(BlockId target, Bdd taken, llvm::ArrayRef<Content> arguments);
  void drop(const graph::Block &block, llvm::ArrayRef<graph::Drop> drops);
  void define(Register reg, const Content &content, Bdd guard);
  void define(const Instruction &instruction, const Content &content) {
    define(instruction.results[0], content, frame->guard);
  }
  Slot getSlot(Register reg) const { return frame->base + reg; }
  Slot getGuardSlot(BlockId block) const {
    return frame->base + frame->function->registers.size() + block;
  }
  Content read(Register reg) const { return store.get(getSlot(reg)); }
  Contents readAll(llvm::ArrayRef<Register> registers) const {
    return llvm::map_to_vector<4>(registers,
                                  [&](Register reg) { return read(reg); });
  }
  Handle readHandle(Register reg) const {
    return store.get(getSlot(reg)).handle;
  }
  Bdd readFlag(Register reg) const { return store.get(getSlot(reg)).flag; }
  Number readNumber(Register reg);
  /// A name for something that the current instruction makes.
  Name makeName(uint32_t tag = 0, uint32_t index = 0);
  /// A flag that nobody controls, for what may or may not happen here.
  Bdd makeDoubt() { return session.makeFlag(makeName(TagDoubt, numDoubts++)); }

  // Loops.cpp
  void runLoop(const graph::Loop &loop);
  llvm::SmallVector<Bdd, 2> getExitGuards(const graph::Loop &loop) const;
  void closeLoop(const graph::Loop &loop, llvm::ArrayRef<Bdd> exitGuards);
  std::optional<Integer> getTripCount(const graph::Loop &loop) const;
  bool isHarmless(const graph::Loop &loop, Bdd guard) const;
  bool isBookkeeping(const graph::Loop &loop) const;
  bool mayPeel(const graph::Loop &loop, uint64_t iteration,
               unsigned forks) const;
  void runIteration(const graph::Loop &loop, Name context, Term iteration,
                    unsigned epoch);

  // Suspects.cpp
  Bdd constrain(Bdd condition) const;
  bool isPossible(Bdd condition);
  void assume(Bdd condition) { constraints.add(condition); }
  void abortWhere(Bdd condition);
  void noteStop(Bdd condition);
  void prefer(Bdd condition);
  std::shared_ptr<Incident> describe(Hazard hazard, Handle handle,
                                     mlir::Value subject);
  void report(Hazard hazard, Bdd condition, Handle handle, mlir::Value subject);
  void report(const SharedIncident &incident, Bdd condition,
              Trace::Time madeAt = 0, Trace::Time time = 0);
  void stopAfter(uint64_t steps);
  bool isCertain(Bdd condition);
  void endFaultyPaths() {
    if (!faulted.isFalse())
      assume(~std::exchange(faulted, {}));
  }
  void settleLosses(size_t first, Bdd guard);

  // Scalars.cpp
  void compute(const Instruction &instruction);
  Content derive(llvm::ArrayRef<Content> operands);
  Content calculate(Primitive primitive, const Content &a, const Content &b);
  Bdd compareEqual(const Content &a, const Content &b);
  Bdd compareOrder(const Content &a, const Content &b);
  void evaluate(const Instruction &instruction);
  Content makeConstant(Integer value, Kind kind);
  Content makeOpaque(Kind kind);
  std::optional<Integer> getFixedInput(Name name) const;
  Content makeInput(Name name, mlir::Type type, bool isSize = false);
  void readInput(const Instruction &instruction);
  bool isInFocus() const;
  void callExternal(const Instruction &instruction);

  // Buffers.cpp
  void noteUnheld(Handle handle) override;
  Handle createBuffer(Storage storage, mlir::Value origin, Bdd guard,
                      uint32_t allocator = 0);
  void adoptResult(Handle buffer, llvm::ArrayRef<Handle> passed);
  void allocate(const Instruction &instruction);
  void overlap(llvm::ArrayRef<Register> buffers);
  /// Where the program itself made the buffer.
  Bdd isOurs(Handle buffer) const {
    return store.getAny(buffer, Fact::Heap) | store.get(buffer, Fact::Stack);
  }
  Bdd compareBuffers(Handle a, Handle b);
  void free(Handle buffer, Bdd condition, uint32_t allocator,
            mlir::Value subject);
  void markFreed(Handle buffer, Bdd condition, mlir::Value subject);
  void freeUnlessRetained(const Instruction &instruction);
  void use(const Instruction &instruction);
  void checkAlive(Handle buffer, Bdd condition, mlir::Value subject);
  void escape(Handle buffer, Bdd condition);
  void escapePointer(Handle buffer, Hazard obstacle);
  void checkPointer(const Content &address);
  void enterScope(const Instruction &instruction);
  void exitScope(const Content &scope);

  // Returns.cpp
  void checkReturn(const Instruction &instruction);
  void checkHeldBuffers(Handle buffer, bool isReturned, mlir::Value subject);
  void checkLeftInGlobals();
  void doubtIfLeftBehind(Handle buffer);

  // StackGrowth.cpp
  void checkStackGrowth(const Instruction &instruction, Handle buffer);

  // Cells.cpp
  Content getInitialCell(Handle handle, Term position, Kind kind) override;
  Content getInitialCell(const Number &source, Term position, Kind kind);
  Content readSource(Term source, Term position, Kind kind);
  void setSource(Handle buffer, Term source);
  void addSource(Handle buffer, Source source);
  void dropHeldBuffers(Handle buffer, Bdd condition);
  void defineGlobal(const Instruction &instruction);
  Content loadCell(Handle buffer, const Number &position, Kind kind);
  bool skipData(const Instruction &instruction);
  void accessCells(const Instruction &instruction);
  Bdd getRacingStores(Handle buffer) const;
  void load(const Instruction &instruction);
  void writeCell(Handle buffer, int64_t position, const Content &value,
                 Bdd condition);
  void storeCell(const Instruction &instruction);
  void storeRange(const Instruction &instruction);
  void clobber(Handle buffer, Bdd condition);
  void clobberExposedGlobals();
  void overwriteUnknown(Handle buffer, Bdd condition, bool holdsBuffers,
                        mlir::Value subject);

  // InFlight.cpp
  bool retire(Handle handle) override;
  void retireStackBuffer(Handle buffer);
  bool retireTask(Handle task);
  void beginTask(const Instruction &instruction);
  void await(Handle token, Bdd condition);
  void orderAfter(Handle later, Handle token, Bdd condition);
  void noteTaskUse(Handle buffer, Bdd condition);
  void reportInFlight(bool isRelease, Bdd condition, Handle buffer,
                      mlir::Value subject, mlir::Operation *start);
  Bdd getConcurrentUse(Handle buffer) const;
  void doubtAgainstTasks(Handle buffer, Bdd condition, mlir::Value subject);
  void checkNotInFlight(Handle buffer, Bdd condition, mlir::Value subject);
  void checkTransfers(Handle buffer, Bdd condition, AccessKind kind,
                      const Number &address, unsigned bytes,
                      mlir::Value subject);
  void
  forEachTransfer(llvm::function_ref<void(Slot, Bdd, mlir::Operation *)> visit);
  Bdd isActive(Slot record) const {
    return store.get(store.get(record + graph::TagBuffer).handle, Fact::Exists);
  }
  void startTransfer(const Instruction &instruction);
  void waitTransfer(const Instruction &instruction);

  Session &session;
  Formulas &formulas;
  Summaries &summaries;
  Strategy strategy;
  Store store;
  Constraints constraints;
  Frame *frame = nullptr;
  /// Slots of frames that have returned, by function.
  llvm::SmallDenseMap<const graph::Function *, llvm::SmallVector<Slot, 1>, 4>
      spareFrames;
  llvm::DenseMap<uint32_t, Content> globals;
  /// The globals and the arguments of the entry function.
  llvm::SmallVector<Handle> roots;
  unsigned numDoubts = 0;

  llvm::SmallVector<ActiveLoop> loops;
  llvm::DenseMap<Name, std::unique_ptr<LoopMemo>> loopMemos;
  /// Loops that cannot be stepped over, and loops whose cells proved to be
  /// data.
  llvm::DenseSet<const graph::Loop *> busyLoops, dataLoops;
  /// Counts accesses to cells that are unknown, or too many to be bookkeeping.
  unsigned numDataAccesses = 0;
  unsigned numEpochs = 0, numSolving = 0;
  /// The most loops that were being solved at once in the current nest.
  unsigned nestDepth = 0;
  bool isSteppingOver = false;
  /// Whether the invariant of an inner loop has grown since its last run.
  bool hasUnsettledLoop = false;
  /// Counts events that a loop must not hide by being stepped over.
  unsigned numVisibleEvents = 0;

  /// For each op that starts transfers, the first slot of the newest.
  llvm::DenseMap<const Instruction *, Slot> records;
  /// The same for those ops that may have one in flight.
  llvm::MapVector<const Instruction *, Slot> transfers;
  /// A constant source is an index into these.
  llvm::SmallVector<Source, 0> sources;

  SuspectList suspects;
  /// Whether every occurrence is kept, as a summary needs.
  bool keepsRepeats = false;
  llvm::SmallVector<Loss, 0> losses;
  bool isSkipping = false;
  /// The paths on which losses are of interest.
  Bdd watchedPaths = Bdd::constant(true);
  /// Paths that the current op has ended by a fault.
  Bdd faulted;
  llvm::SmallVector<Bdd> preferences;
  llvm::DenseSet<uint32_t> preferenceIds;

  Trace trace;
  /// The step at which the run has found enough.
  uint64_t stopAt = UINT64_MAX;
  bool hasStops = false, forgotNumbers = false, cutPaths = false;
};

} // namespace bufx::engine

#endif // BUFX_CHECKER_LIFETIME_ENGINE_EXECUTOR_H
