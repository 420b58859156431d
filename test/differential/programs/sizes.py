"""Idioms in which a dynamic size or offset says who owns a buffer."""

from programs.conditions import positive
from programs.writer import DYNAMIC, T

WINDOW = "memref<?xi32, strided<[1], offset: ?>>"


def allocate(w, size):
    return w.value(f"memref.alloc({size}) : {DYNAMIC}")


def widen(w, buffer):
    return w.value(f"memref.cast {buffer} : {T} to {DYNAMIC}")


def some_size(w):
    """A size that is not negative."""
    return w.dim("%data") if w.chance(0.6) else w.arith("maxsi", w.size(), 0)


def touch_cells(w, buffer, kind=DYNAMIC):
    w.loop(w.dim(buffer, kind), lambda index: w.store("%seven", buffer, index, kind))


def small_on_stack(w):
    size, local = some_size(w), widen(w, w.allocate("alloca"))
    [buffer] = w.branch(w.compare("sgt", size, 4), [DYNAMIC], lambda: [allocate(w, size)],
                        lambda: [local])
    touch_cells(w, buffer)
    w.free_if(w.compare("ne", w.dim(buffer), 4), buffer, DYNAMIC)


def grow_to_fit(w):
    """The argument serves until an iteration needs more room."""
    def body(index, held):
        def replace():
            w.free_if(w.compare("ne", w.dim(held), w.dim("%data")), held, DYNAMIC)
            return [allocate(w, w.arith("addi", index, w.rng.randint(1, 2)))]

        [buffer] = w.branch(w.compare("sge", index, w.dim(held)), [DYNAMIC], replace,
                            lambda: [held])
        w.store("%seven", buffer, index, DYNAMIC)
        return [buffer]

    [last] = w.loop(w.size(), body, ["%data"], [DYNAMIC])
    w.free_if(w.compare("ne", w.address(last, DYNAMIC), w.address("%data", DYNAMIC)), last, DYNAMIC)


def empty_is_not_touched(w):
    size = some_size(w)
    buffer = allocate(w, size)
    w.free_if(w.compare("eq", size, 0), buffer, DYNAMIC)
    touch_cells(w, buffer)
    w.free_if(positive(w, w.dim(buffer)), buffer, DYNAMIC)


def tail_of_buffer(w):
    """The offset and the size of a view add up to the size of its buffer."""
    skipped, rest = w.rng.randint(0, 3), some_size(w)
    buffer = allocate(w, w.arith("addi", rest, skipped))
    view = w.value(f"memref.subview {buffer}[%k{skipped}] [{rest}] [1] : {DYNAMIC} to {WINDOW}")
    touch_cells(w, view, WINDOW)
    _, offset, size, _ = w.values(4, f"memref.extract_strided_metadata {view} : {WINDOW} -> "
                                     "memref<i32>, index, index, index")
    w.free_if(w.compare("eq", w.arith("addi", offset, size), w.dim(buffer)), buffer, DYNAMIC)


def rows_and_columns(w):
    kind, size, width = "memref<?x{}xi32>", some_size(w), w.rng.randint(2, 3)
    matrix = w.value(f"memref.alloc({size}) : {kind.format(width)}")
    flat = w.value(f"memref.collapse_shape {matrix} [[0, 1]] : {kind.format(width)} into {DYNAMIC}")
    touch_cells(w, flat)
    w.free_if(w.compare("sge", w.dim(flat), 2 * width), flat, DYNAMIC)
    w.free_if(w.compare("slt", size, 2), matrix, kind.format(width))


def copied_by_callee(w):
    def body(given):
        copy = allocate(w, w.dim(given))
        w.emit(f"memref.copy {given}, {copy} : {DYNAMIC} to {DYNAMIC}")
        return [copy]

    def copy_if_long(given):
        return w.branch(w.compare("sgt", w.dim(given), least), [DYNAMIC], lambda: body(given),
                        lambda: [given])

    least = w.rng.randint(0, 4)
    callee = w.function(w.name("@"), [DYNAMIC], [DYNAMIC], copy_if_long)
    [result] = w.call(callee, ["%data"], [DYNAMIC], [DYNAMIC])
    touch_cells(w, result)
    w.free_if(w.compare("sgt", w.dim(result), least), result, DYNAMIC)


IDIOMS = [small_on_stack, grow_to_fit, empty_is_not_touched, tail_of_buffer, rows_and_columns,
          copied_by_callee]
