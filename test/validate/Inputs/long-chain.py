"""Prints a function that subtracts one argument from the other so many times."""

import sys

length = int(sys.argv[1])
print("func.func @f(%v0: f32, %x: f32) -> f32 {")
for i in range(length):
    print(f"%v{i + 1} = arith.subf %v{i}, %x : f32")
print(f"return %v{length} : f32\n}}")
