"""Chooses the inputs on which a module is run."""

import random
import re
import struct
from functools import cache

from generic_form import entry_functions
from native.execute import Input

RUNS_PER_ENTRY = 400
STEPS, WITNESS_STEPS = 20_000, 50_000_000
SMALL = [-3, -2, -1, 0, 0, 1, 1, 2, 2, 3, 3, 4, 5, 6, 7, 8, 9]
BYTE_EDGES = [-128, -127, 126, 127, 128, 129, 255, 256, 257]
FLOATS = "nan inf -inf 0 -0 0.25 0.5 1 -1 1.5 2 2.5 3 -2.5 1e9".split()


def float_bits(value):
    return int.from_bytes(struct.pack("<f", float(value)), "little")


@cache
def sample_function(name, kinds, edges):
    rng = random.Random(0)

    def number(kind):
        if kind == "i1":
            return rng.getrandbits(1)
        if kind == "f32":
            return float_bits(rng.choice(FLOATS))
        if kind.startswith("memref"):
            return rng.randrange(7) if "?" in kind else 0
        if kind == "i8" and rng.random() < 0.4:
            return rng.randrange(-128, 128)
        return rng.choice(SMALL if rng.random() < 0.8 else edges)

    def coins():
        heads = rng.choice([0.25, 0.5, 0.75])
        return "".join(rng.choices("01", [1 - heads, heads], k=32))

    return [Input(name, tuple(map(number, kinds)), coins(), STEPS) for _ in range(RUNS_PER_ENTRY)]


def sample_inputs(module):
    """Mostly small numbers, and some next to the module's constants or to where a byte wraps."""
    constants = {int(value) for value in re.findall(r"value = (-?\d+) : i(?:ndex|8)", module)}
    edges = [value + offset for value in sorted(constants) if abs(value) > 4
             for offset in (-1, 0, 1, 2)] + BYTE_EDGES
    return [given for function in entry_functions(module)
            for given in sample_function(function.name, tuple(function.arguments), tuple(edges))]


def read_witness(witness, module):
    """None if the witness names no entry function."""
    def number(position, kind):
        if kind.startswith("memref"):
            return witness.get("layouts", {}).get(str(position), {}).get("size0", 0)
        value = witness.get("arguments", {}).get(str(position), 0)
        return float_bits(value) if kind == "f32" else int(value)

    for function in entry_functions(module):
        if function.name == witness.get("entry"):
            arguments = tuple(number(*argument) for argument in enumerate(function.arguments))
            coins = "".join(str(int(bit) & 1) for bit in witness.get("calls", {}).get("coin", []))
            return Input(function.name, arguments, coins, WITNESS_STEPS)
    return None
