"""Blind edits of printed kernels, which may or may not be legal."""

import re


def indent(line):
    return len(line) - len(line.lstrip())


def choose_line(lines, pattern, rng):
    places = [i for i, line in enumerate(lines) if re.search(pattern, line)]
    return rng.choice(places) if places else None


def hoist(text, rng):
    """Moves one op, or one inner loop, out of the loop or guard around it."""
    lines = text.split("\n")
    start = end = choose_line(
        lines, r"^ {6,}.*(affine\.(load|store|for)|arith\.remsi|memref\.alloca)", rng)
    if start is None:
        return text
    while lines[start].endswith("{") and lines[end] != " " * indent(lines[start]) + "}":
        end += 1
    moved, level = lines[start:end + 1], indent(lines[start]) - 2
    del lines[start:end + 1]
    sinks = "affine.store" in moved[0] and rng.random() < 0.4
    around = range(start, len(lines)) if sinks else range(start - 1, 0, -1)
    place = next(i for i in around if indent(lines[i]) == level) + sinks
    lines[place:place] = moved
    return "\n".join(lines)


def interchange(text, rng):
    """Swaps the heads of two loops, one directly in the other."""
    lines = text.split("\n")
    heads = [i for i in range(len(lines) - 1)
             if all(line.lstrip().startswith("affine.for") for line in lines[i:i + 2])]
    if heads:
        i = rng.choice(heads)
        lines[i:i + 2] = lines[i + 1], lines[i]
    return "\n".join(lines)


def slip(text, rng):
    """A bound or a subscript off by one, a store lost, or two lines swapped."""
    lines = text.split("\n")
    edit, pattern = rng.choice([("bound", r"affine\.for .* to \d+"), ("drop", r"affine\.store"),
                                ("subscript", r"affine\.(load|store) .*[^\[]\] :"),
                                ("swap", r"affine\.store")])
    i = choose_line(lines, pattern, rng)
    if i is None:
        return text
    if edit == "bound":
        lines[i] = re.sub(r" to (\d+)", lambda m: f" to {int(m[1]) + rng.choice([-1, 1])}",
                          lines[i])
    elif edit == "swap":
        lines[i:i + 2] = lines[i + 1], lines[i]
    else:
        lines[i] = lines[i].replace("] :", " + 1] :") if edit == "subscript" else ""
    return "\n".join(lines)


def slip_transfer(text, rng):
    """A wait or a transfer lost, a wait put off, or the other half of a double buffer."""
    lines = text.split("\n")
    edit, pattern = rng.choice([("drop", r"dma_wait"), ("drop", r"dma_start"),
                                ("delay", r"dma_wait"), ("delay", r"dma_start"),
                                ("half", r"\[.* mod 2,"), ("half", r"\[.* mod 2,")])
    i = choose_line(lines, pattern, rng)
    if i is None:
        return slip(text, rng)
    line = lines.pop(i)
    if edit == "half":
        lines.insert(i, line.replace(" mod 2,", rng.choice([" mod 1,", " mod 2 * -1 + 1,"]), 1))
    elif edit == "delay":
        lines.insert(min(i + rng.randint(1, 6), len(lines) - 4), line)
    return "\n".join(lines)


def slip_task(text, rng):
    """A wait for a task put off, or lost."""
    lines = text.split("\n")
    i = choose_line(lines, r"async\.await", rng)
    line = lines.pop(i)
    later = i + rng.randint(1, 5)
    if all(indent(other) == indent(line) for other in lines[i:later + 1]):
        lines.insert(later, line)
    return "\n".join(lines)
