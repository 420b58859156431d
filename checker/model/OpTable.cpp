//===- OpTable.cpp - Models for ops whose interfaces say too little -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/model/OpTable.h"

#include "llvm/ADT/STLExtras.h"

using namespace bufx;
using enum Runs;
using enum TableModel;
using llvm::StringLiteral;

static constexpr StringLiteral noEffects = "declares no effects";
static constexpr StringLiteral hint = "a hint, harmless on any address";
static constexpr StringLiteral pureGiver = "pure, yet gives a buffer";
static constexpr StringLiteral deviceCopy =
    "gives the device's copy, which is the buffer itself on shared memory";
static constexpr StringLiteral mappingOnly = "only changes what is mapped";
static constexpr StringLiteral privateCopy = "gives the construct's own copy";
static constexpr StringLiteral keptInHandle = "keeps its buffers in a handle";
static constexpr StringLiteral keptInGlobal =
    "moves a buffer through a global that is not a memref";
static constexpr StringLiteral unseenWait =
    "its transfer goes on until a wait that is not followed";
static constexpr StringLiteral unspecifiedCast =
    "does not say whether it copies a memref";
static constexpr StringLiteral tensorStorage =
    "its buffers are a sparse tensor's, whose lifetime is not followed";

static constexpr TableEntry table[] = {
    {"acc.atomic.read", Borrows, noEffects},
    {"acc.atomic.write", Borrows, noEffects},
    {"acc.attach", Forwards, deviceCopy},
    {"acc.cache", Views, hint},
    {"acc.copyin", Forwards, deviceCopy},
    {"acc.create", Views, deviceCopy},
    {"acc.data", Ignores, mappingOnly},
    {"acc.declare", Ignores, mappingOnly},
    {"acc.declare_device_resident", Views, deviceCopy},
    {"acc.declare_enter", Ignores, mappingOnly},
    {"acc.declare_exit", Ignores, mappingOnly},
    {"acc.declare_link", Views, deviceCopy},
    {"acc.delete", Ignores, mappingOnly},
    {"acc.detach", Ignores, mappingOnly},
    {"acc.deviceptr", Views, deviceCopy},
    {"acc.enter_data", Ignores, mappingOnly},
    {"acc.exit_data", Ignores, mappingOnly},
    {"acc.firstprivate", CopiesToForeign, privateCopy},
    {"acc.firstprivate_map", CopiesToForeign, privateCopy},
    {"acc.getdeviceptr", Views, deviceCopy},
    {"acc.host_data", Ignores, mappingOnly},
    {"acc.kernel_environment", Ignores, mappingOnly},
    {"acc.nocreate", Views, deviceCopy},
    {"acc.present", Views, deviceCopy},
    {"acc.private", GivesForeign, privateCopy},
    {"acc.reduction", Forwards, "its copies are combined into the buffer"},
    {"acc.update_device", Forwards, deviceCopy},
    {"acc.use_device", Views, deviceCopy},

    {"affine.parallel", Unmodelled, "does not say which buffer it reduces to"},
    {"affine.prefetch", Ignores, hint},

    {"amdgpu.make_dma_*", Unmodelled, unseenWait},
    {"amdgpu.make_gather_dma_*", Unmodelled, unseenWait},

    {"arith.bitcast", Unmodelled, unspecifiedCast},
    {"arith.constant", GivesForeign, pureGiver},
    {"arith.index_cast*", Unmodelled, unspecifiedCast},

    {"async.runtime.*", Unmodelled, keptInHandle},

    {"bufferization.to_tensor", Borrows, "reads, whatever it declares"},

    {"builtin.unrealized_conversion_cast", Unmodelled,
     "to or from another type, it means a conversion still to come"},

    {"gpu.create_*", Unmodelled, keptInHandle},
    {"gpu.dynamic_shared_memory", GivesForeign, pureGiver},
    {"gpu.host_register", Borrows, noEffects},
    {"gpu.host_unregister", Ignores, mappingOnly},
    {"gpu.launch_func", Borrows, noEffects},
    {"gpu.sddmm", Borrows, noEffects},
    {"gpu.set_csr_pointers", Unmodelled, keptInHandle},
    {"gpu.spgemm_work_estimation_or_compute", Unmodelled, keptInHandle},
    {"gpu.spmm", Borrows, noEffects},
    {"gpu.spmv", Borrows, noEffects},
    {"gpu.subgroup_broadcast", Unmodelled, "gives another thread's buffer"},

    {"memref.prefetch", Ignores, hint},
    {"memref.transpose", Views, "a view without the interface"},

    {"ml_program.global_*", Unmodelled, keptInGlobal},

    {"mpi.allreduce", Borrows, noEffects},
    {"mpi.irecv", Unmodelled, unseenWait},
    {"mpi.isend", Unmodelled, unseenWait},
    {"mpi.recv", Borrows, noEffects},
    {"mpi.send", Borrows, noEffects},

    {"nvgpu.device_async_copy", Unmodelled, unseenWait},
    {"nvgpu.tma.async.*", Unmodelled, unseenWait},
    {"nvgpu.tma.create.descriptor", Unmodelled, keptInHandle},
    {"nvgpu.warpgroup.generate.descriptor", Unmodelled, keptInHandle},

    {"nvvm.inline_ptx", Unmodelled, "its assembly may do anything"},

    {"omp.atomic.*", Borrows, "only an update declares its effects"},
    {"omp.flush", Ignores, "only orders other accesses"},
    {"omp.threadprivate", CopiesToForeign, "gives the thread's own copy"},
    {"omp.*", Unmodelled,
     "a clause's buffer is copied, mapped or combined by a separate recipe"},

    {"ptr.from_ptr", Unmodelled, "gives whichever buffer a pointer is into"},
    {"ptr.to_ptr", Unmodelled, "its pointer can become a memref again"},

    {"shape.value_of", Unmodelled, keptInHandle},
    {"shape.with_shape", Unmodelled, keptInHandle},

    {"shard.all_reduce", Unmodelled, "does not say who owns its result"},
    {"shard.update_halo", Forwards, "pure, yet works in place"},

    {"sparse_tensor.new", Borrows, "pure, yet reads its source"},
    {"sparse_tensor.out", Borrows, noEffects},
    {"sparse_tensor.push_back", Unmodelled, "may or may not reallocate"},
    {"sparse_tensor.sort", Borrows, noEffects},
    {"sparse_tensor.*", Unmodelled, tensorStorage},

    {"xegpu.prefetch", Ignores, hint},
};

