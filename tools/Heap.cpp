//===- Heap.cpp - Tuning the allocator for large inputs -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/Heap.h"

#include <memory>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>

static constexpr size_t hugePage = 2 << 20;
/// A thread's heap is mapped in parts of this size.
static constexpr size_t heapPart = 64 << 20;
/// A smaller block comes from the heap and goes back to it.
static constexpr size_t minMappedBlock = heapPart / 2;

void bufx::tuneHeap() {
  // Otherwise a thread's heap grows by a system call for every few pages, and
  // each large table is given back only to be faulted in again.
  mallopt(M_TOP_PAD, heapPart);
  mallopt(M_MMAP_THRESHOLD, minMappedBlock);
}

void bufx::adviseHugePages() {
  constexpr size_t size = minMappedBlock - hugePage;
  std::unique_ptr<void, decltype(&free)> blocks[] = {{malloc(size), free},
                                                     {malloc(size), free}};
  // Starting at a boundary leaves small pages for a small input.
  for (const auto &block : blocks) {
    void *start = block.get();
    if (size_t left = size; start && std::align(hugePage, 1, start, left))
      madvise(start, left, MADV_HUGEPAGE);
  }
}
#else
void bufx::tuneHeap() {}
void bufx::adviseHugePages() {}
#endif
