gpu.module @m { gpu.func @k(%a: memref<i32>) workgroup(%w: memref<i32>) kernel {
  %t = gpu.thread_id x
  %z = arith.constant 0 : index
  %k = arith.constant 7 : i32
  %e = arith.cmpi eq, %t, %z : index
  scf.if %e { memref.store %k, %w[] : memref<i32> }
  gpu.barrier
  %v = memref.load %w[] : memref<i32>
  %o = memref.atomic_rmw addi %v, %a[] : (i32, memref<i32>) -> i32
  gpu.return } }
