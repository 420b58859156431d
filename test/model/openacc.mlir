// RUN: %exits(1) bufx-lint --split-input-file %s > %t
// RUN: %brief %t | FileCheck %s --implicit-check-not=error: --implicit-check-not=unproved:

// Unmapping needs only the address, and a data region runs exactly once.
func.func @clean() {
  %c0 = arith.constant 0 : index
  %scratch = memref.alloc() : memref<4xf32>
  %host = memref.alloc() : memref<4xf32>
  %device = acc.copyin varPtr(%host : memref<4xf32>) -> memref<4xf32>
  acc.data dataOperands(%device : memref<4xf32>) {
    acc.parallel {
      %x = memref.load %device[%c0] : memref<4xf32>
      acc.yield
    }
    memref.dealloc %scratch : memref<4xf32>
    acc.terminator
  }
  memref.dealloc %host : memref<4xf32>
  acc.delete accPtr(%device : memref<4xf32>)
  return
}

// -----

func.func @freed_while_mapped() {
  %c0 = arith.constant 0 : index
  %host = memref.alloc() : memref<4xf32>
  %device = acc.copyin varPtr(%host : memref<4xf32>) -> memref<4xf32>
  memref.dealloc %host : memref<4xf32>
  acc.parallel dataOperands(%device : memref<4xf32>) {
    %x = memref.load %device[%c0] : memref<4xf32>
    acc.yield
  }
  // CHECK: :[[@LINE-4]]:{{.*}} error: {{.*}} [use-after-free]
  return
}

// -----

func.func @freed_before_the_wait() {
  %c0 = arith.constant 0 : index
  %host = memref.alloc() : memref<4xf32>
  // CHECK: :[[@LINE+1]]:{{.*}} unproved: {{.*}}acc.parallel{{.*}} [unknown-op]
  acc.parallel async {
    %x = memref.load %host[%c0] : memref<4xf32>
    acc.yield
  }
  memref.dealloc %host : memref<4xf32>
  acc.wait
  return
}
