"""Idioms that free a buffer only after the async tasks that use it."""

from programs.conditions import agreeing_flags
from programs.writer import T, commas

TOKEN = "!async.token"


def spawn(w, body, after=()):
    token = w.value(f"async.execute {f'[{commas(after)}]' if after else ''} {{")
    with w.scope():
        body()
    w.emit("async.yield", "}")
    return token


def wait(w, token):
    w.emit(f"async.await {token} : {TOKEN}")


def new_group(w, size):
    return w.value(f"async.create_group {size} : !async.group")


def add_to_group(w, token, group):
    w.value(f"async.add_to_group {token}, {group} : {TOKEN}")


def wait_for_all(w, tokens):
    roll = w.rng.randrange(4)
    if roll == 0:
        group = new_group(w, w.constant(len(tokens)))
        for token in tokens:
            add_to_group(w, token, group)
        w.emit(f"async.await_all {group}")
    elif roll == 1:
        wait(w, spawn(w, lambda: None, tokens))
    elif roll == 2:
        wait(w, spawn(w, lambda: [wait(w, token) for token in tokens]))
    else:
        for token in tokens:
            wait(w, token)


def task_graph(w):
    """Random tasks with random dependencies. Each buffer goes once its last users are done."""
    buffers = [w.allocate() for _ in range(w.rng.randint(1, 3))]
    tokens, last_users = [], {buffer: [] for buffer in buffers}
    for _ in range(w.rng.randint(2, 5)):
        buffer, after = w.rng.choice(buffers), [token for token in tokens if w.chance(0.4)]
        tokens.append(spawn(w, lambda: w.use(buffer), after))
        last_users[buffer] = [*(t for t in last_users[buffer] if t not in after), tokens[-1]]
    for buffer, users in last_users.items():
        if w.chance(0.3):
            spawn(w, lambda: w.free(buffer), users)
        else:
            wait_for_all(w, users)
            w.free(buffer)


def chain(w):
    buffer = w.allocate(op := w.rng.choice(["alloc", "alloca"]))
    [last] = w.loop(w.size(), lambda _, before: [spawn(w, lambda: w.use(buffer), [before])],
                    [spawn(w, lambda: w.use(buffer))], [TOKEN])
    wait_for_all(w, [last])
    if op == "alloc":
        w.free(buffer)


def fork_and_join(w):
    size, buffer = w.arith("maxsi", w.size(), 0), w.allocate()
    group = new_group(w, size)
    w.loop(size, lambda _: add_to_group(w, spawn(w, lambda: w.use(buffer)), group))
    w.emit(f"async.await_all {group}")
    w.free(buffer)


def one_behind(w):
    """Each iteration starts a task, and then retires the one before."""
    def start():
        buffer = w.allocate()
        return [buffer, spawn(w, lambda: w.use(buffer))]

    def retire(buffer, token):
        wait(w, token)
        w.free(buffer)

    def body(_, *previous):
        started = start()
        retire(*previous)
        return started

    retire(*w.loop(w.size(), body, start(), [T, TOKEN]))


def wait_if_started(w):
    first, second = agreeing_flags(w)
    buffer, idle = w.allocate(), spawn(w, lambda: None)
    [token] = w.branch(first, [TOKEN], lambda: [spawn(w, lambda: w.use(buffer))], lambda: [idle])
    w.when(second, lambda: wait(w, token))
    w.free(buffer)


def nested(w):
    shared = w.allocate()

    def outer():
        own = w.allocate("alloca")
        inner = spawn(w, lambda: w.use(shared, own))
        w.use(shared)
        wait_for_all(w, [inner])

    wait(w, spawn(w, outer))
    w.free(shared)


def produced(w):
    kind, source = f"!async.value<{T}>", w.allocate()
    _, value = w.values(2, f"async.execute -> {kind} {{")
    result = w.allocate()
    w.use(source, result)
    w.emit(f"async.yield {result} : {T}", "}")
    w.use_and_free(w.value(f"async.await {value} : {kind}"))
    w.free(source)


def started_by_callee(w):
    callee = w.function(w.name("@"), [T], [TOKEN], lambda given: [spawn(w, lambda: w.use(given))])
    buffer = w.allocate()
    wait_for_all(w, [w.call(callee, [buffer], [T], [TOKEN])[0] for _ in range(2)])
    w.free(buffer)


IDIOMS = [task_graph, task_graph, task_graph, chain, fork_and_join, one_behind, wait_if_started,
          nested, produced, started_by_callee]
