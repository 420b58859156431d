// What runtime.c, which follows buffers, shares with work.c, which follows
// tasks and transfers.

#ifndef BUFX_TEST_DIFFERENTIAL_NATIVE_RUNTIME_H
#define BUFX_TEST_DIFFERENTIAL_NATIVE_RUNTIME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MaxStrands = 256 };

// A strand is a stretch of one task, or of the entry function, in which it
// starts no other task.
typedef struct {
  uint64_t words[MaxStrands / 64];
} StrandSet;

typedef enum { Heap, Stack, Argument } Kind;

typedef struct {
  char *start;
  size_t size;
  Kind kind;
  bool live, returned;
  StrandSet users;
} Block;

_Noreturn void endRun(const char *how);
// Null for a global.
Block *blockOf(const char *pointer);
// Ends the run unless the bytes are in a live buffer.
void use(const char *pointer, size_t size);

void forgetWork(void);
void noteUser(Block *block);
// These end the run if work in flight is in the way.
void checkRelease(const Block *block);
void checkTransfers(const char *pointer, size_t size, bool isWrite);

#endif
