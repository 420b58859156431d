//===- runner.c - Runs kernels on requested inputs ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Each request is run twice: with each transfer and task done at its start,
// and, on other fresh memory, with each done at its wait. A line of output has
// how both runs ended.
//
//===----------------------------------------------------------------------===//

#include <setjmp.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FirstBuffer = 3, NumBuffers = 4, MaxCells = 256, Capacity = 1 << 16 };

typedef void Kernel(int64_t, int64_t, int64_t, int32_t *, int32_t *, int32_t *,
                    int32_t *);
extern Kernel *const rt_kernels[];

typedef struct {
  int32_t *cells;
  int64_t size;
  bool isFreed;
} Block;

typedef struct {
  int32_t *source, *target, *tag;
  int64_t from, to, slot, count, stride, run;
} Transfer;

/// It is its own token. A kernel has one group.
typedef struct {
  void *frame;
  void (*resume)(void *);
  bool isGrouped;
} Task;

static Block blocks[Capacity];
static Transfer transfers[Capacity];
static Task tasks[Capacity];
static int numBlocks, numTransfers, numTasks;
static bool isLate;
static uint64_t noise;
static sigjmp_buf stop;
static const char *fault;

static void fail(const char *name) {
  fault = name;
  siglongjmp(stop, 1);
}

static void onDivisionByZero(int number) {
  (void)number;
  fail("fault");
}

static int32_t draw(void) {
  noise = noise * 6364136223846793005U + 1442695040888963407U;
  return (int32_t)(noise >> 32);
}

static Block *findBlock(const int32_t *cells) {
  Block *block = blocks + numBlocks - 1;
  while (block->cells != cells)
    --block;
  if (block->isFreed)
    fail("fault");
  return block;
}

void rt_check(bool holds) {
  if (!holds)
    fail("fault");
}

/// Makes a stack buffer as arbitrary as a heap buffer is.
void rt_scramble(int32_t cells[16]) {
  for (int i = 0; i < 16; ++i)
    cells[i] = draw();
}

void *rt_malloc(int64_t bytes) {
  if (numBlocks == Capacity)
    fail("limit");
  Block *block = &blocks[numBlocks++];
  *block = (Block){malloc(bytes + 1), bytes / 4, false};
  for (int64_t i = 0; i < block->size; ++i)
    block->cells[i] = draw();
  return block->cells;
}

void *rt_aligned_alloc(int64_t alignment, int64_t bytes) {
  (void)alignment;
  return rt_malloc(bytes);
}

void rt_free(int32_t *cells) {
  for (Transfer *t = transfers; t < transfers + numTransfers; ++t)
    rt_check(t->source != cells && t->target != cells && t->tag != cells);
  Block *block = findBlock(cells);
  block->isFreed = true;
  for (int64_t i = 0; i < block->size; ++i)
    cells[i] = draw();
}

static void perform(const Transfer *t) {
  for (int64_t i = 0; i < t->count; ++i) {
    int64_t sparse = i / t->run * llabs(t->stride) + i % t->run;
    int64_t from = t->from + (t->stride > 0 ? sparse : i);
    int64_t to = t->to + (t->stride > 0 ? i : sparse);
    rt_check(from >= 0 && from < findBlock(t->source)->size && to >= 0 &&
             to < findBlock(t->target)->size);
    t->target[to] = t->source[from];
  }
}

/// A positive stride is the source's, and a negative one the target's.
void rt_start(int32_t *source, int64_t from, int32_t *target, int64_t to,
              int32_t *tag, int64_t slot, int64_t count, int64_t stride,
              int64_t run) {
  if (numTransfers == Capacity)
    fail("limit");
  Transfer *t = &transfers[numTransfers++];
  *t = (Transfer){source, target, tag, from, to, slot, count, stride, run};
  if (!isLate)
    perform(t);
}

void rt_wait(int32_t *tag, int64_t slot) {
  rt_check(slot >= 0 && slot < findBlock(tag)->size);
  int kept = 0;
  for (Transfer *t = transfers; t < transfers + numTransfers; ++t) {
    if (t->tag != tag || t->slot != slot)
      transfers[kept++] = *t;
    else if (isLate)
      perform(t);
  }
  numTransfers = kept;
}

Task *mlirAsyncRuntimeCreateToken(void) {
  if (numTasks == Capacity)
    fail("limit");
  tasks[numTasks] = (Task){0};
  return &tasks[numTasks++];
}

void mlirAsyncRuntimeAwaitToken(Task *task) {
  Task pending = *task;
  task->resume = NULL;
  if (pending.resume)
    pending.resume(pending.frame);
}

/// Follows the creation of the task's token.
void mlirAsyncRuntimeExecute(void *frame, void (*resume)(void *)) {
  tasks[numTasks - 1] = (Task){frame, resume, false};
  if (!isLate)
    mlirAsyncRuntimeAwaitToken(&tasks[numTasks - 1]);
}

int64_t mlirAsyncRuntimeAddTokenToGroup(Task *task) {
  task->isGrouped = true;
  return 0;
}

void mlirAsyncRuntimeAwaitAllInGroup(void) {
  for (Task *task = tasks; task < tasks + numTasks; ++task)
    if (task->isGrouped)
      mlirAsyncRuntimeAwaitToken(task);
}

void *mlirAsyncRuntimeCreateGroup(void) { return NULL; }
void mlirAsyncRuntimeEmplaceToken(void) {}
bool mlirAsyncRuntimeIsTokenError(void) { return false; }
bool mlirAsyncRuntimeIsGroupError(void) { return false; }

static void run(Kernel *kernel, const long *scalars,
                int32_t contents[NumBuffers][MaxCells]) {
  numTransfers = numTasks = 0;
  noise = isLate;
  for (int i = 0; i < NumBuffers; ++i) {
    int64_t bytes = 4 * (i == 0 ? MaxCells : 16);
    memcpy(rt_malloc(bytes), contents[i], bytes);
  }
  if (sigsetjmp(stop, 1) == 0) {
    kernel(scalars[0], scalars[1], scalars[2], blocks[0].cells, blocks[1].cells,
           blocks[2].cells, blocks[3].cells);
    for (int i = NumBuffers; i < numBlocks; ++i)
      if (!blocks[i].isFreed)
        fail("leak");
    uint64_t digest = 0;
    for (int i = 0; i < NumBuffers; ++i)
      for (int64_t j = 0; j < blocks[i].size; ++j)
        digest = (digest ^ digest >> 29 ^ (uint32_t)blocks[i].cells[j]) *
                 0x9e3779b97f4a7c15U;
    printf("%lx ", digest);
  } else {
    printf("%s ", fault);
  }
  while (numBlocks != 0)
    free(blocks[--numBlocks].cells);
}

int main(void) {
  signal(SIGFPE, onDivisionByZero);
  long number, scalars[3], count, buffer, position, value;
  while (scanf("%ld %ld %ld %ld %ld", &number, scalars, scalars + 1,
               scalars + 2, &count) == 5) {
    int32_t contents[NumBuffers][MaxCells];
    noise = scalars[0] * 961 + scalars[1] * 31 + scalars[2] + 2;
    for (int i = 0; i < NumBuffers; ++i)
      for (int j = 0; j < MaxCells; ++j)
        contents[i][j] = count < 0 ? draw() : 0;
    while (count-- > 0 && scanf("%ld %ld %ld", &buffer, &position, &value) == 3)
      contents[buffer - FirstBuffer][position] = (int32_t)value;
    for (int late = 0; late < 2; ++late) {
      isLate = late;
      run(rt_kernels[number], scalars, contents);
    }
    putchar('\n');
  }
  return 0;
}
