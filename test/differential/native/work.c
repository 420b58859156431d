// Work in flight. A task runs where it starts, and each strand knows those that
// end before it on every schedule, so one run shows a free that any schedule
// would make too early. A transfer moves nothing, and only guards its bytes.

#include "runtime.h"

enum { MaxTransfers = 64, CellSize = 4 };

typedef struct {
  const char *source, *target, *tag;
  size_t size;
} Transfer;

void rt_enter(void);
void rt_leave(void);

// By strand, itself and its predecessors. A token is its task's last strand,
// and a group is a strand that runs nothing.
static StrandSet ordered[MaxStrands];
static size_t strandCount, current;
static size_t parents[MaxStrands], depth;

static Transfer transfers[MaxTransfers];
static size_t transferCount;

static void insert(StrandSet *set, size_t strand) {
  set->words[strand / 64] |= (uint64_t)1 << strand % 64;
}

static void orderAfter(size_t later, size_t earlier) {
  for (size_t i = 0; i < MaxStrands / 64; ++i)
    ordered[later].words[i] |= ordered[earlier].words[i];
}

static size_t addStrand(void) {
  if (strandCount == MaxStrands)
    endRun("limit");
  ordered[strandCount] = (StrandSet){0};
  insert(&ordered[strandCount], strandCount);
  return strandCount++;
}

static void continueFrom(size_t strand) {
  current = addStrand();
  orderAfter(current, strand);
}

void forgetWork(void) {
  strandCount = depth = transferCount = 0;
  current = addStrand();
}

void rt_spawn(void) {
  parents[depth++] = current;
  continueFrom(current);
  rt_enter();
}

size_t rt_finish(void) {
  rt_leave();
  size_t token = current;
  continueFrom(parents[--depth]);
  return token;
}

void rt_await(size_t token) { orderAfter(current, token); }

size_t rt_group(void) { return addStrand(); }

size_t rt_add_to_group(size_t token, size_t group) {
  orderAfter(group, token);
  return 0;
}

void noteUser(Block *block) { insert(&block->users, current); }

void checkRelease(const Block *block) {
  for (size_t i = 0; i < MaxStrands / 64; ++i)
    if (block->users.words[i] & ~ordered[current].words[i])
      endRun("in-flight");
  for (Transfer *t = transfers; t < transfers + transferCount; ++t)
    if (blockOf(t->source) == block || blockOf(t->target) == block ||
        blockOf(t->tag) == block)
      endRun("in-flight");
}

static bool overlap(const char *a, size_t aSize, const char *b, size_t bSize) {
  return aSize != 0 && bSize != 0 && a < b + bSize && b < a + aSize;
}

void checkTransfers(const char *pointer, size_t size, bool isWrite) {
  for (Transfer *t = transfers; t < transfers + transferCount; ++t)
    if (overlap(pointer, size, t->target, t->size) ||
        (isWrite && overlap(pointer, size, t->source, t->size)))
      endRun("in-flight");
}

void rt_start(const char *source, const char *target, const char *tag,
              size_t cells) {
  size_t size = cells * CellSize;
  use(source, size);
  use(target, size);
  use(tag, CellSize);
  checkTransfers(source, size, /*isWrite=*/false);
  checkTransfers(target, size, /*isWrite=*/true);
  if (transferCount == MaxTransfers)
    endRun("limit");
  transfers[transferCount++] = (Transfer){source, target, tag, size};
}

void rt_wait(const char *tag) {
  use(tag, CellSize);
  size_t kept = 0;
  for (Transfer *t = transfers; t < transfers + transferCount; ++t)
    if (t->tag != tag)
      transfers[kept++] = *t;
  transferCount = kept;
}
