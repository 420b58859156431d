// RUN: echo 'disable: [leak]' > %t.off
// RUN: bufx-lint --config=%t.off %s | FileCheck %s --check-prefix=OFF
// OFF: not checked: subscripts against bounds, leak

// RUN: echo '{ disable: [leak], enable: [returns-borrowed] }' > %t.on
// RUN: bufx-lint --config=%t.on %s | FileCheck %s --check-prefix=ON
// ON: warning: {{.*}} [returns-borrowed]

// RUN: echo '{ disable: [leak], error: [returns-borrowed] }' > %t.error
// RUN: %exits(1) bufx-lint --config=%t.error %s | FileCheck %s --check-prefix=ERROR
// ERROR: error: {{.*}} [returns-borrowed]

// Flags win.
// RUN: %exits(1) bufx-lint --config=%t.off --enable=leak %s
// RUN: bufx-lint --config=%t.error --disable=returns-borrowed %s

func.func @f(%m: memref<f32>) -> memref<f32> {
  %a = memref.alloc() : memref<f32>
  return %m : memref<f32>
}
