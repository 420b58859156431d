// A repair may change frees, and the flags that only frees depend on.
// DEFINE: %{same} = %exits(0) bufx-essentials %s
// RUN: sed '/^  bufferization.dealloc/d' %s | %{same}
// RUN: sed 's/^  return/  memref.dealloc %%r#0 : memref<4xf32> return/' %s | %{same}
// RUN: sed 's/if (%%any)/if (%%c)/' %s | %{same}
// RUN: sed 's/yield %%a, %%no, %%no/yield %%a, %%yes, %%no/' %s | %{same}

// It may not change a flag that is returned, a buffer, a copy or a signature.
// DEFINE: %{differs} = %exits(1) bufx-essentials %s
// RUN: sed 's/yield %%a, %%no, %%no/yield %%a, %%no, %%yes/' %s | %{differs}
// RUN: sed 's/yield %%a,/yield %%in,/' %s | %{differs}
// RUN: sed 's/alloc()/alloca()/' %s | %{differs}
// RUN: sed '/^  memref.copy/d' %s | %{differs}
// RUN: sed '/^  memref.copy/p' %s | %{differs}
// RUN: sed 's/copy %%r#0, %%in/copy %%in, %%r#0/' %s | %{differs}
// RUN: sed 's/%%c: i1/%%c: i1, %%owned: i1/' %s | %{differs}

func.func @f(%c: i1, %in: memref<4xf32>) -> i1 {
  %yes = arith.constant true
  %no = arith.constant false
  %r:3 = scf.if %c -> (memref<4xf32>, i1, i1) {
    %a = memref.alloc() : memref<4xf32>
    scf.yield %a, %no, %no : memref<4xf32>, i1, i1
  } else {
    scf.yield %in, %no, %no : memref<4xf32>, i1, i1
  }
  memref.copy %r#0, %in : memref<4xf32> to memref<4xf32>
  %any = arith.ori %r#1, %r#2 : i1
  bufferization.dealloc (%r#0 : memref<4xf32>) if (%any)
  return %r#2 : i1
}
