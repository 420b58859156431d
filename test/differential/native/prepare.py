"""Rewrites a module so that lowering keeps its faults, and adds a driver per entry function."""

import re

from generic_form import Op, entry_functions

KEPT = {"memref.alloc", "memref.alloca", "bufferization.clone", "memref.load", "affine.load"}
RUNTIME = ["@rt_scalar(i64) -> i64", "@rt_argument(index)", "@rt_result(index)",
           "@rt_block(index) -> index", "@rt_enter()", "@rt_leave()", "@rt_step()",
           "@rt_spawn()", "@rt_finish() -> index", "@rt_await(index)", "@rt_group() -> index",
           "@rt_add_to_group(index, index) -> index", "@rt_wait(index)",
           "@rt_start(index, index, index, index)"]
# A token or a group becomes the runtime's number for it, and a value becomes its payload.
ASYNC_TYPE = re.compile(r"!async\.(?:token|group|value<(memref<\w+>)>)")
SWITCH = re.compile(r'"scf\.index_switch"\((%[\w#]+)\)')


class Rewriter:
    def __init__(self):
        self.lines = []
        self.kept_types = []
        self.ends_task = False

    def value(self, op, results=1):
        name = f"%native{len(self.lines)}"
        self.lines.append(f"{name}:{results} = {op}")
        return name

    def address(self, buffer, kind):
        return self.value(f"memref.extract_aligned_pointer_as_index {buffer} : {kind} -> index")

    def call(self, name, arguments=(), result=""):
        """Calls a function of the runtime that takes and gives indices."""
        kinds = ", ".join(["index"] * len(arguments))
        self.lines.append(f"{result and result + ' = '}func.call @{name}({', '.join(arguments)}) : "
                          f"({kinds}) -> ({result and 'index'})")

    def keep(self, value, kind):
        """Gives the value a user, or the lowering would erase its op along with the op's fault."""
        if kind not in self.kept_types:
            self.kept_types.append(kind)
        self.lines.append(f"func.call @keep{self.kept_types.index(kind)}({value}) : ({kind}) -> ()")

    def any_is(self, block, candidates):
        """Whether one of the (block, condition) candidates is `block` and has a true condition."""
        found = self.value("arith.constant false")
        for other, condition in candidates:
            same = self.value(f"arith.cmpi eq, {block}, {other} : index")
            both = self.value(f"arith.andi {same}, {condition} : i1")
            found = self.value(f"arith.ori {found}, {both} : i1")
        return found

    def expand_dealloc(self, op):
        """Spells out bufferization.dealloc as its documentation defines it.

        The stock lowering departs from that for repeated operands and for shifted views.
        """
        kinds = op.types()[0]
        count = kinds.count("i1")
        blocks = [self.value(f"func.call @rt_block({self.address(value, kind)}) : (index) -> index")
                  for value, kind in zip(op.operands, kinds) if kind != "i1"]
        yes = self.value("arith.constant true")
        listed = list(zip(blocks, op.operands[count:2 * count]))
        retained = [(block, yes) for block in blocks[count:]]
        for i, (block, condition) in enumerate(listed):
            spared = self.any_is(block, listed[:i] + retained)
            due = self.value(f"arith.cmpi ugt, {condition}, {spared} : i1")
            self.lines.append(f"scf.if {due} {{ memref.dealloc {op.operands[i]} : {kinds[i]} }}")
        if retained:
            owned = ", ".join(self.any_is(block, listed) for block, _ in retained)
            flags = ", ".join(["i1"] * len(retained))
            self.lines.append(
                f"{op.result} = scf.execute_region -> ({flags}) {{ scf.yield {owned} : {flags} }}")

    def cell_address(self, buffer, index, kind):
        """The memref has rank 1, unit stride, and cells of four bytes."""
        parts = self.value(f"memref.extract_strided_metadata {buffer} : {kind} -> "
                           "memref<i32>, index, index, index", results=4)
        return self.value("affine.apply affine_map<(d0, d1, d2) -> (d0 + (d1 + d2) * 4)>"
                          f"({self.address(buffer, kind)}, {parts}#1, {index})")

    def expand_transfer(self, op):
        kinds, arguments = op.types()[0], []
        for i, (operand, kind) in enumerate(zip(op.operands, kinds)):
            if kind.startswith("memref"):
                arguments.append(self.cell_address(operand, op.operands[i + 1], kind))
        if op.name == "memref.dma_start":
            self.call("rt_start", [*arguments, op.operands[4]])
        else:
            self.call("rt_wait", arguments)

    def expand_async(self, op):
        """A task runs where it starts, and the runtime records what it is ordered after."""
        if op.name == "async.execute":
            self.call("rt_spawn")
            for dependency in op.operands:
                self.call("rt_await", [dependency])
            self.lines.append(f'{op.result} = "scf.execute_region"() ({{')
        elif op.name == "async.yield":
            token = self.value("func.call @rt_finish() : () -> index")
            self.lines.append(f"scf.yield {', '.join([token, *op.operands])} : "
                              f"{', '.join(['index', *op.types()[0]])}")
            self.ends_task = True
        elif op.name == "async.create_group":
            self.call("rt_group", result=op.result)
        elif op.name == "async.add_to_group":
            self.call("rt_add_to_group", op.operands, op.result)
        else:
            # A value is awaited by the name that its task gave it, whose first result is the token.
            self.call("rt_await", [re.sub(r"#\d+", "#0", op.operands[0]) if op.result
                                   else op.operands[0]])
            for kind in op.types()[1]:
                self.lines.append(f"{op.result} = memref.cast {op.operands[0]} : {kind} to {kind}")

    def clamp_selector(self, line, selector):
        """The stock lowering cuts a selector to 32 bits. No case is as far out as these limits."""
        for extremum, limit in (("minsi", 1000), ("maxsi", -1000)):
            bound = self.value(f"arith.constant {limit} : index")
            selector = self.value(f"arith.{extremum} {selector}, {bound} : index")
        self.lines.append(SWITCH.sub(f'"scf.index_switch"({selector})', line))

    def rewrite(self, line):
        line = ASYNC_TYPE.sub(lambda match: match[1] or "index", line)
        if self.ends_task:
            line, self.ends_task = re.sub(r": \(.*?\) ->", ": () ->", line, count=1), False
        op = Op.parse(line)
        name = op.name if op else ""
        if name == "bufferization.dealloc":
            self.expand_dealloc(op)
        elif name.startswith("async."):
            self.expand_async(op)
        elif name.startswith("memref.dma_"):
            self.expand_transfer(op)
        elif name == "memref.alloca_scope":
            # --convert-scf-to-cf cannot lower control flow inside an alloca_scope.
            op.name = "scf.execute_region"
            self.call("rt_enter")
            self.lines.append(str(op))
        elif name == "memref.alloca_scope.return":
            op.name = "scf.yield"
            self.call("rt_leave")
            self.lines.append(str(op))
        elif switch := SWITCH.search(line):
            self.clamp_selector(line, switch[1])
        elif name == "scf.condition":
            # A loop with no effects would be erased even if it never ends.
            self.call("rt_step")
            self.lines.append(line)
        else:
            self.lines.append(line)
            if name in KEPT:
                self.keep(op.result, op.types()[1][0])

    def argument(self, position, kind):
        number = self.value(f"arith.constant {position} : i64")
        wide = self.value(f"func.call @rt_scalar({number}) : (i64) -> i64")
        index = self.value(f"arith.index_cast {wide} : i64 to index")
        if kind.startswith("memref"):
            buffer = self.value(f"memref.alloc({index if '?' in kind else ''}) : {kind}")
            self.call("rt_argument", [self.address(buffer, kind)])
            return buffer
        if kind == "index":
            return index
        bits = self.value(f"arith.trunci {wide} : i64 to i{kind[1:]}")
        return self.value(f"arith.bitcast {bits} : i{kind[1:]} to {kind}")

    def add_driver(self, function):
        self.lines.append(f"func.func @drive.{function.name}() {{")
        arguments = [self.argument(i, kind) for i, kind in enumerate(function.arguments)]
        head = f"%results:{len(function.results)} = " if function.results else ""
        self.lines.append(f"{head}func.call @{function.name}({', '.join(arguments)}) : "
                          f"({', '.join(function.arguments)}) -> ({', '.join(function.results)})")
        for i, kind in enumerate(function.results):
            if kind.startswith("memref"):
                self.call("rt_result", [self.address(f"%results#{i}", kind)])
        self.lines += ["func.return", "}"]


def prepare(module):
    """`module` is in generic form. Entry function NAME is run by calling @drive.NAME."""
    *body, module_end = module.splitlines()
    rewriter = Rewriter()
    for line in body:
        rewriter.rewrite(line)
    for function in entry_functions(module):
        rewriter.add_driver(function)
    keepers = [f"func.func @keep{i}(%kept: {kind}) {{ func.return }}"
               for i, kind in enumerate(rewriter.kept_types)]
    declarations = [f"func.func private {signature}" for signature in RUNTIME]
    return "\n".join([*rewriter.lines, *keepers, *declarations, module_end])
