"""Rewrites a module so that lowering keeps its faults, and adds a driver per entry function."""

from generic_form import Op, entry_functions

KEPT = {"memref.alloc", "memref.alloca", "bufferization.clone", "memref.load", "affine.load"}
RUNTIME = ["@rt_scalar(i64) -> i64", "@rt_argument(index)", "@rt_result(index)",
           "@rt_block(index) -> index", "@rt_enter()", "@rt_leave()", "@rt_step()"]


class Rewriter:
    def __init__(self):
        self.lines = []
        self.kept_types = []

    def value(self, op):
        name = f"%native{len(self.lines)}"
        self.lines.append(f"{name} = {op}")
        return name

    def address(self, buffer, kind):
        return self.value(f"memref.extract_aligned_pointer_as_index {buffer} : {kind} -> index")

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

    def rewrite(self, line):
        op = Op.parse(line)
        name = op.name if op else ""
        if name == "bufferization.dealloc":
            self.expand_dealloc(op)
        elif name == "memref.alloca_scope":
            # --convert-scf-to-cf cannot lower control flow inside an alloca_scope.
            op.name = "scf.execute_region"
            self.lines += ["func.call @rt_enter() : () -> ()", str(op)]
        elif name == "memref.alloca_scope.return":
            op.name = "scf.yield"
            self.lines += ["func.call @rt_leave() : () -> ()", str(op)]
        elif name == "scf.condition":
            # A loop with no effects would be erased even if it never ends.
            self.lines += ["func.call @rt_step() : () -> ()", line]
        else:
            self.lines.append(line)
            if name in KEPT:
                self.keep(op.result, op.types()[1][0])

    def argument(self, position, kind):
        if kind.startswith("memref"):
            buffer = self.value(f"memref.alloc() : {kind}")
            self.lines.append(
                f"func.call @rt_argument({self.address(buffer, kind)}) : (index) -> ()")
            return buffer
        number = self.value(f"arith.constant {position} : i64")
        wide = self.value(f"func.call @rt_scalar({number}) : (i64) -> i64")
        cast = "index_cast" if kind == "index" else "trunci"
        return self.value(f"arith.{cast} {wide} : i64 to {kind}")

    def add_driver(self, function):
        self.lines.append(f"func.func @drive.{function.name}() {{")
        arguments = [self.argument(i, kind) for i, kind in enumerate(function.arguments)]
        head = f"%results:{len(function.results)} = " if function.results else ""
        self.lines.append(f"{head}func.call @{function.name}({', '.join(arguments)}) : "
                          f"({', '.join(function.arguments)}) -> ({', '.join(function.results)})")
        for i, kind in enumerate(function.results):
            if kind.startswith("memref"):
                address = self.address(f"%results#{i}", kind)
                self.lines.append(f"func.call @rt_result({address}) : (index) -> ()")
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
