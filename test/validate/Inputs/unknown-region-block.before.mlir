func.func @f(%a: memref<i32>) {
  "x.cases"() ({ "x.end"() : () -> ()
  ^b: "x.do"() {v = 1} : () -> ()
    "x.end"() : () -> () }) : () -> ()
  return
}
