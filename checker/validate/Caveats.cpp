//===- Caveats.cpp - What kernels do not show -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/Caveats.h"

#include "checker/model/Promises.h"
#include "checker/model/Routing.h"
#include "checker/validate/Ownership.h"
#include "checker/validate/Wrapping.h"
#include "checker/validate/flow/Transfers.h"
#include "checker/validate/kernel/Addresses.h"

#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/Support/TimeProfiler.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

namespace {
/// One of the two functions.
struct Side {
  Side(Statement &kernel, SymbolTableCollection &symbols);

  ArrayRef<Statement *> get(Statement::Kind kind) const {
    return statements[kind];
  }

  Statement &kernel;
  /// Those of the function, and of all that it calls.
  SmallVector<Operation *> ops;
  std::array<SmallVector<Statement *, 0>, Statement::Opaque + 1> statements;
};

class Caveats {
public:
  Caveats(const KernelPair &kernels, Universe &universe, Prover &prover,
          SymbolTableCollection &symbols)
      : before(kernels.before, symbols), after(kernels.after, symbols),
        universe(universe), terms(universe.terms), prover(prover),
        symbols(symbols) {}

  void checkProof(bool isByMotion);
  void checkWitness(const Discrepancy &discrepancy);

private:
  void checkLayouts(const Side &side);
  void checkAddresses(const Side &side);
  bool mayOverlap(Statement &load, Statement &store);
  SmallVector<Operation *> findOverlappingCopies(const Side &side,
                                                 bool withAliases);
  void checkSignatures();
  void checkParallelIterators();
  void checkPromises();
  void checkDeviceMemory();
  void checkStores();
  void checkPoison();
  void checkTransfers();

  Side before, after;
  Universe &universe;
  Expressions &terms;
  Prover &prover;
  SymbolTableCollection &symbols;
};
} // namespace

Side::Side(Statement &kernel, SymbolTableCollection &symbols) : kernel(kernel) {
  kernel.walk([&](Statement &each) { statements[each.kind].push_back(&each); });
  llvm::SmallSetVector<Operation *, 4> functions;
  functions.insert(kernel.op);
  for (size_t next = 0; next < functions.size(); ++next) {
    functions[next]->walk([&](Operation *op) {
      ops.push_back(op);
      if (auto call = dyn_cast<CallOpInterface>(op))
        if (Operation *callee = call.resolveCallableInTable(&symbols))
          functions.insert(callee);
    });
  }
}

/// Kernels tell cells apart by their subscripts.
void Caveats::checkLayouts(const Side &side) {
  static constexpr StringLiteral reason =
      "has a layout in which cells may share a place";
  // What an opaque op gives is taken to overlap anything, itself included.
  DenseSet<Operation *> opaque;
  for (Statement *statement : side.get(Statement::Opaque))
    opaque.insert(statement->op);
  for (Statement *statement : side.get(Statement::Allocate))
    opaque.erase(statement->op);
  for (Operation *op : side.ops) {
    if (llvm::none_of(op->getResultTypes(), isBuffer) || opaque.contains(op))
      continue;
    OpModel model = describe(op);
    auto *effects = std::get_if<ops::Effects>(&model);
    if (!std::holds_alternative<ops::GlobalReference>(model) &&
        (!effects || effects->allocations.empty()))
      continue;
    for (Type type : op->getResultTypes())
      if (auto ranked = dyn_cast<MemRefType>(type);
          ranked && !hasDistinctCells(ranked))
        throw Unsupported{op, reason};
  }
  // What the caller chooses is covered by an assumption.
  for (Type type : side.kernel.op->getRegion(0).getArgumentTypes()) {
    auto ranked = dyn_cast<MemRefType>(type);
    if (!ranked || hasDistinctCells(ranked))
      continue;
    if (!ranked.isStrided() ||
        llvm::is_contained(ranked.getStridesAndOffset().first, 0) ||
        (ranked.hasStaticShape() &&
         llvm::none_of(ranked.getStridesAndOffset().first,
                       ShapedType::isDynamic)))
      throw Unsupported{side.kernel.op, reason};
  }
}

