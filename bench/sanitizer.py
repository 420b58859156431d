"""The other way to find a lifetime fault: lowering a program and running it under ASan, once."""

import re
import subprocess
import time
from pathlib import Path

from timing import find_mlir_opt, find_tool

LOWERING = ["--convert-bufferization-to-memref", "--convert-linalg-to-loops", "--convert-scf-to-cf",
            "--expand-strided-metadata", "--lower-affine", "--convert-to-llvm",
            "--reconcile-unrealized-casts"]
# Calls a shape's @f for three iterations, while its @coin alternates.
CALLER = """
void f(long n, int *allocated, int *aligned, long offset, long size, long stride);
_Bool coin(void) { static _Bool last; return last = !last; }
int main(void) { int out[4] = {0}; f(3, out, out, 0, 4, 1); }
"""


def output_of(command: list[str], text: str = "") -> str:
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


def lower_and_run(file: Path) -> tuple[float, str]:
    """The seconds that all the steps take, and what the sanitizer reports."""
    clang, caller, program = find_tool("clang"), file.with_name("caller.o"), file.with_suffix("")
    output_of([clang, "-xc", "-c", "-", "-o", str(caller)], CALLER)
    start = time.perf_counter()
    lowered = output_of([find_mlir_opt(), str(file), *LOWERING])
    code = output_of([find_tool("mlir-translate"), "--mlir-to-llvmir"], lowered)
    # The sanitizer skips the loads and stores of a function that lacks this attribute.
    code = re.sub(r"^(define .*) \{$", r"\1 sanitize_address {", code, flags=re.M)
    output_of([clang, "-fsanitize=address", str(caller), "-xir", "-", "-o", str(program)], code)
    done = subprocess.run([program], capture_output=True, text=True)
    seconds = time.perf_counter() - start
    if done.returncode == 0:
        return seconds, "nothing"
    return seconds, "a fault" if re.search(r"ERROR: \w+Sanitizer", done.stderr) else "failed to run"
