// A silenced fault fails nothing, and the passes after it are still checked.
// UNSUPPORTED: sanitized
// DEFINE: %{passes} = func.func(affine-loop-invariant-code-motion),lower-affine
// RUN: bufx-lint %s '--pass-pipeline=builtin.module(%{passes})' | FileCheck %s
// CHECK: pass 1, affine-loop-invariant-code-motion: faulty
// CHECK-NEXT: pass 2, lower-affine: proved

// The plugin knows attributes, but has no text in which to find comments.
// RUN: not mlir-opt %s --load-pass-plugin=%plugin -o /dev/null \
// RUN:   '--pass-pipeline=builtin.module(%{passes},bufx-lint{each-pass})' 2>&1 | FileCheck %s --check-prefix=PLUGIN
// PLUGIN-NOT: error:
// PLUGIN: silenced.mlir:[[@LINE+14]]:5: error: pass affine-loop-invariant-code-motion
// PLUGIN-NOT: error:
// RUN: sed '/^func.func @commented/,$d' %s | mlir-opt --load-pass-plugin=%plugin -o /dev/null \
// RUN:   '--pass-pipeline=builtin.module(%{passes},bufx-lint{each-pass})'

func.func @attributed(%n: index, %v: i32, %out: memref<4xi32>) attributes {bufx.ignore = "speculation"} {
  affine.for %i = 0 to %n {
    affine.store %v, %out[0] : memref<4xi32>
  }
  return
}

func.func @commented(%n: index, %v: i32, %out: memref<4xi32>) {
  affine.for %i = 0 to %n {
    affine.store %v, %out[0] : memref<4xi32> // bufx-ignore: speculation
  }
  return
}
