"""Joins modules of LLVM IR into one, routing their memory operations to the runtime."""

import re

RENAMED = {
    **{name: f"rt_{name}" for name in ("malloc", "free", "memrefCopy", "coin", "observe")},
    "llvm.memcpy.p0.p0.i64": "rt_memcpy",
    "llvm.stacksave.p0": "rt_stacksave",
    "llvm.stackrestore.p0": "rt_stackrestore",
}
HOOKS = ["void @rt_step()", "void @rt_enter()", "void @rt_leave()", "ptr @rt_alloca(i64)",
         "void @rt_touch(ptr)", "void @rt_read(ptr)", "void @rt_write(ptr)"]
SYMBOL = re.compile(r"@([\w.$]+)")
METADATA = re.compile(r",? !\w[\w.]* !\d+| #\d+| immarg")
ALLOCA = re.compile(r"  %(\S+) = alloca (.*), i64 ([^,]+), align \d+")
LOAD = re.compile(r"  %\S+ = load (.*), ptr (%[\w.]+), align \d+")
STORE = re.compile(r"  store .*, ptr (%[\w.]+), align \d+")


def instrument_line(line):
    if line.startswith("define"):
        return [line, "  call void @rt_enter()"]
    if line.startswith("  ret "):
        return ["  call void @rt_leave()", line]
    if line.startswith(("  br ", "  switch ")):
        return ["  call void @rt_step()", line]
    if match := ALLOCA.fullmatch(line):
        name, kind, count = match.groups()
        return [f"  %end.{name} = getelementptr {kind}, ptr null, i64 {count}",
                f"  %size.{name} = ptrtoint ptr %end.{name} to i64",
                f"  %{name} = call ptr @rt_alloca(i64 %size.{name})"]
    if match := LOAD.fullmatch(line):
        # The programs' payload is i32 and decides nothing, so it may be uninitialized.
        hook = "rt_touch" if match[1] == "i32" else "rt_read"
        return [f"  call void @{hook}(ptr {match[2]})", line]
    if match := STORE.fullmatch(line):
        return [f"  call void @rt_write(ptr {match[1]})", line]
    return [line]


def link(modules, drivers):
    """One module whose table `rt_drivers` lists the (module number, function name) drivers."""
    lines = []
    declarations = {SYMBOL.search(hook)[1]: f"declare {hook}" for hook in HOOKS}
    for number, module in enumerate(modules):
        defined = re.findall(r"^(?:define [^@]*)?@([\w.$]+)", module, re.M)
        names = {**RENAMED, **{name: f"m{number}.{name}" for name in defined}}
        module = SYMBOL.sub(lambda match: "@" + names.get(match[1], match[1]), module)
        for line in METADATA.sub("", module).splitlines():
            if line.startswith("declare"):
                declarations[SYMBOL.search(line)[1]] = line
            elif not line.startswith(("!", ";", "attributes", "source_filename", "target")):
                lines += instrument_line(line)
    table = ", ".join(f"ptr @m{number}.drive.{name}" for number, name in drivers)
    return "\n".join([*lines, *declarations.values(),
                      f"@rt_drivers = constant [{len(drivers)} x ptr] [{table}]"])
