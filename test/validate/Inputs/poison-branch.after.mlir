// A branch depends on poison.
func.func @f(%x: i32) -> i32 {
  %p = ub.poison : i1
  cf.cond_br %p, ^a, ^b
^a: return %x : i32
^b:
  return %x : i32
}
