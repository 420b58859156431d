"""Idioms that hand buffers across functions, stack scopes and early exits."""

from programs.conditions import positive
from programs.writer import T


def hand_over(w):
    def take(buffer):
        w.use(buffer)
        w.free_if("%c0", buffer)

    flag = w.flag()
    buffers = w.call(w.function(w.name("@"), [], [T], lambda: [w.allocate()]), [], [], [T])
    w.call(w.function(w.name("@"), [T], [], take), buffers, [T], [], c0=flag)
    w.free_if(w.negate(flag), *buffers)


def even_and_odd(w):
    """Two functions call each other, and the buffer is freed if the even one is the last."""
    even, odd = w.names(2, "@")

    def define(name, other, last):
        w.function(name, [T], [], lambda buffer: w.branch(
            positive(w, "%n"), [],
            lambda: w.call(other, [buffer], [T], [], n=w.arith("subi", "%n", 1)),
            lambda: last(buffer)))

    define(even, odd, w.free)
    define(odd, even, w.use)
    size, buffer = w.size(), w.allocate()
    w.call(even, [buffer], [T], [], n=size)
    w.free_if(w.compare("eq", w.arith("remsi", size, 2), 1), buffer)


def stack_down_the_calls(w):
    """Each level of a recursion lends its stack buffer to the next, and gets a heap buffer back."""
    name = w.name("@")

    def body(lent):
        own = w.allocate("alloca")
        w.use(lent, own)
        return w.branch(positive(w, "%n"), [T],
                        lambda: w.call(name, [own], [T], [T], n=w.arith("subi", "%n", 1)),
                        lambda: [w.allocate()])

    w.function(name, [T], [T], body)
    w.use_and_free(*w.call(name, ["%out"], [T], [T], n=w.size()))


def callback(w):
    callees = [w.function(w.name("@"), [T], [], body) for body in (w.use_and_free, w.use)]
    flag, buffer = w.flag(), w.allocate()
    w.call(w.select_function(flag, callees, [T], []), [buffer], [T], [])
    w.free_if(w.negate(flag), buffer)


def dead_stack_buffer(w):
    """A stack buffer may leave its scope, but is then not used."""
    flag = w.flag()

    def body():
        scratch, result = w.allocate("alloca"), w.allocate()
        w.use(scratch, result)
        return [w.select(flag, scratch, result), result]

    maybe_dead, result = w.alloca_scope([T, T], body)
    w.when(w.negate(flag), lambda: w.use(maybe_dead))
    w.use_and_free(result)


def scope_per_iteration(w):
    def step(previous):
        scratch, fresh = w.allocate("alloca"), w.allocate()
        w.use(previous, scratch)
        w.use(scratch, fresh)
        w.free(previous)
        return [fresh]

    w.use_and_free(*w.loop(w.size(), lambda _, held: w.alloca_scope([T], lambda: step(held)),
                           [w.allocate()], [T]))


def cleanup_ladder(w):
    def blocks():
        rungs = []
        for _ in range(w.rng.randint(2, 4)):
            onward, cleanup = w.names(2, "^")
            rungs.append((cleanup, w.allocate()))
            w.emit(f"cf.cond_br {w.flag()}, {onward}, {cleanup}", f"{onward}:")
        for cleanup, buffer in reversed(rungs):
            w.emit(f"cf.br {cleanup}", f"{cleanup}:")
            w.use_and_free(buffer)

    w.execute_region([], blocks)


IDIOMS = [hand_over, even_and_odd, stack_down_the_calls, callback, dead_stack_buffer,
          scope_per_iteration, cleanup_ladder]
