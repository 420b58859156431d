// A clone under a dynamic layout has no model, but code may move around it.

// RUN: mlir-opt %s --loop-invariant-code-motion | bufx-lint --before=%s -

!strided = memref<?xindex, strided<[?], offset: ?>>

func.func @f(%a: !strided, %n: index) -> !strided {
  %copy = bufferization.clone %a : !strided to !strided
  affine.for %i = 0 to %n {
    %twice = arith.addi %n, %n : index
    memref.store %twice, %copy[%i] : !strided
  }
  return %copy : !strided
}
