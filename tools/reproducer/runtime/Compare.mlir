// The old program's run records what a caller can see, each value under a
// label. The new program's run reads them back in the same order.

llvm.mlir.global private constant @compare.parting("the old program goes on with %s, and the new one with %s\0A\00")
// The first and the last record of the queue, and how many values differ.
memref.global "private" @compare.state : memref<3xindex> = dense<0>

func.func private @compare.enqueue(%value: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %state = memref.get_global @compare.state : memref<3xindex>
  %record = call @base.push(%c0, %value) : (index, index) -> index
  %last = memref.load %state[%c1] : memref<3xindex>
  %is_empty = arith.cmpi eq, %last, %c0 : index
  scf.if %is_empty {
    memref.store %record, %state[%c0] : memref<3xindex>
  } else {
    func.call @base.store(%record, %last) : (index, index) -> ()
  }
  memref.store %record, %state[%c1] : memref<3xindex>
  return
}

func.func private @compare.dequeue() -> i64 {
  %c0 = arith.constant 0 : index
  %state = memref.get_global @compare.state : memref<3xindex>
  %first = memref.load %state[%c0] : memref<3xindex>
  %next, %value = call @base.unpack(%first) : (index) -> (index, index)
  memref.store %next, %state[%c0] : memref<3xindex>
  %number = arith.index_cast %value : index to i64
  return %number : i64
}

func.func private @compare.record(%label: !llvm.ptr, %value: i64) {
  %number = llvm.ptrtoint %label : !llvm.ptr to i64
  %first = arith.index_cast %number : i64 to index
  %second = arith.index_cast %value : i64 to index
  call @compare.enqueue(%first) : (index) -> ()
  call @compare.enqueue(%second) : (index) -> ()
  return
}

// Gives the old value, or fails if the old program did something else here.
func.func private @compare.recall(%label: !llvm.ptr) -> i64 {
  %number = call @compare.dequeue() : () -> i64
  %recorded = llvm.inttoptr %number : i64 to !llvm.ptr
  %parts = llvm.icmp "ne" %recorded, %label : !llvm.ptr
  scf.if %parts {
    %format = llvm.mlir.addressof @compare.parting : !llvm.ptr
    llvm.call @printf(%format, %recorded, %label) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, !llvm.ptr, !llvm.ptr) -> i32
    %failure = arith.constant 1 : i32
    func.call @exit(%failure) : (i32) -> ()
  }
  %value = call @compare.dequeue() : () -> i64
  return %value : i64
}

// Counts a difference, and tells whether it is among the first ten.
func.func private @compare.count(%differs: i1) -> i1 {
  %c2 = arith.constant 2 : index
  %c10 = arith.constant 10 : index
  %state = memref.get_global @compare.state : memref<3xindex>
  %before = memref.load %state[%c2] : memref<3xindex>
  %added = arith.index_castui %differs : i1 to index
  %after = arith.addi %before, %added : index
  memref.store %after, %state[%c2] : memref<3xindex>
  %is_early = arith.cmpi ult, %before, %c10 : index
  %shows = arith.andi %differs, %is_early : i1
  return %shows : i1
}

func.func private @compare.integers(%old: i64, %new: i64) -> i1 {
  %differs = arith.cmpi ne, %old, %new : i64
  %shows = call @compare.count(%differs) : (i1) -> i1
  return %shows : i1
}

// Floats agree bit for bit, except that all NaNs are one.
func.func private @compare.floats(%old: i64, %new: i64) -> i1 {
  %a = arith.bitcast %old : i64 to f64
  %b = arith.bitcast %new : i64 to f64
  %a_is_number = arith.cmpf ord, %a, %a : f64
  %b_is_number = arith.cmpf ord, %b, %b : f64
  %has_number = arith.ori %a_is_number, %b_is_number : i1
  %bits_differ = arith.cmpi ne, %old, %new : i64
  %differs = arith.andi %bits_differ, %has_number : i1
  %shows = call @compare.count(%differs) : (i1) -> i1
  return %shows : i1
}

func.func private @compare.status() -> i32 {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %state = memref.get_global @compare.state : memref<3xindex>
  %count = memref.load %state[%c2] : memref<3xindex>
  %differs = arith.cmpi ne, %count, %c0 : index
  %status = arith.extui %differs : i1 to i32
  return %status : i32
}
