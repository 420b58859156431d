// An input on which a loop never ends is no witness for what follows it.
// RUN: bufx-lint --allow-unproved %s | FileCheck %s

func.func @f(%c: i1) {
  %a = memref.alloc() : memref<4xf32>
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    scf.yield
  }
  scf.if %c {
    memref.dealloc %a : memref<4xf32>
  }
  memref.dealloc %a : memref<4xf32>
  return
}

// CHECK: {{^(proved|unproved)}}:
