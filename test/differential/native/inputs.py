"""Chooses the inputs on which a module is run."""

import random
import re

from generic_form import entry_functions
from native.execute import Input

RUNS_PER_ENTRY = 400
STEPS = 20_000
SMALL = [-3, -2, -1, 0, 0, 1, 1, 2, 2, 3, 3, 4, 5, 6, 7, 8, 9]
BYTE_EDGES = [-128, -127, 126, 127, 128, 129, 255, 256, 257]


def sample_inputs(module):
    """Mostly small numbers, and some next to the module's constants or to where a byte wraps."""
    rng = random.Random(0)
    constants = {int(value) for value in re.findall(r"value = (-?\d+) : i(?:ndex|8)", module)}
    edges = [value + offset for value in sorted(constants) if abs(value) > 4
             for offset in (-1, 0, 1, 2)] + BYTE_EDGES

    def number(kind):
        if kind == "i1":
            return rng.getrandbits(1)
        if kind.startswith("memref"):
            return 0
        if kind == "i8" and rng.random() < 0.4:
            return rng.randrange(-128, 128)
        return rng.choice(SMALL if rng.random() < 0.8 else edges)

    def coins():
        heads = rng.choice([0.25, 0.5, 0.75])
        return "".join(rng.choices("01", [1 - heads, heads], k=32))

    return [Input(function.name, tuple(map(number, function.arguments)), coins(), STEPS)
            for function in entry_functions(module) for _ in range(RUNS_PER_ENTRY)]
