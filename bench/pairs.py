"""Large pairs of programs. Each takes a size and whether to make the new program wrong."""

import subprocess
from collections.abc import Callable

from timing import find_mlir_opt

Pair = tuple[str, str]


def hoists(n: int, faulty: bool) -> Pair:
    cells = "memref<16xi32>"
    old, new = ([f"func.func @f(%A: {cells}) {{"] for _ in range(2))
    for i in range(n):
        cell = 2 * (i % 7) + (not faulty or i != n // 2)
        load, loop = f"%v{i} = affine.load %A[{cell}] : {cells}", "affine.for %i = 0 to 8 {"
        rest = [f"%w = affine.load %A[%i * 2] : {cells}", f"%s = arith.addi %v{i}, %w : i32",
                f"affine.store %s, %A[%i * 2] : {cells}", "}"]
        old += [loop, load, *rest]
        new += [load, loop, *rest]
    return "\n".join([*old, "return", "}"]), "\n".join([*new, "return", "}"])


def optimize(text: str, flag: str) -> str:
    return subprocess.run([find_mlir_opt(), flag], input=text, capture_output=True, text=True,
                          check=True).stdout


def tiles(n: int, faulty: bool) -> Pair:
    side = 8 * n
    matrix = f"memref<{side}x{side}xi32>"
    product = [f"func.func @f(%A: {matrix}, %B: {matrix}, %C: {matrix}) {{",
               *(f"affine.for %{index} = 0 to {side} {{" for index in "ijk"),
               f"%a = affine.load %A[%i, %k] : {matrix}", f"%b = affine.load %B[%k, %j] : {matrix}",
               f"%c = affine.load %C[%i, %j] : {matrix}", "%p = arith.muli %a, %b : i32",
               "%s = arith.addi %c, %p : i32", f"affine.store %s, %C[%i, %j] : {matrix}",
               "}}}", "return", "}"]
    old = optimize("\n".join(product), "--affine-loop-tile=tile-size=8")
    new = optimize(old, "--affine-data-copy-generate=generate-dma=false fast-mem-space=0 "
                        "skip-non-unit-stride-loops")
    return old, new.replace("d0 + 8)", "d0 + 7)") if faulty else new


# Each with its size at scale 1.
PAIRS: dict[str, tuple[Callable[[int, bool], Pair], int]] = {
    "hoists": (hoists, 1000),
    "tiles": (tiles, 512),
}
