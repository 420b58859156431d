"""Idioms that leave the cells of a DMA alone until its wait."""

from programs.conditions import agreeing_flags, positive
from programs.memory import Array
from programs.writer import T

TAG = "memref<2xi32>"


def start(w, source, target, tag, slot="%k0", count="%k4", at="%k0"):
    """Moves the first cells of `source` to cell `at` of `target`."""
    w.emit(f"memref.dma_start {source}[%k0], {target}[{at}], {count}, {tag}[{slot}] : "
           f"{T}, {T}, {TAG}")


def wait(w, tag, slot="%k0", count="%k4"):
    w.emit(f"memref.dma_wait {tag}[{slot}], {count} : {TAG}")


def with_buffers(idiom):
    """Gives the idiom a source, a target and a tag of two slots, and releases them after it."""
    def write(w):
        source, target, tag = w.allocate(), w.allocate(), Array(w, "i32", 2)
        idiom(w, source, target, tag.name)
        w.use_and_free(target)
        w.free(source)
        tag.release()

    return write


def beside_the_cells(w, source, target, tag):
    """Touches what the transfer leaves alone, through a view that may be shifted."""
    count = w.rng.randint(1, 3)
    at = w.rng.randint(0, 4 - count)
    start(w, source, target, tag, count=f"%k{count}", at=f"%k{at}")
    w.load(source, "%k0")
    w.store("%seven", source, w.arith("addi", f"%k{count}", 0))
    part = "memref<1xi32, strided<[1], offset: ?>>"
    for cell in [*range(at), *range(at + count, 4)]:
        view = w.value(f"memref.subview {target}[%k{cell}] [1] [1] : {T} to {part}")
        w.store("%seven", view, "%k0", part)
    wait(w, tag, count=f"%k{count}")


def two_at_once(w, source, target, tag):
    for half in range(2):
        start(w, source, target, tag, f"%k{half}", "%k2", f"%k{2 * half}")
    for half in w.rng.sample(range(2), 2):
        wait(w, tag, f"%k{half}", "%k2")
        w.load(target, w.arith("addi", f"%k{2 * half}", w.rng.randint(0, 1)))


def wait_if_started(w, source, target, tag):
    first, second = agreeing_flags(w)
    w.when(first, lambda: start(w, source, target, tag))
    w.when(w.negate(second), lambda: w.use(target))
    w.when(second, lambda: wait(w, tag))


def double_buffer(w, source, target, tag):
    """While one half is read, the next iteration's half is filled."""
    size = w.size()

    def half(index):
        slot = w.arith("remui", index, 2)
        return slot, w.arith("muli", slot, 2)

    def fetch(index):
        slot, at = half(index)
        start(w, source, target, tag, slot, "%k2", at)

    def body(index):
        following = w.arith("addi", index, 1)
        w.when(w.compare("slt", following, size), lambda: fetch(following))
        slot, at = half(index)
        wait(w, tag, slot, "%k2")
        w.load(target, at)

    w.when(positive(w, size), lambda: fetch("%k0"))
    w.loop(size, body)


def carried_into_loop(w, source, target, tag):
    """Each iteration waits for the transfer of the one before, into a buffer that it then frees."""
    def fetch():
        buffer = w.allocate()
        start(w, source, buffer, tag)
        return [buffer]

    def finish(buffer):
        wait(w, tag)
        w.use(buffer, target)
        w.free(buffer)

    def body(_, buffer):
        finish(buffer)
        return fetch()

    finish(*w.loop(w.size(), body, fetch(), [T]))


def into_either(w, source, target, tag):
    flag, other = w.flag(), w.allocate()
    start(w, source, w.select(flag, target, other), tag)
    w.use(w.select(flag, other, target))
    w.free_if(flag, other)
    wait(w, tag)
    w.free_if(w.negate(flag), other)


def started_by_callee(w, source, target, tag):
    kinds = [T, T, TAG]
    callee = w.function(w.name("@"), kinds, [], lambda *buffers: start(w, *buffers))
    w.call(callee, [source, target, tag], kinds, [])
    w.load(source, "%k1")
    wait(w, tag)


IDIOMS = [with_buffers(idiom) for idiom in (
    beside_the_cells, two_at_once, wait_if_started, double_buffer, carried_into_loop, into_either,
    started_by_callee)]
