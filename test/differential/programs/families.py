"""The families of lifetime programs, and how a batch of cases is drawn from them."""

from dataclasses import dataclass, field
from typing import Callable

from programs import conditions, loops, memory, scopes
from programs.dealloc_free import dealloc_free_program
from programs.mutate import mutate
from programs.ownership import ownership_program
from programs.writer import Writer
from toolchain import GENERIC, optimize

EDITS_PER_PROGRAM = 2


@dataclass
class Family:
    write: Callable
    weight: int
    # Without passes a program is correct as written. The stock passes may reject or break one.
    passes: list = field(default_factory=list)


@dataclass
class Case:
    family: str
    module: str  # in generic form
    edited: bool

    def correct_as_written(self):
        return not self.edited and not FAMILIES[self.family].passes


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


def draw_cases(name, rng):
    """As many programs as the family's weight, and valid edits of each."""
    family = FAMILIES[name]
    sources = [family.write(rng) for _ in range(family.weight)]
    # An uncalled private function would be an entry function, with arguments that no driver makes.
    modules = optimize([*family.passes, "--symbol-dce", GENERIC], sources)
    cases = []
    for source, module in zip(sources, modules):
        if module:
            attempts = [mutate(module, rng) for _ in range(2 * EDITS_PER_PROGRAM)]
            valid = [edit for edit in dict.fromkeys(optimize([GENERIC], attempts))
                     if edit and edit != module]
            cases.append(Case(name, module, edited=False))
            cases += [Case(name, edit, edited=True) for edit in valid[:EDITS_PER_PROGRAM]]
        elif not family.passes:
            raise SystemExit(f"the generator of '{name}' wrote invalid IR:\n{source}")
    return cases
