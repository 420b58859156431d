// Helpers. They pass addresses as indices.

llvm.mlir.global external @stdout() : !llvm.ptr
llvm.func @setbuf(!llvm.ptr, !llvm.ptr)
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @free(!llvm.ptr)
func.func private @calloc(index, index) -> index
func.func private @memset(index, i32, index) -> index
func.func private @exit(i32)
func.func private @__sanitizer_get_allocated_begin(index) -> index
func.func private @__sanitizer_get_allocated_size(index) -> index

// An abort would lose what is still in the buffer.
func.func private @base.unbuffer() {
  %place = llvm.mlir.addressof @stdout : !llvm.ptr
  %stream = llvm.load %place : !llvm.ptr -> !llvm.ptr
  %null = llvm.mlir.zero : !llvm.ptr
  llvm.call @setbuf(%stream, %null) : (!llvm.ptr, !llvm.ptr) -> ()
  return
}

func.func private @base.pointer(%address: index) -> !llvm.ptr {
  %number = arith.index_cast %address : index to i64
  %pointer = llvm.inttoptr %number : i64 to !llvm.ptr
  return %pointer : !llvm.ptr
}

func.func private @base.free(%address: index) {
  %pointer = call @base.pointer(%address) : (index) -> !llvm.ptr
  llvm.call @free(%pointer) : (!llvm.ptr) -> ()
  return
}

// A record of a list holds the address of the next one, and a value.
func.func private @base.push(%next: index, %value: index) -> index {
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %record = call @calloc(%c2, %c8) : (index, index) -> index
  %second = arith.addi %record, %c8 : index
  call @base.store(%next, %record) : (index, index) -> ()
  call @base.store(%value, %second) : (index, index) -> ()
  return %record : index
}

func.func private @base.unpack(%record: index) -> (index, index) {
  %c8 = arith.constant 8 : index
  %second = arith.addi %record, %c8 : index
  %next = call @base.load(%record) : (index) -> index
  %value = call @base.load(%second) : (index) -> index
  return %next, %value : index, index
}

func.func private @base.load(%address: index) -> index {
  %pointer = call @base.pointer(%address) : (index) -> !llvm.ptr
  %number = llvm.load %pointer : !llvm.ptr -> i64
  %value = arith.index_cast %number : i64 to index
  return %value : index
}

func.func private @base.store(%value: index, %address: index) {
  %pointer = call @base.pointer(%address) : (index) -> !llvm.ptr
  %number = arith.index_cast %value : index to i64
  llvm.store %number, %pointer : i64, !llvm.ptr
  return
}

// Keeps a buffer reachable, so that it is no leak.
memref.global "private" @base.held : memref<index> = dense<0>
func.func private @base.hold(%address: index) {
  %held = memref.get_global @base.held : memref<index>
  %others = memref.load %held[] : memref<index>
  %all = call @base.push(%others, %address) : (index, index) -> index
  memref.store %all, %held[] : memref<index>
  return
}

// Fills a new buffer with zeros, and holds it.
func.func private @base.prepare(%address: index) {
  %zero = arith.constant 0 : i32
  %begin = call @__sanitizer_get_allocated_begin(%address) : (index) -> index
  %size = call @__sanitizer_get_allocated_size(%begin) : (index) -> index
  call @memset(%begin, %zero, %size) : (index, i32, index) -> index
  call @base.hold(%begin) : (index) -> ()
  return
}

func.func private @base.is_allocated(%address: index) -> i1 {
  %c0 = arith.constant 0 : index
  %begin = call @__sanitizer_get_allocated_begin(%address) : (index) -> index
  %is_allocated = arith.cmpi ne, %begin, %c0 : index
  return %is_allocated : i1
}

// Reads a buffer's first byte. A live heap buffer is spared: it may be empty.
func.func private @base.touch(%address: index) {
  %is_allocated = call @base.is_allocated(%address) : (index) -> i1
  cf.cond_br %is_allocated, ^done, ^read
^read:
  %pointer = call @base.pointer(%address) : (index) -> !llvm.ptr
  %byte = llvm.load volatile %pointer : !llvm.ptr -> i8
  cf.br ^done
^done:
  return
}
