"""Programs that pass buffers through nested control flow and free none, for deallocation passes."""

from programs.writer import BYTES, T, Writer


class DeallocFree(Writer):
    """A statement takes the buffers in scope and the nesting left, and returns new buffers."""

    def pick(self, buffers, count):
        return [self.rng.choice(buffers[-4:] if self.chance(0.75) else buffers)
                for _ in range(count)]

    def block(self, buffers, depth, length):
        statements = [self.heap] * 5 + [self.access] * 4 + [self.choice] * 2
        statements += [self.view, self.shifted_view, self.unowned]
        if depth > 0:
            statements += [self.if_else] * 4 + [self.for_loop] * 4 + [self.direct_call] * 2
            statements += [self.coin_loop, self.index_switch, self.diamond]
        for _ in range(length):
            buffers = buffers + self.rng.choice(statements)(buffers, depth - 1)
        return buffers

    def body(self, buffers, depth, count):
        """A region's body, which yields `count` buffers."""
        return lambda *more: self.pick(
            self.block([*buffers, *more], depth, self.rng.randint(1, 3)), count)

    def heap(self, buffers, depth):
        return [self.allocate()]

    def unowned(self, buffers, depth):
        return [self.allocate("alloca") if self.chance(0.5) else self.table()]

    def access(self, buffers, depth):
        self.use(*self.pick(buffers, 2))
        return []

    def view(self, buffers, depth):
        return [self.alias(*self.pick(buffers, 1))]

    def shifted_view(self, buffers, depth):
        raw = self.value(f"memref.alloc() : {BYTES}")
        return [self.view_bytes(raw, shift) for shift in self.rng.choice([[0], [16], [0, 16]])]

    def choice(self, buffers, depth):
        return [self.select(self.flag(), *self.pick(buffers, 2))]

    def if_else(self, buffers, depth):
        count = self.rng.randint(0, 2)
        arm = self.body(buffers, depth, count)
        return self.branch(self.flag(), [T] * count, arm, arm)

    def index_switch(self, buffers, depth):
        arm = self.body(buffers, depth, 1)
        return self.switch(self.rng.choice(self.indices), [T], {0: arm, 2: arm}, arm)

    def for_loop(self, buffers, depth):
        count = self.rng.randint(0, 3)
        body = self.body(buffers, depth, count)
        return self.loop(self.rng.choice(["%n", "%m", "%k3"]), lambda _, *held: body(*held),
                         self.pick(buffers, count), [T] * count, affine=self.chance(0.2))

    def coin_loop(self, buffers, depth):
        before, after = self.body(buffers, depth - 1, 1), self.body(buffers, depth, 1)
        return self.while_loop(self.pick(buffers, 1), [T],
                               lambda held: [self.coin(), *before(held)], after)

    def diamond(self, buffers, depth):
        def blocks():
            left, right, join = self.names(3, "^")
            passed, merged = self.names(2)
            [start] = self.pick(buffers, 1)
            self.emit(f"cf.cond_br {self.flag()}, {left}({start} : {T}), {right}")
            for head, arguments in ((f"{left}({passed}: {T}):", [passed]), (f"{right}:", [])):
                self.emit(head)
                with self.scope():
                    [result] = self.body(buffers, depth, 1)(*arguments)
                self.emit(f"cf.br {join}({result} : {T})")
            self.emit(f"{join}({merged}: {T}):")
            return [merged]

        return self.execute_region([T], blocks)

    def define(self, name, arguments, depth, length):
        """Returns the result types."""
        count = self.rng.randint(0, 2)

        def body(*given):
            buffers = self.block(["%out", *given, self.allocate()], depth, length)
            self.access(buffers, depth)
            # A returned stack buffer is cloned by the passes, so any buffer will do.
            return self.pick(buffers, count)

        self.function(name, [T] * arguments, [T] * count, body)
        return [T] * count

    def direct_call(self, buffers, depth):
        callee = self.name("@")
        results = self.define(callee, 2, depth, 3)
        return self.call(callee, self.pick(buffers, 2), [T, T], results,
                         c0=self.flag(), n=self.rng.choice(self.indices))


def dealloc_free_program(rng):
    writer = DeallocFree(rng)
    writer.define("@f", 0, rng.randint(1, 3), rng.randint(2, 5))
    return writer.module()