void Caveats::checkAddresses(const Side &side) {
  if (side.get(Statement::Call).empty() && side.get(Statement::Opaque).empty())
    return;
  auto isComparison = [](Operation *user) {
    return user->getNumResults() == 1 && user->getNumRegions() == 0 &&
           user->getResult(0).getType().isInteger(1) &&
           !isa<CallOpInterface>(user) && user->isRegistered();
  };
  auto *taker = llvm::find_if(side.ops, [&](Operation *op) {
    return op->getNumOperands() == 1 && isBuffer(op->getOperand(0).getType()) &&
           std::holds_alternative<ops::AddressOf>(describe(op)) &&
           !llvm::all_of(op->getUsers(), isComparison);
  });
  if (taker != side.ops.end() && mayGiveAwayAddress(side.kernel, universe))
    throw Unsupported{*taker, "gives an address through which cells may be "
                              "touched unseen"};
}

/// Whether a copy may write a cell that it reads for another one.
bool Caveats::mayOverlap(Statement &load, Statement &store) {
  TermMap other;
  for (Statement *outer = store.parent; outer->op == store.op;
       outer = outer->parent)
    if (outer->kind == Statement::Loop)
      other[outer->getCounter()] =
          universe.createUnknown(Role::Derived, outer->getCounter()->range);
  auto getRuns = [&](Statement &access) {
    return terms.both(getContext(access, nullptr, terms), access.cell.isInside);
  };
  Term meet = terms.both(getRuns(load), terms.rewrite(getRuns(store), other));
  meet = terms.both(
      meet, terms.invert(terms.equal(load.cell.position, store.cell.position)));
  if (load.cell.subscripts && store.cell.subscripts) {
    for (auto [read, written] :
         llvm::zip(*load.cell.subscripts, *store.cell.subscripts))
      meet = terms.both(meet, terms.equal(read, terms.rewrite(written, other)));
  } else {
    meet = terms.both(meet,
                      terms.equal(load.cell.position,
                                  terms.rewrite(store.cell.position, other)));
  }
  return !prover.isImpossible(meet, "overlap");
}

/// A kernel runs forwards, but a real copy or structured op has no order.
SmallVector<Operation *> Caveats::findOverlappingCopies(const Side &side,
                                                        bool withAliases) {
  SmallVector<Operation *> copies;
  for (Statement *store : side.get(Statement::Store)) {
    if (store->parent->op != store->op || store->op->getNumResults() != 0)
      continue;
    if (Routing routing = describeRouting(store->op);
        !std::holds_alternative<routes::Copy>(routing) &&
        !std::holds_alternative<routes::Structured>(routing))
      continue;
    Statement *whole = store;
    while (whole->parent->op == store->op)
      whole = whole->parent;
    whole->walk([&](Statement &load) {
      if (load.kind != Statement::Load)
        return;
      Term from = load.cell.buffer, to = store->cell.buffer;
      if (from == to ? mayOverlap(load, *store)
                     : withAliases && universe.mayOverlap(from, to))
        copies.push_back(store->op);
    });
  }
  return copies;
}

void Caveats::checkSignatures() {
  auto getType = [](Operation *call) {
    return FunctionType::get(call->getContext(), call->getOperandTypes(),
                             call->getResultTypes());
  };
  DenseMap<Attribute, Type> types;
  for (Statement *call : before.get(Statement::Call))
    types[call->signature] = getType(call->op);
  for (Statement *call : after.get(Statement::Call))
    if (Type old = types.lookup(call->signature);
        old && old != getType(call->op) && !call->isLoopTest())
      throw Unsupported{call->op, "calls a function whose signature changed"};
}

static constexpr StringLiteral promiseReason =
    "makes a promise that the old program does not";

