func.func @f() {
  memref.dealloc %missing : memref<4xf32>
  return
}
