"""The families of lifetime programs, and how a batch is drawn from them."""

from dataclasses import dataclass, field
from itertools import islice
from typing import Callable

from programs import conditions, floats, loops, memory, scopes, sizes, tasks, transfers
from programs.dealloc_free import dealloc_free_program
from programs.mutate import mutate
from programs.ownership import ownership_program
from programs.writer import Writer
from toolchain import GENERIC, optimize

EDITS_PER_PROGRAM, ATTEMPTS = 2, 3


@dataclass
class Program:
    module: str  # in generic form
    is_correct: bool  # by construction


@dataclass
class Family:
    write: Callable
    weight: int
    # Without passes a program is correct as written. The stock passes may reject or break one.
    passes: list = field(default_factory=list)

    def __call__(self, rng, scale):
        """Programs in proportion to the family's weight, and valid edits of each."""
        sources = [self.write(rng) for _ in range(self.weight * scale)]
        # An uncalled private function would be an entry, with arguments that no driver makes.
        modules = optimize([*self.passes, "--symbol-dce", GENERIC], sources)
        if not self.passes and not all(modules):
            raise SystemExit(f"the generator wrote invalid IR:\n{sources[modules.index('')]}")
        modules = [module for module in modules if module]
        attempts = iter(optimize(
            [GENERIC], [mutate(module, rng) for module in modules for _ in range(ATTEMPTS)]))
        programs = []
        for module in modules:
            edits = [edit for edit in dict.fromkeys(islice(attempts, ATTEMPTS))
                     if edit and edit != module]
            programs.append(Program(module, is_correct=not self.passes))
            programs += [Program(edit, is_correct=False) for edit in edits[:EDITS_PER_PROGRAM]]
        return programs


def idiom_program(idioms):
    """A writer of programs of one or two idioms, each perhaps under a branch or in a loop."""
    def write(rng):
        w = Writer(rng)

        def body():
            for idiom in rng.choices(idioms, k=rng.choice([1, 1, 2])):
                roll = rng.random()
                if roll < 0.15:
                    w.when(w.flag(), lambda: idiom(w))
                elif roll < 0.3:
                    w.loop(rng.choice(["%k2", "%m"]), lambda _: idiom(w))
                else:
                    idiom(w)

        w.function("@f", [], [], body)
        return w.module()

    return write


OWNERSHIP = "--ownership-based-buffer-deallocation"
PIPELINE = "--buffer-deallocation-pipeline"
FAMILIES = {
    "ownership": Family(ownership_program, 6),
    "conditions": Family(idiom_program(conditions.IDIOMS), 3),
    "loops": Family(idiom_program(loops.IDIOMS), 3),
    "memory": Family(idiom_program(memory.IDIOMS), 3),
    "scopes": Family(idiom_program(scopes.IDIOMS), 2),
    "sizes": Family(idiom_program(sizes.IDIOMS), 2),
    "floats": Family(idiom_program(floats.IDIOMS), 1),
    "tasks": Family(idiom_program(tasks.IDIOMS), 3),
    "transfers": Family(idiom_program(transfers.IDIOMS), 3),
    "stock-ownership": Family(dealloc_free_program, 1, [OWNERSHIP]),
    "stock-simplified": Family(dealloc_free_program, 1, [
        OWNERSHIP, "--canonicalize", "--buffer-deallocation-simplification", "--canonicalize"]),
    "stock-lowered": Family(dealloc_free_program, 1, [PIPELINE]),
    "stock-dynamic": Family(dealloc_free_program, 1, [
        PIPELINE + "=private-function-dynamic-ownership"]),
    "stock-hoisted": Family(dealloc_free_program, 1, [
        "--buffer-hoisting", "--buffer-loop-hoisting", "--promote-buffers-to-stack", PIPELINE,
        "--optimize-allocation-liveness"]),
}
