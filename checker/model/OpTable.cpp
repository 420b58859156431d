//===- OpTable.cpp - Models for ops whose interfaces say too little -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/model/OpTable.h"

#include "llvm/ADT/STLExtras.h"

using namespace bufx;
using enum TableModel;

static constexpr llvm::StringLiteral noEffects = "declares no effects";

static constexpr TableEntry table[] = {
    {"affine.prefetch", Ignores, "a hint, harmless on any address"},
    {"memref.prefetch", Ignores, "a hint, harmless on any address"},
    {"memref.reshape", Forwards, "reads its shape, yet declares no effects"},
    {"memref.transpose", Forwards, "a view without the interface"},
    {"bufferization.to_tensor", Borrows, "reads, whatever it declares"},
    {"builtin.unrealized_conversion_cast", Unmodelled,
     "its meaning is that of a conversion still to come"},
    {"gpu.launch_func", Borrows, noEffects},
    {"gpu.host_register", Borrows, noEffects},
    {"gpu.host_unregister", Borrows, noEffects},
    {"gpu.dynamic_shared_memory", GivesForeign, "pure, yet gives a buffer"},
};

static constexpr RegionTableEntry regionTable[] = {
    {"memref.generic_atomic_rmw", true},
    {"vector.mask", true},
    {"omp.parallel", true},
    {"omp.teams", true},
    {"omp.wsloop", true},
    {"omp.loop_nest", false},
    {"acc.parallel", true},
    {"acc.kernels", true},
    {"acc.serial", true},
    {"acc.data", true},
    {"acc.loop", false},
};

template <typename Entry, size_t Size>
static const Entry *lookup(const Entry (&entries)[Size], llvm::StringRef name) {
  const Entry *found = llvm::find_if(entries, [&](const Entry &entry) {
    llvm::StringRef pattern = entry.pattern;
    return pattern.consume_back("*") ? name.starts_with(pattern)
                                     : name == pattern;
  });
  return found == std::end(entries) ? nullptr : found;
}

const TableEntry *bufx::lookupOpTable(llvm::StringRef name) {
  return lookup(table, name);
}

const RegionTableEntry *bufx::lookupRegionTable(llvm::StringRef name) {
  return lookup(regionTable, name);
}

bool bufx::isRawAllocator(llvm::StringRef function) {
  static constexpr llvm::StringLiteral names[] = {
      "malloc",
      "calloc",
      "realloc",
      "aligned_alloc",
      "posix_memalign",
      "free",
      "mgpuMemAlloc",
      "mgpuMemFree",
      "_mlir_memref_to_llvm_alloc",
      "_mlir_memref_to_llvm_aligned_alloc",
      "_mlir_memref_to_llvm_free",
  };
  return llvm::is_contained(names, function);
}
