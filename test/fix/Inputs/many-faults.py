"""Prints a function with far more faults of each kind than one check shows."""

T = "memref<4xf32>"
print(f"func.func @f(%c: i1, %out: {T}) {{")
for i in range(1200):
    use, free = f"memref.copy %b{i}, %out : {T} to {T}", f"memref.dealloc %b{i} : {T}"
    guarded = f"scf.if %c {{\n{free}\n}}"
    steps = [[use], [free, use], [use, free, free], [use, guarded],
             [use, guarded, free], [use, free]]
    print(f"%b{i} = memref.alloc() : {T}", *steps[i % len(steps)], sep="\n")
print("return\n}")
