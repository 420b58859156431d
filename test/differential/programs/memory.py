"""Idioms that keep buffers, flags or counts in memory, or tell buffers apart by address."""

from programs.writer import BYTES, T


class Array:
    """A small array on the stack or the heap. With no length it has rank 0 and the index ''."""

    def __init__(self, w, element, length=None):
        self.w = w
        self.kind = f"memref<{length}x{element}>" if length else f"memref<{element}>"
        self.on_heap = w.chance(0.5)
        self.name = w.value(f"memref.{'alloc' if self.on_heap else 'alloca'}() : {self.kind}")

    def __getitem__(self, index):
        return self.w.load(self.name, index, self.kind)

    def __setitem__(self, index, value):
        self.w.store(value, self.name, index, self.kind)

    def release(self):
        if self.on_heap:
            self.w.free(self.name, self.kind)


def for_each(w, length, body):
    if w.chance(0.5):
        w.loop(f"%k{length}", body)
    else:
        for index in range(length):
            body(f"%k{index}")


def replace(w, array, index):
    old, fresh = array[index], w.allocate()
    w.use(old, fresh)
    w.free(old)
    array[index] = fresh


def slot(w):
    cell = Array(w, T)
    cell[""] = w.allocate()
    w.loop(w.size(), lambda _: replace(w, cell, ""))
    w.free(cell[""])
    cell.release()


def slot_in_callee(w):
    cell = Array(w, T)

    def refill(given):
        w.use_and_free(w.load(given, "", cell.kind))
        w.store(w.allocate(), given, "", cell.kind)

    callee = w.function(w.name("@"), [cell.kind], [], refill)
    cell[""] = w.allocate()
    w.when(w.flag(), lambda: w.call(callee, [cell.name], [cell.kind], []))
    w.use_and_free(cell[""])
    cell.release()


def either_slot(w):
    """A store through a select changes one of two cells."""
    cells = [Array(w, T), Array(w, T)]
    kind = cells[0].kind
    for cell in cells:
        cell[""] = w.allocate()
    chosen = w.select(w.flag(), cells[0].name, cells[1].name, kind)
    w.free(w.load(chosen, "", kind))
    w.store(w.allocate(), chosen, "", kind)
    for cell in cells:
        w.use_and_free(cell[""])
        cell.release()


def ring(w):
    length = w.rng.randint(2, 4)
    buffers = Array(w, T, length)

    def fill(index):
        buffers[index] = w.allocate()

    for_each(w, length, fill)
    w.loop(w.size(), lambda index: replace(w, buffers, w.arith("remui", index, length)))
    for_each(w, length, lambda index: w.free(buffers[w.arith("subi", f"%k{length - 1}", index)]))
    buffers.release()


def cache(w):
    """Cells are filled on first need, and an array of flags or counts says which were."""
    length, kind = w.rng.randint(2, 4), w.rng.choice(["i1", "index"])
    buffers, marks = Array(w, T, length), Array(w, kind, length)

    def clear(index):
        buffers[index], marks[index] = "%out", w.constant(0, kind)

    def fetch(key):
        index = w.arith("remui", key, length)
        mark = marks[index]
        buffers[index] = w.allocate_if(w.compare("eq", mark, 0, kind), buffers[index])
        marks[index] = "%yes" if kind == "i1" else w.arith("addi", mark, 1)
        w.use(buffers[index])

    for_each(w, length, clear)
    if w.chance(0.5):
        w.loop(w.size(), fetch)
    else:
        fetch("%n")
        fetch("%m")
    for_each(w, length, lambda i: w.free_if(w.compare("ne", marks[i], 0, kind), buffers[i]))
    buffers.release()
    marks.release()


def flags_in_array(w):
    length = w.rng.randint(2, 4)
    flags, buffers = Array(w, "i1", length), []
    for index in range(length):
        flags[f"%k{index}"] = flag = w.flag()
        buffers.append(w.allocate_if(flag))
    for index, buffer in enumerate(buffers):
        w.use(buffer)
        w.free_if(flags[f"%k{index}"], buffer)
    flags.release()


def reference_count(w):
    holders, count, buffer = w.rng.randint(2, 4), Array(w, "index", 1), w.allocate()

    def let_go(_):
        w.use(buffer)
        count["%k0"] = left = w.arith("subi", count["%k0"], 1)
        w.free_if(w.compare("eq", left, 0), buffer)

    count["%k0"] = f"%k{holders}"
    for_each(w, holders, let_go)
    count.release()


def free_the_other(w):
    buffers = [w.allocate(), w.allocate()]
    kept = w.alias(w.select(w.flag(), *buffers))
    for buffer in buffers:
        w.free_if(w.compare("ne", w.address(buffer), w.address(kept)), buffer)
    w.use_and_free(kept)


def shifted_view(w):
    """A view shares its base's allocation, but has its address only if the shift is zero."""
    raw, flag = w.value(f"memref.alloc() : {BYTES}"), w.flag()
    view = w.select(flag, w.view_bytes(raw, 0), w.view_bytes(raw, 16))
    w.use(view)
    w.free_if(w.compare("eq", w.address(raw, BYTES), w.address(view)), raw, BYTES)
    w.free_if(w.negate(flag), raw, BYTES)


IDIOMS = [slot, slot_in_callee, either_slot, ring, cache, flags_in_array, reference_count,
          free_the_other, shifted_view]