static constexpr RegionTableEntry regionTable[] = {
    {"acc.data", Once},
    {"acc.declare", Once},
    {"acc.host_data", Once},
    {"acc.kernel_environment", Once},
    {"acc.kernels", AtLeastOnce},
    {"acc.loop", AnyNumberOfTimes},
    {"acc.parallel", AtLeastOnce},
    {"acc.serial", Once},

    {"memref.generic_atomic_rmw", AtLeastOnce},

    {"omp.critical", Once},
    {"omp.distribute", Once},
    {"omp.loop", Once},
    {"omp.loop_nest", AnyNumberOfTimes},
    {"omp.masked", AnyNumberOfTimes},
    {"omp.master", AnyNumberOfTimes},
    {"omp.ordered.region", Once},
    {"omp.parallel", AtLeastOnce},
    {"omp.section", AnyNumberOfTimes},
    {"omp.sections", Once},
    {"omp.simd", Once},
    {"omp.single", AnyNumberOfTimes},
    {"omp.taskgroup", Once},
    {"omp.teams", AtLeastOnce},
    {"omp.wsloop", Once},

    {"vector.mask", AtLeastOnce},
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

llvm::ArrayRef<TableEntry> bufx::getOpTable() { return table; }

const RegionTableEntry *bufx::lookupRegionTable(llvm::StringRef name) {
  return lookup(regionTable, name);
}

llvm::ArrayRef<RegionTableEntry> bufx::getRegionTable() { return regionTable; }

bool bufx::endsProgram(llvm::StringRef function) {
  return llvm::is_contained<llvm::StringRef>(
      {"abort", "exit", "_exit", "__assert_fail"}, function);
}

bool bufx::isRawAllocator(llvm::StringRef function) {
  static constexpr StringLiteral names[] = {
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
