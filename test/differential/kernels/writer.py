"""Writes random affine kernels, all with one signature."""

VECTOR, MATRIX = "memref<16xi32>", "memref<16x16xi32>"
BUFFERS = {"%A": MATRIX, "%B": VECTOR, "%C": VECTOR, "%D": VECTOR}
HEAD = ("func.func @f(%n: index, %m: index, %k: index, "
        + ", ".join(f"{name}: {kind}" for name, kind in BUFFERS.items()) + ") {")
# The first four of each keep a kernel dense, as copy generation wants it.
SUBSCRIPTS = ["{i}", "{i}", "{i}", "{i} + 1", "{i} + 8", "{i} * 2", "{i} * 2 + 1",
              "{i} floordiv 2", "{i} mod 4", "7 - {i}", "{i} + {j}"]
BOUNDS = ["0 to 8", "0 to 8", "0 to 4", "1 to 7", "0 to 8 step 2", "0 to %n", "0 to %m",
          "%m to %n", "0 to min affine_map<()[s0] -> (s0, 8)>()[%n]"]
GUARDS = ["d0 - 2 >= 0", "s0 - d0 - 1 >= 0", "d0 mod 2 == 0", "d0 == 0", "s0 - 1 >= 0"]
WINDOW = "memref<?xi32, strided<[1], offset: ?>>"


