// The checking runtime: every allocation, free and access of a lowered program
// comes here. Addresses are never reused within a run.
//
// Reads lines of "driver steps count argument... coins", and prints how each
// run ends.

#define _GNU_SOURCE
#include "runtime.h"

#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  Grain = 64,
  RedZone = 256,
  ArenaSize = 1 << 28,
  MaxBlocks = ArenaSize / (2 * RedZone),
  MaxScopes = 1000,
  MaxArguments = 64,
};

extern void (*const rt_drivers[])(void);

static _Alignas(Grain) char arena[ArenaSize];
static bool written[ArenaSize];
static Block *owners[ArenaSize / Grain];
static size_t used;

static Block blocks[MaxBlocks], *stack[MaxBlocks];
static size_t blockCount, stackHeight;
static size_t scopes[MaxScopes], scopeCount;

static uint64_t arguments[MaxArguments], stepsLeft;
static const char *coins;

static sigjmp_buf runEnd;
static const char *outcome;

_Noreturn void endRun(const char *how) {
  outcome = how;
  siglongjmp(runEnd, 1);
}

static void onSignal(int number) {
  (void)number;
  endRun("trap");
}

Block *blockOf(const char *pointer) {
  uintptr_t offset = (uintptr_t)pointer - (uintptr_t)arena;
  return offset < used ? owners[offset / Grain] : NULL;
}

static Block *carve(size_t size, Kind kind) {
  size_t span = (size + 2 * RedZone + Grain - 1) / Grain * Grain;
  if (size > ArenaSize || used + span > ArenaSize)
    endRun("limit");
  Block *block = &blocks[blockCount++];
  *block = (Block){arena + used + RedZone, size, kind, .live = true};
  memset(written + used + RedZone, false, size);
  for (size_t i = 0; i < span / Grain; ++i)
    owners[used / Grain + i] = block;
  used += span;
  return block;
}

void rt_step(void) {
  if (stepsLeft-- == 0)
    endRun("limit");
}

void *rt_malloc(size_t size) { return carve(size, Heap)->start; }

void rt_free(char *pointer) {
  Block *block = blockOf(pointer);
  if (!block || block->kind == Stack || block->start != pointer)
    endRun("invalid-free");
  if (!block->live)
    endRun("double-free");
  checkRelease(block);
  block->live = false;
}

void *rt_alloca(size_t size) {
  Block *block = carve(size, Stack);
  stack[stackHeight++] = block;
  return block->start;
}

void rt_enter(void) {
  if (scopeCount == MaxScopes)
    endRun("limit");
  scopes[scopeCount++] = stackHeight;
}

void rt_leave(void) {
  size_t height = scopes[--scopeCount];
  while (stackHeight > height) {
    checkRelease(stack[--stackHeight]);
    stack[stackHeight]->live = false;
  }
}

// The lowering puts these around the descriptors of a memrefCopy.
void *rt_stacksave(void) {
  rt_enter();
  return NULL;
}
void rt_stackrestore(void *mark) {
  (void)mark;
  rt_leave();
}

void use(const char *pointer, size_t size) {
  Block *block = blockOf(pointer);
  if (!block)
    return;
  if (!block->live)
    endRun(block->kind == Stack ? "stack-escape" : "use-after-free");
  size_t offset = pointer - block->start;
  if (offset > block->size || size > block->size - offset)
    endRun("bounds");
  noteUser(block);
}

void rt_touch(const char *pointer) {
  use(pointer, 1);
  checkTransfers(pointer, 1, /*isWrite=*/false);
}

void rt_read(const char *pointer) {
  rt_touch(pointer);
  if (blockOf(pointer) && !written[pointer - arena])
    endRun("uninitialized");
}

void rt_write(const char *pointer) {
  use(pointer, 1);
  checkTransfers(pointer, 1, /*isWrite=*/true);
  if (blockOf(pointer))
    written[pointer - arena] = true;
}

void rt_memcpy(char *to, const char *from, size_t size) {
  use(from, size);
  use(to, size);
  checkTransfers(from, size, /*isWrite=*/false);
  checkTransfers(to, size, /*isWrite=*/true);
  memmove(to, from, size);
  if (blockOf(from) && blockOf(to))
    memmove(written + (to - arena), written + (from - arena), size);
}

typedef struct {
  char *base, *data;
  int64_t offset, sizesThenStrides[];
} Strided;

typedef struct {
  int64_t rank;
  Strided *view;
} Unranked;

static char *cellAt(const Unranked *buffer, int64_t position, int64_t width) {
  const int64_t *sizes = buffer->view->sizesThenStrides;
  const int64_t *strides = sizes + buffer->rank;
  int64_t offset = buffer->view->offset;
  for (int64_t d = buffer->rank - 1; d >= 0; position /= sizes[d--])
    offset += position % sizes[d] * strides[d];
  return buffer->view->data + offset * width;
}

void rt_memrefCopy(int64_t width, Unranked *from, Unranked *to) {
  int64_t cells = 1;
  for (int64_t d = 0; d < from->rank; ++d)
    cells *= from->view->sizesThenStrides[d];
  for (int64_t i = 0; i < cells; ++i)
    rt_memcpy(cellAt(to, i, width), cellAt(from, i, width), width);
}

// The same value for every pointer into one allocation.
const void *rt_block(const char *pointer) {
  Block *block = blockOf(pointer);
  return block ? block->start : pointer;
}

// The two bodiless functions of the generated programs.
int rt_coin(void) {
  return (*coins == '0' || *coins == '1') && *coins++ == '1';
}
void rt_observe(const char *base, const char *data) {
  (void)base;
  use(data, 0);
}

uint64_t rt_scalar(int64_t position) { return arguments[position]; }

void rt_argument(const char *pointer) { blockOf(pointer)->kind = Argument; }

void rt_result(const char *pointer) {
  use(pointer, 0);
  if (blockOf(pointer))
    blockOf(pointer)->returned = true;
}

static const char *run(size_t driver) {
  used = blockCount = stackHeight = scopeCount = 0;
  forgetWork();
  if (sigsetjmp(runEnd, 0))
    return outcome;
  rt_drivers[driver]();
  for (size_t i = 0; i < blockCount; ++i)
    if (blocks[i].kind == Heap && blocks[i].live && !blocks[i].returned)
      return "leak";
  return "ok";
}

static void catchSignals(void) {
  static char signalStack[1 << 16];
  sigaltstack(&(stack_t){.ss_sp = signalStack, .ss_size = sizeof signalStack},
              NULL);
  struct sigaction action = {.sa_handler = onSignal,
                             .sa_flags = SA_NODEFER | SA_ONSTACK};
  const int signals[] = {SIGSEGV, SIGFPE, SIGILL, SIGBUS};
  for (size_t i = 0; i < sizeof signals / sizeof *signals; ++i)
    sigaction(signals[i], &action, NULL);
}

int main(void) {
  catchSignals();
  char *line = NULL;
  size_t capacity = 0;
  while (getline(&line, &capacity, stdin) > 0) {
    char *rest = line;
    size_t driver = strtoull(rest, &rest, 10);
    stepsLeft = strtoull(rest, &rest, 10);
    size_t count = strtoull(rest, &rest, 10);
    if (count > MaxArguments)
      return 1;
    for (size_t i = 0; i < count; ++i)
      arguments[i] = strtoull(rest, &rest, 10);
    coins = rest + strspn(rest, " ");
    puts(run(driver));
  }
  free(line);
}
