// A buffer that goes to a tensor and back may be the same buffer.
// RUN: not bufx-lint %s | FileCheck %s

func.func private @use(memref<4xf32>)
func.func @f() {
  %a = memref.alloc() : memref<4xf32>
  %t = bufferization.to_tensor %a restrict : memref<4xf32> to tensor<4xf32>
  %b = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  func.call @use(%b) : (memref<4xf32>) -> ()
  return
}

// CHECK: {{^(faulty|unproved)}}:
