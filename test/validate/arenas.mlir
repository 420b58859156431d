// Three temporaries become views of one arena.

// RUN: split-file %s %t
// DEFINE: %{check} = bufx-lint --before=%t/old.mlir %t/planned.mlir

// RUN: sed 's/BYTES/64/; s/SUMS/80/' %t/new.mlir > %t/planned.mlir
// RUN: %{check}

// The bytes begin in the last float.
// RUN: sed 's/BYTES/63/; s/SUMS/80/' %t/new.mlir > %t/planned.mlir
// RUN: %exits(1) %{check} | FileCheck %s --check-prefix=CONTENTS

// The last byte is past the end.
// RUN: sed 's/BYTES/145/; s/SUMS/80/' %t/new.mlir > %t/planned.mlir
// RUN: %exits(1) %{check} | FileCheck %s --check-prefix=BOUNDS
// BOUNDS: [bounds]

// The first sum replaces the last float before that is read.
// RUN: sed 's/BYTES/128/; s/SUMS/60/' %t/new.mlir > %t/planned.mlir
// RUN: %exits(1) %{check} | FileCheck %s --check-prefix=CONTENTS
// CONTENTS: error: %A[15] ends as

//--- old.mlir
!floats = memref<16xf32>
!bytes = memref<16xi8>
func.func @f(%A: !floats, %B: !bytes) {
  %x = memref.alloca() : !floats
  %y = memref.alloca() : !bytes
  %z = memref.alloca() : !floats
  memref.copy %A, %x : !floats to !floats
  memref.copy %B, %y : !bytes to !bytes
  linalg.add ins(%x, %A : !floats, !floats) outs(%z : !floats)
  linalg.add ins(%y, %B : !bytes, !bytes) outs(%B : !bytes)
  memref.copy %z, %A : !floats to !floats
  return
}

//--- new.mlir
!floats = memref<16xf32>
!bytes = memref<16xi8>
func.func @f(%A: !floats, %B: !bytes) {
  %start = arith.constant 0 : index
  %bytes = arith.constant BYTES : index
  %sums = arith.constant SUMS : index
  %arena = memref.alloca() : memref<160xi8>
  %x = memref.view %arena[%start][] : memref<160xi8> to !floats
  %y = memref.view %arena[%bytes][] : memref<160xi8> to !bytes
  %z = memref.view %arena[%sums][] : memref<160xi8> to !floats
  memref.copy %A, %x : !floats to !floats
  memref.copy %B, %y : !bytes to !bytes
  linalg.add ins(%x, %A : !floats, !floats) outs(%z : !floats)
  linalg.add ins(%y, %B : !bytes, !bytes) outs(%B : !bytes)
  memref.copy %z, %A : !floats to !floats
  return
}
