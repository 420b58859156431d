// AddressSanitizer sees only the end of small stack buffers that a function
// makes first thing. The others go on the heap, and their scope frees them.

func.func private @stack.enter() -> index {
  %c0 = arith.constant 0 : index
  %scope = call @base.push(%c0, %c0) : (index, index) -> index
  return %scope : index
}

func.func private @stack.add(%scope: index, %address: index) {
  %begin = call @__sanitizer_get_allocated_begin(%address) : (index) -> index
  %others = call @base.load(%scope) : (index) -> index
  %all = call @base.push(%others, %begin) : (index, index) -> index
  call @base.store(%all, %scope) : (index, index) -> ()
  return
}

func.func private @stack.leave(%scope: index) {
  %c0 = arith.constant 0 : index
  cf.br ^release(%scope : index)
^release(%record: index):
  %next, %buffer = call @base.unpack(%record) : (index) -> (index, index)
  call @base.free(%buffer) : (index) -> ()
  call @base.free(%record) : (index) -> ()
  %is_last = arith.cmpi eq, %next, %c0 : index
  cf.cond_br %is_last, ^done, ^release(%next : index)
^done:
  return
}
