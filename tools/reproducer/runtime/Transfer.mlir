// A CPU has no DMA. The cells are copied at the start. Until the wait, the
// target is poisoned and the source must stay as it is. Sizes are in bytes.

func.func private @memmove(index, index, index) -> index
func.func private @memcmp(index, index, index) -> i32
func.func private @__asan_poison_memory_region(index, index)
func.func private @__asan_unpoison_memory_region(index, index)

// A row for each piece in flight: its tag, its source, its target, its size,
// a copy of it, and the heap buffer that the target is in.
memref.global "private" @transfer.pieces : memref<1048576x6xindex> = uninitialized
memref.global "private" @transfer.count : memref<index> = dense<0>

func.func private @transfer.start(%tag: index, %source: index, %source_stride: index,
                                  %target: index, %target_stride: index, %total: index, %run: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pieces = memref.get_global @transfer.pieces : memref<1048576x6xindex>
  %count = memref.get_global @transfer.count : memref<index>
  %step = arith.maxsi %run, %c1 : index
  scf.for %done = %c0 to %total step %step iter_args(%from = %source, %to = %target) -> (index, index) {
    %left = arith.subi %total, %done : index
    %size = arith.minsi %left, %step : index
    %copy = func.call @calloc(%size, %c1) : (index, index) -> index
    func.call @memmove(%copy, %from, %size) : (index, index, index) -> index
    func.call @memmove(%to, %copy, %size) : (index, index, index) -> index
    func.call @__asan_poison_memory_region(%to, %size) : (index, index) -> ()
    %owner = func.call @__sanitizer_get_allocated_begin(%to) : (index) -> index
    %row = memref.load %count[] : memref<index>
    %piece = vector.from_elements %tag, %from, %to, %size, %copy, %owner : vector<6xindex>
    vector.store %piece, %pieces[%row, %c0] : memref<1048576x6xindex>, vector<6xindex>
    %rows = arith.addi %row, %c1 : index
    memref.store %rows, %count[] : memref<index>
    %next_from = arith.addi %from, %source_stride : index
    %next_to = arith.addi %to, %target_stride : index
    scf.yield %next_from, %next_to : index, index
  }
  return
}

func.func private @transfer.finish(%piece: vector<6xindex>) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %tag, %source, %target, %size, %copy, %owner = vector.to_elements %piece : vector<6xindex>
  call @base.touch(%tag) : (index) -> ()
  %is_on_heap = arith.cmpi ne, %owner, %c0 : index
  scf.if %is_on_heap {
    func.call @base.touch(%owner) : (index) -> ()
  }
  call @__asan_unpoison_memory_region(%target, %size) : (index, index) -> ()
  %order = call @memcmp(%source, %copy, %size) : (index, index, index) -> i32
  %is_unchanged = arith.cmpi eq, %order, %zero : i32
  cf.assert %is_unchanged, "the source of a DMA was written before its wait"
  call @base.free(%copy) : (index) -> ()
  return
}

// Ends the transfers with this tag, or all of them if it is zero.
func.func private @transfer.wait(%tag: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pieces = memref.get_global @transfer.pieces : memref<1048576x6xindex>
  %count = memref.get_global @transfer.count : memref<index>
  %rows = memref.load %count[] : memref<index>
  %ends_all = arith.cmpi eq, %tag, %c0 : index
  %left = scf.for %row = %c0 to %rows step %c1 iter_args(%kept = %c0) -> index {
    %piece = vector.load %pieces[%row, %c0] : memref<1048576x6xindex>, vector<6xindex>
    // An address that stayed behind would hide a leak.
    %empty = arith.constant dense<0> : vector<6xindex>
    vector.store %empty, %pieces[%row, %c0] : memref<1048576x6xindex>, vector<6xindex>
    %own_tag = vector.extract %piece[0] : index from vector<6xindex>
    %has_tag = arith.cmpi eq, %own_tag, %tag : index
    %ends = arith.ori %has_tag, %ends_all : i1
    %next = scf.if %ends -> index {
      func.call @transfer.finish(%piece) : (vector<6xindex>) -> ()
      scf.yield %kept : index
    } else {
      vector.store %piece, %pieces[%kept, %c0] : memref<1048576x6xindex>, vector<6xindex>
      %more = arith.addi %kept, %c1 : index
      scf.yield %more : index
    }
    scf.yield %next : index
  }
  memref.store %left, %count[] : memref<index>
  return
}

// Poison is too coarse for one cell, and a store may leave a source as it was.
func.func private @transfer.check(%address: index, %writes: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %true = arith.constant true
  %pieces = memref.get_global @transfer.pieces : memref<1048576x6xindex>
  %count = memref.get_global @transfer.count : memref<index>
  %rows = memref.load %count[] : memref<index>
  %reads = arith.xori %writes, %true : i1
  scf.for %row = %c0 to %rows step %c1 {
    %piece = vector.load %pieces[%row, %c0] : memref<1048576x6xindex>, vector<6xindex>
    %tag, %source, %target, %size, %copy, %owner = vector.to_elements %piece : vector<6xindex>
    %into_target = arith.subi %address, %target : index
    %misses_target = arith.cmpi uge, %into_target, %size : index
    cf.assert %misses_target, "the target of a DMA is touched before its wait"
    %into_source = arith.subi %address, %source : index
    %misses_source = arith.cmpi uge, %into_source, %size : index
    %spares_source = arith.ori %misses_source, %reads : i1
    cf.assert %spares_source, "the source of a DMA is written before its wait"
  }
  return
}
