// A call may be a terminator.
// RUN: not bufx-lint %s | FileCheck %s

llvm.func @pers(...) -> i32
llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @f(%n: i64) attributes {personality = @pers} {
  %p = llvm.invoke @malloc(%n) to ^ok unwind ^bad : (i64) -> !llvm.ptr
^ok:
  llvm.return
^bad:
  %l = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  llvm.return
}

// CHECK: unproved: {{.*}} [lowered-allocation]
// CHECK: {{^}}unproved:
