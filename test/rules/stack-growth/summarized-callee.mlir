// A summary keeps the growth for callers with small sizes.
// RUN: awk '{ for (i = /Repeated.$/ ? 110 : 1; i > 0; --i) print }' %s \
// RUN:   | %exits(3) bufx-lint --error=stack-growth - | FileCheck %s
// CHECK: unproved: {{.*}}[stack-growth]

func.func private @work(%n: index, %k: index, %m: memref<4xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %a = memref.alloca(%k) : memref<?xf32>
  }
  memref.store %x, %m[%c0] : memref<4xf32> // Repeated.
  return
}
func.func @f(%n: index, %wide: i1, %m: memref<4xf32>, %x: f32) {
  %c8 = arith.constant 8 : index
  %c16 = arith.constant 16 : index
  %k = arith.select %wide, %c16, %c8 : index
  func.call @work(%n, %k, %m, %x) : (index, index, memref<4xf32>, f32) -> ()
  func.call @work(%n, %k, %m, %x) : (index, index, memref<4xf32>, f32) -> ()
  return
}
