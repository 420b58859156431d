// Only data decides whether %B is touched, so only data decides whether it is long enough.
// The loops may be interchanged, but not touch %B for one more value.

// RUN: sed 's/OUTER/%i/; s/INNER/%j/; s/LEAST/77777/' %s > %t.old
// RUN: sed 's/OUTER/%j/; s/INNER/%i/; s/LEAST/77777/' %s > %t.clean
// RUN: sed 's/OUTER/%j/; s/INNER/%i/; s/LEAST/77776/' %s > %t.faulty
// RUN: bufx-lint --before=%t.old %t.clean
// RUN: %exits(3) bufx-lint --before=%t.old %t.faulty

func.func @f(%A: memref<?x?xi32>, %B: memref<?x?xi32>, %n: index) {
  %least = arith.constant LEAST : i32
  affine.for OUTER = 0 to %n {
    affine.for INNER = 0 to %n {
      %a = affine.load %A[%i, %j] : memref<?x?xi32>
      %large = arith.cmpi sge, %a, %least : i32
      scf.if %large {
        %b = memref.load %B[%i, %j] : memref<?x?xi32>
      }
    }
  }
  return
}
