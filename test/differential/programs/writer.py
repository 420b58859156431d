"""Writes MLIR text: the ops and the control flow that all generators share."""

from contextlib import contextmanager

T = "memref<4xi32>"
BYTES = "memref<32xi8>"
DYNAMIC = "memref<?xi32>"

# Every function takes these first, so any code can stand in any function.
COMMON = {"%c0": "i1", "%c1": "i1", "%c2": "i1", "%n": "index", "%m": "index", "%byte": "i8",
          "%real": "f32", "%data": DYNAMIC, "%out": T}
CONSTANTS = [*(f"%k{k} = arith.constant {k} : index" for k in range(5)),
             "%seven = arith.constant 7 : i32", "%yes = arith.constant true",
             "%no = arith.constant false"]
PRELUDE = ["func.func private @coin() -> i1", f"func.func private @observe({T})",
           f'memref.global "private" @table : {T} = dense<[1, 2, 3, 4]>']


def commas(items):
    return ", ".join(items)


def typed(values, kinds):
    return f"{commas(values)} : {commas(kinds)}" if values else ""


def declared(values, kinds):
    return commas(f"{value}: {kind}" for value, kind in zip(values, kinds))


def bound(values, starts):
    return commas(f"{value} = {start}" for value, start in zip(values, starts))


def function_type(kinds, results):
    return f"({commas([*COMMON.values(), *kinds])}) -> ({commas(results)})"


