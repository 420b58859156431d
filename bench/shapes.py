"""Large programs in shapes that make naive analyses blow up.

A shape takes a size and whether to put one fault deep inside, so its verdict is known.
"""

import subprocess
from collections.abc import Callable
from dataclasses import dataclass

from timing import find_mlir_opt

Lines = list[str]

T = "memref<4xi32>"
COIN = "func.func private @coin() -> i1"
HEAD = [f"func.func @f(%n: index, %out: {T}) {{",
        "%zero = arith.constant 0 : index", "%one = arith.constant 1 : index",
        "%yes = arith.constant true", "%no = arith.constant false"]


def alloc(name: str) -> str:
    return f"{name} = memref.alloc() : {T}"


def free(name: str) -> str:
    return f"memref.dealloc {name} : {T}"


def free_if(flag: str, name: str) -> Lines:
    return [f"scf.if {flag} {{", free(name), "}"]


def copy(source: str, target: str) -> str:
    return f"memref.copy {source}, {target} : {T} to {T}"


def flip(name: str) -> str:
    return f"{name} = func.call @coin() : () -> i1"


def loop(result: str, index: str, carried: list[str], kinds: list[str]) -> str:
    return (f"{result} = scf.for {index} = %zero to %n step %one "
            f"iter_args({', '.join(carried)}) -> ({', '.join(kinds)}) {{")


def module(body: Lines, callees: Lines | None = None) -> str:
    return "\n".join([COIN, *(callees or []), *HEAD, *body, "return", "}"])


def maybe_copied(tag: int, source: str) -> Lines:
    """%r<tag> is `source` or a fresh copy of it."""
    return [flip(f"%c{tag}"), f"%r{tag} = scf.if %c{tag} -> {T} {{", alloc(f"%t{tag}"),
            copy(source, f"%t{tag}"), f"scf.yield %t{tag} : {T}",
            "} else {", f"scf.yield {source} : {T}", "}"]


def maybe_renewed(tag: int, buffer: str, owned: str, faulty: bool) -> Lines:
    """%r<tag> is a buffer and its flag: these, or a fresh copy. The fault forgets the flag."""
    return [flip(f"%c{tag}"), f"%r{tag}:2 = scf.if %c{tag} -> ({T}, i1) {{", alloc(f"%t{tag}"),
            copy(buffer, f"%t{tag}"), *free_if(owned, buffer), f"scf.yield %t{tag}, %yes : {T}, i1",
            "} else {", f"scf.yield {buffer}, {'%no' if faulty else owned} : {T}, i1", "}"]


