"""Compiles a batch of modules into one executable and runs them on given inputs."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

from generic_form import entry_functions
from native.instrument import link
from native.prepare import prepare
from toolchain import find_tool, optimize, run_on_each

# How a run can end, besides "ok" and "limit", which is a run that was cut short.
LIFETIME_FAULTS = {"leak", "double-free", "use-after-free", "invalid-free", "stack-escape",
                   "in-flight"}
UNDEFINED = {"bounds", "uninitialized", "trap"}

TO_LLVM = """--expand-realloc --convert-bufferization-to-memref --lower-affine --scf-forall-to-for
    --convert-scf-to-cf --expand-strided-metadata --lower-affine --arith-expand
    --finalize-memref-to-llvm --convert-to-llvm --reconcile-unrealized-casts""".split()


@dataclass(frozen=True)
class Input:
    entry: str
    arguments: tuple  # a number for each: the bits of a float, or a buffer's dynamic size
    coins: str  # the results of the calls to @coin, in order; later calls give 0
    steps: int  # the branches after which the run is cut short

    def __str__(self):
        return f"@{self.entry}{self.arguments} with coins '{self.coins}'"


class Executable:
    def __init__(self, modules, folder):
        """`modules` are in generic form."""
        lowered = optimize(TO_LLVM, [prepare(module) for module in modules])
        translated = run_on_each("mlir-translate", ["--mlir-to-llvmir"], lowered)
        for module, ir in zip(modules, translated):
            if "@drive." not in ir:
                raise SystemExit(f"cannot lower this program to LLVM:\n{module}")
        drivers = [(number, function.name) for number, module in enumerate(modules)
                   for function in entry_functions(module)]
        self.slots = {driver: slot for slot, driver in enumerate(drivers)}
        self.path = folder / "run"
        source = folder / "modules.ll"
        source.write_text(link(translated, drivers))
        clang = find_tool("clang")
        if not any(folder.glob("*.o")):
            subprocess.run([clang, "-O2", "-c", *Path(__file__).resolve().parent.glob("*.c")],
                           cwd=folder, check=True)
        subprocess.run([clang, "-O0", "-w", source, *folder.glob("*.o"), "-o", self.path],
                       check=True)

    def run(self, number, inputs):
        """How the run of module `number` ends on each input."""
        requests = "".join(
            f"{self.slots[number, given.entry]} {given.steps} {len(given.arguments)} "
            f"{' '.join(str(value % 2**64) for value in given.arguments)} {given.coins}\n"
            for given in inputs)
        done = subprocess.run([self.path], input=requests, text=True, stdout=subprocess.PIPE,
                              check=True)
        return done.stdout.split()
