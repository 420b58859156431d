"""Programs that carry buffers and their ownership through any control flow, correctly.

The state is a few slots, each a buffer and a token that says whether the slot owns it. Every
statement maps one such state to another, so any nesting of statements is free of faults.
"""

from programs.writer import BYTES, T, Writer, commas, declared, typed

# For each type of token: its value when owned, its value when not, and the test for the former.
TOKENS = {"i1": (1, 0, "ne"), "index": (2, 0, "sgt"), "i8": (-128, 5, "slt")}
AFFINE_SETS = ["s0 - 2 >= 0", "s0 - s1 == 0", "s0 mod 2 == 0", "s0 >= 0, s1 - s0 - 1 >= 0"]


class Ownership(Writer):
    """A statement takes the state, flattened, and the nesting left; it returns the new state."""

    def __init__(self, rng):
        super().__init__(rng)
        self.slots = rng.randint(1, 3)
        # With no token, a slot owns every buffer but %out, and addresses tell them apart.
        self.token = rng.choice(["i1", "i1", "i1", "index", "i8", None])
        self.slot_kinds = [T, self.token] if self.token else [T]
        self.kinds = self.slot_kinds * self.slots

    def slot(self, number=None):
        """Where in the state a slot is; by default a random one."""
        width = len(self.slot_kinds)
        start = width * (self.rng.randrange(self.slots) if number is None else number)
        return slice(start, start + width)

    def replaced(self, state, slot, values):
        return [*state[:slot.start], *values, *state[slot.stop:]]

    def owned(self):
        if self.chance(0.1):
            buffer = self.view_bytes(self.value(f"memref.alloc() : {BYTES}"), 16)
        else:
            buffer = self.allocate()
        if not self.token:
            return [buffer]
        return [buffer, self.constant(TOKENS[self.token][0], self.token)]

    def borrowed(self):
        if not self.token:
            return ["%out"]
        buffer = self.table() if self.chance(0.3) else "%out"
        return [buffer, self.constant(TOKENS[self.token][1], self.token)]

    def release(self, buffer, token=None):
        if not self.token:
            token = self.compare("ne", self.address(buffer), self.address("%out"))
        elif self.token != "i1":
            token = self.compare(TOKENS[self.token][2], token, 0, self.token)
        self.free_if(token, buffer)

    def block(self, state, depth, length=None):
        statements = [self.renew] * 4 + [self.give_up, self.access, self.view, self.swap]
        if depth > 0:
            statements += [self.if_else, self.for_loop, self.graph] * 2
            statements += [self.affine_if, self.index_switch, self.counted_while, self.scoped,
                           self.parallel, self.spill, self.direct_call, self.indirect_call,
                           self.recursion]
        for _ in range(length or self.rng.randint(1, 2)):
            state = self.rng.choice(statements)(list(state), depth - 1)
        return state

    def renew(self, state, depth):
        slot, fresh = self.slot(), self.owned()
        self.use(state[slot][0], fresh[0])
        self.release(*state[slot])
        return self.replaced(state, slot, fresh)

    def give_up(self, state, depth):
        slot = self.slot()
        self.release(*state[slot])
        return self.replaced(state, slot, self.borrowed())

    def access(self, state, depth):
        self.use(state[self.slot()][0], state[self.slot()][0])
        return state

    def view(self, state, depth):
        position = self.slot().start
        state[position] = self.alias(state[position])
        return state

    def swap(self, state, depth):
        flag, width = self.flag(), len(self.slot_kinds)
        rotated = state[width:] + state[:width]
        return [self.select(flag, *choices) for choices in zip(rotated, state, self.kinds)]

    def if_else(self, state, depth):
        return self.branch(self.flag(), self.kinds, lambda: self.block(state, depth),
                           lambda: self.block(state, depth) if self.chance(0.5) else state)

    def affine_if(self, state, depth):
        return self.affine_branch(self.rng.choice(AFFINE_SETS), self.kinds,
                                  lambda: self.block(state, depth), lambda: state)

    def index_switch(self, state, depth):
        def arm():
            return self.block(state, depth, 1)

        return self.switch(self.rng.choice(self.indices), self.kinds, {1: arm, 2: arm}, arm)

    def for_loop(self, state, depth):
        return self.loop(self.rng.choice(["%n", "%m", "%k2"]),
                         lambda _, *held: self.block(held, depth), state, self.kinds,
                         step=self.rng.choice(["%k1", "%k2"]), affine=self.chance(0.2))

    def counted_while(self, state, depth):
        def before(left, *held):
            return [self.compare("sgt", left, 0), left, *self.block(held, depth - 1, 1)]

        def after(left, *held):
            with self.scope(left):
                return [self.arith("subi", left, self.rng.randint(1, 2)), *self.block(held, depth)]

        return self.while_loop([self.size(), *state], ["index", *self.kinds], before, after)[1:]

    def scoped(self, state, depth):
        def body():
            scratch = self.allocate("alloca")
            result = self.block(state, depth)
            self.use(scratch, result[0])
            return result

        return self.alloca_scope(self.kinds, body)

    def parallel(self, state, depth):
        """Each iteration has a state of its own, so their order does not matter."""
        def body(_):
            self.use(state[0])
            self.finish(self.block(self.start(), depth))

        self.parallel_loop(self.size(), body)
        return state

    def spill(self, state, depth):
        """Keeps the state in memory across a loop."""
        op = self.rng.choice(["alloc", "alloca"])
        kinds = [f"memref<{self.slots}x{kind}>" for kind in self.slot_kinds]
        arrays = [(self.value(f"memref.{op}() : {kind}"), kind) for kind in kinds]
        cells = [(array, f"%k{slot}", kind) for slot in range(self.slots) for array, kind in arrays]

        def save(values):
            for value, cell in zip(values, cells):
                self.store(value, *cell)

        def restore():
            return [self.load(*cell) for cell in cells]

        save(state)
        self.loop(self.size(), lambda _: save(self.block(restore(), depth)))
        state = restore()
        for array in arrays if op == "alloc" else []:
            self.free(*array)
        return state

    def graph(self, state, depth):
        return self.execute_region(self.kinds, lambda: self.blocks(state, depth))

    def blocks(self, state, depth):
        """A chain of blocks with random further edges, which often make it irreducible."""
        rng, kinds = self.rng, ["index", *self.kinds]
        labels = self.names(rng.randint(3, 5), "^")

        def edge(label, values):
            return f"{label}({typed(values, kinds)})"

        values = [self.size(), *state]
        self.emit(f"cf.cond_br {self.flag()}, {edge(labels[0], values)}, "
                  f"{edge(rng.choice(labels), values)}")
        for position, label in enumerate(labels):
            fuel, *held = self.names(len(kinds))
            self.emit(f"{label}({declared([fuel, *held], kinds)}):")
            ahead = labels[position + 1:]
            if not ahead:
                return held
            with self.scope(fuel):
                values = [self.arith("subi", fuel, 1), *self.block(held, depth - 1, 1)]
                if self.chance(0.3):
                    index = rng.choice([fuel, *self.indices])
                    key = self.cast("index_cast", index, "index", "i32")
                    # Only a test of the fuel may go back, so that every loop ends.
                    targets = labels if index == fuel else ahead
                    cases = [f"{case}: {edge(rng.choice(targets), values)}" for case in (1, 3)]
                    self.emit(f"cf.switch {key} : i32, [default: {edge(ahead[0], values)}, "
                              f"{commas(cases)}]")
                else:
                    again = self.coin() if self.chance(0.5) else self.compare("sgt", fuel, 0)
                    self.emit(f"cf.cond_br {again}, {edge(rng.choice(labels), values)}, "
                              f"{edge(ahead[0], values)}")

    def callee(self, depth):
        return self.function(self.name("@"), self.kinds, self.kinds,
                             lambda *held: self.block(held, depth))

    def direct_call(self, state, depth):
        return self.call(self.callee(depth), state, self.kinds, self.kinds,
                         c0=self.flag(), n=self.rng.choice(self.indices))

    def indirect_call(self, state, depth):
        callees = [self.callee(depth - 1), self.callee(depth - 1)]
        chosen = self.select_function(self.flag(), callees, self.kinds, self.kinds)
        return self.call(chosen, state, self.kinds, self.kinds)

    def recursion(self, state, depth):
        """One function that calls itself, or a cycle of several, %n levels deep."""
        cycle = self.names(self.rng.randint(1, 3), "@")

        def define(name, following):
            def body(*held):
                held = self.block(held, depth - 1, 1)
                deeper = self.branch(
                    self.compare("sgt", "%n", 0), self.kinds,
                    lambda: self.call(following, held, self.kinds, self.kinds,
                                      n=self.arith("subi", "%n", 1)),
                    lambda: held)
                return self.block(deeper, depth - 1, 1)

            self.function(name, self.kinds, self.kinds, body)

        for name, following in zip(cycle, cycle[1:] + cycle[:1]):
            define(name, following)
        return self.call(cycle[0], state, self.kinds, self.kinds, n=self.size())

    def start(self):
        return [value for _ in range(self.slots)
                for value in (self.owned() if self.chance(0.5) else self.borrowed())]

    def finish(self, state):
        for number in range(self.slots):
            self.use(state[self.slot(number)][0])
            self.release(*state[self.slot(number)])

    def entry(self):
        depth = self.rng.randint(1, 2)
        state = self.block(self.start(), depth, self.rng.randint(2, 4))
        self.finish(self.blocks(state, depth - 1) if self.chance(0.2) else state)


def ownership_program(rng):
    writer = Ownership(rng)
    writer.function("@f", [], [], writer.entry)
    return writer.module()
