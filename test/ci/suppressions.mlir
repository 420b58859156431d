// RUN: bufx-lint %s | %brief | FileCheck %s --implicit-check-not=error: --implicit-check-not=warning:
// RUN: sed 's/$/\r/' %s | bufx-lint | %brief | FileCheck %s --implicit-check-not=warning:
// RUN: %exits(1) bufx-lint %s --error=unused-suppression
// RUN: bufx-lint %s --disable=unused-suppression | not grep warning

func.func @comments() {
  %a = memref.alloc() : memref<4xf32> // bufx-ignore: leak, as it lives on
  // CHECK: :[[@LINE-1]]:39: warning: there is no rule 'as'
  // bufx-ignore: leak (the runtime frees it)

  %b = memref.alloc() : memref<4xf32>
  // CHECK: :[[@LINE+1]]:3: warning: there is no double-free finding to suppress here [unused-suppression]
  // bufx-ignore: double-free
  %c = memref.alloc() {bufx.ignore = "leak", text = "// bufx-ignore: limit"} : memref<4xf32>
  // CHECK: :[[@LINE+1]]:10: warning: there is no rule 'leek'; did you mean 'leak'?
  return // bufx-ignore: leek
}

// CHECK: :[[@LINE+1]]:1: warning: there is no in-flight finding
func.func @whole(%m: memref<4xf32>) attributes {bufx.ignore = ["unknown-op", "in-flight", "race"]} {
  %a = memref.alloc() : memref<4xf32>
  "accel.fill"(%a) : (memref<4xf32>) -> ()
  // CHECK: :[[@LINE+1]]:3: warning: this suppression names no rule
  return {bufx.ignore}
}

// CHECK: passed: no new error, 5 warnings, 4 suppressed