class Writer:
    """A method that takes a `body` calls it to write a region; it returns what that yields."""

    def __init__(self, rng):
        self.rng = rng
        self.lines = []
        self.functions = []
        self.counter = 0
        # The scalars that dominate the line being written.
        self.flags = []
        self.indices = []

    def module(self):
        return "\n".join([*PRELUDE, *self.functions])

    def chance(self, probability):
        return self.rng.random() < probability

    def name(self, sigil="%"):
        self.counter += 1
        return f"{sigil}v{self.counter}"

    def names(self, count, sigil="%"):
        return [self.name(sigil) for _ in range(count)]

    def emit(self, *lines):
        self.lines += lines

    def values(self, count, op):
        names = self.names(count)
        self.emit(f"{commas(names)} = {op}" if names else op)
        return names

    def value(self, op):
        return self.values(1, op)[0]

    @contextmanager
    def scope(self, *indices):
        outer = self.flags, self.indices
        self.flags, self.indices = list(self.flags), [*self.indices, *indices]
        yield
        self.flags, self.indices = outer

    # Scalars

    def constant(self, number, kind="index"):
        return self.value(f"arith.constant {number} : {kind}")

    def arith(self, op, left, right, kind="index"):
        """`right` may be a number."""
        if isinstance(right, int):
            right = self.constant(right, kind)
        return self.value(f"arith.{op} {left}, {right} : {kind}")

    def compare(self, predicate, left, right, kind="index"):
        return self.arith(f"cmpi {predicate},", left, right, kind)

    def cast(self, op, value, source, target):
        return self.value(f"arith.{op} {value} : {source} to {target}")

    def select(self, flag, first, second, kind=T):
        return self.value(f"arith.select {flag}, {first}, {second} : {kind}")

    def negate(self, flag):
        return self.arith("xori", flag, "%yes", "i1")

    def coin(self):
        return self.value("func.call @coin() : () -> i1")

    def size(self):
        return self.rng.choice(["%n", "%m"])

    def flag(self):
        """Some condition, often one that was tested before."""
        rng, roll = self.rng, self.rng.random()
        if roll < 0.45:
            return rng.choice(self.flags)
        if roll < 0.65:
            flag = self.coin()
        elif roll < 0.9:
            index = rng.choice(self.indices)
            if self.chance(0.25):
                index = self.arith("remsi", index, rng.randint(2, 3))
            flag = self.compare(rng.choice(["eq", "ne", "slt", "sgt", "sle"]), index,
                                rng.choice(["%k0", "%k1", "%k2", "%n"]))
        else:
            flag = self.arith(rng.choice(["andi", "ori", "xori"]), rng.choice(self.flags),
                              rng.choice(self.flags), "i1")
        self.flags.append(flag)
        return flag

    # Buffers

    def allocate(self, op="alloc"):
        buffer = self.value(f"memref.{op}() : {T}")
        self.store("%seven", buffer, "%k0")
        return buffer

    def table(self):
        return self.value(f"memref.get_global @table : {T}")

    def view_bytes(self, raw, shift):
        return self.value(f"memref.view {raw}[{self.constant(shift)}][] : {BYTES} to {T}")

    def alias(self, buffer):
        if self.chance(0.5):
            return self.value(f"memref.reinterpret_cast {buffer} to offset: [0], sizes: [4], "
                              f"strides: [1] : {T} to {T}")
        square = self.value(f"memref.expand_shape {buffer} [[0, 1]] output_shape [2, 2] : "
                            f"{T} into memref<2x2xi32>")
        return self.value(f"memref.collapse_shape {square} [[0, 1]] : memref<2x2xi32> into {T}")

    def dim(self, buffer, kind=DYNAMIC):
        return self.value(f"memref.dim {buffer}, %k0 : {kind}")

    def address(self, buffer, kind=T):
        return self.value(f"memref.extract_aligned_pointer_as_index {buffer} : {kind} -> index")

    def load(self, buffer, index, kind=T):
        return self.value(f"memref.load {buffer}[{index}] : {kind}")

    def store(self, value, buffer, index, kind=T):
        self.emit(f"memref.store {value}, {buffer}[{index}] : {kind}")

    def use(self, buffer, target="%out"):
        roll = self.rng.random()
        if roll < 0.6:
            self.store(self.load(buffer, "%k0"), target, "%k1")
        elif roll < 0.75:
            self.emit(f"memref.copy {buffer}, {target} : {T} to {T}")
        elif roll < 0.9:
            self.emit(f"func.call @observe({buffer}) : ({T}) -> ()")
        else:
            part = "memref<2xi32, strided<[1], offset: 1>>"
            view = self.value(f"memref.subview {buffer}[1] [2] [1] : {T} to {part}")
            self.store("%seven", view, "%k0", part)

    def free(self, buffer, kind=T):
        self.emit(f"memref.dealloc {buffer} : {kind}")

    def use_and_free(self, buffer):
        self.use(buffer)
        self.free(buffer)

    def free_if(self, flag, buffer, kind=T):
        self.when(flag, lambda: self.free(buffer, kind))

    def allocate_if(self, flag, otherwise="%out"):
        return self.branch(flag, [T], lambda: [self.allocate()], lambda: [otherwise])[0]

    # Control flow

    def region(self, body, kinds, terminator="scf.yield", indices=()):
        with self.scope(*indices):
            self.emit(f"{terminator} {typed(body(), kinds)}", "}")

    def when(self, flag, body):
        self.branch(flag, [], body, lambda: None)

    def branch(self, flag, kinds, then, otherwise):
        results = self.values(len(kinds), f"scf.if {flag} -> ({commas(kinds)}) {{")
        self.region(then, kinds)
        self.emit("else {")
        self.region(otherwise, kinds)
        return results

    def affine_branch(self, constraints, kinds, then, otherwise):
        """The constraints may name s0, which is %n, and s1, which is %m."""
        results = self.values(len(kinds), f"affine.if affine_set<()[s0, s1] : ({constraints})>"
                                          f"()[%n, %m] -> ({commas(kinds)}) {{")
        self.region(then, kinds, "affine.yield")
        self.emit("else {")
        self.region(otherwise, kinds, "affine.yield")
        return results

    def switch(self, index, kinds, cases, default):
        arrow = f"-> {commas(kinds)}" if kinds else ""
        results = self.values(len(kinds), f"scf.index_switch {index} {arrow}")
        for number, body in cases.items():
            self.emit(f"case {number} {{")
            self.region(body, kinds)
        self.emit("default {")
        self.region(default, kinds)
        return results

    def loop(self, end, body, starts=(), kinds=(), step="%k1", affine=False):
        """`body` gets the index and then the carried values."""
        index, carried = self.name(), self.names(len(starts))
        head = (f"affine.for {index} = 0 to {end}" if affine
                else f"scf.for {index} = %k0 to {end} step {step}")
        if starts:
            head += f" iter_args({bound(carried, starts)}) -> ({commas(kinds)})"
        results = self.values(len(starts), head + " {")
        self.region(lambda: body(index, *carried), kinds,
                    "affine.yield" if affine else "scf.yield", [index])
        return results

    def while_loop(self, starts, kinds, before, after):
        """Both bodies get the carried values; `before` returns the condition ahead of them."""
        first, second = self.names(len(starts)), self.names(len(starts))
        results = self.values(len(starts), f"scf.while ({bound(first, starts)}) : "
                                           f"({commas(kinds)}) -> ({commas(kinds)}) {{")
        with self.scope():
            condition, *passed = before(*first)
            self.emit(f"scf.condition({condition}) {typed(passed, kinds)}", "} do {")
        self.emit(f"^body({declared(second, kinds)}):")
        self.region(lambda: after(*second), kinds)
        return results

    def parallel_loop(self, end, body):
        index = self.name()
        self.emit(self.rng.choice([f"scf.parallel ({index}) = (%k0) to ({end}) step (%k1) {{",
                                   f"scf.forall ({index}) in ({end}) {{"]))
        with self.scope(index):
            body(index)
        self.emit("}")

    def execute_region(self, kinds, body):
        results = self.values(len(kinds), f"scf.execute_region -> ({commas(kinds)}) {{")
        self.region(body, kinds)
        return results

    def alloca_scope(self, kinds, body):
        results = self.values(len(kinds), f"memref.alloca_scope -> ({commas(kinds)}) {{")
        self.region(body, kinds, "memref.alloca_scope.return")
        return results

    # Functions

    def function(self, name, kinds, results, body):
        """`body` gets the arguments that follow the common ones. Only @f is public."""
        outer = self.lines, self.flags, self.indices
        self.lines, self.flags, self.indices = [], ["%c0", "%c1", "%c2"], ["%n", "%m"]
        extra = self.names(len(kinds))
        arguments = declared([*COMMON, *extra], [*COMMON.values(), *kinds])
        self.emit(f"func.func {'' if name == '@f' else 'private '}{name}({arguments}) -> "
                  f"({commas(results)}) {{", *CONSTANTS)
        self.region(lambda: body(*extra), results, "func.return")
        self.functions.append("\n".join(self.lines))
        self.lines, self.flags, self.indices = outer
        return name

    def call(self, callee, operands, kinds, results, **common):
        """`callee` is a symbol or a value. `common` overrides common arguments, as in n="%k0"."""
        op = "func.call" if callee.startswith("@") else "func.call_indirect"
        arguments = [*(common.get(name[1:], name) for name in COMMON), *operands]
        return self.values(
            len(results), f"{op} {callee}({commas(arguments)}) : {function_type(kinds, results)}")

    def select_function(self, flag, callees, kinds, results):
        kind = function_type(kinds, results)
        first, second = (self.value(f"func.constant {callee} : {kind}") for callee in callees)
        return self.select(flag, first, second, kind)
