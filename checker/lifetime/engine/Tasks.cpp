//===- Tasks.cpp - Work that runs in the background -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/lifetime/engine/Tasks.h"

using namespace bufx;
using namespace bufx::engine;

void Tasks::orderAfter(Handle later, Handle token, Bdd condition) {
  for (const Store::Entries &ready :
       {store.getAliases(token, condition), store.getAll(token, Fact::After)})
    for (const Store::Entry &task : ready)
      store.add({later, Fact::After, task.argument},
                condition & task.condition);
}

void Tasks::follow(Handle task, Handle token, Bdd condition) {
  store.add({task, Fact::Unordered},
            condition & store.get(token, Fact::Unordered));
  orderAfter(task, token, condition);
}

void Tasks::begin(const Instruction &instruction) {
  Bdd guard = run.getGuard();
  Handle task = store.create(run.makeName(), {{}, {}, run.frame->op, 0});
  store.set({task, Fact::Exists}, guard);
  if (run.frame->task || instruction.isGroup)
    store.set({task, Fact::Unordered}, guard);
  if (run.frame->task && !instruction.isGroup) {
    for (const Store::Entry &done : store.getAll(run.frame->task, Fact::After))
      store.add({task, Fact::After, done.argument}, guard & done.condition);
  }
  for (Register dependency : instruction.operands)
    follow(task, run.readHandle(dependency), guard);
  run.define(instruction, Content::ofToken(task));
}

void Tasks::addToGroup(Handle group, Handle token, Bdd hasRoom) {
  // A task may get to it only after the group was waited for.
  Bdd added =
      run.frame->task ? run.getGuard() & run.makeDoubt() : run.getGuard();
  for (const Store::Entry &alias : store.getAliases(group, added)) {
    orderAfter(alias.argument, token, alias.condition);
    // A group is not ready until it is full, even for those who wait already.
    for (const Store::Entry &waiter :
         store.getAll(alias.argument, Fact::Before))
      orderAfter(waiter.argument, token,
                 alias.condition & waiter.condition & hasRoom);
  }
}

void Tasks::await(Handle token, Bdd condition) {
  if (run.frame->task)
    return follow(run.frame->task, token, condition);
  for (const Store::Entries &ready :
       {store.getAliases(token, condition), store.getAll(token, Fact::After)})
    for (const Store::Entry &task : ready)
      for (const Store::Entry &use : store.getAll(task.argument, Fact::Uses))
        store.set({task.argument, Fact::Uses, use.argument},
                  use.condition & ~(condition & task.condition));
}

bool Tasks::retire(Handle handle) {
  retireStackBuffer(handle);
  return retireTask(handle);
}

/// A stack buffer outlives its last name, so its scope takes over its users.
void Tasks::retireStackBuffer(Handle buffer) {
  Bdd isStack = store.get(buffer, Fact::Stack);
  if (isStack.isFalse())
    return;
  Store::Entries users = store.getAll(buffer, Fact::UsedBy);
  users.push_back({Fact::Stranded, 0, store.get(buffer, Fact::Stranded)});
  for (const Store::Entry &scope : store.getAll(buffer, Fact::Within))
    for (const Store::Entry &user : users)
      if (Bdd pending = isStack & scope.condition & user.condition;
          !pending.isFalse()) {
        store.add({scope.argument, user.fact, user.argument}, pending);
        store.getProvenance(scope.argument) = store.getProvenance(buffer);
      }
}

/// Hands the uses of a task whose token is gone to a task that waits for it.
bool Tasks::retireTask(Handle task) {
  Store::Entries uses = store.getAll(task, Fact::Uses);
  if (uses.empty())
    return true;
  Bdd orphaned = ~store.getAny(task, Fact::Same);
  Store::Entries heirs = store.getAll(task, Fact::Before);
  // An heir that waits for another heir adds nothing.
  for (Store::Entry &heir : heirs)
    for (const Store::Entry &other : store.getAll(task, Fact::Before))
      heir.condition &=
          ~(other.condition &
            store.get(heir.argument, Fact::After, other.argument));

  // Waiting for any one heir is enough, which only the task itself can express.
  Bdd covered, isAmbiguous;
  for (auto [index, heir] : llvm::enumerate(heirs)) {
    for (const Store::Entry &other : llvm::ArrayRef(heirs).take_front(index))
      isAmbiguous |= heir.condition & other.condition &
                     ~store.getSame(heir.argument, other.argument);
    covered |= heir.condition;
  }
  isAmbiguous &= orphaned;
  if (!isAmbiguous.isFalse()) {
    if (!store.isRecording())
      return false;
    isAmbiguous &= run.session.makeFlag(
        run.session.names.getChild(store.getName(task), TagDoubt));
  }
  for (const Store::Entry &use : uses) {
    Bdd pending = use.condition & orphaned;
    for (const Store::Entry &heir : heirs)
      store.add({heir.argument, Fact::Uses, use.argument},
                pending & heir.condition & ~isAmbiguous);
    store.add({use.argument, Fact::Stranded}, pending & ~covered);
  }
  return true;
}

void Tasks::noteUse(Handle buffer, Bdd condition) {
  if (run.frame->task)
    store.mark({buffer, Fact::UsedBy, run.frame->task}, condition,
               store.getProvenance(run.frame->task).cause);
}

/// Where a task uses the buffer that need not have ended by now.
Bdd Tasks::getConcurrentUse(Handle buffer) const {
  Bdd used = store.get(buffer, Fact::Stranded);
  for (const Store::Entry &user : store.getAll(buffer, Fact::UsedBy))
    used |= user.condition & ~store.getSame(run.frame->task, user.argument) &
            ~store.get(run.frame->task, Fact::After, user.argument);
  return used;
}

/// For a transfer and an access of which one is such a task's. Which cells a
/// task touches, and when, is not known.
void Tasks::doubtAccess(Handle buffer, Bdd condition, mlir::Value subject) {
  if (Bdd conflict = condition & getConcurrentUse(buffer); !conflict.isFalse())
    reporter.reportInFlight(/*isRelease=*/false, conflict & run.makeDoubt(),
                            buffer, subject, store.getProvenance(buffer).cause);
}

void Tasks::checkRelease(Handle buffer, Bdd condition, mlir::Value subject) {
  Bdd used = getConcurrentUse(buffer);
  if (!used.isFalse() && !store.get(run.frame->task, Fact::Unordered).isFalse())
    used &= run.makeDoubt();
  reporter.reportInFlight(/*isRelease=*/true, condition & used, buffer, subject,
                          store.getProvenance(buffer).cause);
}
