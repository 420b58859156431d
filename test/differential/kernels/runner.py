"""Compiles kernels into one executable, and runs them under runner.c."""

import math
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

from generic_form import Op
from kernels.writer import VECTOR
from native.prepare import SWITCH, Rewriter
from toolchain import GENERIC, find_tool, optimize, run_on_each

CHECKED = ["--lower-affine", "--async-to-async-runtime",
           "--generate-runtime-verification=verbose-level=0", GENERIC]
TO_LLVM = """--convert-async-to-llvm --lower-affine --convert-scf-to-cf --expand-strided-metadata
    --lower-affine --arith-expand --finalize-memref-to-llvm
    --convert-func-to-llvm=use-bare-ptr-memref-call-conv
    --convert-to-llvm --reconcile-unrealized-casts""".split()
RUNTIME = ["@rt_check(i1)", "@rt_scramble(index)", "@rt_wait(index, index)",
           f"@rt_start({', '.join(['index'] * 9)})"]
MEMORY_SPACE = re.compile(r"(memref<[\dx]+i32), (\d)(?: : i32)?>")


@dataclass(frozen=True)
class Input:
    scalars: tuple
    cells: tuple = None  # (argument, position, value) of the nonzero cells; None for random ones


class KernelRewriter(Rewriter):
    """Hands checks and transfers to the runtime, and keeps each load's check alive."""

    def cell(self, operands, kinds):
        """Consumes a memref and its subscripts, and gives its address and the cell's position."""
        buffer, kind = operands.pop(0), kinds.pop(0)
        shape = [int(size) for size in re.findall(r"(\d+)x", kind)]
        position = self.value("arith.constant 0 : index")
        for dimension in range(len(shape)):
            stride = math.prod(shape[dimension + 1:])
            position = self.value(f"affine.apply affine_map<(d0, d1) -> (d0 + d1 * {stride})>"
                                  f"({position}, {operands.pop(0)})")
            kinds.pop(0)
        return [self.address(buffer, kind), position]

    def start(self, operands, kinds):
        gathers = not MEMORY_SPACE.fullmatch(kinds[0])
        sides = self.cell(operands, kinds) + self.cell(operands, kinds)
        count = operands.pop(0)
        kinds.pop(0)
        tag = self.cell(operands, kinds)
        stride, run = operands or (count, count)
        # The sign of the stride tells which side it is on.
        stride = self.value(f"affine.apply affine_map<(d0) -> ({'' if gathers else '-'}d0)>"
                            f"({stride})")
        self.call("rt_start", [*sides, *tag, count, stride, run])

    def rewrite(self, line):
        op = Op.parse(line)
        name = op.name if op else ""
        if name == "cf.assert":
            self.lines.append(f"func.call @rt_check({op.operands[0]}) : (i1) -> ()")
        elif name == "memref.dma_start":
            self.start(op.operands, op.types()[0])
        elif name == "memref.dma_wait":
            self.call("rt_wait", self.cell(op.operands, op.types()[0]))
        elif name == "memref.alloca" and op.types()[1] == [VECTOR]:
            self.lines.append(line)
            self.call("rt_scramble", [self.address(op.result, VECTOR)])
        elif switch := SWITCH.search(line):
            self.clamp_selector(line, switch[1])
        else:
            self.lines.append(line)


def prepare(module):
    *body, module_end = module.splitlines()
    rewriter = KernelRewriter()
    for line in body:
        rewriter.rewrite(line)
    declarations = [f"func.func private {signature}" for signature in RUNTIME]
    return MEMORY_SPACE.sub(r"\1>", "\n".join([*rewriter.lines, *declarations, module_end]))


def link(modules):
    lines = {}
    for number, ir in enumerate(modules):
        ir = re.sub(r" #\d+|,? !\w+ !\d+", "", ir)
        ir = re.sub(r"@(malloc|aligned_alloc|free)\b", r"@rt_\1", ir)
        lines.update(dict.fromkeys(re.findall(r"^declare .*", ir, re.M)))
        ir = re.sub(r"@(f|async_execute_fn\w*|__resume)\b", rf"@\1.{number}", ir)
        for function in re.findall(r"^define .*?^}", ir, re.M | re.S):
            is_task = "@llvm.coro.id" in function
            lines[function.replace(" {\n", " presplitcoroutine {\n", is_task)] = None
    table = ", ".join(f"ptr @f.{number}" for number in range(len(modules)))
    return "\n".join([*lines, f"@rt_kernels = constant [{len(modules)} x ptr] [{table}]"])


class Runner:
    def __init__(self, kernels, folder):
        self.numbers = {kernel: number for number, kernel in enumerate(dict.fromkeys(kernels))}
        prepared = [prepare(module) for module in optimize(CHECKED, list(self.numbers))]
        translated = run_on_each("mlir-translate", ["--mlir-to-llvmir"],
                                 optimize(TO_LLVM, prepared))
        for kernel, ir in zip(self.numbers, translated):
            if "@f(" not in ir:
                raise SystemExit(f"cannot lower this kernel to LLVM:\n{kernel}")
        self.path, source = folder / "kernels", folder / "kernels.ll"
        source.write_text(link(translated))
        subprocess.run([find_tool("clang"), "-O0", "-w", source,
                        Path(__file__).with_name("runner.c"), "-o", self.path], check=True)

    def run(self, kernel, inputs):
        """For each input, the set of ways in which its runs end: a fault, or a digest."""
        requests = "".join(
            f"{self.numbers[kernel]} {' '.join(map(str, given.scalars))} "
            f"{-1 if given.cells is None else len(given.cells)} "
            f"{' '.join(str(number) for cell in given.cells or () for number in cell)}\n"
            for given in inputs)
        done = subprocess.run([self.path], input=requests, text=True, stdout=subprocess.PIPE,
                              check=True)
        return [set(line.split()) for line in done.stdout.splitlines()]
