// Nothing waits for the task, so the frees are reached.
// RUN: not bufx-lint --max-steps=1000000 %s | FileCheck %s

func.func private @poll()
func.func @f() {
  %true = arith.constant true
  %a = memref.alloc() : memref<4xf32>
  %t = async.execute {
    scf.while : () -> () {
      scf.condition(%true)
    } do {
      func.call @poll() : () -> ()
      scf.yield
    }
    async.yield
  }
  memref.dealloc %a : memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  return
}

// CHECK: unproved: {{.*}} [limit]
// CHECK: {{^}}unproved:
