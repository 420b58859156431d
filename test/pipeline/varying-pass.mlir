// A pass that crashed runs again in a new process. A fault in its result is
// reported, after the passes that came before it on the function.
// RUN: export LSAN_OPTIONS=detect_leaks=0
// DEFINE: %{lint} = bufx-lint --load-pass-plugin=%build/lib/libCrashingPass.so %s
// RUN: rm -f %t.*
// RUN: %exits(1) %{lint} -o %t.out '--pass-pipeline=builtin.module(func.func(cse,flaky{marker=%t.1 miscompiles},cse))' \
// RUN:   | FileCheck %s
// RUN: test ! -e %t.out
// CHECK: pass 1, cse: proved
// CHECK-NEXT: pass 2, flaky: faulty (also crashed)
// CHECK-NEXT: varying-pass.mlir:[[@LINE+16]]:3: error: pass flaky: {{.*}} [double-free]
// CHECK: note: the pass crashed at first, and gave this in a new process

// A clean result does not clear it.
// RUN: %exits(2) %{lint} '--pass-pipeline=builtin.module(func.func(flaky{marker=%t.2}))' \
// RUN:   | FileCheck %s --check-prefix=CLEAN --implicit-check-not=proved
// CLEAN: pass 1, flaky: invalid (crashed)
// CLEAN: error: pass flaky: the pass crashed
// CLEAN: note: alone in a new process it ran to its end

func.func @f(%x: f32) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : index
  %a = memref.alloc() : memref<4xf32>
  memref.store %x, %a[%c0] : memref<4xf32>
  memref.store %x, %a[%zero] : memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  return
}
