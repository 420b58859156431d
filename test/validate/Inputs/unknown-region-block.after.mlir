// A block that only an unknown op can enter changes.
func.func @f(%a: memref<i32>) {
  "x.cases"() ({ "x.end"() : () -> ()
  ^b: "x.do"() {v = 2} : () -> ()
    "x.end"() : () -> () }) : () -> ()
  return
}
