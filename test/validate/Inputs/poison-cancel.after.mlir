// Two poison values do not cancel.
func.func @f(%x: index) -> index {
  %p = ub.poison : index
  %q = ub.poison : index
  %d = arith.subi %p, %q : index
  %y = arith.addi %x, %d : index
  return %y : index
}
