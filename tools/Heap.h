//===- Heap.h - Tuning the allocator for large inputs ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_HEAP_H
#define BUFX_TOOLS_HEAP_H

namespace bufx {

/// Has the heap grow in large steps. It affects the whole process, so only
/// `main` may call it.
void tuneHeap();

/// Asks for huge pages where this thread's heap will grow. Page faults
/// otherwise take a fifth of the time on a large input.
void adviseHugePages();

} // namespace bufx

#endif // BUFX_TOOLS_HEAP_H