def deallocated(text: str, faulty: bool) -> str:
    """The stock pipeline's output. The fault is that one dealloc is dropped."""
    lines = subprocess.run(
        [find_mlir_opt(), "--buffer-deallocation-pipeline", "--mlir-print-local-scope"],
        input=text, text=True, stdout=subprocess.PIPE, check=True).stdout.splitlines()
    if faulty:
        frees = [i for i, line in enumerate(lines) if "memref.dealloc" in line]
        del lines[frees[len(frees) // 2]]
    return "\n".join(lines)


def chain(n: int, faulty: bool) -> str:
    body = [alloc("%b0"), copy("%out", "%b0"), alloc("%b1"), copy("%out", "%b1")]
    for i in range(2, n + 2):
        steps = [f"linalg.add ins(%b{i - 1}, %b{i - 2} : {T}, {T}) outs(%b{i} : {T})",
                 free(f"%b{i - 2}")]
        body += [alloc(f"%b{i}"), *(reversed(steps) if faulty and i == n // 2 + 2 else steps)]
    return module([*body, free(f"%b{n}"), free(f"%b{n + 1}")])


def functions(n: int, faulty: bool) -> str:
    source = module([loop("%last", "%i", ["%held = %out"], [T]), *maybe_copied(0, "%held"),
                     f"scf.yield %r0 : {T}", "}", copy("%last", "%out")])
    clean, last = (text[text.index("func.func @f("):text.rindex("\n}")]
                   for text in (deallocated(source, False), deallocated(source, faulty)))
    return "\n".join([COIN, *(clean.replace("@f(", f"@g{i}(") for i in range(n)), last])


def diamonds(n: int, faulty: bool) -> str:
    body = []
    for i in range(n):
        body += [flip(f"%c{i}"), f"%r{i} = scf.if %c{i} -> {T} {{", alloc(f"%t{i}"),
                 f"scf.yield %t{i} : {T}", "} else {", f"scf.yield %out : {T}", "}"]
    for i in range(n):
        body += [f"%both{i} = arith.andi %c{i}, %c{(i + 1) % n} : i1", copy("%out", f"%r{i}"),
                 *free_if(f"%both{i}" if faulty and i == n // 2 else f"%c{i}", f"%r{i}")]
    return module(body)


def relay(n: int, faulty: bool) -> str:
    body, buffer, owned = [], "%out", "%no"
    for i in range(n):
        body += maybe_renewed(i, buffer, owned, faulty and i == n // 2)
        buffer, owned = f"%r{i}#0", f"%r{i}#1"
    return module([*body, *free_if(owned, buffer)])


def helper(n: int, faulty: bool) -> str:
    body = [line for i in range(n) for line in maybe_copied(i, f"%r{i - 1}" if i else "%out")]
    return deallocated(module([*body, copy(f"%r{n - 1}", "%out")]), faulty)


def blocks(n: int, faulty: bool) -> str:
    body = [alloc(f"%b{i}") for i in range(n)]
    for i in range(n):
        body += [f"cf.br ^head{i}", f"^head{i}:", flip(f"%c{i}"),
                 f"cf.cond_br %c{i}, ^body{i}, ^next{i}", f"^body{i}:", copy("%out", f"%b{i}"),
                 *([free(f"%b{n // 2}")] if faulty and i == n - 1 else []),
                 f"cf.br ^head{i}", f"^next{i}:"]
    return module([*body, *(free(f"%b{i}") for i in range(n))])


def nested_loops(n: int, innermost: Lines) -> Lines:
    """Loops that carry %h0 in as %h<n>, and carry %r<n> out as %r0."""
    heads = [loop(f"%r{i}", f"%i{i}", [f"%h{i + 1} = %h{i}"], [T]) for i in range(n)]
    tails = [f"scf.yield %r{i + 1} : {T}\n}}" for i in reversed(range(n))]
    return [alloc("%h0"), *heads, *innermost, *tails]


def nest(n: int, faulty: bool) -> str:
    innermost = [alloc(f"%r{n}"), copy("%out", f"%r{n}"), *([] if faulty else [free(f"%h{n}")])]
    return module([*nested_loops(n, innermost), free("%r0")])


def stock_nest(n: int, faulty: bool) -> str:
    body = nested_loops(n, [alloc(f"%r{n}"), copy(f"%h{n}", f"%r{n}")])
    return deallocated(module([*body, copy("%r0", "%out")]), faulty)


def shuffle(n: int, faulty: bool) -> str:
    rotated = ["%y", *(f"%h{i}" for i in range(2, n)), "%x"]
    return module([
        *(alloc(f"%b{i}") for i in range(n)),
        loop(f"%r:{n}", "%i", [f"%h{i} = %b{i}" for i in range(n)], [T] * n),
        flip("%c"), f"%x = arith.select %c, %h0, %h1 : {T}",
        f"%y = arith.select %c, %h1, {'%h1' if faulty else '%h0'} : {T}", copy("%out", "%x"),
        f"scf.yield {', '.join(rotated)} : {', '.join([T] * n)}", "}",
        *(free(f"%r#{i}") for i in range(n))])


def calls(n: int, faulty: bool) -> str:
    callees = [f"func.func private @g{n}(%b: {T}) -> {T} {{", alloc("%t"), copy("%b", "%t"),
               *([] if faulty else [free("%b")]), f"return %t : {T}", "}"]
    for i in range(n):
        callees += [f"func.func private @g{i}(%b: {T}) -> {T} {{",
                    f"%x = func.call @g{i + 1}(%b) : ({T}) -> {T}",
                    f"%y = func.call @g{i + 1}(%x) : ({T}) -> {T}", f"return %y : {T}", "}"]
    return module([alloc("%b"), f"%r = func.call @g0(%b) : ({T}) -> {T}", free("%r")], callees)


def descent(n: int, faulty: bool) -> str:
    callees = [f"func.func private @g{n}(%b: {T}) {{", "" if faulty else free("%b"), "return }"]
    for i in range(n):
        callees += [f"func.func private @g{i}(%b: {T}) {{",
                    f"func.call @g{i + 1}(%b) : ({T}) -> ()", "return }"]
    return module([alloc("%b"), f"func.call @g0(%b) : ({T}) -> ()"], callees)


def loops(n: int, faulty: bool) -> str:
    body, buffer, owned = [], "%out", "%no"
    for i in range(n):
        body += [loop(f"%l{i}:2", f"%i{i}", [f"%h{i} = {buffer}", f"%o{i} = {owned}"], [T, "i1"]),
                 *maybe_renewed(i, f"%h{i}", f"%o{i}", faulty and i == n // 2),
                 f"scf.yield %r{i}#0, %r{i}#1 : {T}, i1", "}"]
        buffer, owned = f"%l{i}#0", f"%l{i}#1"
    return module([*body, *free_if(owned, buffer)])


def ladder(n: int, faulty: bool) -> str:
    body = []
    for i in range(n):
        cleanup = i - 1 if faulty and i == n // 2 else i
        body += [alloc(f"%b{i}"), flip(f"%c{i}"),
                 f"cf.cond_br %c{i}, ^next{i}, ^cleanup{cleanup}", f"^next{i}:"]
    for i in reversed(range(n)):
        body += [f"cf.br ^cleanup{i}", f"^cleanup{i}:", copy(f"%b{i}", "%out"), free(f"%b{i}")]
    return module(body)


def carried(n: int, faulty: bool) -> str:
    kinds = [T, "i1"] * n
    body = [loop(f"%l:{2 * n}", "%i", [f"%h{i} = %out, %o{i} = %no" for i in range(n)], kinds)]
    for i in range(n):
        body += maybe_renewed(i, f"%h{i}", f"%o{i}", faulty and i == n // 2)
    results = ", ".join(f"%r{i}#0, %r{i}#1" for i in range(n))
    body += [f"scf.yield {results} : {', '.join(kinds)}", "}"]
    for i in range(n):
        body += free_if(f"%l#{2 * i + 1}", f"%l#{2 * i}")
    return module(body)


def scratch(n: int, faulty: bool) -> str:
    arena = f"memref<{16 * n}xi8>"
    body = [f"%arena = memref.alloc() : {arena}"]
    for i in range(n):
        body += [f"%at{i} = arith.constant {16 * i} : index", f"%s{i} = memref.alloca() : {T}",
                 f"%v{i} = memref.view %arena[%at{i}][] : {arena} to {T}", flip(f"%c{i}"),
                 f"%r{i} = arith.select %c{i}, %s{i}, %v{i} : {T}"]
    uses = [copy("%out", f"%r{i}") for i in range(n)]
    uses.insert(n // 2 if faulty else n, f"memref.dealloc %arena : {arena}")
    return module([*body, *uses])


def tasks(n: int, faulty: bool) -> str:
    body = [alloc("%b0"), "%t0 = async.execute {", copy("%out", "%b0"), "async.yield", "}"]
    for i in range(1, n + 1):
        after = "" if faulty and i == n // 2 else f"[%t{i - 1}]"
        body += [alloc(f"%b{i}"), f"%t{i} = async.execute {after} {{", copy(f"%b{i - 1}", f"%b{i}"),
                 free(f"%b{i - 1}"), "async.yield", "}"]
    return module([*body, f"async.await %t{n} : !async.token", free(f"%b{n}")])


def transfers(n: int, faulty: bool) -> str:
    near, tag = "memref<4xi32, 1>", "memref<1xi32>"
    body = ["%four = arith.constant 4 : index", f"%tag = memref.alloca() : {tag}"]
    for i in range(n):
        steps = [f"memref.dma_wait %tag[%zero], %four : {tag}", f"memref.dealloc %b{i} : {near}"]
        body += [f"%b{i} = memref.alloc() : {near}",
                 f"memref.dma_start %out[%zero], %b{i}[%zero], %four, %tag[%zero] "
                 f": {T}, {near}, {tag}",
                 *(reversed(steps) if faulty and i == n // 2 else steps)]
    return module(body)


def dispatch(n: int, faulty: bool) -> str:
    body = [f"%r:2 = scf.index_switch %n -> {T}, i1"]
    for i in range(n):
        owned = "%no" if faulty and i == n // 2 else "%yes"
        body += [f"case {i} {{", alloc(f"%b{i}"), copy("%out", f"%b{i}"),
                 f"scf.yield %b{i}, {owned} : {T}, i1", "}"]
    body += ["default {", f"scf.yield %out, %no : {T}, i1", "}"]
    return module([*body, *free_if("%r#1", "%r#0")])


def sizes(n: int, faulty: bool) -> str:
    body = []
    for i in range(n):
        body += [f"%k{i} = arith.constant {i} : index",
                 f"%big{i} = arith.cmpi sgt, %n, %k{i} : index",
                 f"%r{i} = scf.if %big{i} -> {T} {{", alloc(f"%t{i}"), f"scf.yield %t{i} : {T}",
                 "} else {", f"scf.yield %out : {T}", "}",
                 f"scf.for %i{i} = %k{i} to %n step %one {{", copy("%out", f"%r{i}"),
                 f"%next{i} = arith.addi %i{i}, %one : index",
                 f"%last{i} = arith.cmpi {'sgt' if faulty and i == n // 2 else 'eq'}, "
                 f"%next{i}, %n : index", *free_if(f"%last{i}", f"%r{i}"), "}"]
    return module(body)


@dataclass(frozen=True)
class Shape:
    write: Callable[[int, bool], str]
    size: int  # at scale 1

    def size_at(self, scale: float) -> int:
        return max(3, round(self.size * scale))


# docs/performance.md describes each.
SHAPES = {
    "chain": Shape(chain, 10000),
    "functions": Shape(functions, 1000),
    "diamonds": Shape(diamonds, 2000),
    "relay": Shape(relay, 2000),
    "helper": Shape(helper, 10),
    "blocks": Shape(blocks, 2000),
    "nest": Shape(nest, 10),
    "stock-nest": Shape(stock_nest, 10),
    "shuffle": Shape(shuffle, 12),
    "calls": Shape(calls, 500),
    "descent": Shape(descent, 5000),
    "loops": Shape(loops, 500),
    "ladder": Shape(ladder, 2000),
    "carried": Shape(carried, 20),
    "scratch": Shape(scratch, 2000),
    "tasks": Shape(tasks, 2000),
    "transfers": Shape(transfers, 2000),
    "dispatch": Shape(dispatch, 1000),
    "sizes": Shape(sizes, 100),
}
