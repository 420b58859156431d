"""Writers whose kernels also have parallel loops, async tasks, or memrefs held in a memref."""

from kernels.writer import VECTOR, Writer

TABLE = f"memref<2x{VECTOR}>"


class ParallelWriter(Writer):
    """Each iteration writes a cell of its own, but may read that of another."""

    def statement(self, loops, source=None, target=None):
        if source or target or self.rng.random() < 0.3:
            super().statement(loops, source, target)
            return
        bounds = self.rng.choice(["(0) to (8)", "(1) to (7)", "(0) to (8) step (2)",
                                  "(0) to (symbol(%n))"])
        for _ in range(self.rng.randint(1, 2)):
            index, written = self.name(), self.rng.choice(["%B", "%C", "%D"])
            self.lines.append(f"affine.parallel ({index}) = {bounds} {{")
            own = f"{written}[{index}] : {VECTOR}"
            if self.rng.random() < 0.4:
                scratch = self.value(f"memref.alloca() : {VECTOR}")
                super().statement([*loops, index], target=f"{scratch}[0] : {VECTOR}")
                source = f"{scratch}[0] : {VECTOR}"
            super().statement([*loops, index], source, own)
            self.lines.append("}")
            source = None


class TaskWriter(Writer):
    """Only tasks touch %D. Each is awaited soon, or with all others at the end."""

    def __init__(self, rng, dense):
        super().__init__(rng, dense)
        del self.buffers["%D"]
        self.lines += ["%size = arith.constant 0 : index",
                       "%group = async.create_group %size : !async.group"]

    def statement(self, loops, source=None, target=None):
        if source or target or self.rng.random() < 0.3:
            super().statement(loops, source, target)
            return
        cell = self.value(f"memref.alloca() : {VECTOR}") + f"[0] : {VECTOR}"
        super().statement(loops, target=cell)
        is_grouped = self.rng.random() < 0.4
        token, written = self.value("async.execute {"), f"%D[{self.subscript(loops)}] : {VECTOR}"
        if is_grouped:
            self.lines.append(f"affine.store {self.value(f'affine.load {cell}')}, {written}")
        else:
            super().statement(loops, cell, written)
        self.lines += ["async.yield", "}"]
        if is_grouped:
            self.value(f"async.add_to_group {token}, %group : !async.token")
        else:
            self.lines.append(f"async.await {token} : !async.token")
            super().statement(loops)

    def window(self):
        """A task becomes a function, and the runner passes only memrefs of static shape."""

    def finish(self):
        self.lines.append("async.await_all %group")
        return super().finish()


class HeldWriter(Writer):
    """A table holds two of the arguments, and statements reach them through it or replace them."""

    def __init__(self, rng, dense):
        super().__init__(rng, dense)
        self.lines.append(f"%table = memref.alloca() : {TABLE}")
        # No edit touches these stores, so each slot always holds a buffer.
        for slot, buffer in enumerate(["%B", "%C"]):
            index = self.value(f"arith.constant {slot} : index")
            self.lines.append(f"memref.store {buffer}, %table[{index}] : {TABLE}")

    def slot(self, loops):
        subscript = self.rng.choice(["0", "1", *(f"{index} mod 2" for index in loops[-1:])])
        return f"%table[{subscript}] : {TABLE}"

    def statement(self, loops, source=None, target=None):
        held = self.value(f"affine.load {self.slot(loops)}")
        cell = f"{held}[{self.subscript(loops)}] : {VECTOR}"
        if self.rng.random() < 0.5:
            super().statement(loops, source or cell, target)
        else:
            super().statement(loops, source, target or cell)
        if self.rng.random() < 0.4:
            self.lines.append(f"affine.store {self.rng.choice([held, '%D'])}, {self.slot(loops)}")
