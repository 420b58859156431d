// Passes on tensors or on the LLVM dialect are counted, but never proved.
// DEFINE: %{passes} = --cse --one-shot-bufferize=bufferize-function-boundaries --convert-linalg-to-loops \
// DEFINE:   --convert-scf-to-cf --convert-to-llvm --canonicalize
// RUN: bufx-lint %s %{passes} --lifetimes-only | FileCheck %s
// CHECK:      pass 1, cse: not checked (on tensors)
// CHECK-NEXT: pass 2, one-shot-bufferize: not checked (on tensors)
// CHECK-NEXT: pass 3, convert-linalg-to-loops: proved
// CHECK-NEXT: pass 4, convert-scf-to-cf: proved
// CHECK-NEXT: pass 5, convert-to-llvm: not checked (on the LLVM dialect)
// CHECK-NEXT: pass 6, canonicalize: not checked (on the LLVM dialect)
// CHECK:      proved: {{.*}}2 of 6 passes checked

// RUN: %exits(3) bufx-lint %s %{passes} --lifetimes-only --require-all-steps | FileCheck %s --check-prefix=ALL
// ALL: unproved: 4 of the passes could not be checked

// RUN: %exits(3) bufx-lint %s --cse | FileCheck %s --check-prefix=NONE
// NONE: unproved: no pass was checked

// So it is for each part of a file, wherever it stands.
// RUN: sed '$a // -----' %S/Inputs/hoist.mlir > %t && grep -v '^//' %s >> %t
// RUN: %exits(3) bufx-lint %t --split-input-file --cse | FileCheck %s --check-prefix=NONE

func.func @f(%x: tensor<4xf32>) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %y = linalg.add ins(%x, %x : tensor<4xf32>, tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}
