"""Idioms whose correctness rests on two integer tests that are spelled differently but agree."""


def positive(w, index):
    predicate, left, right = w.rng.choice(
        [("sgt", index, "%k0"), ("sge", index, "%k1"), ("slt", "%k0", index)])
    return w.compare(predicate, left, right)


def sign(w):
    size = w.size()
    return positive(w, size), positive(w, size)


def order(w):
    return (w.compare("slt", "%n", "%m"),
            w.rng.choice([lambda: positive(w, w.arith("subi", "%m", "%n")),
                          lambda: w.compare("ne", w.arith("minsi", "%n", "%m"), "%m")])())


def parity(w):
    size = w.size()
    return (w.compare("ne", w.arith("remsi", size, 2), 0),
            w.compare("eq", w.arith(*w.rng.choice([("andi", size, 1), ("remui", size, 2)])), 1))


def multiple(w):
    size, divisor = w.size(), w.rng.randint(2, 5)
    quotient = w.arith(w.rng.choice(["divsi", "floordivsi", "ceildivsi"]), size, divisor)
    return (w.compare("eq", w.arith("remsi", size, divisor), 0),
            w.compare("eq", w.arith("muli", quotient, divisor), size))


def negative_remainder(w):
    size = w.size()
    remainder = w.arith("remsi", size, 3)
    return (w.compare("slt", remainder, 0),
            w.arith("andi", w.compare("slt", size, 0), w.compare("ne", remainder, 0), "i1"))


def signed_overflow(w):
    step = w.rng.randint(1, 100)
    return (w.compare("slt", w.arith("addi", "%byte", step, "i8"), "%byte", "i8"),
            w.compare("sgt", "%byte", 127 - step, "i8"))


def unsigned_range(w):
    end = w.rng.randint(1, 100)
    wide = w.cast("extsi", "%byte", "i8", "i32")
    return (w.compare("ult", "%byte", end, "i8"),
            w.arith("andi", w.compare("sge", wide, 0, "i32"),
                    w.compare("slt", wide, end, "i32"), "i1"))


def extension(w):
    signed, unsigned = (w.cast(op, "%byte", "i8", "i16") for op in ("extsi", "extui"))
    return (w.compare("ne", signed, unsigned, "i16"),
            w.compare("eq", w.arith("shrui", "%byte", 7, "i8"), 1, "i8"))


def truncation(w):
    size = w.size()
    return (w.compare("eq", w.cast("index_cast", size, "index", "i8"), 0, "i8"),
            w.compare("eq", w.arith("remsi", size, 256), 0))


def affine_set(w):
    def within(constraints):
        return w.affine_branch(constraints, ["i1"], lambda: ["%yes"], lambda: ["%no"])[0]

    roll = w.rng.randrange(3)
    if roll == 0:
        return within("s0 - s1 - 1 >= 0"), w.compare("sgt", "%n", "%m")
    if roll == 1:
        return within("s0 floordiv 2 >= 0, 3 - s0 >= 0"), w.compare("ult", "%n", 4)
    return within("s1 mod 3 - 2 == 0"), w.compare(
        "eq", w.arith("remsi", w.arith("addi", "%m", 1), 3), 0)


def switch_cases(w):
    size = w.size()
    [listed] = w.switch(size, ["i1"], {1: lambda: ["%yes"], 2: lambda: ["%yes"]}, lambda: ["%no"])
    return listed, w.compare("ult", w.arith("subi", size, 1), 2)


def loop_count(w):
    size, least = w.size(), w.rng.randint(1, 6)
    [count] = w.loop(size, lambda _, count: [w.arith("addi", count, 1)], ["%k0"], ["index"])
    return w.compare("sge", count, least), w.compare("sge", size, least)


AGREEING = [sign, order, parity, multiple, negative_remainder, signed_overflow, unsigned_range,
            extension, truncation, affine_set, switch_cases, loop_count]


def agreeing_flags(w):
    flags = list(w.rng.choice(AGREEING)(w))
    if w.chance(0.3):
        op, other = w.rng.choice(["andi", "ori", "xori"]), w.flag()
        flags = [w.arith(op, flag, other, "i1") for flag in flags]
    w.rng.shuffle(flags)
    return flags


def allocate_then_free(w):
    first, second = agreeing_flags(w)
    buffer = w.allocate_if(first)
    w.use(buffer)
    w.free_if(second, buffer)


def free_early_or_late(w):
    first, second = agreeing_flags(w)
    buffer = w.allocate()
    w.free_if(first, buffer)
    w.when(w.negate(second), lambda: w.use_and_free(buffer))


def heap_or_stack(w):
    first, second = agreeing_flags(w)
    buffer = w.allocate_if(first, w.allocate("alloca"))
    w.use(buffer)
    w.free_if(second, buffer)


def free_in_affine_if(w):
    least = w.rng.randint(0, 8)
    buffer = w.allocate_if(w.compare("sge", w.arith("addi", "%n", "%m"), least))
    w.use(buffer)
    w.affine_branch(f"s0 + s1 - {least} >= 0", [], lambda: w.free(buffer), lambda: None)


IDIOMS = [allocate_then_free, allocate_then_free, free_early_or_late, heap_or_stack,
          free_in_affine_if]
