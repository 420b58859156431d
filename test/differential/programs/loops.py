"""Idioms whose correctness rests on a loop's invariant."""

from programs.conditions import positive
from programs.writer import DYNAMIC, T


def ping_pong(w):
    starts = [w.allocate() for _ in range(w.rng.randint(2, 4))]

    def body(_, first, *others):
        w.use(first, others[0])
        return [*others, first]

    ends = w.loop(w.size(), body, starts, [T] * len(starts))
    w.use(ends[0])
    for buffer in w.rng.choice([starts, ends]):
        w.free(buffer)


def free_previous(w):
    def body(index, previous):
        fresh = w.allocate()
        w.use(previous, fresh)
        w.free_if(positive(w, index), previous)
        return [fresh]

    size = w.size()
    [last] = w.loop(size, body, ["%out"], [T], step=w.rng.choice(["%k1", "%k3"]))
    w.use(last)
    w.free_if(positive(w, size), last)


def free_on_last(w):
    size, buffer, step = w.size(), w.allocate(), w.rng.randint(1, 3)

    def body(index):
        w.use(buffer)
        w.free_if(w.compare("sge", w.arith("addi", index, step), size), buffer)

    w.loop(size, body, step=f"%k{step}")
    w.free_if(w.negate(positive(w, size)), buffer)


def late_iteration(w):
    size, buffer, late = w.size(), w.allocate(), w.rng.randint(20, 150)

    def body(index):
        w.when(w.compare("sle", index, late), lambda: w.use(buffer))
        w.free_if(w.compare("eq", index, late), buffer)

    w.loop(size, body)
    w.free_if(w.compare("sle", size, late), buffer)


def lazy(w):
    def body(_, held, owned):
        wanted = w.coin()
        chosen = w.allocate_if(w.arith("andi", wanted, w.negate(owned), "i1"), held)
        w.use(chosen)
        return [chosen, w.arith("ori", wanted, owned, "i1")]

    last, owned = w.loop(w.size(), body, ["%out", "%no"], [T, "i1"])
    w.free_if(owned, last)


def batches(w):
    """A buffer lives for `period` iterations, and the last batch may be short."""
    size, period = w.size(), w.rng.randint(2, 4)

    def body(index, held):
        phase = w.arith(w.rng.choice(["remsi", "remui"]), index, period)
        current = w.allocate_if(w.compare("eq", phase, 0), held)
        w.use(current)
        w.free_if(w.compare("eq", phase, period - 1), current)
        return [current]

    [last] = w.loop(size, body, ["%out"], [T])
    w.free_if(positive(w, w.arith("remsi", size, period)), last)


def wrapping_counter(w):
    """A narrow counter, and a buffer that is held while it is not zero."""
    kind, step = w.rng.choice([("i2", 1), ("i3", 3), ("i8", 64), ("i8", 96)])

    def body(_, held, count):
        current = w.allocate_if(w.compare("eq", count, 0, kind), held)
        w.use(current)
        following = w.arith("addi", count, step, kind)
        w.free_if(w.compare("eq", following, 0, kind), current)
        return [current, following]

    last, count = w.loop(w.size(), body, ["%out", w.constant(0, kind)], [T, kind])
    w.free_if(w.compare("ne", count, 0, kind), last)


def countdown(w):
    size, buffer = w.size(), w.allocate()

    def after(left):
        w.use(buffer)
        w.free_if(w.compare("eq", left, 1), buffer)
        return [w.arith("subi", left, 1)]

    [left] = w.while_loop([size], ["index"], lambda left: [positive(w, left), left], after)
    w.free_if(w.compare("eq", left, size), buffer)


def retries(w):
    """A scf.while counts its rounds, and the count says whether the buffer was replaced."""
    limit = w.rng.randint(2, 6)

    def before(count, held):
        return [w.arith("andi", w.coin(), w.compare("slt", count, limit), "i1"), count, held]

    def after(count, held):
        w.free_if(positive(w, count), held)
        return [w.arith("addi", count, 1), w.allocate()]

    count, last = w.while_loop(["%k0", "%out"], ["index", T], before, after)
    w.use(last)
    w.free_if(w.compare("ne", count, 0), last)


def grow(w):
    """The realloc always grows: one that does not keeps its source when run."""
    kind = DYNAMIC

    def body(index, held):
        room = w.dim(held)
        [chosen] = w.branch(
            w.compare("sge", index, room), [kind],
            lambda: [w.value(
                f"memref.realloc {held}({w.arith('muli', room, 2)}) : {kind} to {kind}")],
            lambda: [held])
        w.store("%seven", chosen, "%k0", kind)
        return [chosen]

    [last] = w.loop(w.size(), body, [w.value(f"memref.alloc(%k1) : {kind}")], [kind])
    w.free(last, kind)


def free_in_one_thread(w):
    """Only one iteration touches the buffer, so their order does not matter."""
    size, buffer, chosen = w.size(), w.allocate(), w.rng.randint(0, 3)

    def body(index):
        w.use_and_free(w.allocate())
        w.free_if(w.compare("eq", index, chosen), buffer)

    w.parallel_loop(size, body)
    w.free_if(w.compare("sle", size, chosen), buffer)


IDIOMS = [ping_pong, free_previous, free_on_last, late_iteration, lazy, batches, wrapping_counter,
          countdown, retries, grow, free_in_one_thread]
