// A call may be given another NaN than before, but not another number.

// RUN: sed 's/DIVIDEND/%x/; s/ARGUMENT/%negated/' %s > %t.old
// RUN: sed 's/DIVIDEND/%minus/; s/ARGUMENT/%rest/' %s > %t.clean
// RUN: sed 's/DIVIDEND/%x/; s/ARGUMENT/%rest/' %s > %t.faulty
// RUN: %exits(3) bufx-lint --before=%t.old %t.clean
// RUN: %exits(1) bufx-lint --before=%t.old %t.faulty

func.func private @show(f32)

func.func @f(%x: f32, %y: f32) {
  %minus = arith.negf %x : f32
  %rest = arith.remf DIVIDEND, %y : f32
  %negated = arith.negf %rest : f32
  func.call @show(ARGUMENT) : (f32) -> ()
  return
}