class Writer:
    def __init__(self, rng, dense=False):
        self.rng, self.dense, self.counter = rng, dense, 0
        self.lines = ["%seven = arith.constant 7 : i32"]
        self.buffers, self.bounds = dict(BUFFERS), list(BOUNDS)

    def name(self):
        self.counter += 1
        return f"%v{self.counter}"

    def value(self, op):
        name = self.name()
        self.lines.append(f"{name} = {op}")
        return name

    def choose(self, options):
        return self.rng.choice(options[:4] if self.dense else options)

    def subscript(self, loops):
        rng = self.rng
        if not loops or rng.random() < (0.1 if self.dense else 0.25):
            return self.choose(["0", "3", "9", "15", "symbol(%k)"])
        outer = loops[:-1] if len(loops) > 1 and rng.random() < 0.4 else loops
        return self.choose(SUBSCRIPTS).format(i=rng.choice(outer), j=rng.choice(outer))

    def cell(self, loops):
        buffer, kind = self.rng.choice(list(self.buffers.items()))
        subscripts = ", ".join(self.subscript(loops) for _ in range(kind.count("x")))
        return f"{buffer}[{subscripts}] : {kind}"

    def window(self):
        """A view of dynamic size and offset, which shares cells with an argument."""
        size = self.value("affine.max affine_map<()[s0] -> (s0 mod 13, 9)>()[%n]")
        offset = self.value("affine.apply affine_map<()[s0] -> ({})>()[%k]".format(
            self.rng.choice(["s0 mod 4", "1", "4"])))
        view = self.value(f"memref.subview %B[{offset}] [{size}] [1] : {VECTOR} to {WINDOW}")
        self.buffers[view] = WINDOW
        first = self.value("arith.constant 0 : index")
        self.bounds.append("0 to " + self.value(f"memref.dim {view}, {first} : {WINDOW}"))

    def combine_floats(self, left, right):
        """The operands come from integers, so no NaN arises."""
        left, right = (self.value(f"arith.sitofp {x} : i32 to f32") for x in (left, right))
        op = self.rng.choice(["addf", "subf", "mulf", "maximumf"])
        result = self.value(f"arith.{op} {left}, {right} : f32")
        return self.value(f"arith.bitcast {result} : f32 to i32")

    def combine(self, left, right):
        if self.rng.random() < 0.15:
            return self.combine_floats(left, right)
        op = self.rng.choice(["addi", "addi", "subi", "muli", "xori"])
        return self.value(f"arith.{op} {left}, {right} : i32")

    def statement(self, loops, source=None, target=None):
        written = target or self.cell(loops)
        second = written if not target and self.rng.random() < 0.4 else self.cell(loops)
        result = self.combine(self.value(f"affine.load {source or self.cell(loops)}"),
                              self.value(f"affine.load {second}"))
        if not self.dense and self.rng.random() < 0.1:
            divisor = self.value("arith.index_cast %m : index to i32")
            result = self.combine(result, self.value(f"arith.remsi %seven, {divisor} : i32"))
        self.lines.append(f"affine.store {result}, {written}")

    def scratch(self, loops):
        """A temporary that is filled and then read."""
        buffer, fill, drain = self.value(f"memref.alloc() : {VECTOR}"), self.name(), self.name()
        self.lines.append(f"affine.for {fill} = 0 to 8 {{")
        self.statement([*loops, fill], target=f"{buffer}[{fill}] : {VECTOR}")
        self.lines += ["}", f"affine.for {drain} = 0 to {self.rng.choice([4, 8])} {{"]
        subscript = self.rng.choice([drain, "7 - " + drain, "2"])
        self.statement([*loops, drain], source=f"{buffer}[{subscript}] : {VECTOR}")
        self.lines += ["}", f"memref.dealloc {buffer} : {VECTOR}"]

    def reduction(self, loops):
        index, total, result = self.name(), self.name(), self.name()
        self.lines.append(f"{result} = affine.for {index} = {self.choose(self.bounds)} "
                          f"iter_args({total} = %seven) -> i32 {{")
        step = self.combine(total, self.value(f"affine.load {self.cell([*loops, index])}"))
        self.lines += [f"affine.yield {step} : i32", "}",
                       f"affine.store {result}, {self.cell(loops)}"]

    def nest(self, head, loops, depth):
        self.lines.append(head + " {")
        self.body(loops, depth - 1)
        self.lines.append("}")

    def switch(self, loops, depth):
        self.lines.append(f"scf.index_switch {self.rng.choice(['%k', *loops])}")
        for head in ("case 0", "case 3", "default"):
            self.lines.append(head + " {")
            self.body(loops, depth - 1)
            self.lines += ["scf.yield", "}"]

    def body(self, loops, depth):
        rng = self.rng
        for _ in range(rng.randint(1, 2)):
            roll = rng.random()
            if depth and (roll < 0.4 or not loops):
                index = self.name()
                self.nest(f"affine.for {index} = {self.choose(self.bounds)}", [*loops, index],
                          depth)
            elif depth and roll < 0.5 and not self.dense:
                self.nest(f"affine.if affine_set<(d0)[s0] : ({rng.choice(GUARDS)})>"
                          f"({rng.choice(loops)})[%m]", loops, depth)
            elif depth and roll < 0.54 and not self.dense:
                loaded = self.value(f"affine.load {self.cell(loops)}")
                self.nest("scf.if " + self.value(f"arith.cmpi slt, {loaded}, %seven : i32"),
                          loops, depth)
            elif depth and roll < 0.56 and not self.dense:
                self.switch(loops, depth)
            elif depth and roll < 0.64:
                self.scratch(loops)
            elif depth and roll < 0.72:
                self.reduction(loops)
            elif roll < 0.8:
                self.lines.append(f"affine.store %seven, {self.cell(loops)}")
            else:
                self.statement(loops)

    def finish(self):
        return "\n".join([HEAD, *self.lines, "return", "}"])


def write_kernel(rng, dense=False, kind=Writer):
    writer = kind(rng, dense)
    if not dense and rng.random() < 0.3:
        writer.window()
    writer.body([], rng.randint(1, 3))
    return writer.finish()


def write_tiled(rng):
    """A loop over tiles, each of which copy generation moves by DMA."""
    writer, step = Writer(rng, dense=True), rng.choice([2, 4])
    end = rng.choice([step, 8, 12])
    writer.lines += [f"affine.for %t = 0 to {end} step {step} {{",
                     "affine.for %i = affine_map<(d0) -> (d0)>(%t) "
                     f"to affine_map<(d0) -> (d0 + {step})>(%t) {{"]
    inner = rng.random() < 0.5
    writer.lines += ["affine.for %j = 0 to 4 {"] * inner
    for _ in range(rng.randint(1, 2)):
        writer.statement(["%i", "%j"][:1 + inner])
    writer.lines += ["}"] * (2 + inner)
    return writer.finish()