/// Whether it is a structured op whose body writes more than it yields.
static bool writesOnTheSide(Operation *op) {
  auto visit = [](Operation *inner) {
    return mightHaveEffect<MemoryEffects::Write>(inner)
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  return std::holds_alternative<routes::Structured>(describeRouting(op)) &&
         op->getRegion(0).walk(visit).wasInterrupted();
}

void Caveats::checkParallelIterators() {
  auto isClaim = [](Operation *op) {
    return op->getNumRegions() != 0 &&
           (makesPromise(op) || writesOnTheSide(op));
  };
  DenseSet<Attribute> made;
  for (Operation *op : llvm::make_filter_range(before.ops, isClaim))
    made.insert(getSignature(op));
  for (Operation *op : llvm::make_filter_range(after.ops, isClaim))
    if (!made.contains(getSignature(op)))
      throw Unsupported{op, promiseReason};
}

/// Each must follow from what the old program requires before its first call,
/// which may not return.
void Caveats::checkPromises() {
  if (llvm::none_of(after.get(Statement::Require),
                    std::mem_fn(&Statement::isPromise)))
    return;
  auto getBreach = [&](const Statement &requirement) {
    return terms.both(getContext(requirement, nullptr, terms),
                      terms.invert(requirement.operands[0]));
  };
  DenseSet<Term> excluded;
  Term known = terms.flag(true);
  bool hasCalled = false;
  before.kernel.walk([&](Statement &statement) {
    hasCalled |= statement.kind == Statement::Call;
    if (!hasCalled && statement.kind == Statement::Require &&
        excluded.insert(getBreach(statement)).second)
      known = terms.both(known, terms.invert(getBreach(statement)));
  });
  for (Statement *claim : after.get(Statement::Require))
    if (claim->isPromise() && !excluded.contains(getBreach(*claim)) &&
        !prover.isImpossible(terms.both(known, getBreach(*claim)), "promise"))
      throw Unsupported{claim->op, promiseReason};
}

/// On a device, where a buffer lives decides who sees its cells.
void Caveats::checkDeviceMemory() {
  if (llvm::none_of(before.ops, isDeviceOp) &&
      llvm::none_of(after.ops, isDeviceOp))
    return;
  Operation *function = after.kernel.op;
  auto getArguments = [](const Side &side) {
    return llvm::to_vector(side.kernel.op->getRegion(0).getArgumentTypes());
  };
  if (isDeviceOp(function) &&
      (getSignature(function) != getSignature(before.kernel.op) ||
       getArguments(before) != getArguments(after)))
    throw Unsupported{function, "has other attributes than before"};

  auto getPlace = [&](const Statement *allocation) -> Attribute {
    Operation *op = allocation->op;
    if (universe.findBuffer(allocation->results[0])->kind == Buffer::Register)
      return {};
    if (isDeviceOp(op))
      return getSignature(op);
    auto type = dyn_cast<BaseMemRefType>(op->getResult(0).getType());
    return type ? type.getMemorySpace() : Attribute();
  };
  DenseMap<Attribute, int> surplus;
  for (Statement *allocation : before.get(Statement::Allocate))
    --surplus[getPlace(allocation)];
  for (Statement *allocation : after.get(Statement::Allocate))
    ++surplus[getPlace(allocation)];
  for (auto [place, count] : surplus)
    if (place && count != 0)
      throw Unsupported{function, "keeps its buffers in other kinds of memory "
                                  "than before"};
}

void Caveats::checkStores() {
  bool hasConstants =
      llvm::any_of(universe.getBuffers(), std::mem_fn(&Buffer::isConstant));
  for (Statement *store : after.get(Statement::Store)) {
    const Buffer *buffer = universe.findBuffer(store->cell.buffer);
    if (!store->isOptional && (buffer ? buffer->isConstant : hasConstants))
      throw Unsupported{store->op, "may write to a constant global"};
  }
}

/// Until the first source is seen, algebra may cancel a loaded value, to which
/// a loop may yet bring poison. The old function is extracted first, so what
/// both do has an old op.
void Caveats::checkPoison() {
  if (after.get(Statement::Opaque).empty() &&
      llvm::all_of(after.get(Statement::Store), [&](Statement *store) {
        return isTrue(universe.poison.getDefinedness(store->operands[0]));
      }))
    return;
  for (Operation *source : universe.poison.getFirstSources())
    if (llvm::is_contained(after.ops, source))
      throw Unsupported{source, "may give poison of a kind that the old "
                                "function does not"};
}

void Caveats::checkTransfers() {
  auto visitMismatches = [&](const Side &side, auto visit) {
    for (Statement *wait : side.get(Statement::Wait)) {
      universe.budget.spend(side.get(Statement::Start).size());
      for (Statement *start : side.get(Statement::Start))
        if (start->cell.buffer == wait->cell.buffer &&
            start->operands[0] != wait->operands[0] &&
            !isFalse(terms.equal(start->cell.position, wait->cell.position)))
          visit(wait->op, std::pair(start->operands[0], wait->operands[0]));
    }
  };
  DenseSet<std::pair<Term, Term>> known;
  visitMismatches(before, [&](Operation *, auto pair) { known.insert(pair); });
  visitMismatches(after, [&](Operation *wait, auto pair) {
    if (!known.contains(pair))
      throw Unsupported{wait, "may wait for another number of elements than "
                              "were sent"};
  });

  // The end of a local tag shows a missing wait, but other tags have none.
  for (Statement *start : after.get(Statement::Start)) {
    const Buffer *tag = universe.findBuffer(start->cell.buffer);
    if (tag && !tag->isShared())
      continue;
    if (!areTransfersAwaited(after.kernel, universe))
      throw Unsupported{start->op,
                        "may be in flight when the function returns"};
    return;
  }
}

static constexpr StringLiteral overlapReason =
    "may read and write cells that overlap, in no fixed order";

void Caveats::checkProof(bool isByMotion) {
  for (const Side *side : {&before, &after}) {
    checkLayouts(*side);
    checkAddresses(*side);
  }
  checkSignatures();
  checkParallelIterators();
  checkDeviceMemory();
  checkPoison();
  checkFreedArguments(before.get(Statement::Free), after.get(Statement::Free),
                      universe, prover);
  // Motion has matched each store, promise, wait and result with its old self.
  if (!isByMotion) {
    checkStores();
    checkPromises();
    checkTransfers();
    checkResults(before.get(Statement::Return), after.get(Statement::Return),
                 universe, prover);
  }
  // Forwards is one of the orders that an old copy may take.
  auto copies = findOverlappingCopies(after, /*withAliases=*/true);
  if (!copies.empty() &&
      (!isByMotion ||
       copies.size() !=
           findOverlappingCopies(before, /*withAliases=*/true).size()))
    throw Unsupported{copies.front(), overlapReason};
}

void Caveats::checkWitness(const Discrepancy &discrepancy) {
  for (const Side *side : {&before, &after}) {
    checkLayouts(*side);
    checkAddresses(*side);
    if (Operation *op =
            findWrappingOp(side->kernel.op, side->ops, discrepancy.witness))
      throw Unsupported{op, "may wrap on the input that shows a difference"};
    if (discrepancy.kind != Discrepancy::Contents &&
        discrepancy.kind != Discrepancy::Call)
      continue;
    auto copies = findOverlappingCopies(*side, discrepancy.aliased.has_value());
    // A new structured op may well run forwards, since its lowering does.
    if (side == &after)
      llvm::erase_if(copies, [](Operation *op) {
        return std::holds_alternative<routes::Structured>(describeRouting(op));
      });
    if (!copies.empty())
      throw Unsupported{copies.front(), overlapReason};
    if (auto *op = llvm::find_if(side->ops, writesOnTheSide);
        op != side->ops.end())
      throw Unsupported{*op, "stores or calls in no fixed order"};
  }
  const std::optional<CellName> &cell = discrepancy.cell;
  if (discrepancy.kind != Discrepancy::Contents || !cell ||
      cell->owner != CellName::Global)
    return;
  StringAttr name = SymbolTable::getSymbolName(cell->op);
  if (!symbols.lookupNearestSymbolFrom(before.kernel.op, name))
    throw Unsupported{discrepancy.newOp,
                      "writes a global that the old program does not have"};
  if (!symbols.lookupNearestSymbolFrom(after.kernel.op, name))
    throw Unsupported{discrepancy.oldOp,
                      "writes a global that the new program does not have"};
}

void validate::checkCaveats(const Outcome &outcome, const KernelPair &kernels,
                            Universe &universe, Prover &prover,
                            SymbolTableCollection &symbols) {
  llvm::TimeTraceScope scope("Caveats");
  Caveats caveats(kernels, universe, prover, symbols);
  if (auto *proved = std::get_if<outcomes::Proved>(&outcome))
    caveats.checkProof(proved->method == outcomes::Proved::Motion);
  else if (auto *refuted = std::get_if<outcomes::Refuted>(&outcome))
    caveats.checkWitness(refuted->discrepancy);
}
