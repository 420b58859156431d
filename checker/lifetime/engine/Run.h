//===- Run.h - The state that all parts of an executor share --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_LIFETIME_ENGINE_RUN_H
#define BUFX_CHECKER_LIFETIME_ENGINE_RUN_H

#include "checker/lifetime/engine/Store.h"
#include "checker/lifetime/engine/Strategy.h"
#include "checker/lifetime/engine/Trace.h"
#include "solver/Constraints.h"

namespace bufx::engine {

using graph::BlockId;
using graph::Instruction;
using graph::Register;
using Contents = llvm::SmallVector<Content, 4>;

/// A call that is being run in place.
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
  /// Names what is made in this iteration.
  Name context;
  /// How many iterations came before this one.
  Term iteration;
  /// If the loop is being solved, the unknown in that.
  Term count;
  /// Changes when invariants of inner loops no longer apply.
  unsigned epoch;
  /// Stack growth that counts on the loop's going on, with its condition.
  llvm::SmallVector<std::pair<std::shared_ptr<Incident>, Bdd>, 0> growths = {};
};

/// Where a run is, what its registers hold, and what its paths have assumed.
class Run {
public:
  Run(Session &session, const Strategy &strategy, Store::Observer &observer)
      : session(session), formulas(session.formulas), strategy(strategy),
        store(session, observer),
        constraints(formulas, strategy.relatesIntegers) {}

  /// Whether only real paths are being followed.
  bool isExact() const {
    return strategy.mode != Strategy::Prove && numSolving == 0;
  }

  /// The condition of the current block.
  Bdd getGuard() const { return frame->guard; }
  /// Adds what has been assumed that bears on `condition`.
  Bdd constrain(Bdd condition) const;
  bool isPossible(Bdd condition);
  void assume(Bdd condition) { constraints.add(condition); }

  /// Where other iterations of the current parallel loop can name the buffer.
  Bdd isShared(Handle buffer) const {
    return frame->iteration ? ~store.get(buffer, Fact::Within, frame->iteration)
                            : Bdd();
  }
  /// Whether barriers may order what those iterations do to it.
  bool isInterleaved(Handle buffer) const {
    return session.program.hasBarriers &&
           !(getGuard() & isShared(buffer)).isFalse();
  }

  Slot getSlot(Register reg) const { return frame->base + reg; }
  Slot getGuardSlot(BlockId block) const {
    return frame->base + frame->function->registers.size() + block;
  }
  Kind getKind(Register reg) const { return frame->function->getKind(reg); }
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
  /// The paths that have been sent to `block` so far.
  Bdd getArrivals(BlockId block) const {
    return store.get(getGuardSlot(block)).flag;
  }
  void define(Register reg, const Content &content, Bdd guard);
  void define(const Instruction &instruction, const Content &content) {
    define(instruction.results[0], content, frame->guard);
  }
  /// Sends the paths of `taken` to a block that is yet to run.
  void jump(BlockId target, Bdd taken, llvm::ArrayRef<Content> arguments);

  /// A name for something that the current instruction makes.
  Name makeName(uint32_t tag = 0, uint32_t index = 0);
  /// A flag that nobody controls, for what may or may not happen here.
  Bdd makeDoubt() { return session.makeFlag(makeName(TagDoubt, numDoubts++)); }
  Content makeConstant(Integer value, Kind kind);
  Content makeOpaque(Kind kind);
  Handle createBuffer(Storage storage, mlir::Value origin, Bdd guard,
                      uint32_t allocator = 0);

  Session &session;
  Formulas &formulas;
  const Strategy strategy;
  Store store;
  Constraints constraints;
  Trace trace;

  Frame *frame = nullptr;
  llvm::SmallVector<ActiveLoop> loops;
  llvm::DenseMap<uint32_t, Content> globals;
  /// The globals and the arguments of the entry function.
  llvm::SmallVector<Handle> roots;
  /// Tells apart the unknowns that the current instruction makes.
  unsigned numDoubts = 0;

  /// How many of the loops are being solved rather than run.
  unsigned numSolving = 0;
  bool isSteppingOver = false;
  /// Counts events that a loop must not hide by being stepped over.
  unsigned numVisibleEvents = 0;
  /// Whether numbers were left unknown, and whether a search left paths out.
  bool forgotNumbers = false, cutPaths = false;
};

} // namespace bufx::engine

#endif // BUFX_CHECKER_LIFETIME_ENGINE_RUN_H
