"""Small edits of a module in generic form. The result may be harmless, faulty or not valid IR."""

import re

from generic_form import Op

FREES = {"memref.dealloc", "bufferization.dealloc"}
WAITS = {"async.await", "async.await_all", "async.add_to_group", "memref.dma_wait"}
# An edit of these could make a realloc that does not grow, which keeps its source when run.
FIXED_OPERANDS = {"memref.realloc", "memref.dim"}
NEAR_OPS = {"arith.andi": "arith.ori", "arith.ori": "arith.andi", "arith.addi": "arith.subi",
            "arith.remsi": "arith.remui", "arith.remui": "arith.remsi",
            "arith.extsi": "arith.extui", "arith.extui": "arith.extsi",
            "arith.divsi": "arith.floordivsi", "arith.minsi": "arith.maxsi"}
# By number: eq, ne, slt, sle, sgt, sge, ult, ule, ugt, uge.
NEAR_PREDICATES = [(1, 3, 5), (0, 2, 4), (3, 6), (2, 7), (5, 8), (4, 9), (7, 2), (6, 3), (9, 4),
                   (8, 5)]
# The first line of an op with regions shows no types.
LEADING_TYPES = {"scf.if": ["i1"], "scf.for": ["index", "index"], "scf.index_switch": ["index"]}
NUDGED = {"arith.cmpi", "arith.addi", "arith.subi", "scf.for", "scf.index_switch",
          "memref.subview"}
SWAPPED_TYPES = re.compile(r"i1|f32|memref.*|!async.token")


def typed_operands(op):
    if op.name == "async.execute":
        return [(dependency, "!async.token") for dependency in op.operands]
    return list(zip(op.operands, LEADING_TYPES.get(op.name) or op.types()[0]))


class Editor:
    """Each edit picks its own place, and changes nothing if the module has none for it."""

    def __init__(self, module, rng):
        self.rng = rng
        self.lines = module.splitlines()
        self.ops = {i: op for i, line in enumerate(self.lines) if (op := Op.parse(line))}

    def one_of(self, places):
        return [self.rng.choice(places)] if places else []

    def one_op(self, wanted):
        return self.one_of([(i, op) for i, op in self.ops.items() if wanted(op)])

    def one_operand(self, wanted):
        return self.one_of([(i, op, position, kind) for i, op in self.ops.items()
                            for position, (_, kind) in enumerate(typed_operands(op))
                            if wanted(op, kind)])

    def set_operand(self, i, position, value, *definitions):
        self.ops[i].operands[position] = value
        self.lines[i:i + 1] = [*definitions, str(self.ops[i])]

    def drop_free(self):
        for i, _ in self.one_op(lambda op: op.name in FREES):
            del self.lines[i]

    def repeat_free(self):
        for i, _ in self.one_op(lambda op: op.name in FREES):
            self.lines.insert(i + self.rng.choice([0, 0, 5]), self.lines[i])

    def move_free(self):
        for i, _ in self.one_op(lambda op: op.name in FREES):
            self.lines.insert(max(0, i + self.rng.randint(-7, 5)), self.lines.pop(i))

    def drop_wait(self):
        for i, _ in self.one_op(lambda op: op.name in WAITS):
            del self.lines[i]

    def put_off_wait(self):
        for i, _ in self.one_op(lambda op: op.name in WAITS):
            self.lines.insert(i + self.rng.randint(1, 6), self.lines.pop(i))

    def drop_store(self):
        for i, _ in self.one_op(lambda op: op.name == "memref.store" and op.types()[0][0] != "i32"):
            del self.lines[i]

    def move_to_stack(self):
        for i, _ in self.one_op(lambda op: op.name == "memref.alloc"):
            self.lines[i] = self.lines[i].replace("memref.alloc", "memref.alloca")

    def swap_operand(self):
        def swappable(op, kind):
            return op.name not in FIXED_OPERANDS and SWAPPED_TYPES.fullmatch(kind)

        for i, op, position, kind in self.one_operand(swappable):
            nearby = [value for j, other in self.ops.items() if i - 25 <= j <= i
                      for value, other_kind in typed_operands(other)
                      if other_kind == kind and value != op.operands[position]]
            for value in self.one_of(nearby):
                self.set_operand(i, position, value)

    def fix_flag(self):
        for i, _, position, _ in self.one_operand(lambda _, kind: kind == "i1"):
            self.set_operand(i, position, "%edited",
                             f"%edited = arith.constant {self.rng.choice(['true', 'false'])}")

    def nudge_integer(self):
        def nudgeable(op, kind):
            return kind != "i1" and kind.startswith("i") and op.name in NUDGED

        for i, op, position, kind in self.one_operand(nudgeable):
            self.set_operand(i, position, "%edited",
                             f"%nudge = arith.constant {self.rng.choice([-1, 1])} : {kind}",
                             f"%edited = arith.addi {op.operands[position]}, %nudge : {kind}")

    def nudge_affine_set(self):
        for i, _ in self.one_op(lambda op: op.name == "affine.if"):
            self.lines[i] = re.sub(r" [>=]= 0", r" - 1\g<0>", self.lines[i], count=1)

    def change_predicate(self):
        for i, _ in self.one_op(lambda op: op.name == "arith.cmpi"):
            self.lines[i] = re.sub(
                r"(?<=predicate = )\d",
                lambda match: str(self.rng.choice(NEAR_PREDICATES[int(match[0])])), self.lines[i])

    def change_float_predicate(self):
        for i, _ in self.one_op(lambda op: op.name == "arith.cmpf"):
            self.lines[i] = re.sub(r"(?<=predicate = )\d+", str(self.rng.randint(1, 14)),
                                   self.lines[i])

    def change_op(self):
        for i, op in self.one_op(lambda op: op.name in NEAR_OPS):
            self.lines[i] = self.lines[i].replace(op.name, NEAR_OPS[op.name])


EDITS = [Editor.drop_free, Editor.repeat_free, Editor.move_free, Editor.move_free,
         Editor.drop_store, Editor.move_to_stack, *[Editor.swap_operand] * 4, Editor.fix_flag,
         Editor.fix_flag, *[Editor.nudge_integer] * 3, Editor.nudge_affine_set,
         *[Editor.change_predicate] * 3, Editor.change_op,
         *[Editor.change_float_predicate, Editor.drop_wait, Editor.put_off_wait] * 3]


def mutate(module, rng):
    editor = Editor(module, rng)
    original = list(editor.lines)
    for edit in rng.sample(EDITS, len(EDITS)):
        edit(editor)
        if editor.lines != original:
            break
    return "\n".join(editor.lines)
