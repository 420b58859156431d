// The buffer is freed twice on just those inputs on which the task never ends.
// RUN: not bufx-lint --max-steps=1000000 %s | FileCheck %s

func.func private @poll()
func.func @f(%forever: i1) {
  %a = memref.alloc() : memref<4xf32>
  %t = async.execute {
    scf.while : () -> () {
      scf.condition(%forever)
    } do {
      func.call @poll() : () -> ()
      scf.yield
    }
    async.yield
  }
  scf.if %forever {
    memref.dealloc %a : memref<4xf32>
  }
  memref.dealloc %a : memref<4xf32>
  return
}

// CHECK: unproved: {{.*}} [limit]
// CHECK: {{^}}unproved:
