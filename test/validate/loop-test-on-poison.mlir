// A loop's test is a branch, however its bounds simplify.

// RUN: sed 's/FLAG//; s/TEST/%%short/' %s > %t.old
// RUN: sed 's/FLAG/overflow<nuw>/; s/TEST/%%short/' %s > %t.new
// RUN: %exits(3) bufx-lint --before=%t.old %t.new
// RUN: sed 's/FLAG//; s/TEST/%%both/' %s > %t.new
// RUN: %exits(3) bufx-lint --before=%t.old %t.new

func.func @counter(%last: memref<i32>, %lower: i32, %upper: i32) {
  %one = arith.constant 1 : i32
  cf.br ^head(%lower : i32)
^head(%i: i32):
  %more = arith.cmpi slt, %i, %upper : i32
  cf.cond_br %more, ^body, ^exit
^body:
  memref.store %i, %last[] : memref<i32>
  %next = arith.addi %i, %one FLAG : i32
  cf.br ^head(%next : i32)
^exit:
  return
}

func.func @bound(%cells: memref<10xindex>, %a: i8, %b: i8) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c10 = arith.constant 10 : index
  %c1000 = arith.constant 1000 : index
  %sum = arith.addi %a, %b overflow<nsw> : i8
  %wide = arith.index_cast %sum : i8 to index
  %far = arith.addi %wide, %c1000 : index
  %r:2 = scf.while (%i = %c0, %j = %far) : (index, index) -> (index, index) {
    %short = arith.cmpi slt, %i, %c10 : index
    %long = arith.cmpi slt, %i, %j : index
    %both = arith.andi %short, %long : i1
    scf.condition(TEST) %i, %j : index, index
  } do {
  ^bb0(%i: index, %j: index):
    memref.store %i, %cells[%i] : memref<10xindex>
    %next = arith.addi %i, %c1 : index
    scf.yield %next, %j : index, index
  }
  return
}
