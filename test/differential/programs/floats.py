"""Idioms in which a comparison of floats, which may be NaN, says who owns a buffer."""

from programs.memory import Array
from programs.writer import T

# Each ordered predicate, and the one that holds exactly where it does not.
OPPOSITES = {"olt": "uge", "ole": "ugt", "ogt": "ule", "oge": "ult", "oeq": "une", "ord": "uno"}


def some_float(w):
    roll = w.rng.randrange(3)
    if roll == 0:
        return "%real"
    other = w.cast("sitofp", "%byte", "i8", "f32") if roll == 1 else w.constant(0.5, "f32")
    return w.arith(w.rng.choice(["addf", "mulf", "maxnumf"]), "%real", other, "f32")


def some_test(w):
    """A function that compares a float with a fixed limit, or gives the opposite answer."""
    predicate, limit = w.rng.choice(list(OPPOSITES)), w.rng.choice([0.0, 1.0, 2.5])

    def test(value, opposite=False):
        return w.arith(f"cmpf {OPPOSITES[predicate] if opposite else predicate},", value,
                       w.constant(limit, "f32"), "f32")

    return test


def tested_twice(w):
    test, value = some_test(w), some_float(w)
    buffer = w.allocate_if(test(value))
    w.use(buffer)
    w.free_if(test(value), buffer)


def one_way_or_the_other(w):
    test, value, buffer = some_test(w), some_float(w), w.allocate()
    w.free_if(test(value), buffer)
    w.when(test(value, opposite=True), lambda: w.use_and_free(buffer))


def kept_in_memory(w):
    test, cell = some_test(w), Array(w, "f32")
    cell[""] = value = some_float(w)
    buffer = w.allocate_if(test(value))
    w.use(buffer)
    w.free_if(test(cell[""]), buffer)
    cell.release()


def until_it_converges(w):
    """The buffer is replaced in each round that fails the test."""
    test = some_test(w)

    def body(_, error, held, owned):
        def replace():
            w.free_if(owned, held)
            return [w.allocate(), "%yes"]

        return [w.arith("mulf", error, w.constant(0.5, "f32"), "f32"),
                *w.branch(test(error), [T, "i1"], replace, lambda: [held, owned])]

    _, last, owned = w.loop(w.size(), body, [some_float(w), "%out", "%no"], ["f32", T, "i1"])
    w.use(last)
    w.free_if(owned, last)


IDIOMS = [tested_twice, tested_twice, one_way_or_the_other, kept_in_memory, until_it_converges]
